"""Statements that the code lacks: a last `return`, a guard, a first value, a condition."""

import ast
import re
from itertools import pairwise

from grader.explaining import kinds
from grader.explaining.edits.scope import COLLECTIONS, Scope
from grader.explaining.edits.source import Edit, Edits, expressions_in


def returns(scope: Scope) -> Edits:
    for statement in scope.statements:
        match statement:
            case ast.FunctionDef(body=[first, *_] as body) if scope.has_own_lines(first):
                last = body[-1]
                if not isinstance(last, ast.Return) and scope.has_run(last):
                    for value, cost in _results(scope, last).items():
                        splice = scope.after(last, f"{scope.indent(first)}return {value}\n")
                        yield Edit(cost, kinds.NO_RETURN, last.end_lineno or 0, (splice,))
            case ast.Return(None) | ast.Pass() | ast.Break():
                for value, cost in _results(scope, statement).items():
                    yield scope.put(statement, f"return {value}", kinds.RETURNED, cost + 1)


def _results(scope: Scope, statement: ast.stmt) -> dict[str, float]:
    """What a function might well return from here."""
    results = {"0": 2.0, "False": 2.0, "True": 2.0, "[]": 2.5, "1": 3.0, "-1": 3.0}
    for node in ast.walk(scope.function_of(statement)):
        if isinstance(node, ast.Return) and node.value:
            results[scope.code(node.value)] = 2.5
    results |= {f"len({name})": 2 for name in scope.holding(statement, *COLLECTIONS)}
    results |= {f"{name} + 1": 3 for name in scope.holding(statement, "int")}
    names = scope.set_before(statement)
    results |= {name: 1 if name in scope.unread or name == "self" else 1.5 for name in names}
    # A forgotten result is often a pair, like `X, y`.
    for one, other in pairwise(names):
        results[f"{one}, {other}"] = 2 if {one, other} <= scope.unread else 4
    return results


def guards(scope: Scope) -> Edits:
    """Leave early when a collection is empty or a divisor is zero."""
    has_raised = bool(scope.clues.error)
    for statement in filter(scope.has_own_lines, scope.statements):
        function = scope.function_of(statement)
        if not isinstance(function, ast.FunctionDef) or statement is function:
            continue
        parameters = [argument.arg for argument in function.args.args]
        tests: dict[str, float] = {}
        if statement is next((s for s in function.body if not _is_docstring(s)), None):
            for name in parameters:
                if scope.clues.sorts.get(name) in COLLECTIONS:
                    tests[f"len({name}) == 0"] = 0.5 if has_raised else 1.5
                    tests[f"len({name}) == 1"] = 3
                elif scope.clues.sorts.get(name) in ("int", "float"):
                    tests |= {f"{name} == 0": 2, f"{name} <= 0": 3, f"{name} == 1": 3}
        for node in expressions_in(statement):
            if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Div | ast.FloorDiv):
                if not isinstance(node.right, ast.Constant):
                    tests[f"{scope.code(node.right)} == 0"] = 0 if has_raised else 1
            elif isinstance(node, ast.Name) and scope.sort(node) in COLLECTIONS:
                is_there = statement.lineno == scope.clues.error_line
                if node.id not in parameters and isinstance(node.ctx, ast.Load):
                    tests[f"len({node.id}) == 0"] = 0.5 if is_there else 3
        exits = {f"return {value}": cost for value, cost in _exits(scope, function).items()}
        if any(isinstance(node, ast.For) for node in scope.around(statement)):
            exits["continue"] = 1.5
        for test, rarity in tests.items():
            for leave, cost in exits.items():
                splice = scope.line_before(statement, f"if {test}: {leave}")
                yield Edit(rarity + cost, kinds.NO_GUARD, statement.lineno, (splice,))


def _exits(scope: Scope, function: ast.FunctionDef) -> dict[str, float]:
    parameters = [argument.arg for argument in function.args.args]
    exits = {"0": 2.0, "[]": 2.5, "False": 2.5, "True": 3.0, "1": 3.0}
    exits |= {name: 3 for name in parameters if scope.clues.sorts.get(name) in COLLECTIONS}
    if len(parameters) > 1 and scope.has_arrays:
        exits[", ".join(parameters[:2])] = 2
    return exits


def _is_docstring(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)


def first_values(scope: Scope) -> Edits:
    unset = re.match(r"(?:UnboundLocal|Name)Error.*?'(\w+)'", scope.clues.error)
    for function in scope.statements if unset else ():
        if isinstance(function, ast.FunctionDef) and scope.has_own_lines(function.body[0]):
            first = next((s for s in function.body if not _is_docstring(s)), function.body[0])
            values = ["0", "[]", "False", "True", "-1", "1", "()", "{}"]
            values += [f"len({name})" for name in scope.holding(first, *COLLECTIONS)]
            for value in values:
                assert unset
                splice = scope.line_before(first, f"{unset[1]} = {value}")
                yield Edit(2.5, kinds.NO_START, first.lineno, (splice,))


def conditions(scope: Scope) -> Edits:
    """A statement in a loop runs on every turn, and should on some only."""
    for statement in filter(scope.has_own_lines, scope.statements):
        if not scope.loops_around(statement):
            continue
        code = scope.code(statement)
        match statement:
            case ast.Return(ast.Call() | ast.Compare() | ast.BoolOp() as test):
                texts = [
                    f"if {scope.code(test)}: return True",
                    f"if not {scope.operand(test)}: return False",
                ]
            case ast.Expr(ast.Call(ast.Attribute(items, "append"), [item])) | ast.AugAssign(
                items, ast.Add(), ast.List([item]) | ast.Tuple([item])
            ):
                texts = [f"if {scope.operand(item)} not in {scope.code(items)}: {code}"]
            case _:
                texts = []
        for text in texts:
            yield scope.put(statement, text, kinds.NO_CONDITION, 3)
