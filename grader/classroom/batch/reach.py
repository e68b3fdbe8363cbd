"""A digest of an assignment's objects and of all that they reach: code, helpers and constants.

Comments, line numbers and whatever else their modules hold do not count. When in doubt the digest
changes, which costs time and never keeps a wrong mark.
"""

import dis
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import fields, is_dataclass
from functools import cache, cached_property
from hashlib import sha256
from pathlib import Path
from types import CodeType, FunctionType, GetSetDescriptorType, MemberDescriptorType, ModuleType
from typing import Any

_OWN_PACKAGES = ("exercises", "reference")
_PLAIN = (type(None), bool, float, complex, str, bytes, type(...))
# Code that uses one of these may read any name of its module.
_INTROSPECTION = {"globals", "eval", "exec"}
_IMPORTERS = {"import_module", "__import__", "modules"}
# What Python keeps in a module or a class for its own use.
_BOOKKEEPING = re.compile(
    r"__(builtins|cached|file|loader|path|spec|firstlineno|slotnames|warningregistry|annotat\w+"
    r"|dataclass_\w+)__|_abc_impl"
)


class Untraceable(Exception):
    """What the objects depend on cannot be told."""


def digest_of(*roots: object) -> str:
    checksum = sha256()
    # Objects are kept, so that no `id` is given out twice.
    seen: dict[int, tuple[int, object]] = {}
    pending: list[Any] = [roots]
    while pending:
        value = pending.pop()
        if type(value) is int:
            label = hex(value)
        elif type(value) in _PLAIN:
            label = ascii(value)
        elif id(value) in seen:
            label = f"again {seen[id(value)][0]}"
        else:
            # Whether two equal constants are one object depends on the bytecode cache.
            if not isinstance(value, tuple | frozenset | CodeType):
                seen[id(value)] = len(seen), value
            parts = list(_parts(value))
            label = f"{type(value).__qualname__} of {len(parts)}"
            pending += parts
        checksum.update(f"{label}\n".encode())
    return checksum.hexdigest()


def _parts(value: Any) -> Iterable[object]:
    if type(value) in (tuple, list):
        return list(value)
    if type(value) is dict:
        return value.items()
    if type(value) in (set, frozenset):
        return sorted(map(digest_of, value))
    match value:
        case CodeType():
            names = (value.co_name, value.co_names, value.co_varnames, value.co_freevars)
            counts = (value.co_argcount, value.co_posonlyargcount, value.co_kwonlyargcount)
            body = (value.co_code, value.co_consts, value.co_exceptiontable, value.co_flags)
            return *names, *counts, *body
        case FunctionType():
            return _function_parts(value)
        case ModuleType():
            return _members(vars(value)) if _is_own(value.__name__) else [value.__name__]
        case type() if _is_own(value.__module__):
            return value.__qualname__, value.__bases__, *_members(vars(value))
        case type():
            return value.__module__, value.__qualname__
        case Path() if value.is_file():
            return str(value), value.read_bytes()
        case property():
            return value.fget, value.fset
        case cached_property():
            return [value.func]
        case GetSetDescriptorType() | MemberDescriptorType():
            return [value.__name__]
    if is_dataclass(value):
        declared = {field.name: getattr(value, field.name, None) for field in fields(value)}
        return type(value), declared, _is_own(type(value).__module__) and _state(value)
    if hasattr(type(value), "cache_info") or isinstance(value, staticmethod | classmethod):
        return [value.__wrapped__]
    return _reduced(value)


def _function_parts(function: FunctionType) -> Iterator[object]:
    yield function.__qualname__
    yield function.__defaults__, function.__kwdefaults__
    # A library's decorator holds the assignment's function in a cell.
    for cell in function.__closure__ or ():
        try:
            yield cell.cell_contents
        except ValueError as error:
            raise Untraceable from error
    module = function.__globals__
    if not _is_own(module.get("__name__", "")):
        yield function.__module__
        return
    yield function.__code__, vars(function)
    names = _globals_read(function.__code__)
    if names & _INTROSPECTION:
        yield _members(module)
    yield [(name, module[name]) for name in sorted(names & module.keys())]


@cache
def _globals_read(code: CodeType) -> frozenset[str]:
    steps = [step for step in dis.get_instructions(code) if step.opname != "EXTENDED_ARG"]
    for position, step in enumerate(steps):
        # An import's level, which is not 0 if it is relative, is loaded two steps before it.
        if step.opname == "IMPORT_NAME" and (steps[position - 2].argval or _is_own(step.argval)):
            raise Untraceable
        is_importer = step.opcode in dis.hasname and step.argval in _IMPORTERS
        if is_importer and not _names_a_library(steps[position + 1 : position + 5]):
            raise Untraceable
    names = frozenset(step.argval for step in steps if step.opname in ("LOAD_GLOBAL", "LOAD_NAME"))
    inner = (constant for constant in code.co_consts if isinstance(constant, CodeType))
    return names.union(*map(_globals_read, inner))


def _names_a_library(steps: list[dis.Instruction]) -> bool:
    """Whether they are the rest of `import_module("scipy")` or of `modules.get("scipy")`."""
    match [step for step in steps if step.argval != "get" and step.opname != "PUSH_NULL"]:
        case [name, then, *_] if name.opname == "LOAD_CONST" and isinstance(name.argval, str):
            is_alone = then.opname in ("PRECALL", "CALL", "BINARY_SUBSCR") and then.arg in (1, None)
            return is_alone and name.argval[:1].isalpha() and not _is_own(name.argval)
    return False


def _members(namespace: Mapping[str, object]) -> list[object]:
    return [(name, value) for name, value in namespace.items() if not _BOOKKEEPING.fullmatch(name)]


def _state(value: object) -> object:
    return getattr(value, "__dict__", None)


def _reduced(value: Any) -> list[object]:
    """What pickle would store. Nothing is pickled, or ever loaded."""
    if isinstance(value, re.Pattern):
        return [value.pattern, value.flags]
    try:
        reduced = value.__reduce_ex__(4)
    except Exception as error:
        if (name := getattr(value, "__name__", None)) and type(value).__name__ == "ufunc":
            return [name]
        raise Untraceable from error
    if isinstance(reduced, str):
        return [reduced]
    return [list(part) if isinstance(part, Iterator) else part for part in reduced]


def _is_own(module: str) -> bool:
    return module.partition(".")[0] in _OWN_PACKAGES
