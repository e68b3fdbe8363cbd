"""Build zips and wheels in memory. The same files always give the same bytes."""

import csv
import io
import re
import stat
import tomllib
from base64 import urlsafe_b64encode
from collections.abc import Mapping
from hashlib import sha256
from importlib.metadata import distribution
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from grader.paths import bundled_folder

_PROJECT = "imbalanced_grader"
WHEEL_PATTERN = f"{_PROJECT}-*+kit.*-py3-none-any.whl"
_WHEEL = "Wheel-Version: 1.0\nGenerator: grader\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
_UNIX = 3
# Only `grader/classroom` imports these, and a kit leaves it out.
INSTRUCTORS_LIBRARIES = frozenset(
    {"charset-normalizer", "dateparser", "filelock", "flask", "openpyxl", "pypdf", "tqdm"}
)


def zipped(files: Mapping[str, bytes]) -> bytes:
    """Files that start with a shebang are executable."""
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            entry = ZipInfo(name)
            entry.create_system = _UNIX
            mode = 0o755 if content.startswith(b"#!") else 0o644
            entry.external_attr = (stat.S_IFREG | mode) << 16
            archive.writestr(entry, content, ZIP_DEFLATED)
    return buffer.getvalue()


def wheel(files: Mapping[str, bytes]) -> tuple[str, bytes]:
    """The name and bytes of a wheel of these files, with the dependencies that students need.

    It is written here because a build back end would need the checkout, or the network.
    """
    installed = distribution(_PROJECT)
    # pip skips a wheel whose version is installed already, so each kit has its own.
    version = f"{installed.version}+kit.h{sha256(_record(files).encode()).hexdigest()[:7]}"
    metadata = [
        "Metadata-Version: 2.1",
        f"Name: {installed.name}",
        f"Version: {version}",
        "Summary: The students' kit of a graded tutorial.",
        f"Requires-Python: {installed.metadata['Requires-Python']}",
        *(f"Requires-Dist: {name}" for name in _requirements() if _students_need(name)),
    ]
    information = {
        "METADATA": "\n".join(metadata) + "\n",
        "WHEEL": _WHEEL,
        "entry_points.txt": installed.read_text("entry_points.txt") or "",
        "LICENSE": installed.read_text("licenses/LICENSE") or "",
    }
    folder = f"{_PROJECT}-{version}.dist-info"
    files = {**files, **{f"{folder}/{name}": text.encode() for name, text in information.items()}}
    files[f"{folder}/RECORD"] = f"{_record(files)}{folder}/RECORD,,\n".encode()
    return f"{_PROJECT}-{version}-py3-none-any.whl", zipped(files)


def _requirements() -> list[str]:
    """An editable install remembers those of the day it was made, so a checkout's come first."""
    project = bundled_folder() / "pyproject.toml"
    if project.is_file():
        return list(tomllib.loads(project.read_text(encoding="utf-8"))["project"]["dependencies"])
    return distribution(_PROJECT).requires or []


def _students_need(requirement: str) -> bool:
    name = re.split(r"[^\w.-]", requirement)[0].lower()
    return "extra ==" not in requirement and name not in INSTRUCTORS_LIBRARIES


def _record(files: Mapping[str, bytes]) -> str:
    table = io.StringIO()
    for name, content in files.items():
        digest = urlsafe_b64encode(sha256(content).digest()).rstrip(b"=").decode()
        csv.writer(table, lineterminator="\n").writerow([name, f"sha256={digest}", len(content)])
    return table.getvalue()
