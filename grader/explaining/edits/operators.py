"""Edits of comparisons, conditions, operators and brackets."""

import ast
from itertools import combinations, pairwise

from grader.explaining import kinds
from grader.explaining.edits.scope import ARRAYS, NUMBERS, Scope
from grader.explaining.edits.source import Edit, Edits, Splice

# For each operator, those that it is written for, with the cost of that slip.
_COMPARISONS: dict[type, dict[str, float]] = {
    ast.Lt: {"<=": 1, ">": 2, ">=": 2.5, "==": 2.5, "!=": 3},
    ast.LtE: {"<": 1, ">=": 2, ">": 2.5, "==": 2, "!=": 3},
    ast.Gt: {">=": 1, "<": 2, "<=": 2.5, "==": 2.5, "!=": 2.5},
    ast.GtE: {">": 1, "<=": 2, "<": 2.5, "==": 2, "!=": 3},
    ast.Eq: {"!=": 2, "<=": 2, ">=": 2, "<": 2.5, ">": 2.5, "in": 3.5},
    ast.NotEq: {"==": 2, "<": 2.5, ">": 2.5, "<=": 3, ">=": 3, "not in": 3.5},
    ast.In: {"not in": 2, "==": 3},
    ast.NotIn: {"in": 2, "!=": 3},
    ast.Is: {"==": 1, "is not": 2},
    ast.IsNot: {"!=": 1, "is": 2},
}
_OPERATORS: dict[type, dict[str, float]] = {
    ast.Add: {"-": 2, "*": 2.5, "/": 4},
    ast.Sub: {"+": 2, "*": 3.5, "/": 3.5},
    ast.Mult: {"+": 2.5, "/": 2, "**": 2, "-": 3.5, "@": 3},
    ast.Div: {"*": 2, "//": 2, "-": 3.5, "+": 4, "%": 4},
    ast.FloorDiv: {"/": 1, "%": 3, "*": 3},
    ast.Mod: {"//": 2.5, "/": 3},
    ast.Pow: {"*": 2},
    ast.MatMult: {"*": 2},
    ast.BitXor: {"**": 1, "&": 3, "|": 3},
    ast.BitAnd: {"|": 1.5, "and": 2.5, "-": 4},
    ast.BitOr: {"&": 1.5, "or": 2.5},
}
_COMMUTING = (ast.Mult, ast.BitAnd, ast.BitOr)
# A chain of n operands has about n * n / 2 ways to bracket a part of it.
_LONGEST_CHAIN = 10


def comparisons(scope: Scope) -> Edits:
    for node in scope.expressions:
        if isinstance(node, ast.Compare):
            sides = pairwise([node.left, *node.comparators])
            for operator, (left, right) in zip(node.ops, sides, strict=True):
                # An order is seldom meant where labels are told apart.
                is_label = scope.is_label(right)
                for other, cost in _COMPARISONS[type(operator)].items():
                    cost += 1.5 if is_label and other[0] in "<>" else 0
                    yield scope.put_operator(left, right, other, kinds.COMPARISON, cost)
                if isinstance(operator, ast.In | ast.NotIn):
                    yield scope.swap(left, right, kinds.COMPARISON, 3.5)
            yield from _simpler_comparisons(scope, node)


def _simpler_comparisons(scope: Scope, node: ast.Compare) -> Edits:
    match node:
        case ast.Compare(value, [ast.Eq() | ast.Is() | ast.NotEq() as operator], [empty]):
            # `items == []` is false for an empty tuple.
            if scope.code(empty) in ("[]", "()", "{}", "None", "''", '""', "False", "0"):
                sign = ">" if isinstance(operator, ast.NotEq) else "=="
                yield scope.put(node, f"len({scope.code(value)}) {sign} 0", kinds.COMPARISON, 2)
        case ast.Compare(first, [_, _], [middle, last]):
            for start, end in ((first, middle), (middle, last)):
                half = scope.text[scope.start(start) : scope.end(end)]
                yield scope.put(node, half, kinds.COMPARISON, 3.5)


