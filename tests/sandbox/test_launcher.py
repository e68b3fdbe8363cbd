import os
import signal
import time

import psutil
import pytest

from grader.sandbox import Launcher, can_sandbox

ORDINARY_CODE = [
    "import asyncio; asyncio.run(asyncio.sleep(0))",
    "import concurrent.futures as c; list(c.ThreadPoolExecutor(4).map(abs, range(9)))",
    "import tempfile\nwith tempfile.TemporaryDirectory(), tempfile.TemporaryFile(): pass",
    "import sqlite3; sqlite3.connect('a.db').execute('create table t(a)')",
    "import getpass, platform, uuid; getpass.getuser(), platform.platform(), uuid.uuid4()",
    "import tqdm; sum(tqdm.tqdm(range(3)))",
    "import numpy as np; X = np.random.rand(40, 2); y = np.arange(40) % 2",
    "from sklearn.ensemble import RandomForestClassifier as F; F(3, n_jobs=-1).fit(X, y)",
    "from sklearn.model_selection import cross_val_score as s; s(F(2), X, y, n_jobs=-1)",
    "from sklearn.cluster import KMeans; KMeans(2).fit(X)",
    "import pandas as pd; pd.Timestamp.now('Europe/Paris'); pd.DataFrame(X).to_csv('X.csv')",
    "pd.read_csv('X.csv').plot().figure.savefig('plot.png')",
]


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
    return condition()


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_ordinary_code_works_in_the_sandbox_without_preloading(launch, run):
    with launch().start({}) as child:
        assert {code: got for code in ORDINARY_CODE if (got := run(child, code))} == {}


def test_the_font_list_is_built_once(launch, run, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    launch(preload=["matplotlib"]).start({}).close()
    (font_list,) = tmp_path.rglob("fontlist-*.json")
    font_list.write_text(font_list.read_text().replace('"STIXGeneral"', '"From the cache"'))
    names = "import matplotlib.font_manager as m; result = m.get_font_names()"
    with launch().start({}) as child:
        assert "From the cache" in run(child, names)


def test_a_child_gets_its_files_and_a_scrubbed_environment(launch, run, sandbox, monkeypatch):
    monkeypatch.setenv("COURSE_TOKEN", "secret")
    launcher = launch(sandbox=sandbox, preload=["no_such_module", "fractions"])
    with launcher.start({"data/é.txt": b"1", "data/é.txt/x": b"", "n" * 300: b""}) as child:
        variables = run(child, "result = dict(os.environ)")
        assert "COURSE_TOKEN" not in variables
        assert variables["HOME"] == variables["TMPDIR"] == run(child, "result = os.getcwd()")
        assert run(child, "print('noise'); result = open('data/é.txt').read()") == "1"
        assert run(child, "input()") == "EOFError"
        assert run(child, "result = 'fractions' in sys.modules")
    assert launcher.sandboxed == sandbox


@pytest.mark.parametrize("prefix", ["../", "/"])
def test_a_file_outside_the_folder_is_our_fault(launch, tmp_path, prefix):
    with pytest.raises(RuntimeError, match="outside"):
        launch().start({prefix * 9 + str(tmp_path / "file"): b""})
    assert list(tmp_path.iterdir()) == []


def test_the_back_end_can_be_forced(monkeypatch):
    monkeypatch.setenv("GRADER_BACKEND", "spawn")
    with Launcher([]) as launcher:
        assert not launcher.sandboxed
        assert not can_sandbox()


def test_a_dead_server_is_our_fault_and_is_restarted(launch, run):
    launcher = launch()
    with launcher.start({}) as child:
        pid, server = run(child, "result = os.getpid(), os.getppid()")
        orphan = psutil.Process(pid)
        os.kill(server, signal.SIGKILL)
        assert wait_until(lambda: is_gone(orphan))
        with pytest.raises(RuntimeError):
            run(child, "pass")
    with launcher.start({}) as child:
        assert run(child, "result = 1") == 1


def test_a_fresh_interpreter_takes_its_descendants_with_it(launch, run):
    start = """
import subprocess
sleeper = [sys.executable, '-S', '-c', 'import time; time.sleep(90)']
result = [subprocess.Popen(sleeper, start_new_session=apart).pid for apart in (False, True)]
"""
    with launch(sandbox=False).start({}) as child:
        descendants = [psutil.Process(pid) for pid in run(child, start)]
    assert wait_until(lambda: all(map(is_gone, descendants)))
