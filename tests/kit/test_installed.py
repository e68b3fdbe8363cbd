"""The project works away from its checkout, once installed as users install it."""

import re
import shutil
import subprocess
import zipfile
from pathlib import Path

import pytest

from tests.kit.environments import TANGLED, new_environment

CHECKOUT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """A repository of the files as they are now, committed or not."""
    folder = tmp_path_factory.mktemp("repository")
    for name in ("grader", "exercises", "reference", "templates"):
        shutil.copytree(CHECKOUT / name, folder / name)
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(CHECKOUT / name, folder)
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for arguments in ("init -q", "add .", "commit -q --no-gpg-sign --no-verify -m Test"):
        subprocess.run([*git, *arguments.split()], cwd=folder, check=True)
    return folder


@pytest.mark.parametrize(
    "install",
    [
        "pip wheel -q --no-build-isolation {repository} && pip install -q *.whl",
        "pip install -q --no-build-isolation git+file://{repository}",
    ],
    ids=["wheel", "git"],
)
def test_it_grades_and_releases(repository, grader, tmp_path, install):
    python = new_environment(tmp_path / "venv")
    python.succeed(install.format(repository=repository), tmp_path)
    home = python.succeed("python -c 'import grader; print(grader.__file__)'", tmp_path)
    assert Path(home).is_relative_to(python.folder)

    (tmp_path / "mine.py").write_text(
        "ratio_20_80 = 0.25\n"
        "def f_measure(tp, fn, fp, beta):\n"
        "    return (1 + beta) * tp / ((1 + beta) * tp + beta * fn + fp)\n"
    )
    printed = python.run("grader check mine.py --only ratio_20_80,f_measure", tmp_path).stdout
    assert re.search(r"ratio_20_80 +Passed", printed)
    assert re.search(r"f_measure +Failed", printed)
    assert "<math" in (tmp_path / "feedback.html").read_text(encoding="utf-8")

    def files_in(kit):
        wheel = zipfile.ZipFile(next((tmp_path / kit).glob("*.whl")))
        return [name for name in wheel.namelist() if name.startswith("grader/")]

    python.succeed(f"grader release installed --assignment {TANGLED}", tmp_path)
    grader("release", tmp_path / "checkout", "--assignment", TANGLED)
    assert files_in("installed") == files_in("checkout")
