"""Starting a Python that has the grader's libraries, but not its variables or its folder."""

import os
import site
import subprocess
import sys
from pathlib import Path
from typing import Any

from grader.paths import cache_folder
from grader.sandbox.deaths import MachineFault

PACKAGE = Path(__file__).resolve().parents[1]

_INHERITED = (
    *("PYTHONHOME", "PYTHONDONTWRITEBYTECODE", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH"),
    *("SYSTEMROOT", "WINDIR", "CONDA_PREFIX"),
)
_SET_TO_ONE = (
    *("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "BLIS_NUM_THREADS"),
    *("VECLIB_MAXIMUM_THREADS", "NUMEXPR_NUM_THREADS", "LOKY_MAX_CPU_COUNT", "MALLOC_ARENA_MAX"),
    *("PYTHONUTF8", "GRADER_WORKER"),
)
# The grader may have been found through a folder that the submission must not import from.
_BOOTSTRAP = """\
import sys
sys.path.insert(0, sys.argv.pop(1))
import grader
del sys.path[0]
from grader.sandbox.{module} import main
main(*sys.argv[1:])
"""


def start_python(
    module: str, arguments: list[str], scratch: Path, **options: Any
) -> "subprocess.Popen[bytes]":
    """Call `main(*arguments)` of a module of this package, out of reach of Ctrl-C."""
    code = _BOOTSTRAP.format(module=module)
    if sys.platform == "win32":
        options["creationflags"] = subprocess.CREATE_NEW_PROCESS_GROUP
    else:
        options["process_group"] = 0
    try:
        return subprocess.Popen(
            [sys.executable, "-P", "-c", code, str(PACKAGE.parent), *arguments],
            env=_environment(scratch),
            **options,
        )
    except OSError as error:
        raise MachineFault(f"Python could not be started: {error}") from error


def is_checkout(folder: Path) -> bool:
    """An editable install puts the checkout, and so `reference/`, on the import path."""
    return all(os.access(folder / name, os.F_OK) for name in ("grader", "reference", "exercises"))


def _environment(scratch: Path) -> dict[str, str]:
    variables = {name: os.environ[name] for name in _INHERITED if name in os.environ}
    variables |= dict.fromkeys(_SET_TO_ONE, "1")
    variables |= dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP"), str(scratch))
    variables |= {
        # Windows looks for libraries along PATH.
        "PATH": os.environ.get("PATH", "") if sys.platform == "win32" else os.defpath,
        "USER": "student",
        "PYTHONHASHSEED": "0",
        "PYTHONPATH": os.pathsep.join(_python_path()),
        "PYTHONUSERBASE": site.getuserbase(),
        "PYTHONNOUSERSITE": "" if site.ENABLE_USER_SITE else "1",
        "JOBLIB_MULTIPROCESSING": "0",
        # Intel's OpenMP wants a file in /dev/shm, even for one thread.
        "MKL_THREADING_LAYER": "SEQUENTIAL",
        "MPLBACKEND": "Agg",
        # Not matplotlib's own folder, which may hold the user's settings.
        "MPLCONFIGDIR": str(cache_folder() / "matplotlib"),
    }
    return {name: value for name, value in variables.items() if value}


def _python_path() -> list[str]:
    folders = (Path(name).resolve() for name in os.environ.get("PYTHONPATH", "").split(os.pathsep))
    here = Path().resolve()
    return [str(folder) for folder in folders if folder != here]
