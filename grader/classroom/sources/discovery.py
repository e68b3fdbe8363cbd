"""Recognise the layout of a source, through any folder or zip that encloses it."""

import os
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from urllib.parse import quote

from grader.classroom.sources import canvas, moodle
from grader.classroom.sources.handins import Handin
from grader.classroom.sources.tree import Node, look_inside, read_nodes, root_node
from grader.classroom.storage.store import SETTINGS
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
    root = root_node(source)
    if not root.can_hold_files:
        raise UserError(_NOT_A_SOURCE.fill(source=str(source)))
    with ExitStack() as stack:
        paths = {str(path.resolve()) for path in ignored}
        search = _Search(stack, partial(_answers_in, assignment), paths)
        search.sort(root, MAX_ENCLOSURES)
        handins = [
            *moodle.handins(search.moodle),
            *canvas.handins(search.canvas),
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
    # The ids of the exercises that a file or a folder answers.
    answers_in: Callable[[Node], frozenset[str]]
    ignored: set[str]
    moodle: list[Node] = field(default_factory=list)
    canvas: list[Node] = field(default_factory=list)
    plain: list[Node] = field(default_factory=list)

    def sort(self, holder: Node, depth: int) -> None:
        """File what this folder or zip of a class holds under its platform."""
        nodes = [e for e in look_inside(holder, self.stack) if not self._is_ignored(e)]
        from_moodle = list(filter(moodle.is_upload, nodes))
        from_canvas = [] if from_moodle else canvas.uploads_among(nodes)
        self.moodle.extend(from_moodle)
        self.canvas.extend(from_canvas)
        named = {*from_moodle, *from_canvas}
        others = [node for node in nodes if node not in named]
        alone = not named and len(_work(others)) == 1
        # Zipping a class's folder puts that folder at the top.
        zipped_whole = alone and holder.is_zip
        loose = []
        for node in others:
            if depth and (
                (zipped_whole and node.is_folder and len(node.children()) > 1)
                or self._holds_a_class(node, alone, depth)
            ):
                self.sort(node, depth - 1)
            else:
                loose.append(node)
        # A worksheet or a gradebook is often kept beside the download.
        beside_a_download = named or len(loose) < len(others)
        self.plain.extend(e for e in loose if not (beside_a_download and e.is_spreadsheet))

    def _holds_a_class(self, node: Node, alone: bool, depth: int) -> bool:
        if not (depth and node.can_hold_files):
            return False
        with suppress(UserError, OSError), ExitStack() as glance:
            inside = look_inside(node, glance)
            if any(map(moodle.is_upload, inside)):
                return True
            if (alone or node.name.startswith("submissions")) and canvas.uploads_among(inside):
                return True
            if len(work := _work(inside)) == 1:
                return self._holds_a_class(work[0], alone, depth - 1)
            if alone and not node.is_repository:
                return self._answer_twice(work)
        return False

    def _answer_twice(self, nodes: list[Node]) -> bool:
        """One student's modules share the exercises out, and `td.py` may repeat `td.ipynb`."""
        first_to_answer: dict[str, str] = {}
        return any(
            first_to_answer.setdefault(exercise, node.stem) != node.stem
            for node in nodes
            for exercise in self.answers_in(node)
        )

    def _is_ignored(self, node: Node) -> bool:
        """The roster, and the results of this batch or of another."""
        if not isinstance(path := node.where, str):
            return False
        if path in self.ignored or (node.is_folder and os.access(Path(path, SETTINGS), os.F_OK)):
            return True
        leads_to_one = any(ignored.startswith(path + os.sep) for ignored in self.ignored)
        return leads_to_one and all(map(self._is_ignored, node.children()))


def _work(nodes: list[Node]) -> list[Node]:
    return [node for node in nodes if node.can_hold_files or node.is_code]


def _answers_in(assignment: Assignment, node: Node) -> frozenset[str]:
    try:
        submission = from_files(read_nodes({node.name: node}), assignment)
    except Exception:  # It shows again, against that student alone, when the file is graded.
        return frozenset()
    return submission.defined.intersection(assignment.exercises)


def _plain_handins(nodes: list[Node]) -> Iterator[Handin]:
    # `ada.pdf` beside `ada.py` is the same student's report.
    with_work = {node.stem for node in _work(nodes)}
    nodes = [e for e in nodes if e.can_hold_files or e.is_code or e.stem not in with_work]
    stems = Counter(node.stem.casefold() for node in nodes)
    seen: Counter[str] = Counter()
    for node in nodes:
        identity = f"plain/{node.stem}/{quote(node.exact_name, errors='backslashreplace')}"
        seen[identity] += 1
        yield Handin(
            identity=identity if seen[identity] == 1 else f"{identity}/{seen[identity]}",
            name=node.stem,
            nodes={"" if node.is_folder else node.name: node},
            notes=(_NAMESAKE.fill(file=node.place),) if stems[node.stem.casefold()] > 1 else (),
        )
