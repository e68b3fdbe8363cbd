"""Edits of calls: which function, its arguments, and a call too many or too few."""

import ast
import builtins
import re
from difflib import get_close_matches
from itertools import combinations

from grader.explaining import kinds
from grader.explaining.edits.scope import ARRAYS, COLLECTIONS, NUMBERS, Scope
from grader.explaining.edits.siblings import SEEDING, keywords_of, names_of_arguments, siblings_of
from grader.explaining.edits.source import Edit, Edits, Splice

_METHODS = sorted({name for kind in (list, dict, set, str) for name in dir(kind) if name[0] != "_"})
_ODD_OPTIONS = ("dtype=bool", "dtype=int", "keepdims=True", 'kind="stable"')


def siblings(scope: Scope) -> Edits:
    for node in scope.expressions:
        if isinstance(node, ast.Attribute):
            others = siblings_of(node.attr)
            if f"attribute '{node.attr}'" in scope.clues.error:
                others = [*others, *get_close_matches(node.attr, _METHODS)]
                if isinstance(call := scope.parents[node], ast.Call) and not call.args:
                    # `items.len()`, `items.sum()`
                    text = f"{node.attr}({scope.code(node.value)})"
                    yield scope.put(call, text, kinds.CALLED, 2)
            end = scope.end(node)
            for other in others:
                splice = Splice(end - len(node.attr), end, other)
                yield Edit(2.5, kinds.CALLED, node.end_lineno or node.lineno, (splice,))
            parent = scope.parents[node]
            is_called = isinstance(parent, ast.Call) and parent.func is node
            if scope.is_value(node):
                yield scope.put(node, f"{scope.code(node)}()", kinds.BRACKETS, 2)
                yield scope.put(node, scope.operand(node.value), kinds.EXTRA_CALL, 3.5)
            elif isinstance(parent, ast.Expr):
                yield scope.put(node, f"{scope.code(node)}()", kinds.BRACKETS, 1)
            elif is_called and isinstance(parent, ast.Call) and not parent.args:
                yield scope.put(parent, scope.code(node), kinds.BRACKETS, 4)
        elif isinstance(node, ast.Name) and not scope.is_value(node):
            if node.id == "set":
                # The same members, in the order in which they came.
                yield scope.put(node, "dict.fromkeys", kinds.CALLED, 3)
            for other in siblings_of(node.id):
                if hasattr(builtins, other) or other in scope.clues.functions:
                    yield scope.put(node, other, kinds.CALLED, 2.5)
                elif scope.numpy and scope.has_floats:
                    yield scope.put(node, f"{scope.numpy}.{other}", kinds.CALLED, 3)


def arguments(scope: Scope) -> Edits:
    for call in scope.expressions:
        if not isinstance(call, ast.Call):
            continue
        name = getattr(call.func, "attr", None) or getattr(call.func, "id", "")
        given: list[ast.expr | ast.keyword] = [*call.args, *call.keywords]
        codes = [scope.code(argument) for argument in given]

        def with_arguments(texts: list[str], cost: float, call: ast.Call = call) -> Edit:
            text = f"{scope.operand(call.func)}({', '.join(texts)})"
            return scope.put(call, text, kinds.ARGUMENTS, cost)

        for option in keywords_of(name):
            is_new = all(option.partition("=")[0] != keyword.arg for keyword in call.keywords)
            foreign = ("key=",) if scope.has_arrays else ("axis", "keepdims")
            if is_new and not option.startswith(foreign):
                yield with_arguments([*codes, option], 3 if option in _ODD_OPTIONS else 2)
        for index, argument in enumerate(given):
            cost = 2.5 if isinstance(argument, ast.keyword | ast.Constant) else 3.5
            cost = 2 if name in SEEDING else cost
            if len(given) > 1 or cost < 3:
                yield with_arguments(codes[:index] + codes[index + 1 :], cost)
        for keyword in names_of_arguments(name) if len(call.args) > 1 else ():
            last = len(call.args) - 1
            yield with_arguments([*codes[:last], f"{keyword}={codes[last]}", *codes[last + 1 :]], 2)
        for one, other in combinations(call.args[:5], 2):
            yield scope.swap(one, other, kinds.ARGUMENTS, 2.5)
        if len(call.args) > 1 and not call.keywords:
            yield with_arguments([f"({', '.join(codes)})"], 3)
        if name in ("range", "arange") and len(given) == 1:
            yield with_arguments(["1", *codes], 2.5)._replace(kind=kinds.BOUND)
            yield with_arguments(["1", f"{codes[0]} + 1"], 2.5)._replace(kind=kinds.BOUND)
            for start in scope.holding(call, "int"):
                yield with_arguments([f"{start} + 1", *codes], 3.5)._replace(kind=kinds.BOUND)
        if name in ("range", "arange") and len(given) == 2:
            yield with_arguments(codes[1:], 2.5)._replace(kind=kinds.BOUND)
            yield with_arguments([*codes, "-1"], 3.5)
            yield with_arguments([f"{code} + 1" for code in codes], 3.5)._replace(kind=kinds.BOUND)
        is_lacking = re.search(r"missing \d+ required|expected|argument", scope.clues.error)
        if is_lacking and call.lineno == scope.clues.error_line:
            for extra in scope.set_before(call):
                for index in range(len(call.args) + 1):
                    yield with_arguments([*codes[:index], extra, *codes[index:]], 3)
        elif name in ("head", "tail") and not given:
            for count in ("1", "3", "10", *scope.holding(call, "int")):
                yield with_arguments([count], 3)
        elif name in ("pop", "get", "split", "round"):
            yield with_arguments([*codes, "0"], 3)


