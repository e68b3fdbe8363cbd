"""What an edit has to work with: the function's own variables, and what each seems to hold."""

import ast
import re
from collections import Counter
from functools import cached_property

from grader.explaining.edits.siblings import IN_PLACE
from grader.explaining.edits.source import Source, expressions_in

NUMBERS = ("int", "float")
ARRAYS = ("array", "table")
COLLECTIONS = ("list", "dict", "text", *ARRAYS)
UNKNOWN = ""

_CONSTANTS = {bool: "bool", int: "int", float: "float", str: "text"}
_RESULTS = {
    **dict.fromkeys(["len", "int", "round", "count", "index"], "int"),
    **dict.fromkeys(["list", "tuple", "set", "sorted", "range", "enumerate", "zip"], "list"),
    "float": "float",
}
# They belong in no formula, and would make huge arrays.
_SEEDS = ("seed", "random_state")
_FUNCTIONS = (ast.FunctionDef, ast.Lambda)


class Scope(Source):
    def function_of(self, node: ast.AST) -> ast.AST:
        """The outermost one, whose variables a nested function sees too."""
        functions = [n for n in (node, *self.around(node)) if isinstance(n, _FUNCTIONS)]
        return functions[-1] if functions else self.tree

    def variables(self, node: ast.AST) -> list[str]:
        return self._variables.get(self.function_of(node), [])

    def set_before(self, node: ast.expr | ast.stmt) -> list[str]:
        """The variables that can have a value when this runs."""
        function = self.function_of(node)
        holders = [n for n in self.around(node) if isinstance(n, ast.stmt)]
        last = (holders[0] if holders and isinstance(node, ast.expr) else node).end_lineno or 0
        names = (name for name in self.variables(node) if self._first[function, name] <= last)
        return [name for name in names if name not in _SEEDS]

    def is_set_above(self, name: str, statement: ast.stmt) -> bool:
        first = self._first.get((self.function_of(statement), name), statement.lineno)
        return first < statement.lineno

    def holding(self, node: ast.expr | ast.stmt, *sorts: str) -> list[str]:
        return [name for name in self.set_before(node) if self.clues.sorts.get(name) in sorts]

    def sort(self, node: ast.expr) -> str:
        match node:
            case ast.Name(name):
                return self.clues.sorts.get(name, UNKNOWN)
            case ast.Constant(value):
                return _CONSTANTS.get(type(value), "other")
            case ast.List() | ast.Tuple() | ast.ListComp() | ast.Set() | ast.SetComp():
                return "list"
            case ast.Dict() | ast.DictComp():
                return "dict"
            case ast.Call(ast.Name(name) | ast.Attribute(attr=name)):
                return _RESULTS.get(name, UNKNOWN)
            case ast.Subscript(value, ast.Slice()) | ast.UnaryOp(ast.USub() | ast.Invert(), value):
                return self.sort(value)
            case ast.BinOp(left, _, right):
                sides = (self.sort(left), self.sort(right))
                widest = ("table", "array", "list", "text", UNKNOWN, "float", "int")
                return next((sort for sort in widest if sort in sides), UNKNOWN)
            case ast.Compare(left, _, [right]) if self.has_arrays:
                return "array" if {self.sort(left), self.sort(right)} & {*ARRAYS} else UNKNOWN
            case ast.Compare() | ast.BoolOp() | ast.UnaryOp(ast.Not()):
                return "bool"
        return UNKNOWN

    def may_be(self, node: ast.expr, *sorts: str) -> bool:
        return self.sort(node) in (*sorts, UNKNOWN)

    def is_value(self, node: ast.expr) -> bool:
        """Whether it is read for its value, and is no function, module or piece of syntax."""
        parent = self.parents[node]
        if isinstance(node, ast.Slice | ast.Starred | ast.Lambda) or isinstance(parent, ast.Expr):
            return False
        if isinstance(node, ast.Tuple) and isinstance(parent, ast.Subscript):
            return False
        # The `np` of `np.r_`, and the `np.r_` of `np.r_[a, b]`.
        is_indexed = isinstance(node, ast.Attribute) and getattr(parent, "value", None) is node
        is_indexed &= isinstance(parent, ast.Subscript)
        is_dotted = isinstance(node, ast.Name | ast.Attribute) and isinstance(parent, ast.Attribute)
        if is_dotted or is_indexed:
            root = self.code(node).partition(".")[0]
            if root.isidentifier() and root not in self.variables(node):
                return False
        is_called = isinstance(parent, ast.Call) and parent.func is node
        return not is_called and isinstance(getattr(node, "ctx", ast.Load()), ast.Load)

    def is_test(self, node: ast.expr) -> bool:
        parent = self.parents[node]
        tests = (getattr(parent, "test", None), *getattr(parent, "ifs", ()))
        return node in tests or isinstance(parent, ast.BoolOp)

    def is_label(self, node: ast.expr) -> bool:
        """Whether it is the 0 or the 1 of `y == 1`, in code that works on arrays."""
        match self.parents[node], node:
            case ast.Compare(left, [ast.Eq() | ast.NotEq()]), ast.Constant(0 | 1):
                return self.has_arrays and self.sort(left) not in NUMBERS
        return False

    def is_whole(self, node: ast.expr) -> bool:
        """Whether it is all that a statement assigns, returns or appends."""
        match self.parents[node]:
            case ast.Assign() | ast.AugAssign() | ast.AnnAssign() | ast.Return() | ast.Lambda():
                return True
            case ast.Call(ast.Attribute(attr="append")) | ast.ListComp() | ast.Dict():
                return True
            case ast.Tuple() as items:
                return isinstance(self.parents[items], ast.Return | ast.Assign)
        return False

    @cached_property
    def values(self) -> list[ast.expr]:
        return [node for node in self.expressions if self.is_value(node)]

    @cached_property
    def has_arrays(self) -> bool:
        return any(sort in ARRAYS for sort in self.clues.sorts.values())

    @cached_property
    def has_floats(self) -> bool:
        return self.has_arrays or "float" in self.clues.sorts.values() or "/" in self.text

    @cached_property
    def numpy(self) -> str | None:
        """The name that the code has for numpy."""
        names = (*self.clues.functions, *re.findall(r"\b(np|numpy)\.", self.text))
        return next((name for name in names if name in ("np", "numpy")), None)

    @cached_property
    def _first(self) -> dict[tuple[ast.AST, str], int]:
        """The line on which each function first sets each variable."""
        first: dict[tuple[ast.AST, str], int] = {}
        for node in ast.walk(self.tree):
            match node:
                case ast.arg(name) | ast.Name(name, ast.Store()):
                    key = (self.function_of(node), name)
                    first[key] = min(first.get(key, node.lineno), node.lineno)
        return first

    @cached_property
    def _variables(self) -> dict[ast.AST, list[str]]:
        variables: dict[ast.AST, list[str]] = {}
        for function, name in self._first:
            if name != "_":
                variables.setdefault(function, []).append(name)
        return variables

    @cached_property
    def unread(self) -> frozenset[str]:
        """The variables that are set and never read: a sign that one was forgotten."""
        names = (node for node in ast.walk(self.tree) if isinstance(node, ast.Name))
        read = {node.id for node in names if isinstance(node.ctx, ast.Load)}
        return frozenset(name for _, name in self._first) - read

    @cached_property
    def barely_read(self) -> frozenset[str]:
        """Those too of which nothing is read but the size."""
        sized = re.sub(r"\blen\(\w+\)|\b\w+\.(?:shape|size)\b", "", self.text)
        counts = Counter(re.findall(r"\w+", sized))
        return self.unread | {name for _, name in self._first if counts[name] == 1}


def names_in(node: ast.AST) -> list[ast.Name]:
    return [name for name in ast.walk(node) if isinstance(name, ast.Name)]


def changed_in(statement: ast.stmt, *, blocks: bool = True) -> set[str]:
    """The variables that it assigns or changes in place. Without `blocks`, on its own line."""
    changed = set()
    for node in ast.walk(statement) if blocks else expressions_in(statement):
        match node:
            case ast.Call(ast.Attribute(holder, method)) if method in (*IN_PLACE, "pop"):
                node = holder
            case ast.Name(ctx=ast.Store()) | ast.Subscript(ctx=ast.Store() | ast.Del()):
                pass
            case _:
                continue
        while isinstance(node, ast.Subscript):
            node = node.value
        if isinstance(node, ast.Name):
            changed.add(node.id)
    return changed
