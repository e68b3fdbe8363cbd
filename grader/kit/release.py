"""The folder that students are given."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from grader.assignment import course_files
from grader.assignment.selecting import for_an_exam
from grader.errors import UserError
from grader.kit.archives import WHEEL_PATTERN, wheel, zipped
from grader.kit.package import KitOptions, package_files
from grader.kit.saving import save
from grader.kit.sheet import render_sheet
from grader.model.exercises import Assignment, Written
from grader.paths import bundled_folder
from grader.report.html import render_statements
from grader.text import Language, Text

_GRADESCOPE = "autograders/gradescope.zip"
_CLASSROOM50 = "autograders/classroom50"
_ON_PUSH = {
    ".github/workflows/grade.yml": "github.yml",
    ".gitlab-ci.yml": "gitlab.yml",
    f"{_CLASSROOM50}/autograder.py": "classroom50.py",
}
_NAME_TAKEN = Text(
    fr="Le kit a déjà son propre `{name}` : renommez celui de `files`.",
    en="The kit has a `{name}` of its own: rename the one in `files`.",
)
_HOLDS_SOLUTIONS = Text(
    fr="{folder} contient des solutions (`reference/`) : écrivez le kit dans un autre dossier.",
    en="{folder} holds solutions (`reference/`): write the kit to another folder.",
)


def release(
    folder: Path, assignment: Assignment, lang: Language, options: KitOptions, *, force: bool
) -> list[str]:
    """Write the kit, and give the names of its files."""
    if (folder / "reference").exists():
        raise UserError(_HOLDS_SOLUTIONS.fill(folder=str(folder)))
    if options.exam:
        assignment = for_an_exam(assignment)
    files = _kit_files(assignment, lang, options)
    # What an earlier kit left would give an exam's answers away.
    patterns = (WHEEL_PATTERN, f"{_CLASSROOM50}/{WHEEL_PATTERN}", _GRADESCOPE, *_ON_PUSH)
    earlier = [path for pattern in patterns for path in folder.glob(pattern)]
    earlier += [folder / name for name in assignment.not_in_exams if (folder / name).is_file()]
    contents = {folder / name: content for name, content in files.items()}
    save(dict.fromkeys(earlier) | contents, force=force)
    return sorted(files)


def _kit_files(assignment: Assignment, lang: Language, options: KitOptions) -> dict[str, bytes]:
    wheel_name, wheel_content = wheel(package_files(assignment, options))
    templates = Environment(
        loader=FileSystemLoader(bundled_folder() / "templates" / "kit"),
        undefined=StrictUndefined,
        keep_trailing_newline=True,
        trim_blocks=True,
    )
    graded = [e.id for e in assignment.exercises.values() if not isinstance(e, Written)]
    checked = [name for name in graded if name not in options.withheld]
    templates.globals |= {
        "title": assignment.title.render(lang),
        "lang": lang,
        "wheel": wheel_name,
        "exam": options.exam,
        "withheld": [name for name in graded if name in options.withheld],
        "strict": options.strict,
        "files": assignment.files,
        "sets": list(assignment.paths),
        "from_scratch": options.from_scratch,
        "options": f"--lang {lang}" + (" --from-scratch" if options.from_scratch else ""),
        "exercise": [*checked, *graded, *assignment.exercises][0],
    }

    def filled(name: str) -> bytes:
        return templates.get_template(f"{name}.jinja").render().encode()

    files = {
        "README.md": filled(f"readme.{lang}.md"),
        "statements.html": render_statements(assignment, lang).encode(),
        ".gitignore": filled("gitignore"),
        wheel_name: wheel_content,
    }
    for name in ("answers.py", "answers.ipynb"):
        files[name] = render_sheet(Path(name), assignment, lang)
    if not options.exam:
        files |= {name: filled(template) for name, template in _ON_PUSH.items()}
        files[f"{_CLASSROOM50}/{wheel_name}"] = wheel_content
        scripts = {name: filled(f"gradescope/{name}") for name in ("setup.sh", "run_autograder")}
        files[_GRADESCOPE] = zipped({**scripts, wheel_name: wheel_content})
    for name in assignment.files:
        if name in files:
            raise UserError(_NAME_TAKEN.fill(name=name))
    return files | course_files(assignment)
