"""A notebook's kernel, read as the command would read the cells that have run in it."""

import builtins
import inspect
import json
import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from grader.errors import UserError
from grader.model.exercises import Assignment, Function
from grader.model.results import Excerpt, Failure, Skipped
from grader.running.callees import LocalCallee, code_behind
from grader.running.calls import is_function
from grader.running.messages import Binding, Call, Reply
from grader.running.mishaps import Mishap, mishap_of
from grader.submission import Submission, from_files
from grader.submission.cells import Cell
from grader.submission.statements import Statement, statements_of
from grader.text import Text

_MOST_CELLS = 500
_NOT_RUN = Mishap(
    Text(
        fr="Sa cellule n'est pas allée à son terme : lisez l'erreur qu'elle affiche.",
        en="Its cell did not run to its end: read the error that it shows.",
    )
)


class LoadedKernel:
    """`namespace` holds the answers, and `cells` the code that ran, oldest first."""

    def __init__(
        self, namespace: dict[str, Any], cells: Sequence[str], assignment: Assignment
    ) -> None:
        self.namespace, self._exercises = namespace, assignment.exercises
        self.submission = _submission(cells, assignment)
        self.unreadable: Mapping[str, Mishap] = {}
        # The command never runs the starter's stubs, so their names do not exist there.
        self._blanks = {n for n in self._exercises if n in namespace and _is_blank(namespace[n])}
        self.answers: dict[str, Any] = {}
        self.bindings: dict[str, Binding] = {}
        for name in self._exercises:
            self._bind(name)
        self.mishaps = {
            statement: self._mishap(statement)
            for statement in self.submission.statements
            if statement.syntax_error or self._left_a_name_unbound(statement)
        }

    @cached_property
    def overwritten(self) -> dict[str, Excerpt]:
        """Through another name alone: in a kernel, to assign it again is to edit it."""
        found: dict[str, Excerpt] = {}
        for statement in self.submission.statements:
            for name, answer in self.answers.items():
                if name in statement.binds:
                    found.pop(name, None)
                elif isinstance(answer, dict | list) and name not in statement.fills:
                    filled = (self.namespace.get(other) for other in statement.fills)
                    if any(value is answer for value in filled):
                        found[name] = replace(statement.excerpt, file="", cell=None)
        return found

    def skipped(self, statement: Statement) -> Skipped:
        return Skipped(statement.excerpt, self.mishaps[statement].reason)

    @contextmanager
    def restoring(self, names: Sequence[str]) -> Iterator[None]:
        """For a call, the answers' names and these ones mean their functions again."""
        meanings = {name: self._earlier_function(name) for name in names}
        meanings |= {n: a for n, a in self.answers.items() if a is not self.namespace.get(n)}
        present = {name: self.namespace[name] for name in meanings if name in self.namespace}
        self.namespace.update({name: meanings[name] for name in present})
        present |= {name: self.namespace.pop(name) for name in self._blanks - self.answers.keys()}
        try:
            yield
        finally:
            self.namespace.update(present)

    def _left_a_name_unbound(self, statement: Statement) -> bool:
        is_block = statement.excerpt.code.startswith("if ")
        return not (is_block or statement.is_stub) and any(
            name in self._blanks - self.answers.keys() or name not in self.namespace
            for name in statement.binds - {"*"}
        )

    def _mishap(self, statement: Statement) -> Mishap:
        if statement.syntax_error:
            return mishap_of(statement.syntax_error)
        read = () if statement.is_definition else statement.uses & self._exercises.keys()
        for name in sorted(set(read) - self.submission.defined):
            if re.search(rf"(?<![\w.]){name}\b", statement.excerpt.code):
                message = f"name '{name}' is not defined"
                return mishap_of(Failure("NameError", message, (statement.excerpt,), name), name)
        return _NOT_RUN

    def _bind(self, name: str) -> None:
        exercise, value = self._exercises[name], self.namespace.get(name)
        binders = [s for s in self.submission.statements if name in s.binds and s.code]
        is_stub = name in self._blanks or (bool(binders) and binders[-1].is_stub)
        if not isinstance(exercise, Function):
            if name in self.namespace and not is_stub:
                self.answers[name], self.bindings[name] = value, Binding(name)
            return
        is_answer = is_function(value) or (bool(exercise.drive) and isinstance(value, type))
        answer = value if is_answer and not is_stub else self._earlier_function(name)
        if answer is not None:
            attempts = [s for s in binders if not s.is_stub]
            source = next((s for s in reversed(attempts) if s.is_definition or is_answer), None)
            index = list(self.submission.steps).index(source) if source else -1
            self.answers[name] = answer
            self.bindings[name] = Binding(name, statement=index, rebound=not (is_answer or is_stub))
        elif name in self.namespace and not is_stub:
            self.bindings[name] = Binding(name)

    def _earlier_function(self, name: str) -> Any:
        """What the name meant before it was reused: its definition is run again, aside."""
        for statement in reversed(self.submission.statements):
            defines = statement.is_definition or statement.is_import
            if name in statement.binds and defines and statement.code and not statement.is_stub:
                aside: dict[str, Any] = {}
                with suppress(Exception):
                    exec(statement.code, self.namespace, aside)
                return aside.get(name)
        return None if name in self._exercises else vars(builtins).get(name)


@dataclass(kw_only=True)
class KernelCallee(LocalCallee):
    kernel: LoadedKernel

    @property
    def code(self) -> str | None:
        return code_behind(self.kernel.submission, self.exercise.id) or None

    def ask(self, request: Call) -> Reply:
        with self.kernel.restoring(request.restored):
            return super().ask(request)


def _is_blank(value: object) -> bool:
    """A stub outlives its cell, if the edited cell fails before it gets to the answer."""
    if inspect.isfunction(value):
        with suppress(OSError, UserError):
            code = Cell("", None, inspect.getsource(value))
            return any(statement.is_stub for statement in statements_of([code], {}))
    parts = list(value.values()) if type(value) is dict else [value]
    return bool(parts) and all(part is ... for part in parts)


def _submission(cells: Sequence[str], assignment: Assignment) -> Submission:
    # A cell that ran twice counts where it ran last.
    latest = list(dict.fromkeys(reversed(cells)))[:_MOST_CELLS][::-1]
    notebook = {"cells": [{"cell_type": "code", "source": source} for source in latest]}
    submission = from_files({"kernel.ipynb": json.dumps(notebook).encode()}, assignment)
    helpers = []
    for module in dict.fromkeys(statement.module for statement in submission.statements):
        file = Path(getattr(sys.modules.get(module), "__file__", None) or "")
        if file.suffix == ".py" and file.parent == Path.cwd():
            with suppress(OSError, UserError):
                helpers.append(from_files({file.name: file.read_bytes()}, assignment))
    return replace(submission, helpers=tuple(helpers))
