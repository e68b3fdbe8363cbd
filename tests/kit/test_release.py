import ast
import inspect
import io
import json
import re
import shutil
import sys
import textwrap
import zipfile
import zlib
from email import message_from_bytes
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from grader.assignment import load_assignment, load_references
from grader.key.frozen import thaw
from grader.kit.archives import INSTRUCTORS_LIBRARIES
from grader.kit.inlining import Inliner
from grader.model.exercises import Function
from tests.kit.environments import TANGLED, new_environment

BUILT_IN = load_assignment()


def every_file(folder):
    """What a student can unpack from the kit: files, archives within archives, and the key."""

    def unpacked(name, content):
        yield name, zlib.decompress(content) if name.endswith("key.bin") else content
        if zipfile.is_zipfile(io.BytesIO(content)):
            archive = zipfile.ZipFile(io.BytesIO(content))
            for member in archive.namelist():
                yield from unpacked(f"{name}/{member}", archive.read(member))

    paths = (path for path in folder.rglob("*") if path.is_file())
    return dict(f for p in paths for f in unpacked(str(p.relative_to(folder)), p.read_bytes()))


def key_of(folder):
    archive = zipfile.ZipFile(next(folder.glob("*.whl")))
    return thaw(archive.read("grader/bundled/key.bin"), None)


def leaks(files, assignment):
    """The solutions, mistakes, criteria and model answers that stand in these files."""
    secrets = set()
    for reference in load_references(assignment).values():
        for program in (*reference.solutions, *reference.mistakes):
            function = getattr(program.function, "func", program.function)
            source = textwrap.dedent(inspect.getsource(inspect.unwrap(function)))
            if match := re.search(r"^def .*", source, re.DOTALL | re.MULTILINE):
                secrets.add(match[0])
        if rubric := reference.rubric:
            texts = (rubric.model, *rubric.criteria)
            secrets.update(text.render(lang) for text in texts for lang in ("fr", "en"))

    # Letters and digits alone: a text may be wrapped, quoted or escaped on its way.
    def bare(content):
        return re.sub(rb"\\n|\W", b"", content)

    haystack = b" ".join(map(bare, set(files.values())))
    return {secret for secret in secrets if bare(secret.encode()) in haystack}


@pytest.fixture(scope="module")
def kit(grader, tmp_path_factory):
    folder = tmp_path_factory.mktemp("kit")
    assert grader("release", folder, "--seed", 7, "--lang", "fr").returncode == 0
    return folder


@pytest.fixture(scope="module")
def student(kit, tmp_path_factory):
    environment = new_environment(tmp_path_factory.mktemp("venv"), without=INSTRUCTORS_LIBRARIES)
    (install,) = re.findall(
        r"^python -m pip install \S+whl$", (kit / "README.md").read_text(), re.M
    )
    environment.succeed(install, kit)
    return environment


def test_no_file_holds_a_solution_a_mistake_or_a_rubric(kit):
    files = every_file(kit)
    assert any(re.search(r"gradescope\.zip/.*\.whl/.*key\.bin", name) for name in files)
    assert [name for name in files if re.search(r"(^|/)reference/|\.pyc$", name)] == []
    assert leaks(files, BUILT_IN) == set()
    # The search does find them where they are.
    originals = {p: p.read_bytes() for p in (BUILT_IN.folders[0] / "reference").rglob("*.py")}
    assert len(leaks(originals, BUILT_IN)) > 200


def requirements_of(kit):
    metadata = next(text for name, text in every_file(kit).items() if name.endswith("METADATA"))
    required = map(Requirement, message_from_bytes(metadata).get_all("Requires-Dist"))
    return {requirement.name: requirement.specifier for requirement in required}


