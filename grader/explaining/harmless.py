"""Without a sandbox, only code that cannot touch a file is edited: an edit could change a path."""

import ast
import builtins
import re
from collections.abc import Iterator

from grader.submission import Submission

_MODULES = frozenset(
    [
        "__future__",
        "abc",
        "bisect",
        "cmath",
        "collections",
        "copy",
        "dataclasses",
        "datetime",
        "decimal",
        "enum",
        "fractions",
        "functools",
        "heapq",
        "imblearn",
        "itertools",
        "math",
        "numbers",
        "numpy",
        "operator",
        "pandas",
        "random",
        "re",
        "scipy",
        "sklearn",
        "statistics",
        "string",
        "typing",
        "warnings",
    ]
)
_BUILT_INS = frozenset(
    [
        "abs",
        "all",
        "any",
        "bin",
        "bool",
        "bytes",
        "callable",
        "chr",
        "classmethod",
        "complex",
        "dict",
        "divmod",
        "enumerate",
        "filter",
        "float",
        "format",
        "frozenset",
        "hasattr",
        "hash",
        "hex",
        "id",
        "int",
        "isinstance",
        "issubclass",
        "iter",
        "len",
        "list",
        "map",
        "max",
        "min",
        "next",
        "object",
        "oct",
        "ord",
        "pow",
        "print",
        "property",
        "range",
        "repr",
        "reversed",
        "round",
        "set",
        "slice",
        "sorted",
        "staticmethod",
        "str",
        "sum",
        "super",
        "tuple",
        "type",
        "zip",
    ]
)
_OTHER_BUILT_INS = {name for name in dir(builtins) if name.islower()} - _BUILT_INS
_OTHER_BUILT_INS |= {"exit", "quit", "help", "get_ipython", "__builtins__"}
# The ways from those modules to a file, or to another module.
_WAY_OUT = re.compile(
    r"(?:save|load|dump|read|write|fetch|open|export|clear_data|download)\w*|\w*(?:file|memmap)\w*"
    r"|to_(?!(?:numpy|list|dict|frame|numeric|datetime|timedelta|period|series)$)\w+"
    r"|genfromtxt|fromregex|DataSource|Excel\w+|HDFStore|eval|query|attrgetter|methodcaller|memory"
    r"|os|sys|io|lib|ctypes\w*|f2py|testing|builtins|shutil|subprocess|joblib|pathlib|datasets"
    r"|_os|_sys|__(?!(?:init|name|len|class)__)\w+__"
)


def is_harmless(submission: Submission) -> bool:
    modules = _MODULES | {helper.module for helper in submission.helpers if helper.statements}
    try:
        trees = [ast.parse(statement.excerpt.code) for statement in submission.steps]
    except (SyntaxError, ValueError, RecursionError):
        return False
    defined = {name for s in submission.steps if s.is_definition for name in s.binds}
    return not any(any(_dangers(tree, modules, defined)) for tree in trees)


def is_harmless_word(word: str) -> bool:
    """For the names that an edit brings in."""
    return word not in _OTHER_BUILT_INS and not _WAY_OUT.fullmatch(word)


def _dangers(tree: ast.Module, modules: frozenset[str], defined: set[str]) -> Iterator[bool]:
    nodes = list(ast.walk(tree))
    own = defined | {node.arg for node in nodes if isinstance(node, ast.arg)}
    own |= {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    for node in nodes:
        match node:
            case ast.Import(names):
                yield from (_is_unlisted(alias.name, modules) for alias in names)
            case ast.ImportFrom(module, names):
                yield from (_is_unlisted(f"{module}.{alias.name}", modules) for alias in names)
            case ast.Call(ast.Name(name)) if name not in defined:
                yield name in _OTHER_BUILT_INS or (name not in own and not is_harmless_word(name))
            case ast.Name(name):
                yield name in _OTHER_BUILT_INS and name not in own
            case ast.Attribute(attr=name) | ast.keyword(arg=str(name)):
                yield name not in defined and bool(_WAY_OUT.fullmatch(name))


def _is_unlisted(dotted: str, modules: frozenset[str]) -> bool:
    root, *inner = dotted.split(".")
    return root not in modules or any(map(_WAY_OUT.fullmatch, inner))
