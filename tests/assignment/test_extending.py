"""What a teacher does to the built-in assignment in a few lines, and editions."""

import csv
import io
import json
import os
import subprocess
import sys
import zipfile
from itertools import combinations
from pathlib import Path

import pytest

from grader.assignment import load_assignment, load_edition, load_references, select
from grader.errors import UserError
from grader.judging import assess
from grader.key.drawing import draw_entry
from grader.key.frozen import thaw
from grader.model.exercises import Note, Value
from grader.paths import bundled_folder
from grader.validation.editions import compare_editions
from grader.validation.programs import audit, callee_of
from tests.benchmarks.submissions import TEN

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "docs/examples/edition-2027"
SHEETS_ANSWERS = """
ba_all_negative = 0.5
beta_crossover = 0.3873
h1_scores = {"accuracy": 0.993, "balanced_accuracy": 0.65, "f_measure": 0.4615}
h2_scores = {"accuracy": 0.996, "balanced_accuracy": 0.9485, "f_measure": 0.8182}
best_hypothesis = "h2"
ratio_balanced = 1
ratio_20_80 = 0.25
weights_10_90 = {1: 9, 0: 1}
"""
NO_NUMBER_CHANGES = {"ba_all_negative", "ratio_balanced"}


def written(folder, settings, before="", reference=""):
    (folder / "exercises").mkdir()
    (folder / "exercises/__init__.py").write_text(
        f"from grader.author import *\n{before}\n"
        f"ASSIGNMENT = Assignment(title=Text(en='Ours'), {settings})\n"
    )
    (folder / "reference").mkdir()
    (folder / "reference/answers.py").write_text(f"from grader.author import *\n{reference}\n")
    return folder


def extension(folder, settings, **parts):
    return load_assignment(written(folder, f"extends_built_in=True, {settings}", **parts))


def verdict(assignment, name, answer):
    exercise, reference = assignment.exercises[name], load_references(assignment)[name]
    entry = draw_entry(exercise, reference, 0)
    return assess(exercise, entry, callee_of(exercise, entry, lambda: answer, 0))


def test_the_core_path_is_short_and_holds_the_benchmark():
    core = [exercise.id for exercise in select(load_assignment(), ["core"])]
    assert len(core) <= 20
    assert set(TEN.split(",")) <= set(core)


def test_keep_takes_the_notes_that_go_with_its_exercises(tmp_path):
    assignment = extension(tmp_path, "keep=['adasyn', 'f_measure']")
    assert list(assignment.exercises) == ["f_measure", "adasyn"]
    notes = [i for part in assignment.sections.values() for i in part if isinstance(i, Note)]
    captions = "".join(note.text.en for note in notes if note.text)
    assert "**Figure 3.**" in captions
    assert "**Figure 1.**" not in captions


@pytest.mark.parametrize("change", ["'within': 0.02", "'judge': Close(within=0.02)"])
def test_a_new_tolerance_judges_and_is_stated(tmp_path, change):
    assignment = extension(tmp_path, f"change={{'beta_crossover': {{{change}}}}}")
    assert verdict(assignment, "beta_crossover", 0.4).status == "passed"
    assert verdict(load_assignment(), "beta_crossover", 0.4).status == "failed"
    details = assignment.exercises["beta_crossover"].details.render("fr")
    assert "0,02" in details
    assert "0,005" not in details


def test_a_mistake_that_the_tolerance_accepts_is_a_hole_until_forgotten(grader, tmp_path_factory):
    def validate(more):
        change = f"change={{'ratio_20_80': {{'within': 0.03, {more}}}}}"
        folder = tmp_path_factory.mktemp("wide")
        written(folder, f"extends_built_in=True, keep=['ratio_20_80'], {change}")
        return grader("validate", "--assignment", folder)

    refused = validate("")
    assert refused.returncode == 1
    assert "`total-unchanged` passes" in refused.stdout
    assert '"forget"' in refused.stdout
    forgotten = validate("'forget': ['total-unchanged', 'added-rows-only']")
    assert forgotten.returncode == 0, forgotten.stdout


