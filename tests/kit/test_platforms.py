"""Each template's own commands, run with its platform's variables."""

import json
import os
import re
import shutil
import subprocess
import xml.etree.ElementTree as ET
import zipfile

import pytest
import yaml

from tests.kit.environments import TANGLED, new_environment

ANSWERS = """
half = 0.5
def double(x):
    return x * x
def capped(x):
    print("\\n::add-mask::printed\\n##[group]printed")
    raise ValueError("\\n::stop-commands::raised\\r::error::raised ##[error]raised")
"""


@pytest.fixture(scope="module")
def kit(grader, tmp_path_factory):
    folder = tmp_path_factory.mktemp("kit")
    assert grader("release", folder, "--assignment", TANGLED).returncode == 0
    return folder


@pytest.fixture
def repository(kit, tmp_path):
    folder = shutil.copytree(kit, tmp_path / "repository")
    with (folder / "answers.py").open("a") as answers:
        answers.write(ANSWERS)
    return folder


@pytest.fixture
def runner(tmp_path):
    return new_environment(tmp_path / "venv")


def test_the_workflow_passes_actionlint(kit):
    if not shutil.which("actionlint"):
        assert not os.environ.get("CI"), "CI must install actionlint"
        pytest.skip("needs actionlint on the PATH")
    workflow = kit / ".github" / "workflows" / "grade.yml"
    linted = subprocess.run(["actionlint", workflow], capture_output=True, text=True)
    assert linted.returncode == 0, linted.stdout


def test_github_actions(repository, runner, tmp_path):
    workflow = yaml.safe_load((repository / ".github/workflows/grade.yml").read_bytes())
    assert workflow["permissions"] == {"contents": "read"}
    steps = workflow["jobs"]["grade"]["steps"]
    install, grade = (step["run"] for step in steps if "run" in step)
    summary = tmp_path / "summary.md"
    variables = workflow["env"] | {
        "GITHUB_ACTIONS": "true",
        "GITHUB_WORKSPACE": str(repository),
        "GITHUB_STEP_SUMMARY": str(summary),
    }
    runner.succeed(install, repository, **variables)
    graded = runner.run(grade, repository, **variables)

    assert graded.returncode == 1
    assert "That is the square." in summary.read_text(encoding="utf-8")
    assert (repository / steps[-1]["with"]["path"]).is_file()
    line = (repository / "answers.py").read_text().splitlines().index("    return x * x")
    assert re.search(rf"^::error file=answers\.py,line={line},", graded.stdout, re.M)
    for printed in (graded.stdout + graded.stderr).splitlines():
        is_ours = re.match(r"::(error file=answers\.py,|notice::Score)", printed)
        assert is_ours or not (printed.lstrip().startswith("::") or "##[" in printed)
    # `half` alone is right: a sixth of the points that are graded automatically.
    runner.succeed(grade, repository, **variables | {"FAIL_UNDER": "16"})


def test_gitlab_ci_finds_the_answers_in_the_notebook(kit, runner, tmp_path):
    repository = shutil.copytree(kit, tmp_path / "repository")
    notebook = repository / "answers.ipynb"
    notebook.write_bytes(notebook.read_bytes().replace(b"half = ...", b"half = 0.5"))
    job = yaml.safe_load((repository / ".gitlab-ci.yml").read_bytes())["grade"]
    variables = {
        k: v.replace("$CI_PROJECT_DIR", str(repository)) for k, v in job["variables"].items()
    }
    graded = runner.run("\n".join(job["script"]), repository, GITLAB_CI="true", **variables)

    assert (graded.returncode, job["artifacts"]["when"]) == (1, "always")
    assert all((repository / name).is_file() for name in job["artifacts"]["paths"])
    report = ET.parse(repository / job["artifacts"]["reports"]["junit"])
    passed = [
        case.get("name") for case in report.iter("testcase") if case.find("system-out") is not None
    ]
    assert passed == ["half"]


def test_classroom50_uses_the_teachers_copy(kit, repository, runner):
    next(repository.glob("*.whl")).write_text("replaced")
    for impostor in ("pip.py", "grader.py"):
        (repository / impostor).write_text("raise SystemExit(9)")
    (repository / "result.json").write_text('{"score": 100}')
    runner.succeed(
        f"python {kit}/autograders/classroom50/autograder.py",
        repository,
        CLASSROOM="m2",
        ASSIGNMENT="td3",
        SUBMISSION_TAG="submit/1",
        COMMIT_URL="https://example.org/commit",
        RELEASE_URL="https://example.org/release",
        REVIEW_URL="https://example.org/review",
    )
    result = json.loads((repository / "result.json").read_bytes())
    assert (result["schema"], result["classroom"]) == ("classroom50/result/v1", "m2")
    assert [test["test-name"] for test in result["tests"] if test["passed"]] == ["half"]


def test_gradescope(kit, runner, tmp_path):
    archive = zipfile.ZipFile(kit / "autograders" / "gradescope.zip")
    assert archive.getinfo("run_autograder").external_attr >> 16 & 0o111
    archive.extractall(tmp_path / "source")
    for name in ("submission", "results"):
        (tmp_path / name).mkdir()
    # setup.sh downloads the dependencies. `runner` stands where it would put them.
    (wheel,) = re.findall(r"source/\S+\.whl", archive.read("setup.sh").decode())
    runner.succeed(f"bash -n source/setup.sh; pip install {wheel}", tmp_path)

    def results():
        runner.succeed("bash source/run_autograder", tmp_path, AUTOGRADER_ROOT=str(tmp_path))
        return json.loads((tmp_path / "results" / "results.json").read_bytes())

    (tmp_path / "submission" / "report.pdf").write_bytes(b"%PDF-1.7")
    unreadable = results()
    assert unreadable["score"] == 0
    assert ".ipynb" in unreadable["output"]
    (tmp_path / "submission" / "answers.py").write_text(ANSWERS)
    assert results()["score"] == 2


def test_from_scratch_reaches_every_template(grader, tmp_path):
    grader("release", tmp_path, "--assignment", TANGLED, "--from-scratch")
    names = ("README.md", ".gitlab-ci.yml", ".github/workflows/grade.yml", "autograders/*/*.py")
    texts = [next(tmp_path.glob(name)).read_bytes() for name in names]
    texts.append(zipfile.ZipFile(tmp_path / "autograders/gradescope.zip").read("run_autograder"))
    assert all(re.search(rb"grader check .* --from-scratch", text) for text in texts)
