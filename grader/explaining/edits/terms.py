"""Edits of constants, names and bounds, and terms that a formula lacks."""

import ast
import builtins
import re
from difflib import get_close_matches

from grader.explaining import kinds
from grader.explaining.edits.scope import ARRAYS, COLLECTIONS, NUMBERS, UNKNOWN, Scope, names_in
from grader.explaining.edits.siblings import siblings_of
from grader.explaining.edits.source import Edit, Edits, Splice
from grader.text import Text

_BUILT_IN = ("True", "False", "None", *(name for name in dir(builtins) if name.islower()))


def constants(scope: Scope) -> Edits:
    found = [node for node in scope.expressions if isinstance(node, ast.Constant)]
    texts = dict.fromkeys(node.value for node in found if isinstance(node.value, str))
    for node in found:
        others: dict[str, float] = {}
        match node.value:
            case bool(value):
                others = {str(not value): 2}
            case int(value) if scope.is_label(node):
                others = {str(1 - value): 1.5, "-1": 3.5, "2": 4}
            case int(value) if getattr(scope.parents[node], "arg", "") == "axis":
                others = {"0": 1.5, "1": 1.5, "2": 2.5, "None": 3.5}
            case int(value):
                others = {"0": 2.5, "1": 2.5, "2": 3.5, "-1": 3}
                others |= {str(value + 1): 1.5, str(value - 1): 1.5}
                others |= {str(-value): 3, "None": 4.5}
            case float(value):
                others = {"0.0": 2.5, "1.0": 2.5, "0.5": 3, "2.0": 3.5, repr(-value): 3}
            case str(value):
                others = dict.fromkeys(map(repr, (*siblings_of(value), *texts)), 3)
                others |= dict.fromkeys(map(repr, (value.lower(), value.upper(), "", " ")), 3.5)
                if value.capitalize() in ("True", "False") or value.isdigit():
                    others[value.capitalize()] = 1.5
            case None:
                others = {"0": 2.5, "False": 2.5, "True": 3, "[]": 3}
        if scope.sort(node) in NUMBERS and scope.is_whole(node) and scope.has_floats:
            others |= {'float("inf")': 3, '-float("inf")': 3}
        others.pop(repr(node.value), None)
        for text, cost in others.items():
            yield scope.put(node, text, _kind_at(scope, node, kinds.CONSTANT), cost)
        if isinstance(step := scope.parents[node], ast.AugAssign) and node.value == 1:
            # A position that moves by one, where the loop has dealt with several items.
            for text in _quantities(scope, step):
                yield scope.put(node, text, kinds.CONSTANT, 3)
        if scope.sort(node) in NUMBERS or node.value is None:
            for name in scope.holding(node, *NUMBERS):
                cost = 2 if name in scope.unread else 4
                yield scope.put(node, name, _kind_at(scope, node, kinds.CONSTANT), cost)


def _quantities(scope: Scope, step: ast.AugAssign) -> list[str]:
    """What the code adds to the same variable elsewhere."""
    sums = (n for n in scope.values if isinstance(n, ast.BinOp) and isinstance(n.op, ast.Add))
    return [scope.code(n.right) for n in sums if scope.code(n.left) == scope.code(step.target)]


def names(scope: Scope) -> Edits:
    for node in scope.expressions:
        if not isinstance(node, ast.Name):
            continue
        known = (*scope.variables(node), *scope.clues.functions, *_BUILT_IN)
        is_undefined = node.id not in known or f"variable '{node.id}'" in scope.clues.error
        if is_undefined and f"'{node.id}'" in scope.clues.error:
            yield from _for_undefined(scope, node, known)
        elif node.id in scope.variables(node):
            yield from _for_variable(scope, node)
        elif node.id in scope.clues.functions and getattr(scope.parents[node], "func", 0) is node:
            for other in scope.clues.functions:
                yield scope.put(node, other, kinds.CALLED, 3.5)


