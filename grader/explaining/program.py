"""The part of a submission that one answer needs, and the statements in it that may be edited."""

import ast
import warnings
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

from grader.model.results import Excerpt
from grader.submission import Submission
from grader.submission.cells import Cell
from grader.submission.statements import Statement, statements_of

# Beyond this, listing a definition's edits would by itself spend the budget.
_LONGEST_EDITED = 8_000
_QUICK_CALLS = ("list", "dict", "set", "partial", "defaultdict", "Counter")


@dataclass(frozen=True)
class Part:
    """A statement that runs again for each version. `module` is "" in the graded file."""

    statement: Statement
    module: str
    is_editable: bool

    @property
    def text(self) -> str:
        return self.statement.excerpt.code + "\n"

    def place(self, line: int) -> Excerpt:
        """`line` counts from the top of the statement."""
        whole = self.statement.excerpt
        return replace(whole, line=whole.line + line - 1, code=self.text.split("\n")[line - 1])


class Program:
    def __init__(self, submission: Submission, needed: Collection[Statement]) -> None:
        def reduced(file: Submission) -> Submission:
            return replace(file, statements=tuple(s for s in file.statements if s in kept))

        # Nothing says which names a star import brings.
        kept = {*needed, *(s for s in submission.steps if "*" in s.binds)}
        kept |= {s for s, file in submission.steps.items() if _leads_to(s, submission, kept)}
        helpers = tuple(map(reduced, submission.helpers))
        self.submission = replace(reduced(submission), helpers=helpers)
        self.parts = tuple(self._parts())
        self.texts = tuple(part.text for part in self.parts)
        steps = self.submission.steps
        self.functions = tuple(
            sorted({name for s in steps if s.is_definition or s.is_import for name in s.binds})
        )

    def code(self, texts: Sequence[str]) -> tuple[str, str]:
        """What must run again for these texts to take effect: as it was, and as it becomes."""
        changed: set[str] = set()
        before, after = [], []
        for part, text in zip(self.parts, texts, strict=True):
            statement = part.statement
            # An alias, a subclass or an import still holds the earlier definition.
            is_stale = statement.uses & changed and not part.text.startswith("def ")
            if text != part.text or is_stale:
                changed |= statement.binds | {part.module}
                before.append(_runnable(part.text, part.module))
                after.append(_runnable(text, part.module))
        return "\n\n".join(before), "\n\n".join(after)

    def followed_by(self, code: str) -> Submission:
        submission = self.submission
        added = statements_of([Cell(submission.file, None, code)], starters={})
        return replace(submission, statements=(*submission.statements, *added))

    def _parts(self) -> Iterator[Part]:
        own_modules = {helper.module for helper in self.submission.helpers}
        for statement, file in self.submission.steps.items():
            module = "" if file is self.submission else file.module
            match _parsed(statement):
                case ast.FunctionDef() | ast.ClassDef():
                    yield Part(statement, module, len(statement.excerpt.code) <= _LONGEST_EDITED)
                case ast.Assign([ast.Name()], value) if _is_quick(value):
                    yield Part(statement, module, len(statement.excerpt.code) <= _LONGEST_EDITED)
                case ast.ImportFrom(module=name) if name in own_modules:
                    yield Part(statement, module, is_editable=False)


def _leads_to(statement: Statement, submission: Submission, kept: Collection[Statement]) -> bool:
    """Whether it imports a module of the student's own, of which something is needed."""
    modules = (helper for helper in submission.helpers if helper.module == statement.module)
    return any(s in kept for helper in modules for s in helper.statements)


def _parsed(statement: Statement) -> ast.stmt | None:
    """None where the student's text is not the statement that ran: it holds a magic, say."""
    try:
        with warnings.catch_warnings(action="ignore"):
            (tree,) = ast.parse(statement.excerpt.code).body
    except (SyntaxError, ValueError, RecursionError):
        return None
    return tree if statement.code else None


def _is_quick(value: ast.expr) -> bool:
    calls = (node for node in ast.walk(value) if isinstance(node, ast.Call | ast.comprehension))
    names = (getattr(getattr(call, "func", None), "id", None) for call in calls)
    return isinstance(value, ast.Lambda) or all(name in _QUICK_CALLS for name in names)


def _runnable(text: str, module: str) -> str:
    """A definition from another module must be made in that module, whose names it uses."""
    if not module:
        return text
    escaped = text.replace("\\", "\\\\").replace("'''", r"\'\'\'")
    return f"import {module}\nexec('''\n{escaped}''', vars({module}))\n"