def surplus_calls(scope: Scope) -> Edits:
    for call in scope.values:
        if not isinstance(call, ast.Call):
            continue
        for argument in call.args[:2]:
            put = (
                scope.put if scope.operand(argument) == scope.code(argument) else scope.put_formula
            )
            yield put(call, scope.code(argument), kinds.EXTRA_CALL, 3)
        if isinstance(call.func, ast.Attribute) and scope.is_value(call.func.value):
            yield scope.put(call, scope.operand(call.func.value), kinds.EXTRA_CALL, 3)
        if isinstance(call.func, ast.Name) and call.func.id in scope.variables(call):
            inside = ", ".join(map(scope.code, call.args))
            yield scope.put(call, f"{call.func.id}[{inside}]", kinds.BRACKETS, 1.5)
            yield scope.put(call, f"{call.func.id} * ({inside})", kinds.OPERATOR, 2)
        yield from _misplaced_bracket(scope, call)


def outside_the_call(scope: Scope) -> Edits:
    for node in scope.values:
        match node:
            case ast.UnaryOp(ast.USub(), ast.Call(args=[first, *_]) as call):
                # `-argsort(x)` for `argsort(-x)`.
                sign = Splice(scope.start(node), scope.start(call), "")
                inside = Splice(scope.start(first), scope.end(first), f"-{scope.operand(first)}")
                yield Edit(2, kinds.BRACKETS, node.lineno, (sign, inside))
            case ast.BinOp(ast.Call(args=[first, *_]) as call, ast.Pow(), power) if call.keywords:
                # `sum(x, axis=1) ** 2` for `sum(x ** 2, axis=1)`.
                text = f"{scope.operand(first)} ** {scope.operand(power)}"
                inside = Splice(scope.start(first), scope.end(first), text)
                gone = Splice(scope.end(call), scope.end(node), "")
                yield Edit(2, kinds.BRACKETS, node.lineno, (inside, gone))


def _misplaced_bracket(scope: Scope, call: ast.Call) -> Edits:
    """`len(a - 1)` for `len(a) - 1`, and the reverse."""
    if not call.args:
        return
    first, closing = call.args[0], scope.end(call) - 1
    if isinstance(first, ast.BinOp | ast.Compare) and len(call.args) == 1 and not call.keywords:
        inner = scope.text[scope.end(first.left) : scope.end(first)]
        text = f"{scope.code(call.func)}({scope.code(first.left)}){inner}"
        yield scope.put_formula(call, text, kinds.BRACKETS, 3)
    whole = scope.parents[call]
    if isinstance(whole, ast.BinOp | ast.Compare) and whole.left is call:
        rest = scope.text[closing + 1 : scope.end(whole)]
        start, end = scope.start(first), scope.end(first)
        inside = Splice(start, end, scope.operand(first) + rest)
        splices = (inside, Splice(closing + 1, scope.end(whole), ""))
        yield Edit(3, kinds.BRACKETS, call.lineno, splices)