def imported_by(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module.partition(".")[0]


def test_the_wheel_requires_what_it_imports_and_nothing_for_instructors(kit):
    archive = zipfile.ZipFile(next(kit.glob("*.whl")))
    sources = (archive.read(name) for name in archive.namelist() if name.endswith(".py"))
    modules = {module for source in sources for module in imported_by(source)}
    modules -= {*sys.stdlib_module_names, "grader", "exercises"}
    providers = packages_distributions()
    imported = {canonicalize_name(providers[module][0]) for module in modules}
    required = requirements_of(kit).keys()
    # Jinja, IPython and scikit-learn bring these.
    assert imported - required <= {"markupsafe", "pygments", "threadpoolctl"}
    # Students' answers import these.
    assert required - imported <= {"imbalanced-learn", "matplotlib", "pandas", "scipy"}
    assert not required & {"flask", "dateparser", "openpyxl", *INSTRUCTORS_LIBRARIES}


def test_colabs_psutil_needs_no_upgrade(kit):
    assert "5.9.5" in requirements_of(kit)["psutil"]


def test_a_starter_made_elsewhere_is_checked_by_the_kit(student, tmp_path):
    script = "import grader\nba_all_negative = 0.5\n"
    script += "grader.check('ba_all_negative', assignment='../course')\ngrader.check('core')"
    (tmp_path / "cell.py").write_text(script)
    ran = student.run("python cell.py", tmp_path)
    assert "ba_all_negative: Passed" in ran.stdout
    assert "No exercise is called `core`" in ran.stderr


def test_verdicts_and_diagnoses_equal_the_full_graders(student, check, tmp_path):
    inliner = Inliner(BUILT_IN.folders, BUILT_IN.exercises, BUILT_IN.imports)
    wrong = []
    for name, reference in load_references(BUILT_IN).items():
        plain = [
            m for m in reference.mistakes if "<" not in getattr(m.function, "__qualname__", "<")
        ]
        if plain and isinstance(BUILT_IN.exercises[name], Function):
            inliner.declare(name, plain[0].function)
            wrong.append(inliner.code(name))
        elif plain:
            wrong.append(f"{name} = {plain[0]()!r}")
    file = tmp_path / "wrong.py"
    file.write_text("\n".join([inliner.imports, *wrong]), encoding="utf-8")

    full = check(file, "--seed", 7)
    student.run("grader check wrong.py --json result.json --no-repairs", tmp_path)
    result, page = ((tmp_path / n).read_text("utf-8") for n in ("result.json", "feedback.html"))

    def without_scratch_folder(text):
        return re.sub(r"/grader-\w+/", "", text).splitlines()

    expected = json.dumps(full.result, indent=1)
    given = json.dumps(json.loads(result), indent=1)
    assert without_scratch_folder(given) == without_scratch_folder(expected)
    assert without_scratch_folder(page) == without_scratch_folder(full.html)
    assert sum(bool(exercise["mistake"]) for exercise in full.result["exercises"]) >= 35


def test_the_readme_leads_to_feedback(kit, student, tmp_path):
    folder = shutil.copytree(kit, tmp_path / "kit")
    with (folder / "answers.py").open("a") as answers:
        answers.write("ba_all_negative = 0.5\n")
    readme = (folder / "README.md").read_text(encoding="utf-8")
    checked, tested = (
        student.run(line, folder).stdout
        for line in re.findall(r"^(?:grader|pytest) .*", readme, re.M)
    )
    assert re.search(r"ba_all_negative +Réussi", checked)
    assert 'lang="fr"' in (folder / "feedback.html").read_text(encoding="utf-8")
    assert " 1 passed" in tested


@pytest.mark.parametrize(
    "command",
    ["solution a.py", "validate", "release a", "batch . --out a", "review .", "export .", "new a"],
)
def test_an_instructors_command_says_what_is_missing(student, tmp_path, command):
    refused = student.run(f"grader {command}", tmp_path)
    assert (refused.returncode, list(tmp_path.iterdir())) == (2, [])
    assert "`reference/`" in refused.stderr


def test_a_kit_has_one_seed(kit, student, tmp_path):
    refused = student.run(f"grader check {kit / 'answers.py'} --seed 8", tmp_path)
    assert refused.returncode == 2
    assert "seed 7" in refused.stderr


def test_an_exam_kit_has_no_expected_value_even_over_an_earlier_kit(grader, kit, tmp_path):
    folder = shutil.copytree(kit, tmp_path / "exam")
    assert grader("release", folder, "--exam", "--force").returncode == 0
    files = every_file(folder)
    assert sum(name.endswith("key.bin") for name in files) == 1
    shipped = {Path(name).suffix for name in files if "/exercises/" in name}
    assert shipped <= {".py", ".md", ".png"}
    _, entries = key_of(folder)
    assert not any(e.accepted or e.mistakes or e.facts for e in entries.values())
    # The cases of the practicals would hold one another's test labels.
    assert not any(entries[name].cases for name in ("final_model", "cross_validated_f1"))

    (folder / "mine.py").write_text(
        "ba_all_negative = 0.5\nratio_20_80 = 7\nbeta_role = 'abz'\nimbalance_causes = 'b'\n"
        "def f_measure(tp, fn, fp, beta): return 1 / 0\n"
        "def tomek_links(X, y): return X, y\n"
        "def final_model(X_train, y_train, X_test): return [0] * len(X_test)\n"
    )
    student = new_environment(tmp_path / "venv")
    student.run("pip install *.whl; grader check mine.py --json result.json", folder)
    result = json.loads((folder / "result.json").read_bytes())
    assert {e["id"]: e["status"] for e in result["exercises"] if e["status"] != "missing"} == {
        "f_measure": "error",
        "beta_role": "failed",
        "imbalance_causes": "review",
        **dict.fromkeys(("ba_all_negative", "ratio_20_80", "tomek_links", "final_model"), "review"),
    }


def test_the_kit_of_an_extended_assignment_holds_both_halves(grader, tmp_path):
    folder = shutil.copytree(TANGLED, tmp_path / "extended")
    dropped = [name for name in BUILT_IN.exercises if name != "f_measure"]
    file = folder / "exercises" / "__init__.py"
    extension = f"Assignment(extends_built_in=True, drop={dropped},"
    file.write_text(file.read_text("utf-8").replace("Assignment(\n", extension), "utf-8")
    assert grader("release", tmp_path / "kit", "--assignment", folder).returncode == 0
    grader("solution", tmp_path / "mine.py", "--assignment", folder)
    assert leaks(every_file(tmp_path / "kit"), load_assignment(folder)) == set()
    shutil.rmtree(folder)

    student = new_environment(tmp_path / "venv")
    printed = student.succeed("pip install -q kit/*.whl; grader check mine.py", tmp_path)
    assert re.search(r"f_measure +Passed", printed)
    assert re.search(r"double +Passed", printed)


def test_releasing_again_loses_nothing(grader, tmp_path):
    arguments = ("release", tmp_path, "--assignment", TANGLED)
    assert [grader(*arguments).returncode for _ in range(2)] == [0, 0]
    before = every_file(tmp_path)
    assert grader(*arguments, "--seed", 1).returncode == 2
    assert every_file(tmp_path) == before

    (tmp_path / "notes.txt").write_text("mine")
    assert grader(*arguments, "--seed", 1, "--force").returncode == 0
    assert (len(list(tmp_path.glob("*.whl"))), key_of(tmp_path)[0]) == (1, 1)
    assert (tmp_path / "notes.txt").exists()


def test_a_folder_that_holds_the_solutions_is_refused(grader, tmp_path):
    folder = shutil.copytree(TANGLED, tmp_path / "assignment")
    refused = grader("release", folder, "--assignment", folder, "--force")
    assert (refused.returncode, (folder / "README.md").exists()) == (2, False)


def test_exercises_that_need_a_file_left_behind_are_refused(grader, tmp_path):
    folder = shutil.copytree(TANGLED, tmp_path / "assignment")
    (folder / "largest.txt").write_text("9")
    (folder / "exercises" / "limits.py").write_text(
        "from pathlib import Path\n"
        "LARGEST = int((Path(__file__).parents[1] / 'largest.txt').read_text())\n"
    )
    refused = grader("release", tmp_path / "kit", "--assignment", folder)
    assert (refused.returncode, (tmp_path / "kit").exists()) == (2, False)
    assert "limits.py, line 2" in refused.stderr