def _for_undefined(scope: Scope, node: ast.Name, known: tuple[str, ...]) -> Edits:
    """A name that does not exist is usually misspelt in the same way throughout."""
    same = [
        other
        for other in ast.walk(scope.function_of(node))
        if isinstance(other, ast.Name) and other.id == node.id
    ]
    others = dict.fromkeys(scope.variables(node), 2.0)
    others |= {name: 1.0 for name in scope.variables(node) if name in scope.unread}
    others |= {name: 0.5 for name in known if name.lower() == node.id.lower()}
    others |= dict.fromkeys(get_close_matches(node.id, set(known) - {node.id}), 0.5)
    if scope.numpy and not scope.is_value(node):
        others[f"{scope.numpy}.{node.id}"] = 1
    if "self" in known:
        others[f"self.{node.id}"] = 1
    for name, cost in others.items():
        yield scope.put(node, name, kinds.NAME, cost)
        splices = tuple(Splice(scope.start(other), scope.end(other), name) for other in same)
        yield Edit(cost + 0.1, kinds.NAME, node.lineno, splices)


def _for_variable(scope: Scope, node: ast.Name) -> Edits:
    sort, is_read = scope.sort(node), isinstance(node.ctx, ast.Load)
    is_stale = is_read and _is_stale(scope, node)
    for other in scope.set_before(node):
        other_sort = scope.clues.sorts.get(other, UNKNOWN)
        alike = other_sort == sort or {sort, other_sort} <= {*NUMBERS}
        cost = 2.5 if alike else 3.5 if UNKNOWN in (sort, other_sort) else 4.5
        cost += (0 if is_read else 1) - (1 if other in scope.unread else 0)
        if other != node.id:
            yield scope.put(node, other, kinds.NAME, cost - (1.5 if is_stale else 0))


def _is_stale(scope: Scope, node: ast.Name) -> bool:
    """Whether it is the variable of a loop that is over."""
    loops = (s for s in scope.statements if isinstance(s, ast.For))
    own = [s for s in loops if node.id in (name.id for name in names_in(s.target))]
    around = list(scope.around(node))
    own_here = [g for holder in around for g in getattr(holder, "generators", ())]
    if any(node.id in scope.code(g.target) for g in own_here) or not set(own).isdisjoint(around):
        return False
    return any(loop.lineno < node.lineno for loop in own)


def attributes_of_self(scope: Scope) -> Edits:
    kept = dict.fromkeys(re.findall(r"\bself\.(\w+)", scope.text))
    for node in scope.expressions:
        match node:
            case ast.Attribute(ast.Name("self"), name):
                for other in kept:
                    yield scope.put(node, f"self.{other}", kinds.NAME, 2.5)
                yield scope.put(node, name, kinds.NAME, 3)
            case ast.Name(name) if name in kept:
                yield scope.put(node, f"self.{name}", kinds.NAME, 2)


def off_by_one(scope: Scope) -> Edits:
    for node in scope.values:
        if isinstance(node, ast.Constant) or not scope.may_be(node, *NUMBERS, "array"):
            continue
        kind = _kind_at(scope, node, kinds.FORMULA)
        is_usual = kind is not kinds.FORMULA or isinstance(scope.parents[node], ast.Compare)
        cost = 2.0 if is_usual else 3 if scope.sort(node) == "int" else 4
        cost += 1.5 if scope.sort(node) in ("float", "array") else 0
        code = scope.code(node) if isinstance(node, ast.BinOp) else scope.operand(node)
        if not re.search(r"[-+] *1$", code):
            yield scope.put_formula(node, f"{code} + 1", kind, cost)
            yield scope.put_formula(node, f"{code} - 1", kind, cost)