@pytest.mark.parametrize("drop", ["", "drop=['ratio_20_80'],"])
def test_an_exercise_is_replaced_under_its_id(tmp_path, drop):
    own = "Value('ratio_20_80', title=Text(en='T'), statement=Text(en='S'), points=3)"
    assignment = extension(
        tmp_path,
        f"{drop} sections={{Text(en='Mine'): [{own}]}}",
        reference="@solution('ratio_20_80')\ndef seven(): return 7",
    )
    assert len(assignment.exercises) == len(load_assignment().exercises)
    assert (list(assignment.exercises)[-1] == "ratio_20_80") == bool(drop)
    assert verdict(assignment, "ratio_20_80", 7).score == 3
    assert verdict(assignment, "ratio_20_80", 0.25).status == "failed"
    assert verdict(assignment, "ratio_20_80", 0.2).mistake is None


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ("keep=['smoet']", "Did you mean `smote`"),
        ("keep='smote'", "list of names"),
        ("keep=['smote'], drop=['smote']", "leave no exercise"),
        ("edition='2027'", "must be an int"),
        ("sets={'week 1': ['smote']}", "no space"),
        ("change={'smote': {'within': 1}}", "has no `within`"),
        ("change={'f_measure': {'within': -1}}", "zero or more"),
        ("change={'h1_scores': {'within': {'acuracy': 1}}}", "by key"),
        ("edition=1, change={'f_measure': {'statement': 'Words.'}}", "must be a `Text"),
        ("change={'ratio_20_80': {'statement': Text(en='{pct}%?')}}", "nothing fills `{pct}`"),
        ("change={'f_measure': {'forget': ['nothing']}}", "no mistake `nothing`"),
        ("edition=2027, change={'ratio_20_80': {'statement': Text(en='20/80?')}}", "{percent}"),
        ("edition=2027, change={'h1_scores': {'statement': Text(en='3, 7, 0, 990')}}", "{matrix}"),
        (
            "sections={Text(en='M'): [Written('smote', title=Text(en='T'), points=1, "
            "statement=Text(en='S'))]}",
            "use `change`",
        ),
    ],
)
def test_a_slip_is_named(tmp_path, settings, said):
    with pytest.raises(UserError) as raised:
        load_references(extension(tmp_path, settings))
    assert said in raised.value.text.render("en")


def test_no_edition_gives_a_point_to_anothers_answer():
    editions = [load_edition(bundled_folder(), year) for year in (None, *range(2026, 2038))]
    typed = [e.id for e in editions[0].exercises.values() if isinstance(e, Value)]
    references = {edition: load_references(edition) for edition in editions}
    for edition in editions[1:]:
        for name in typed:
            assert not audit(edition, edition.exercises[name], references[edition][name], [0]).holes
    for name in set(typed) - NO_NUMBER_CHANGES - {"best_hypothesis"}:
        entries = {e: draw_entry(e.exercises[name], references[e][name], 0) for e in editions}
        for old, new in combinations(editions, 2):
            exercise, entry = new.exercises[name], entries[new]
            callee = callee_of(exercise, entry, references[old][name].solutions[0], 0)
            assert assess(exercise, entry, callee).score == 0, (name, old.edition, new.edition)
    better = [references[edition]["best_hypothesis"].solutions[0]() for edition in editions[1:]]
    assert better == ["h2", "h1"] * 6


def test_the_model_answer_has_the_editions_figures():
    usual, edition = (
        load_references(load_edition(bundled_folder(), year))["best_hypothesis_text"].rubric
        for year in (None, 2027)
    )
    assert "h1 wins as soon as" in usual.model.render("en")
    assert "c_FP > 2 c_FN" in usual.model.render("en")
    assert "h1 finds 18 positives in 20 against 6, for 8 false" in edition.model.render("en")
    assert "Chooses h1" in edition.criteria[0].render("en")