def conditions(scope: Scope) -> Edits:
    for node in scope.expressions:
        if isinstance(node, ast.BoolOp):
            is_and = isinstance(node.op, ast.And)
            for left, right in pairwise(node.values):
                other = "or" if is_and else "and"
                yield scope.put_operator(left, right, other, kinds.CONDITION, 2)
                yield scope.swap(left, right, kinds.CONDITION, 2.5)
            for dropped in node.values:
                kept = (scope.operand(v) for v in node.values if v is not dropped)
                text = (" and " if is_and else " or ").join(kept)
                if len(node.values) == 2:
                    text = scope.code(next(v for v in node.values if v is not dropped))
                yield scope.put(node, text, kinds.CONDITION, 3)
            if scope.has_arrays:
                each = (" & " if is_and else " | ").join(map(scope.operand, node.values))
                yield scope.put(node, each, kinds.OPERATOR, 1.5)
        elif isinstance(node, ast.UnaryOp):
            kind = kinds.CONDITION if isinstance(node.op, ast.Not) else kinds.OPERATOR
            yield scope.put_formula(node, scope.code(node.operand), kind, 2)
            if isinstance(node.op, ast.Invert):
                yield scope.put(node, f"(1 - {scope.operand(node.operand)})", kinds.OPERATOR, 2)
            if isinstance(node.op, ast.Not | ast.USub) and scope.has_arrays:
                yield scope.put(node, f"~{scope.operand(node.operand)}", kinds.OPERATOR, 2.5)
        elif scope.is_test(node) and not isinstance(node, ast.Compare):
            yield scope.put(node, f"not {scope.operand(node)}", kinds.CONDITION, 2.5)
        if isinstance(node, ast.IfExp):
            yield scope.swap(node.body, node.orelse, kinds.CONDITION, 2.5)
            yield from _swallowed_term(scope, node)
        for loop in getattr(node, "generators", ()):
            for test in loop.ifs:
                yield scope.put(test, "True", kinds.CONDITION, 4)


def _swallowed_term(scope: Scope, node: ast.IfExp) -> Edits:
    """In `a if b else 0 + c`, the `else` takes all that follows."""
    chained = node.orelse.body if isinstance(node.orelse, ast.IfExp) else node.orelse
    if isinstance(chained, ast.BinOp) and not scope.is_bracketed(chained):
        first, rest = scope.end(chained.left), scope.start(chained.right)
        yield _bracket(node, (scope.start(node), first), (rest, scope.end(node)), cost=1.5)


def operators(scope: Scope) -> Edits:
    for node in scope.expressions:
        if isinstance(node, ast.BinOp):
            left, right = node.left, node.right
            for other, cost in _OPERATORS.get(type(node.op), {}).items():
                if other != "@" or scope.has_arrays:
                    yield scope.put_operator(left, right, other, kinds.OPERATOR, cost)
            for mask in (left, right) if isinstance(node.op, ast.BitAnd | ast.BitOr) else ():
                yield scope.put(mask, f"~{scope.operand(mask)}", kinds.CONDITION, 2.5)
            is_sum = isinstance(node.op, ast.Add) and scope.sort(node) in (*NUMBERS, *ARRAYS)
            if not is_sum and not isinstance(node.op, _COMMUTING):
                yield scope.swap(left, right, kinds.OPERATOR, 2.5)
            for kept, dropped in ((left, right), (right, left)):
                cost = 2 if isinstance(dropped, ast.Constant) else 3
                cost -= 0.6 if scope.code(dropped) == "1" else 0
                is_inner = isinstance(scope.parents[node], ast.BinOp | ast.UnaryOp)
                text = scope.operand(kept) if is_inner else scope.code(kept)
                yield scope.put(node, text, kinds.FORMULA, cost)
    for statement in scope.statements:
        if isinstance(statement, ast.AugAssign):
            target, value = statement.target, statement.value
            yield scope.put_operator(target, value, "=", kinds.ASSIGNMENT, 2.5)
            for other, cost in _OPERATORS.get(type(statement.op), {}).items():
                yield scope.put_operator(target, value, f"{other}=", kinds.OPERATOR, cost)


