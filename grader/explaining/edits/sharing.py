"""Edits that give each name, row or call its own object, where the code makes one serve several."""

import ast

from grader.explaining import kinds
from grader.explaining.edits.scope import Scope, changed_in
from grader.explaining.edits.source import Edit, Edits


def shared_objects(scope: Scope) -> Edits:
    for statement in scope.statements:
        match statement:
            case ast.Assign([_, _, *_] as targets, value) if not isinstance(value, ast.Constant):
                each = (f"{scope.code(target)} = {scope.code(value)}" for target in targets)
                yield scope.put(statement, "; ".join(each), kinds.SHARED, 1.5)
    for node in scope.expressions:
        match node:
            case ast.BinOp(ast.List([item]), ast.Mult(), times) | ast.BinOp(
                times, ast.Mult(), ast.List([item])
            ) if not isinstance(item, ast.Constant):
                text = f"[{scope.code(item)} for _ in range({scope.code(times)})]"
                yield scope.put(node, text, kinds.SHARED, 1.5)
            case ast.Call(ast.Attribute(ast.Name("dict"), "fromkeys"), [keys, item]):
                text = f"{{_: {scope.code(item)} for _ in {scope.operand(keys)}}}"
                yield scope.put(node, text, kinds.SHARED, 2)
            case ast.Call(ast.Name("zip" | "map" | "filter" | "reversed")) | ast.GeneratorExp():
                # An iterator that a variable keeps is empty for its second reader.
                if isinstance(scope.parents[node], ast.Assign):
                    yield scope.put(node, f"list({scope.code(node)})", kinds.NO_CALL, 1.5)


def kept_between_calls(scope: Scope) -> Edits:
    """A default argument, or a list from outside the function, that every call goes on filling."""
    for function in scope.statements:
        if not (isinstance(function, ast.FunctionDef) and scope.has_own_lines(function.body[0])):
            continue
        arguments = function.args
        defaults = zip(reversed(arguments.args), reversed(arguments.defaults), strict=False)
        fresh = {a.arg: scope.code(d) for a, d in defaults if not isinstance(d, ast.Constant)}
        for name in sorted(changed_in(function)):
            if name in fresh:
                splice = scope.line_before(function.body[0], f"{name} = {fresh[name]}")
                yield Edit(1, kinds.KEPT, function.lineno, (splice,))
            elif name not in scope.variables(function):
                for empty in ("[]", "{}"):
                    splice = scope.line_before(function.body[0], f"{name} = {empty}")
                    yield Edit(1.5, kinds.NO_START, function.body[0].lineno, (splice,))


def lost_repeats(scope: Scope) -> Edits:
    """Equal items that count once: in a set, or as positions under `+=`."""
    for node in scope.expressions:
        if isinstance(node, ast.SetComp):
            yield scope.put(node, f"[{scope.code(node)[1:-1]}]", kinds.BRACKETS, 1.5)
    for statement in scope.statements:
        match statement:
            case ast.AugAssign(ast.Subscript(counts, index), ast.Add(), step) if scope.numpy:
                if scope.may_be(counts, "array") and ":" not in scope.code(index):
                    parts = ", ".join(map(scope.operand, (counts, index, step)))
                    text = f"{scope.numpy}.add.at({parts})"
                    yield scope.put(statement, text, kinds.ASSIGNMENT, 2)
