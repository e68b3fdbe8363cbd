"""The manual's commands run, its links lead somewhere, and its reference is complete."""

import json
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
from importlib import import_module
from pathlib import Path
from typing import get_args

import pytest

import grader as package
from grader.assignment import load_assignment
from grader.cli import COMMANDS
from grader.model.results import Status

ROOT = Path(__file__).parents[1]
PAGES = ["README.md", *sorted(p.relative_to(ROOT).as_posix() for p in ROOT.glob("docs/**/*.md"))]
# Their commands are only parsed. test_built_in_assignment.py validates what the judging pages do.
LONG_RUNS = ("docs/performance.md", "docs/verdicts.md", "docs/judging/")
REFERENCE = "docs/reference.md"
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
ENVIRONMENT = {**os.environ, "LC_ALL": "C.UTF-8"}


def text_of(page):
    return (ROOT / page).read_text(encoding="utf-8")


def blocks(page, language):
    return [code for kind, code in BLOCK.findall(text_of(page)) if kind == language]


def commands(page):
    """The arguments of each `grader` command, be it one link of a chain."""
    lines = re.split(r"\n| && ", "".join(blocks(page, "sh")))
    calls = (re.match(r"(?:\.venv/bin/)?grader (.*)", line) for line in lines)
    return [shlex.split(call[1], comments=True) for call in calls if call]


def command_named(name):
    return import_module(f"grader.cli.{name}").command


def interrupt_when_ready(arguments, folder):
    with subprocess.Popen(
        [sys.executable, "-P", "-m", "grader", *arguments],
        cwd=folder,
        env=ENVIRONMENT,
        stdout=subprocess.PIPE,
        encoding="utf-8",
        # A test run in a shell's background would pass on its deafness to Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            assert any("Ctrl-C" in line for line in process.stdout), arguments
            process.send_signal(signal.SIGINT)
            process.communicate(timeout=60)
        finally:
            process.kill()
    return process.returncode


def sensible_codes(arguments, written_by):
    if arguments[0] != "check" or "--fail-under" in arguments:
        return {0}
    return {"solution": {0}, "starter": {1}}.get(written_by.get(arguments[1]), {0, 1})


@pytest.mark.parametrize("page", [p for p in PAGES if commands(p) and not p.startswith(LONG_RUNS)])
def test_the_commands_run(page, grader, tmp_path):
    shutil.copytree(ROOT / "docs/examples", tmp_path / "docs/examples")
    written_by = {}
    for arguments in commands(page):
        if arguments[0] == "review":
            assert interrupt_when_ready(arguments, tmp_path) == 0
        elif "--watch" in arguments:
            assert interrupt_when_ready(arguments, tmp_path) == 130
        else:
            process = grader(*arguments, cwd=tmp_path)
            said = f"{shlex.join(arguments)}\n{process.stdout}{process.stderr}"
            assert process.returncode in sensible_codes(arguments, written_by), said
        if arguments[0] in ("starter", "solution"):
            written_by[arguments[1]] = arguments[0]
        if arguments[0] == "check" and "--html" not in arguments:
            assert (tmp_path / "feedback.html").is_file()
            (tmp_path / "feedback.html").unlink()


@pytest.mark.parametrize("page", [p for p in PAGES if commands(p) and p.startswith(LONG_RUNS)])
def test_the_long_commands_are_well_formed(page):
    for name, *arguments in commands(page):
        options = command_named(name).make_context(name, arguments).params
        exercises = load_assignment(options["assignment_folder"]).exercises
        assert set(options.get("only") or ()) <= exercises.keys()


def anchors(page):
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", text_of(page)), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def links(page):
    prose = re.sub(r"`[^`\n]*`", "", BLOCK.sub("", text_of(page)))
    for link in re.findall(r'(?:\]\(|src=")([^)"]+)', prose):
        if "://" not in link:
            path, _, anchor = link.partition("#")
            yield ((ROOT / page).parent / path).resolve() if path else ROOT / page, anchor


@pytest.mark.parametrize("page", PAGES)
def test_relative_links_resolve(page):
    broken = [
        f"{path}#{anchor}"
        for path, anchor in links(page)
        if not path.exists() or (anchor and anchor not in anchors(path))
    ]
    assert not broken


def test_the_readme_leads_to_every_page():
    pages = {(ROOT / page).resolve() for page in PAGES[1:] if "/examples/" not in page}
    assert pages <= {path for path, _ in links("README.md")}


def test_the_readme_tests_as_ci_does():
    assert text_of(".ci/run").splitlines()[-1] + "\n" in blocks("README.md", "sh")


@pytest.mark.parametrize("name", COMMANDS)
def test_the_reference_names_every_option(name):
    section = text_of(REFERENCE).partition("\n## Commands\n")[2]
    shared = section.partition("\n|")[0]
    row = re.search(rf"^\| `{name}\b.*", section, re.MULTILINE)[0]
    named = set(re.findall(r"`(--[\w-]+)", shared + row)) - {"--help", "--version"}
    parameters = command_named(name).params
    assert named == {
        flag for p in parameters for flag in (*p.opts, *p.secondary_opts) if flag.startswith("--")
    }


def test_the_references_python_example_runs(tmp_path):
    (tmp_path / "answers.py").write_text("def f_measure(tp, fn, fp, beta):\n    return 7\n")
    (example,) = blocks(REFERENCE, "python")
    printed = subprocess.check_output([sys.executable, "-c", example], cwd=tmp_path, text=True)
    assert printed.split()[-1] == "failed"
    assert 'lang="fr"' in (tmp_path / "page.html").read_text(encoding="utf-8")


def test_the_reference_names_every_field_status_and_function(tmp_path):
    (tmp_path / "answers.py").write_text("ratio_balanced = 1\n")
    result = package.grade(tmp_path / "answers.py", only=["ratio_balanced"])
    document = json.loads(package.render(result, "json"))
    names = {*document, *document["exercises"][0], *get_args(Status), *package.__all__}
    first_cells = "".join(re.findall(r"^\|[^|]*", text_of(REFERENCE), re.MULTILINE))
    assert names <= set(re.findall(r"`(\w+)", first_cells))