def brackets(scope: Scope) -> Edits:
    for node in scope.expressions:
        if not isinstance(node, ast.BinOp | ast.Compare | ast.BoolOp | ast.UnaryOp):
            continue
        parent = scope.parents[node]
        is_inner = isinstance(parent, ast.BinOp | ast.Compare | ast.BoolOp | ast.UnaryOp)
        if is_inner and scope.is_bracketed(node):
            start, end = _with_brackets(scope, node)
            yield Edit(3, kinds.BRACKETS, node.lineno, (Splice(start, end, scope.code(node)),))
            yield from _wider_brackets(scope, node)
        elif is_inner:
            continue
        chain = _chain(scope, node)[:_LONGEST_CHAIN]
        grouped = {
            (scope.start(n), scope.end(n)) for n in ast.walk(node) if isinstance(n, ast.expr)
        }
        for first, last in combinations(chain, 2):
            if (first[0], last[1]) not in grouped:
                yield _bracket(node, (first[0], last[1]), cost=2)
        if len(chain) > 1 and scope.text[chain[0][0]] in "~-":
            for _, end in chain[1:]:
                yield _bracket(node, (chain[0][0] + 1, end), cost=2.5)
        if isinstance(node, ast.BoolOp) and scope.code(node).startswith("not "):
            yield _bracket(node, (scope.start(node) + len("not "), scope.end(node)), cost=2)
        # `a == 1 & b == 0` needs both pairs at once.
        if isinstance(node, ast.Compare) and len(node.ops) == 2 and len(chain) == 4:
            halves = (chain[0][0], chain[1][1]), (chain[2][0], chain[3][1])
            yield _bracket(node, *halves, cost=1)
        # And so does `a + b / c + d`.
        elif isinstance(node, ast.BinOp):
            for left, right in pairwise(chain[1:-1]):
                yield _bracket(node, (chain[0][0], left[1]), (right[0], chain[-1][1]), cost=3)


def _wider_brackets(scope: Scope, node: ast.expr) -> Edits:
    """`(1 + b)**2` for `(1 + b**2)`: a bracket that closes too early, or opens too late."""
    whole, (start, end) = scope.parents[node], _with_brackets(scope, node)
    if isinstance(whole, ast.BinOp) and whole.left is node:
        moved = Splice(end - 1, end, ""), Splice(scope.end(whole), scope.end(whole), ")")
        yield Edit(2.5, kinds.BRACKETS, node.lineno, moved)
    elif isinstance(whole, ast.BinOp):
        moved = Splice(scope.start(whole), scope.start(whole), "("), Splice(start, start + 1, "")
        yield Edit(2.5, kinds.BRACKETS, node.lineno, moved)


def _bracket(node: ast.expr, *spans: tuple[int, int], cost: float) -> Edit:
    pairs = ((Splice(start, start, "("), Splice(end, end, ")")) for start, end in spans)
    return Edit(cost, kinds.BRACKETS, node.lineno, tuple(half for pair in pairs for half in pair))


def _chain(scope: Scope, node: ast.expr) -> list[tuple[int, int]]:
    """Where each operand starts and ends, in a run of operators that no bracket divides."""
    spans = []
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.expr):
            if scope.is_bracketed(child):
                spans.append(_with_brackets(scope, child))
            elif isinstance(child, ast.BinOp | ast.Compare | ast.BoolOp):
                spans += _chain(scope, child)
            else:
                spans.append((scope.start(child), scope.end(child)))
    return spans


def _with_brackets(scope: Scope, node: ast.expr) -> tuple[int, int]:
    text = scope.text
    return text.rindex("(", 0, scope.start(node)), text.index(")", scope.end(node)) + 1