def missing_terms(scope: Scope) -> Edits:
    for node in scope.values:
        is_term = isinstance(scope.parents[node], ast.BinOp | ast.Compare | ast.Call)
        if isinstance(node, ast.Constant) or not scope.may_be(node, *NUMBERS, *ARRAYS):
            continue
        if not (is_term or scope.is_whole(node)):
            continue
        code, base = scope.operand(node), 3.5 if scope.is_whole(node) else 4.5
        forms = {f"-{code}": base - 0.5}
        if scope.has_floats:
            forms |= dict.fromkeys([f"1 - {code}", f"{code} ** 2", f"{code} ** 0.5"], base - 0.5)
            forms |= dict.fromkeys([f"2 * {code}", f"{code} / 2", f"1 / {code}"], base)
            forms |= {f"{code} / len({n})": base + 1 for n in scope.holding(node, "list", *ARRAYS)}
        for name in scope.holding(node, *NUMBERS):
            cost = base + (-1 if name in scope.unread else 0.5)
            forms |= {f"{code} {operator} {name}": cost for operator in "*/+-"}
        for name in scope.holding(node, *ARRAYS):
            cost = base + (-0.5 if name in scope.unread else 2)
            forms |= {f"{code} {operator} {name}": cost for operator in "*/+-"}
        if scope.sort(node) in ARRAYS:
            forms[f"{code} / {code}.sum()"] = base
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Div) and scope.has_arrays:
            top = scope.operand(node.left)
            yield scope.put(node.right, f"{top}.sum()", kinds.FORMULA, 3.5)
        if scope.is_whole(node):
            forms |= {f"{code} - len({n})": base + 1 for n in scope.holding(node, *COLLECTIONS)}
        for text, cost in forms.items():
            yield scope.put_formula(node, text, kinds.FORMULA, cost)


def borrowed(scope: Scope) -> Edits:
    """Put in an expression's place a variable, or a short expression from elsewhere in the code."""
    spare: dict[str, ast.expr] = {
        scope.code(node): node
        for node in scope.values
        if isinstance(node, ast.Subscript | ast.Call | ast.BinOp) and len(scope.code(node)) <= 24
    }
    for node in scope.values:
        kind = _kind_at(scope, node, kinds.FORMULA)
        is_argument = isinstance(scope.parents[node], ast.Compare | ast.Call | ast.BinOp)
        if not (scope.is_whole(node) or is_argument or kind is not kinds.FORMULA):
            continue
        # Replacing much of a line is no small edit.
        base = 4 + len(scope.code(node)) / 20 - (1 if kind is kinds.RETURNED else 0)
        if base > 6:
            continue
        if not isinstance(node, ast.Name | ast.Constant):
            for name in scope.set_before(node):
                yield scope.put(node, name, kind, base + (-1 if name in scope.unread else 0.5))
        if scope.may_be(node, *NUMBERS) or kind is kinds.RETURNED:
            for name in scope.holding(node, *COLLECTIONS):
                yield scope.put(node, f"len({name})", kind, base)
        if scope.is_whole(node) and not isinstance(node, ast.Constant):
            for text in ("0", "[]", "True", "False") if kind is kinds.RETURNED else ("0", "[]"):
                yield scope.put(node, text, kind, base + 0.5)
        for code, other in spare.items():
            fits = UNKNOWN in (scope.sort(node), scope.sort(other))
            if (fits or scope.sort(node) == scope.sort(other)) and other.lineno <= node.lineno:
                put = scope.put_formula if isinstance(other, ast.BinOp) else scope.put
                yield put(node, code, kind, base + 2)


def _kind_at(scope: Scope, node: ast.expr, otherwise: Text) -> Text:
    """A number is better named by its role, where it has one."""
    match scope.parents[node]:
        case ast.Slice() | ast.Call(ast.Name("range") | ast.Attribute(attr="arange")):
            return kinds.BOUND
        case ast.Call(ast.Attribute(attr="integers" | "randint" | "randrange" | "uniform")):
            return kinds.BOUND
        case ast.Subscript(slice=index) if index is node:
            return kinds.INDEX
        case ast.Tuple() as items if isinstance(scope.parents[items], ast.Subscript):
            return kinds.INDEX
        case ast.keyword():
            return kinds.ARGUMENTS
        case ast.Return():
            return kinds.RETURNED
        case ast.BinOp() | ast.UnaryOp() as whole if isinstance(node, ast.Constant):
            role = _kind_at(scope, whole, otherwise)
            return otherwise if role is kinds.RETURNED else role
    return otherwise
