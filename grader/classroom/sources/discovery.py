"""Recognise the layout of a source, through any folder or zip that encloses it."""

import os
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from urllib.parse import quote

from grader.classroom.sources import canvas, moodle
from grader.classroom.sources.handins import AnswersIn, Handin
from grader.classroom.sources.tree import Entry, look_inside, read_entries, root_entry
from grader.classroom.store import SETTINGS
from grader.errors import UserError
from grader.model.exercises import Assignment
from grader.submission import from_files
from grader.text import Text

MAX_SUBMISSIONS = 20_000
MAX_ENCLOSURES = 6

_NOT_A_SOURCE = Text(
    fr="{source} n'est ni un dossier ni un zip. Pour un seul fichier, utilisez `grader check`.",
    en="{source} is neither a folder nor a zip. For a single file, use `grader check`.",
)
_EMPTY = Text(fr="{source} ne contient aucune copie.", en="{source} holds no submission.")
_TOO_MANY = Text(
    fr="{source} contient {count} copies, pour un maximum de {most} : divisez-le.",
    en="{source} holds {count} submissions, and the limit is {most}: split it.",
)
_NAMESAKE = Text(
    fr="Une autre copie porte le même nom : {file} est corrigé à part. Vérifiez s'il s'agit de "
    "deux personnes.",
    en="Another submission has the same name: {file} is graded apart. Check whether they are two "
    "people.",
)


@contextmanager
def open_source(
    source: Path, assignment: Assignment, ignored: Collection[Path] = ()
) -> Iterator[list[Handin]]:
    """The hand-ins, which can be read until the block ends."""
    root = root_entry(source)
    if not root.can_hold_files:
        raise UserError(_NOT_A_SOURCE.fill(source=str(source)))
    with ExitStack() as stack:
        paths = {str(path.resolve()) for path in ignored}
        search = _Search(stack, partial(_answers_in, assignment), paths)
        search.sort(root, MAX_ENCLOSURES)
        handins = [
            *moodle.handins(search.moodle),
            *canvas.handins(search.canvas, search.answers_in),
            *_plain_handins(search.plain),
        ]
        if not handins:
            raise UserError(_EMPTY.fill(source=str(source)))
        if (count := len(handins)) > MAX_SUBMISSIONS:
            raise UserError(_TOO_MANY.fill(source=str(source), count=count, most=MAX_SUBMISSIONS))
        handins.sort(key=lambda handin: handin.identity)
        yield handins


@dataclass(frozen=True)
class _Search:
    stack: ExitStack
    answers_in: AnswersIn
    ignored: set[str]
    moodle: list[Entry] = field(default_factory=list)
    canvas: list[Entry] = field(default_factory=list)
    plain: list[Entry] = field(default_factory=list)

    def sort(self, holder: Entry, depth: int) -> None:
        """File what this folder or zip of a class holds under its platform."""
        entries = [e for e in look_inside(holder, self.stack) if not self._is_ignored(e)]
        from_moodle = list(filter(moodle.is_entry, entries))
        from_canvas = [] if from_moodle else canvas.entries_among(entries)
        self.moodle.extend(from_moodle)
        self.canvas.extend(from_canvas)
        named = {*from_moodle, *from_canvas}
        others = [entry for entry in entries if entry not in named]
        alone = not named and len(_work(others)) == 1
        # Zipping a class's folder puts that folder at the top.
        zipped_whole = alone and holder.is_zip
        loose = []
        for entry in others:
            if depth and (
                (zipped_whole and entry.is_folder and len(entry.children()) > 1)
                or self._holds_a_class(entry, alone, depth)
            ):
                self.sort(entry, depth - 1)
            else:
                loose.append(entry)
        # A worksheet or a gradebook is often kept beside the download.
        beside_a_download = named or len(loose) < len(others)
        self.plain.extend(e for e in loose if not (beside_a_download and e.is_spreadsheet))

    def _holds_a_class(self, entry: Entry, alone: bool, depth: int) -> bool:
        if not (depth and entry.can_hold_files):
            return False
        with suppress(UserError, OSError), ExitStack() as glance:
            inside = look_inside(entry, glance)
            if any(map(moodle.is_entry, inside)):
                return True
            if (alone or entry.name.startswith("submissions")) and canvas.entries_among(inside):
                return True
            if len(work := _work(inside)) == 1:
                return self._holds_a_class(work[0], alone, depth - 1)
            if alone and not entry.is_repository:
                return self._answer_twice(work)
        return False

    def _answer_twice(self, entries: list[Entry]) -> bool:
        """One student's modules share the exercises out, and `td.py` may repeat `td.ipynb`."""
        first_to_answer: dict[str, str] = {}
        return any(
            first_to_answer.setdefault(exercise, entry.stem) != entry.stem
            for entry in entries
            for exercise in self.answers_in(entry)
        )

    def _is_ignored(self, entry: Entry) -> bool:
        """The roster, and the results of this batch or of another."""
        if not isinstance(path := entry.where, str):
            return False
        if path in self.ignored or (entry.is_folder and os.access(Path(path, SETTINGS), os.F_OK)):
            return True
        leads_to_one = any(ignored.startswith(path + os.sep) for ignored in self.ignored)
        return leads_to_one and all(map(self._is_ignored, entry.children()))


def _work(entries: list[Entry]) -> list[Entry]:
    return [entry for entry in entries if entry.can_hold_files or entry.is_code]


def _answers_in(assignment: Assignment, entry: Entry) -> frozenset[str]:
    try:
        submission = from_files(read_entries({entry.name: entry}), assignment)
    except Exception:  # It shows again, against that student alone, when the file is graded.
        return frozenset()
    return submission.defined.intersection(assignment.exercises)


def _plain_handins(entries: list[Entry]) -> Iterator[Handin]:
    # `ada.pdf` beside `ada.py` is the same student's report.
    with_work = {entry.stem for entry in _work(entries)}
    entries = [e for e in entries if e.can_hold_files or e.is_code or e.stem not in with_work]
    stems = Counter(entry.stem.casefold() for entry in entries)
    seen: Counter[str] = Counter()
    for entry in entries:
        identity = f"plain/{entry.stem}/{quote(entry.exact_name, errors='backslashreplace')}"
        seen[identity] += 1
        yield Handin(
            identity=identity if seen[identity] == 1 else f"{identity}/{seen[identity]}",
            name=entry.stem,
            entries={"" if entry.is_folder else entry.name: entry},
            notes=(_NAMESAKE.fill(file=entry.place),) if stems[entry.stem.casefold()] > 1 else (),
        )
