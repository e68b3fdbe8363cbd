"""Tell whether a student's files are those behind a record of format 1.

Such a record has one digest, of the files and the rules together. So the digest of the rules is
computed again as it was then, from the checksums that the built-in tutorial had.
"""

from hashlib import sha256
from pathlib import Path

from grader.classroom.batch.rules import assignment_files
from grader.classroom.storage.store import Settings
from grader.model.exercises import Assignment
from grader.paths import bundled_folder
from grader.text import Text

_VERSION = "0.1.0"
_OPTIONS = ("format", "seed", "lang", "assignment", "only", "timeout", "from_scratch", "sandbox")
_TUTORIAL = Path(__file__).with_name("format1_tutorial.sha256")


def rules_digest(settings: Settings, assignment: Assignment) -> str:
    checksums: dict[str, bytes] = {}
    for number, folder in enumerate(assignment.folders):
        if folder == bundled_folder():
            lines = (line.split() for line in _TUTORIAL.read_text("ascii").splitlines())
            own = {name: bytes.fromhex(checksum) for checksum, name in lines}
        else:
            own = _checksums(assignment_files(folder))
        checksums |= {f"{number}/{name}": checksum for name, checksum in own.items()}
    options = ", ".join(f"{name}={getattr(settings, name)!r}" for name in _OPTIONS)
    return _digest(f"({_VERSION!r}, Settings({options}, roster=None, finished=True))", checksums)


def record_digest(rules: str, content: dict[str, bytes] | Text) -> str:
    if isinstance(content, Text):
        return _digest(rules + repr(content), {})
    return _digest(rules, _checksums(content))


def _checksums(files: dict[str, bytes]) -> dict[str, bytes]:
    return {name: sha256(data).digest() for name, data in files.items()}


def _digest(context: str, checksums: dict[str, bytes]) -> str:
    return sha256(ascii((context, sorted(checksums.items()))).encode()).hexdigest()
