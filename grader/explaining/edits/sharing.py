"""Edits that give each name or row its own object, where the code makes one serve several."""

import ast

from grader.explaining import kinds
from grader.explaining.edits.scope import Scope
from grader.explaining.edits.source import Edits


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
