"""The one folder in which a submission may write."""

import errno
import os
import shutil
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

# An archive may hold a name that this system refuses. The submission runs without that file.
_UNUSABLE_NAME = (errno.ENAMETOOLONG, errno.ENOTDIR, errno.EISDIR, errno.EEXIST, errno.EINVAL)
# More than a block, and more than a file system stores beside a file's name.
_PROBE_BYTES = 2**16


@dataclass(frozen=True)
class DiskUse:
    size: int
    files: int


def fill(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, content in files.items():
        path = folder / name
        if ".." in Path(name).parts or not path.is_relative_to(folder):
            raise RuntimeError(f"{name!r} is outside the scratch folder")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        except OSError as error:
            if error.errno not in _UNUSABLE_NAME:
                raise


def measure(folder: Path, most_files: int) -> DiskUse:
    """Stops counting past `most_files`. A folder that cannot be listed counts as past it."""
    size = files = 0
    unvisited = [str(folder)]
    while unvisited:
        try:
            with os.scandir(unvisited.pop()) as entries:
                for entry in entries:
                    files += 1
                    if files > most_files:
                        return DiskUse(size, files)
                    with suppress(FileNotFoundError):
                        size += entry.stat(follow_symlinks=False).st_size
                    if entry.is_dir(follow_symlinks=False):
                        unvisited.append(entry.path)
        except (FileNotFoundError, NotADirectoryError):
            continue  # The submission is running, and has just removed it.
        except OSError:
            return DiskUse(size, most_files + 1)
    return DiskUse(size, files)


def free_bytes(folder: Path) -> int:
    return shutil.disk_usage(folder).free


def takes_a_file(folder: Path) -> bool:
    """A user's quota, or a lack of inodes, does not show in the free space."""
    try:
        with tempfile.TemporaryFile(dir=folder) as file:
            file.write(bytes(_PROBE_BYTES))
    except OSError:
        return False
    return True


def empty(folder: Path) -> None:
    """Remove all that `folder` holds, whatever its depth and permissions."""
    folder.chmod(0o700)
    while entries := list(folder.iterdir()):
        for path in entries:
            if path.is_symlink() or not path.is_dir():
                path.unlink()
                continue
            try:
                shutil.rmtree(path)
            except (OSError, RecursionError):
                _flatten(path, into=folder)


def remove(folder: Path) -> None:
    with suppress(OSError):
        empty(folder)
        folder.rmdir()


def _flatten(tree: Path, into: Path) -> None:
    """Take `tree` apart from the top, moving each sub-folder up so that no path grows long."""
    tree.chmod(0o700)
    unvisited = [tree]
    while unvisited:
        current = unvisited.pop()
        for path in list(current.iterdir()):
            if path.is_symlink() or not path.is_dir():
                path.unlink()
                continue
            path.chmod(0o700)
            free_name = Path(tempfile.mkdtemp(dir=into))
            free_name.rmdir()
            unvisited.append(path.rename(free_name))
        current.rmdir()