def missing_calls(scope: Scope) -> Edits:
    for node in scope.values:
        if isinstance(node, ast.Constant):
            continue
        code, operand, parent = scope.code(node), scope.operand(node), scope.parents[node]
        if isinstance(node, ast.GeneratorExp):
            yield scope.put(node, f"([{code[1:-1]}])", kinds.BRACKETS, 3)
            continue
        base = 3.0 if scope.is_whole(node) else 4.0
        forms: dict[str, float] = {}
        if scope.may_be(node, *COLLECTIONS):
            forms |= {f"{name}({code})": base + 0.5 for name in ("len", "list", "sorted")}
            forms |= {f"{name}({code})": base + 1.5 for name in ("tuple", "set", "sum", "max")}
        if scope.may_be(node, *NUMBERS, *ARRAYS):
            forms[f"abs({code})"] = base + (0 if isinstance(node, ast.BinOp) else 1.5)
        if scope.may_be(node, "float") and scope.has_floats:
            cost = base - (1.5 if "integer" in scope.clues.error else 0)
            forms |= {f"round({code})": cost, f"int({code})": cost + 0.1}
        if scope.sort(node) in ("int", "float") and scope.is_whole(node):
            forms[f"max(0, {code})"] = base + 1
        if scope.sort(node) == "text":
            forms |= {f"{operand}.{name}()": base for name in ("lower", "strip", "split")}
            forms |= {f"int({code})": base + 1, f"float({code})": base + 1}
        if scope.sort(node) == "dict":
            forms |= {f"{operand}.{name}()": base - 1 for name in ("items", "values")}
        if "str" in scope.clues.error:
            forms[f"str({code})"] = base
        if scope.has_arrays and scope.may_be(node, *ARRAYS):
            methods = ("sum()", "mean()", "T", "any()", "all()", "ravel()", "astype(float)")
            forms |= {f"{operand}.{method}": base + 1.5 for method in methods}
            forms |= {f"{operand}.astype({sort})": base + 2 for sort in ("int", "bool")}
        if "table" in scope.clues.sorts.values() and scope.may_be(node, "table"):
            steps = ("dropna()", "fillna(0)", "reset_index()", "sort_index()", "to_numpy()")
            forms |= {f"{operand}.{method}": base + 1 for method in steps}
        if isinstance(node, ast.Call) and scope.code(node.func).endswith("value_counts"):
            forms[f"{code}.sort_index()"] = 2
        if isinstance(node, ast.Call) and scope.code(node.func).endswith("argsort"):
            # Ranks, where the order was taken for them.
            forms[f"{code}.argsort()"] = 2.5
        is_drawn_from = isinstance(parent, ast.Call) and scope.code(parent.func).endswith("choice")
        if scope.numpy and is_drawn_from and scope.may_be(node, "array"):
            # A mask, where its positions are meant.
            forms[f"{scope.numpy}.flatnonzero({code})"] = 2.5
        if scope.numpy and scope.may_be(node, "list"):
            forms[f"{scope.numpy}.array({code})"] = base + 1
        for text, cost in forms.items():
            yield scope.put(node, text, kinds.NO_CALL, cost)

        is_looped = isinstance(parent, ast.For | ast.comprehension)
        is_shared = isinstance(node, ast.Name | ast.Subscript) and (
            is_looped or scope.is_whole(node)
        )
        if is_shared and scope.may_be(node, "list", "dict", *ARRAYS):
            yield scope.put(node, f"{code}.copy()", kinds.SHARED, 2.5)
        if is_looped:
            loops = ("range({})", "range(len({}))", "enumerate({})", "reversed({})", "zip(*{})")
            for form in loops:
                yield scope.put(node, form.format(code), kinds.LOOP, 2.5)
        is_added = isinstance(parent, ast.AugAssign | ast.BinOp)
        if scope.is_whole(node) or is_added or isinstance(parent, ast.Call):
            cost = 2.5 if is_added and "TypeError" in scope.clues.error else 5
            yield scope.put(node, f"[{code}]", kinds.BRACKETS, cost)
            yield scope.put(node, f"({code},)", kinds.BRACKETS, cost)
