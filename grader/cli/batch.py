import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from grader.cli import options
from grader.report.safety import printable
from grader.text import Language, Text

if TYPE_CHECKING:
    from grader.classroom.batch.run import Finished

_GRADING = Text(fr="Correction", en="Grading")
_INTERRUPTED = Text(
    fr="Interrompu. Rien n'est perdu : la même commande reprendra où elle en était.",
    en="Interrupted. Nothing is lost: the same command will carry on from here.",
)
_CHANGED = Text(
    fr="Tout est corrigé à nouveau, car ceci diffère de la dernière fois : {options}.",
    en="Everything was graded again, as this differs from the last run: {options}.",
)
_IN_PART = Text(
    fr="Dans les copies inchangées, seuls ces exercices sont corrigés à nouveau : {ids}.",
    en="In the files that did not change, only these exercises were graded again: {ids}.",
)
_STRICT = Text(
    fr="Notation stricte : une réponse presque juste ne rapporte rien (voir --no-strict).",
    en="Strict grading: a near miss earns nothing (see --no-strict).",
)
_COUNTS = Text(
    fr="Copies corrigées : {graded}. Inchangées : {unchanged}.",
    en="Submissions graded: {graded}. Unchanged: {unchanged}.",
)
_COUNT = Text(fr="  {what} : {count}{names}", en="  {what}: {count}{names}")
_ABSENT = Text(fr="N'ont rien rendu", en="Handed in nothing")
_PAIRS = Text(fr="Paires semblables", en="Similar pairs")
_PENDING = Text(
    fr="Réponses rédigées à noter avec `grader review`",
    en="Written answers to mark with `grader review`",
)
_REPORT = Text(fr="Rapport de la classe : {page}", en="Class report: {page}")
_NAMES_SHOWN = 3
_FLAGS = {"from_scratch": "--from-scratch", "sandbox": "--no-sandbox", "repairs": "--no-repairs"}


@click.command("batch")
@click.argument("source", type=click.Path(path_type=Path))
@click.option(
    "--out",
    required=True,
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="A new folder, or that of an earlier run.",
)
@click.option(
    "--roster",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="A list of the class, or Moodle's grading worksheet, to see who handed in nothing.",
)
@click.option(
    "--jobs",
    type=click.IntRange(1),
    metavar="N",
    help="Submissions graded at once. Default: one per core, 8 at most.",
)
@click.option(
    "--seed",
    type=click.IntRange(-(2**63) + 1, 2**63 - 1),
    metavar="N",
    help="Seed of the generated cases. Default: a secret one, kept in DIR.",
)
@options.only
@options.timeout
@options.from_scratch
@click.option(
    "--strict/--no-strict",
    default=None,
    help="Whether a near miss earns nothing. Default: the choice that DIR keeps, else no.",
)
@click.option("--no-repairs", is_flag=True, help="Do not search wrong answers for the faulty line.")
@click.option("--no-sandbox", is_flag=True, help="Run students' code with all your own rights.")
@options.assignment
@options.lang
@click.pass_context
def command(
    ctx: click.Context,
    /,
    no_sandbox: bool,
    no_repairs: bool,
    assignment_folder: Path | None,
    lang: Language,
    **others: Any,
) -> None:
    """Grade a class: a folder, or a Moodle or Canvas download.

    Run again, it grades only what is new or changed.
    """
    from grader.classroom.batch.run import Request, run_batch

    request = Request(
        lang=lang,
        lang_is_chosen=bool(ctx.meta.get("lang")),
        sandbox=not no_sandbox,
        repairs=not no_repairs,
        assignment=assignment_folder,
        **others,
    )
    try:
        done = run_batch(request, _progress)
    except KeyboardInterrupt:
        click.echo(_INTERRUPTED.render(lang), err=True)
        raise
    for line in (*_lines(done), _REPORT.fill(page=str(request.out / "index.html"))):
        click.echo(printable(line.render(done.settings.lang)))
    ctx.exit(3 if done.summary.lost else 0)


@contextmanager
def _progress(count: int, lang: Language) -> Iterator[Callable[[], None]]:
    if not sys.stderr.isatty():
        yield lambda: None
        return
    label = _GRADING.render(lang)
    with click.progressbar(length=count, label=label, show_pos=True, file=sys.stderr) as bar:
        yield lambda: bar.update(1)


def _lines(done: "Finished") -> Iterator[Text]:
    from grader.classroom.reports.class_report import FLAGS

    summary = done.summary
    if done.changed:
        flags = (_FLAGS.get(name, f"--{name}") for name in done.changed)
        yield _CHANGED.fill(options=", ".join(flags))
    if done.regraded:
        yield _IN_PART.fill(ids=_listed(done.regraded))
    if done.settings.strict:
        yield _STRICT
    yield _COUNTS.fill(graded=done.graded, unchanged=done.unchanged)
    lists = [
        (title, list(dict.fromkeys(flag.row.student for flag in summary.flags[kind])))
        for kind, (title, _) in FLAGS.items()
    ]
    lists.append((_ABSENT, [person.name for person in summary.absent]))
    lists.append((_PAIRS, [" / ".join(pair.students) for pair in summary.pairs]))
    for title, names in lists:
        if names:
            yield _COUNT.fill(what=title, count=len(names), names=f" ({_listed(names)})")
    if pending := sum(counts["review"] for counts in summary.statuses.values()):
        yield _COUNT.fill(what=_PENDING, count=pending, names="")


def _listed(names: list[str]) -> str:
    return ", ".join(names[:_NAMES_SHOWN] + ["…"] * (len(names) > _NAMES_SHOWN))
