from __future__ import annotations

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from grader.cli import options
from grader.errors import UserError
from grader.text import Language, Text

if TYPE_CHECKING:
    from grader.model.exercises import Assignment
    from grader.model.results import Result

_WOULD_OVERWRITE = Text(
    fr="{file} est le fichier à corriger : choisissez un autre nom pour le rapport.",
    en="{file} is the file being graded: choose another name for the report.",
)


def _output(name: str, what: str, **settings: Any) -> Callable[[Any], Any]:
    kind = click.Path(dir_okay=False, path_type=Path)
    return click.option(f"--{name}", type=kind, metavar="PATH", help=f"Write {what}.", **settings)


@click.command("check")
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@options.only
@options.lang
@options.seed
@options.timeout
@_output("html", "the feedback page", default="feedback.html", show_default=True)
@_output("json", "the result as JSON")
@_output("junit", "a JUnit report")
@_output("gradescope", "Gradescope's results.json")
@_output("classroom50", "Classroom 50's result.json")
@click.option("--github", is_flag=True, help="Write GitHub's annotations and job summary.")
@click.option(
    "--fail-under",
    type=click.FloatRange(0, 100),
    metavar="PERCENT",
    help="Exit with 0 from this share of the automatically graded points.",
)
@click.option("--watch", is_flag=True, help="Grade again whenever the file is saved.")
@options.from_scratch
@options.strict
@click.option("--no-repairs", is_flag=True, help="Do not search wrong answers for the faulty line.")
@click.option("--show-repairs", is_flag=True, help="Show the edit that repairs it. Not in a kit.")
@click.option("--no-sandbox", is_flag=True, help="Run the code without containment.")
@options.assignment
def command(
    file: Path,
    only: list[str] | None,
    lang: Language,
    seed: int | None,
    timeout: float | None,
    github: bool,
    fail_under: float | None,
    watch: bool,
    from_scratch: bool,
    strict: bool,
    no_repairs: bool,
    show_repairs: bool,
    no_sandbox: bool,
    assignment_folder: Path | None,
    **outputs: Path | None,
) -> None:
    """Grade FILE: a script, a notebook, a folder or a zip.

    Exits with 0 if every graded exercise passed, 1 if not, 2 if the file or the call is unusable,
    and 3 on a fault of the grader's own.
    """
    from grader.assignment import load_assignment
    from grader.grading import Grader

    paths = {kind: path for kind, path in outputs.items() if path}
    if any(path.resolve() == file.resolve() for path in paths.values()):
        raise UserError(_WOULD_OVERWRITE.fill(file=str(file)))
    assignment = load_assignment(assignment_folder)
    with Grader(
        assignment,
        seed=seed,
        only=only,
        timeout=timeout,
        from_scratch=from_scratch,
        strict=strict,
        repairs=not no_repairs,
        show_repairs=show_repairs,
        sandbox=not no_sandbox,
    ) as grader:

        def grade_and_report() -> Result:
            try:
                result = grader.grade(file)
            except UserError as error:
                # A platform takes a missing report for a fault of the grader's.
                reports = {kind: paths[kind] for kind in paths.keys() - {"html", "json"}}
                _write(grader.unusable(file.stem, file.name, error.text), assignment, lang, reports)
                raise
            _write(result, assignment, lang, paths)
            if github:
                from grader.report.github import publish

                publish(result, assignment, lang, file)
            else:
                from grader.report.terminal import print_summary

                print_summary(result, assignment, lang, paths["html"])
            return result

        if watch:
            from grader.cli.watching import watch as watch_file

            watch_file(file, grade_and_report, lang)
        else:
            raise click.exceptions.Exit(_exit_code(grade_and_report(), fail_under))


def _write(
    result: Result, assignment: Assignment, lang: Language, paths: Mapping[str, Path]
) -> None:
    for kind, path in paths.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(_render(kind, result, assignment, lang), "utf-8", "replace")


def _render(kind: str, result: Result, assignment: Assignment, lang: Language) -> str:
    from grader.report.classroom50 import render_classroom50
    from grader.report.gradescope import render_gradescope
    from grader.report.html import render_feedback
    from grader.report.junit import render_junit
    from grader.report.result_json import render_json

    if kind == "json":
        return render_json(result, lang)
    renderers = {
        "html": render_feedback,
        "junit": render_junit,
        "gradescope": render_gradescope,
        "classroom50": render_classroom50,
    }
    return renderers[kind](result, assignment, lang)


def _exit_code(result: Result, fail_under: float | None) -> int:
    if any(exercise.status == "internal" for exercise in result.exercises):
        return 3
    # An exam's kit judges nothing: there, an answer that ran has the status `review`.
    judged = [exercise for exercise in result.graded if exercise.status != "review"]
    if fail_under is None:
        return int(any(exercise.status != "passed" for exercise in judged))
    score, most = sum(e.score for e in judged), sum(e.max_score for e in judged)
    return int(100 * score < fail_under * most - 1e-9)
