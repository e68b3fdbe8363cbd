"""One file of a student's, as statements, with the files that came with it."""

import builtins
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import PurePosixPath
from typing import TypeAlias

from grader.model.results import Excerpt
from grader.submission.cells import Cell
from grader.submission.statements import Statement
from grader.submission.written import WrittenAnswer
from grader.text import Text

_DEEPEST_IMPORT = 20
_LONGEST_LINE = 500

_Names: TypeAlias = Callable[[Statement], frozenset[str]]


@dataclass(frozen=True, eq=False)
class Submission:
    file: str
    cells: tuple[Cell, ...]
    statements: tuple[Statement, ...]
    written: Mapping[str, WrittenAnswer]
    # The other files, which the code may import or read, and the statements of the modules.
    beside: Mapping[str, bytes] = field(default_factory=dict)
    helpers: tuple["Submission", ...] = ()
    notes: tuple[Text, ...] = ()
    # The exercises that this file leaves to another, which is then run for them.
    elsewhere: Mapping[str, "Submission"] = field(default_factory=dict)

    @property
    def is_notebook(self) -> bool:
        return any(cell.number for cell in self.cells)

    @cached_property
    def module(self) -> str:
        """The name under which another file would import this one."""
        return PurePosixPath(self.file).stem

    @cached_property
    def defined(self) -> frozenset[str]:
        """The names that the file gives a value to, the starter's stubs aside."""
        names = (s.binds for s in self.statements if not s.is_stub)
        written = (name for name, answer in self.written.items() if answer.text)
        return frozenset(written).union(self.elsewhere, *names)

    @cached_property
    def steps(self) -> dict[Statement, "Submission"]:
        """The statements to run, with their file. A neighbour's come before its first import."""
        folder = PurePosixPath(self.file).parent
        unread = {h.module: h for h in self.helpers if h.file == str(folder / f"{h.module}.py")}

        def walk(file: Submission, depth: int) -> Iterator[tuple[Statement, Submission]]:
            for statement in file.statements:
                if depth < _DEEPEST_IMPORT and statement.module in unread:
                    yield from walk(unread.pop(statement.module), depth + 1)
                yield statement, file

        return dict(walk(self, 0))

    def libraries_among(self, modules: Iterable[str]) -> list[str]:
        """Those whose names the code mentions."""
        files = (self, *self.helpers)
        words = set[str]().union(*(s.uses for file in files for s in file.statements))
        if "seaborn" in words:
            words |= {"matplotlib", "pyplot"}
        return [module for module in modules if words >= set(module.split("."))]

    def line(self, filename: str, number: int) -> Excerpt | None:
        """The line that a traceback's frame points to, if it is the student's."""
        cell = self._cells_by_filename.get(filename)
        if cell and 0 < number <= len(cell.lines):
            return Excerpt(cell.file, cell.number, number, cell.lines[number - 1][:_LONGEST_LINE])
        return None

    def needed_by(self, names: Collection[str]) -> list[Statement]:
        """The statements that give these names their values, directly or not."""
        return self._reached(names, lambda s: s.uses, lambda s: s.binds | s.fills)

    def feeding(self, names: Collection[str]) -> list[Statement]:
        """The same, with calls such as `model.fit(X, y)`, and without loops' own variables.

        Every loop of a notebook has a `k`, and they do not depend on one another for that.
        """
        imported = {name for s in self.steps if s.is_import for name in s.binds}
        return self._reached(
            names,
            lambda s: s.uses - s.counters,
            lambda s: s.binds | s.fills | (s.receivers - imported),
        )

    def _reached(self, names: Collection[str], reads: _Names, writes: _Names) -> list[Statement]:
        writers = defaultdict(list)
        for statement in self.steps:
            for name in writes(statement):
                writers[name].append(statement)
        wanted, pending, reached = set(names), list(names), set()
        while pending:
            for statement in writers.get(pending.pop(), ()):
                if statement not in reached:
                    reached.add(statement)
                    pending += reads(statement) - wanted
                    wanted |= reads(statement)
        return [statement for statement in self.steps if statement in reached]

    @cached_property
    def reused(self) -> frozenset[str]:
        """The names of functions and modules, Python's own too, that are given another value."""
        given = [s for s in self.statements if not (s.is_import or s.is_definition)]
        defined = (s.binds for s in self.statements if s.is_import or s.is_definition)
        assigned = frozenset[str]().union(*(s.binds for s in given))
        return assigned & set(vars(builtins)).union(*defined)

    @cached_property
    def _cells_by_filename(self) -> dict[str, Cell]:
        return {cell.filename: cell for file in (*self.helpers, self) for cell in file.cells}
