import os
import sys
from pathlib import Path

import grader
from grader.paths import bundled_folder


def write(root, *names):
    for name in names:
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text("x = 1")


def readable(run, child, root, names):
    return [name for name in names if run(child, f"open({str(root / name)!r})") is None]


def add_to_python_path(monkeypatch, *folders):
    monkeypatch.setenv(
        "PYTHONPATH", os.pathsep.join([os.environ["PYTHONPATH"], *map(str, folders)])
    )


def test_the_reference_and_the_exercises_are_hidden(launch, run):
    secrets = [*bundled_folder().glob("reference/*.py"), *bundled_folder().glob("exercises/*.py")]
    assert secrets
    with launch().start({}) as child:
        assert readable(run, child, Path(), [*secrets, grader.__file__]) == [grader.__file__]
        assert run(child, "import reference") == "ModuleNotFoundError"


def test_secrets_inside_an_importable_folder_are_hidden(launch, run, tmp_path, monkeypatch):
    public = ["site/tool.py", "site/package/a.py", "store/linked/b.py"]
    secret = [
        "site/grader/bundled/reference/smote.py",
        "site/package/class/alice/td.py",
        "site/key.json",
        "site/shortcut/td.py",
        "checkout/reference/smote.py",
        "checkout/.git/HEAD",
    ]
    write(tmp_path, *public, *secret[:3], *secret[4:], "checkout/grader/x", "checkout/exercises/x")
    site = tmp_path / "site"
    (site / "shortcut").symlink_to(site / "package/class/alice")
    (site / "linked").symlink_to(tmp_path / "store/linked")
    add_to_python_path(monkeypatch, site, tmp_path / "checkout", site / "package/class/alice")
    with launch([site / "package/class", site / "key.json"]).start({}) as child:
        assert readable(run, child, tmp_path, public + secret) == public
        assert run(child, "import tool, package.a, linked.b") is None


def test_an_installation_inside_a_hidden_folder_is_readable(launch, run, tmp_path, monkeypatch):
    write(tmp_path, "td.py", "packages/tool.py", "packages/tool-1.0.dist-info/METADATA")
    add_to_python_path(monkeypatch, tmp_path / "packages")
    with launch([tmp_path, Path(sys.prefix).parent]).start({}) as child:
        assert run(child, "import tool, pygments.lexers") is None
        assert readable(run, child, tmp_path, ["td.py"]) == []


def test_the_working_folder_is_never_imported(launch, run, sandbox, tmp_path, monkeypatch):
    (tmp_path / "random.py").write_text("raise SystemExit")
    write(tmp_path, "neighbour.py")
    monkeypatch.chdir(tmp_path)
    add_to_python_path(monkeypatch, ".", tmp_path)
    with launch(sandbox=sandbox).start({}) as child:
        assert run(child, "import random, neighbour") == "ModuleNotFoundError"
