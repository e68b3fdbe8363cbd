"""What a submission may read: the Python installation, less the secrets that lie inside it.

Landlock can only allow whole trees. So a tree that holds a secret is allowed piece by piece, around
it. Of a readable and a hidden folder, the one inside the other wins: a checkout is hidden, and the
virtual environment in it is not.
"""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from grader.paths import bundled_folder
from grader.sandbox.interpreter import PACKAGE, is_checkout
from grader.sandbox.landlock import READ, READ_DIR

_SHARED_LIBRARIES = ("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/nix/store")
_SYSTEM_DATA = (
    *("/etc/ld.so.cache", "/etc/localtime", "/etc/mime.types", "/usr/share/zoneinfo"),
    *("/usr/share/fonts", "/usr/local/share/fonts", "/usr/share/matplotlib", "/etc/matplotlibrc"),
    *("/dev/urandom", "/dev/random"),
    # joblib and the BLAS libraries size themselves from these.
    "/sys/devices/system/cpu",
    *("/sys/fs/cgroup/cpu.max", "/sys/fs/cgroup/cpu/cpu.cfs_quota_us"),
    "/sys/fs/cgroup/cpu/cpu.cfs_period_us",
)


def read_rules(hidden: Sequence[Path], temporary: Path) -> Iterator[tuple[Path, int]]:
    """Landlock rights by path, for the interpreter that this runs in."""
    import_path = {Path(entry).resolve() for entry in sys.path}
    libraries = {Path(name).resolve() for name in _library_folders()}
    secrets = {*hidden, *_copies_of_the_assignment(import_path, libraries)}
    # A folder of the class does not become readable by being on PYTHONPATH.
    installed = {
        folder
        for folder in import_path | _linked_packages(import_path)
        if _is_in_installation(folder) or not any(map(folder.is_relative_to, secrets))
    }
    listed = {*installed, PACKAGE}
    system = {Path(name).resolve() for name in _data_paths()}
    for root in listed | libraries | system:
        yield from _around(root, {*secrets, temporary}, listed)


def _around(path: Path, secrets: set[Path], listed: set[Path]) -> Iterator[tuple[Path, int]]:
    if path in secrets:
        return
    inner = {secret for secret in secrets if secret.is_relative_to(path)}
    if not inner:
        yield path, READ
        return
    # Importing from a folder needs its listing, and that right reaches the names beneath it too.
    if path in listed:
        yield path, READ_DIR
    for entry in _entries(path):
        if not entry.is_symlink():
            yield from _around(Path(entry), inner, listed)


def _data_paths() -> list[str]:
    conda_time_zones = f"{sys.base_prefix}/share/zoneinfo"
    return [*_SYSTEM_DATA, conda_time_zones, sys.executable, os.environ["MPLCONFIGDIR"]]


def _library_folders() -> list[str]:
    prefixes = [f"{prefix}/lib" for prefix in (sys.prefix, sys.base_prefix)]
    chosen = os.environ.get("LD_LIBRARY_PATH", "").split(os.pathsep)
    return [*_SHARED_LIBRARIES, *prefixes, *(name for name in chosen if name.startswith("/"))]


def _copies_of_the_assignment(import_path: set[Path], libraries: set[Path]) -> Iterator[Path]:
    """Ours, an editable install's stale one, and those of the other Pythons beside this one."""
    yield bundled_folder()
    yield from filter(is_checkout, import_path)
    sites = [site for folder in libraries for site in folder.glob("python*/*-packages")]
    for folder in (*import_path, *sites):
        with suppress(OSError):
            yield (folder / "grader" / "bundled").resolve(strict=True)


def _linked_packages(import_path: set[Path]) -> set[Path]:
    """Some installers fill site-packages with links."""
    entries = (entry for folder in import_path for entry in _entries(folder))
    return {Path(entry).resolve() for entry in entries if entry.is_symlink()}


def _is_in_installation(folder: Path) -> bool:
    prefixes = (sys.prefix, sys.base_prefix, os.environ["PYTHONUSERBASE"])
    in_prefix = any(folder.is_relative_to(Path(prefix, "lib").resolve()) for prefix in prefixes)
    return in_prefix or any(entry.name.endswith(".dist-info") for entry in _entries(folder))


def _entries(folder: Path) -> list[os.DirEntry[str]]:
    try:
        return list(os.scandir(folder))
    except OSError:
        return []
