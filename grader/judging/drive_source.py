"""An author's `drive`, with all that it uses, as Python that needs no `exercises/`."""

import ast
import base64
import linecache
import sys
from collections.abc import Callable, Iterator
from functools import lru_cache
from types import FunctionType, ModuleType
from typing import Any

from grader.values import imports_for, source_of, wire


class _Unwritable(Exception):
    """The value has no plain source, as for an instance of the author's own class."""


def name_of(drive: Callable[..., Any]) -> str:
    name = getattr(drive, "__name__", "")
    return name if name.isidentifier() else "drive"


@lru_cache(maxsize=64)
def statements_for(drive: Callable[..., Any]) -> tuple[str, ...]:
    """They define `name_of(drive)`, after whatever it needs."""
    try:
        return tuple(_define(name_of(drive), drive, {}))
    except (_Unwritable, wire.WireError):
        import cloudpickle

        pickled = base64.b64encode(cloudpickle.dumps(drive))
        return (
            "import base64, pickle",
            f"{name_of(drive)} = pickle.loads(base64.b64decode({pickled!r}))",
        )


def _define(name: str, value: Any, defined: dict[str, Any]) -> Iterator[str]:
    if name in defined:
        if defined[name] is not value:
            raise _Unwritable
        return
    defined[name] = value
    if line := _import_of(value):
        yield line if value.__name__ == name else f"{line} as {name}"
    elif isinstance(value, FunctionType):
        node = _bare(_definition(value), value, name)
        for used, meaning in _used_by(node, value).items():
            yield from _define(used, meaning, defined)
        yield from imports_for((value.__defaults__, value.__kwdefaults__))
        yield f"{name} = {ast.unparse(node)}" if isinstance(node, ast.Lambda) else ast.unparse(node)
    else:
        wire.encode_exact(value)
        yield from imports_for(value)
        yield f"{name} = {source_of(value)}"


def _import_of(value: Any) -> str | None:
    """The shortest import of what a library holds. The assignment is not in `sys.modules`."""
    name, home = getattr(value, "__name__", None), getattr(value, "__module__", None)
    if isinstance(value, ModuleType) and name in sys.modules:
        return f"import {name}"
    if not (isinstance(name, str) and isinstance(home, str)):
        return None
    parts = home.split(".")
    for module in (".".join(parts[:count]) for count in range(1, len(parts) + 1)):
        if getattr(sys.modules.get(module), name, None) is value:
            return f"from {module} import {name}"
    return None


def _definition(function: FunctionType) -> ast.FunctionDef | ast.Lambda:
    """The innermost one that holds all its instructions, as lambdas may share a line."""
    code = function.__code__
    ends = [
        (line, end)
        for _, line, start, end in code.co_positions()
        if line and end and start != end  # The others belong to no part of the text.
    ]
    found = [
        node
        for node in ast.walk(ast.parse("".join(linecache.getlines(code.co_filename))))
        if isinstance(node, ast.FunctionDef | ast.Lambda)
        and getattr(node, "name", "<lambda>") == code.co_name
        and (node.lineno, node.col_offset) < min(ends, default=(0, 0))
        and max(ends) <= (node.end_lineno or 0, node.end_col_offset or 0)
    ]
    if not found:
        raise _Unwritable
    return found[-1]


def _bare(
    node: ast.FunctionDef | ast.Lambda, function: FunctionType, name: str
) -> ast.FunctionDef | ast.Lambda:
    """Without what was evaluated where it was defined: annotations, decorators and defaults."""

    def literal(value: Any) -> ast.expr:
        wire.encode_exact(value)
        return ast.parse(source_of(value), mode="eval").body

    keywords = function.__kwdefaults__ or {}
    node.args.defaults = [literal(value) for value in function.__defaults__ or ()]
    node.args.kw_defaults = [
        literal(keywords[a.arg]) if a.arg in keywords else None for a in node.args.kwonlyargs
    ]
    for argument in ast.walk(node.args):
        if isinstance(argument, ast.arg):
            argument.annotation = None
    if isinstance(node, ast.FunctionDef):
        node.name, node.returns, node.decorator_list = name, None, []
    return node


def _used_by(node: ast.AST, function: FunctionType) -> dict[str, Any]:
    cells = zip(function.__code__.co_freevars, function.__closure__ or (), strict=True)
    around = function.__globals__ | {name: cell.cell_contents for name, cell in cells}
    names = [part for part in ast.walk(node) if isinstance(part, ast.Name)]
    own = {part.arg for part in ast.walk(node) if isinstance(part, ast.arg)}
    own |= {name.id for name in names if isinstance(name.ctx, ast.Store)}
    return {name.id: around[name.id] for name in names if name.id in around.keys() - own}