@pytest.mark.parametrize(
    ("others", "statement", "hole"),
    [
        ("[50, 60]", "{n}", None),
        ("[50, 50.001]", "{n}", "edition 2026 still passes"),
        ("[50, 40]", "{n}", "without `edition` still passes"),
        ("[50, 60]", "40", "the statement does not"),
    ],
)
def test_any_author_has_editions_that_validate_keeps_apart(tmp_path, others, statement, hole):
    question = f"Value('twice', title=Text(en='T'), points=1, statement=Text(en='{statement}')"
    assignment = load_assignment(
        written(
            tmp_path,
            f"edition=2027, sections={{Text(en='S'): [{question}.fill(n=N))]}}",
            before=f"N = vary(40, {others})",
            reference="from exercises import N\n@solution('twice')\ndef twice(): return 2 * N",
        )
    )
    holes = compare_editions(assignment, assignment.exercises.values()).holes
    assert [hole in text.render("en") for _, text in holes] == ([True] if hole else [])


def test_a_statement_shows_every_digit_of_its_numbers(tmp_path):
    statement = "Text(en='{a}, ${b}$, {c}').fill(a=1234.56, b=0.12345, c=1 / 3)"
    assignment = extension(tmp_path, f"change={{'smote': {{'statement': {statement}}}}}")
    shown = assignment.exercises["smote"].statement
    assert shown.render("en") == "1234.56, $0.12345$, 0.3333"
    assert shown.render("fr") == "1234,56, $0{,}12345$, 0,3333"


def test_the_manuals_edition_goes_from_release_to_export(grader, tmp_path):
    source = (EXAMPLE / "exercises/__init__.py").read_text(encoding="utf-8")
    assert source in (ROOT / "docs/instructors/adapting.md").read_text(encoding="utf-8")
    assert len(source.splitlines()) < 20

    def run(*arguments):
        process = grader(*arguments, "--assignment", EXAMPLE, "--lang", "fr", cwd=tmp_path)
        assert process.returncode == 0, process.stdout + process.stderr

    run("release", "kit", "--withhold", "choices,h1_scores", "--strict")
    assert "22 % des paiements" in (tmp_path / "kit/answers.py").read_text(encoding="utf-8")
    run("solution", "now.py")
    (tmp_path / "class").mkdir()
    (tmp_path / "now.py").rename(tmp_path / "class/now.py")
    (tmp_path / "class/before.py").write_text(SHEETS_ANSWERS)
    run("batch", "class", "--out", "marked")
    run("export", "marked")
    table = (tmp_path / "marked/grades.csv").read_text(encoding="utf-8-sig")
    dialect = csv.Sniffer().sniff(table.partition("\n")[0])
    before, now = csv.DictReader(io.StringIO(table), dialect=dialect)
    typed = [line.partition(" ")[0] for line in SHEETS_ANSWERS.strip().splitlines()]
    assert {name for name in typed if before[name] != "0"} == NO_NUMBER_CHANGES
    assert (now["smote"], now["beta_crossover"], "adasyn" in now) == ("4", "2", False)

    with zipfile.ZipFile(next((tmp_path / "kit").glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    _, key = thaw((tmp_path / "site/grader/bundled/key.bin").read_bytes(), None)
    assert not key["h1_scores"].accepted
    told = {mistake.slug for mistake in key["h2_scores"].mistakes}
    assert ("error-rate" in told, "other-hypothesis" in told) == (True, False)
    (tmp_path / "class/now.py").open("a").write(
        "def f_measure(tp, fn, fp, beta):\n"
        "    p, r = tp / (tp + fp), tp / (tp + fn)\n"
        "    return (1 + beta**2) * p * r / (beta**2 * p + r)\n"
    )
    subprocess.run(
        [sys.executable, "-P", "-m", "grader", "check", "class/now.py", "--json", "result.json"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(tmp_path / "site")},
        capture_output=True,
    )
    results = json.loads((tmp_path / "result.json").read_bytes())["exercises"]
    unmarked = {e["id"]: e["status"] for e in results if e["status"] != "passed"}
    assert unmarked.pop("f_measure") in ("failed", "error")
    withheld = ["imbalance_causes", "h1_scores"]
    assert unmarked == dict.fromkeys(
        [*withheld, "imbalance_causes_text", "best_hypothesis_text"], "review"
    )
