"""Edits of subscripts, slices, and the order and brackets of a sequence."""

import ast
import re
from itertools import combinations

from grader.explaining import kinds
from grader.explaining.edits.scope import ARRAYS, Scope
from grader.explaining.edits.source import Edit, Edits, Splice

_POSITIONS = re.compile(r"arg(?:sort|min|max|partition)|where|nonzero|choice|integers|randint")

_DELETED = re.compile(r"delete\(\w+, (\w+)")


def slices(scope: Scope) -> Edits:
    for node in scope.expressions:
        if not isinstance(node, ast.Slice):
            continue
        low, high = (scope.code(part) if part else "" for part in (node.lower, node.upper))
        forms: dict[str, float] = {}
        if node.step:
            forms = {f"{low}:{high}": 2}
        elif high and not low:
            forms = {f"1:{high} + 1": 1.5, f"1:{high}": 2, f"{high}:": 2.5, f"-{high}:": 2.5}
            forms |= {":": 3, high: 3}
        elif low and not high:
            forms = {f":{low}": 2.5, f":{low.removeprefix('-')}": 2.5, ":": 2.5, low: 3}
            forms |= {f"{low}:-1": 3.5}
            for name in scope.holding(node, "int"):
                forms |= {f"{low}:{name}": 3.5, f"{low}:{name} + 1": 3.5}
        elif low and high:
            forms = {f":{high}": 2.5, f"{low}:": 2.5, f"{low} + 1:{high} + 1": 3}
            forms |= {f"{low} - 1:{high} - 1": 3}
        for text, cost in forms.items():
            yield scope.put(node, text, kinds.BOUND, cost)


def subscripts(scope: Scope) -> Edits:
    for node in scope.expressions:
        if not isinstance(node, ast.Subscript):
            continue
        whole, index = scope.operand(node.value), scope.code(node.slice)
        if scope.is_value(node):
            yield scope.put(node, whole, kinds.INDEX, 3)
            if not isinstance(node.slice, ast.Slice | ast.Tuple | ast.Constant):
                yield scope.put_formula(node, index, kinds.INDEX, 3)
                yield scope.put(node.slice, f":{index}", kinds.INDEX, 4)
                yield scope.put(node.slice, f"{index}:", kinds.INDEX, 4)
            if isinstance(node.value, ast.Attribute | ast.Name) and "not subs" in scope.clues.error:
                yield scope.put(node, f"{whole}({index})", kinds.BRACKETS, 1.5)
            if scope.sort(node.value) == "dict":
                yield scope.put(node, f"{whole}.get({index}, 0)", kinds.INDEX, 2.5)
        if scope.sort(node.value) == "table":
            for way in ("loc", "iloc"):
                yield scope.put(node.value, f"{whole}.{way}", kinds.INDEX, 3)
        if scope.has_arrays and not isinstance(node.slice, ast.Tuple):
            yield scope.put(node.slice, f":, {index}", kinds.INDEX, 3)
            if scope.may_be(node.slice, *ARRAYS):
                yield scope.put(node.slice, f"~{scope.operand(node.slice)}", kinds.INDEX, 3)
            if scope.sort(node.slice) == "array":
                # Zeros and ones that are taken for a mask.
                yield scope.put(node.slice, f"{scope.operand(node.slice)} == 1", kinds.INDEX, 3)


def missing_subscripts(scope: Scope) -> Edits:
    for node in scope.values:
        code, parent = scope.operand(node), scope.parents[node]
        if isinstance(node, ast.Constant):
            continue
        if scope.may_be(node, "list", "text", *ARRAYS):
            is_sorted = "sort" in code or isinstance(parent, ast.For)
            yield scope.put(node, f"{code}[::-1]", kinds.ORDER, 2.5 if is_sorted else 4.5)
            base = 3 if isinstance(parent, ast.Compare | ast.For) or scope.is_whole(node) else 4.5
            for index in ("0", "1", "-1", "1:", ":-1"):
                yield scope.put(node, f"{code}[{index}]", kinds.INDEX, base + 0.5)
            for name in scope.holding(node, "int"):
                cost = base + (-0.5 if name in scope.unread else 1)
                yield scope.put(node, f"{code}[{name}]", kinds.INDEX, cost)
                yield scope.put(node, f"{code}[:{name}]", kinds.INDEX, cost + 1)
                yield scope.put(node, f"{code}[{name} + 1:]", kinds.INDEX, cost + 2)
        if scope.has_arrays and scope.may_be(node, *ARRAYS):
            cost = 3.5 if isinstance(parent, ast.BinOp) else 6
            yield scope.put(node, f"{code}[:, None]", kinds.INDEX, cost)
            for name in scope.holding(node, "array"):
                cost = 3.5 if name in scope.unread else 6
                yield scope.put(node, f"{code}[{name}]", kinds.INDEX, cost)
        if scope.has_arrays and _may_select(scope, node):
            for name in scope.holding(node, *ARRAYS):
                yield scope.put(node, f"{name}[{scope.code(node)}]", kinds.INDEX, 4)
        # A position used for the item at that position, or a position within a subset.
        is_position = isinstance(parent, ast.Subscript) and parent.slice is node
        if scope.sort(node) == "int" or (is_position and scope.may_be(node, "array", "list")):
            for name in scope.holding(node, "list", "text", "dict", *ARRAYS):
                cost = 3.5 if is_position or isinstance(parent, ast.Compare) else 4.5
                yield scope.put(node, f"{name}[{scope.code(node)}]", kinds.INDEX, cost)


def positions_in_a_subset(scope: Scope) -> Edits:
    """Positions among the rows that a selection kept, used as positions among them all."""
    selections = dict.fromkeys(
        scope.code(node.slice)
        for node in scope.expressions
        if isinstance(node, ast.Subscript) and isinstance(node.slice, ast.Compare)
    )
    tables = [f"{scope.numpy}.flatnonzero({mask})" for mask in selections] if scope.numpy else []
    for statement in scope.statements if scope.has_arrays else ():
        match statement:
            case ast.Assign([ast.Name()], value) if _POSITIONS.search(scope.code(value)):
                for table in (*tables, *scope.holding(value, "array", "list")):
                    yield scope.put(value, f"{table}[{scope.code(value)}]", kinds.INDEX, 3)


def shifted_positions(scope: Scope) -> Edits:
    """Positions in an array that lacks item `i`, or that `index` finds for an equal item."""
    cuts = _DELETED.findall(scope.text)
    for node in scope.values:
        match node:
            case ast.Call(ast.Attribute(attr=method)) if cuts and method.startswith("arg"):
                code = scope.code(node)
                yield scope.put_formula(node, f"{code} + ({code} >= {cuts[0]})", kinds.INDEX, 1.5)
            case ast.Call(ast.Attribute(items, "index"), [_]):
                for loop in scope.loops_around(node):
                    if isinstance(loop, ast.For) and scope.code(loop.iter) == scope.code(items):
                        header = f"position, {scope.operand(loop.target)} in enumerate("
                        splices = (
                            Splice(scope.start(loop.target), scope.start(loop.iter), header),
                            Splice(scope.end(loop.iter), scope.end(loop.iter), ")"),
                            Splice(scope.start(node), scope.end(node), "position"),
                        )
                        yield Edit(1, kinds.INDEX, node.lineno, splices)


def table_lookups(scope: Scope) -> Edits:
    """A table is computed and never read, and a position in it stands for its content."""
    for name in sorted(scope.barely_read):
        for node in scope.values:
            if not (isinstance(node, ast.Name) and scope.clues.sorts.get(name) == "array"):
                continue
            is_position = getattr(scope.parents[node], "slice", None) is node
            if is_position and name in scope.set_before(node):
                yield scope.put(node, f"{name}[{node.id}]", kinds.INDEX, 2.5)
                for row in scope.holding(node, scope.sort(node)):
                    yield scope.put(node, f"{name}[{row}, {node.id}]", kinds.INDEX, 3)


def half_translated(scope: Scope) -> Edits:
    """A position goes through a table in one place, and is used as it is in another."""
    lookups = {
        (scope.code(node.value), node.slice.id): None
        for node in scope.expressions
        if isinstance(node, ast.Subscript) and isinstance(node.slice, ast.Name)
        if isinstance(scope.parents[node], ast.Subscript | ast.Assign | ast.Tuple)
    }
    for node in scope.values:
        holder = scope.parents[node]
        holder = scope.parents[holder] if isinstance(holder, ast.Tuple) else holder
        if isinstance(holder, ast.Subscript) and holder.value is not node:
            for table, position in lookups:
                if scope.code(node) == position and scope.code(holder.value) != table:
                    yield scope.put(node, f"{table}[{position}]", kinds.INDEX, 2)


def _may_select(scope: Scope, node: ast.expr) -> bool:
    """Whether it could be a mask or positions, used where the rows themselves are meant."""
    is_used = scope.is_whole(node) or isinstance(scope.parents[node], ast.Attribute | ast.Compare)
    is_mask = isinstance(node, ast.BinOp) and isinstance(node.op, ast.BitAnd | ast.BitOr)
    is_other = isinstance(node, ast.Name | ast.Call | ast.Compare | ast.Subscript)
    return is_used and (is_mask or is_other) and scope.may_be(node, "list", *ARRAYS)


def compared_items(scope: Scope) -> Edits:
    """Two records are compared whole, where one field of each is meant."""
    for node in scope.expressions:
        match node:
            case ast.Compare(left, [_], [right]) if not scope.has_arrays:
                sides = (left, right)
                if all(scope.may_be(side, "list", "dict") for side in sides):
                    for index in ("1", "0", *map(repr, scope.clues.labels)):
                        ends = (Splice(scope.end(s), scope.end(s), f"[{index}]") for s in sides)
                        yield Edit(2.5, kinds.INDEX, node.lineno, tuple(ends))


def labels(scope: Scope) -> Edits:
    known = scope.clues.labels
    for node in scope.expressions if known else ():
        match node:
            case ast.Constant(str(label)):
                for other in known:
                    cost = 1.5 if other.lower() == label.lower().strip() else 2.5
                    yield scope.put(node, repr(other), kinds.LABEL, cost)
            case ast.Attribute(table, label) if label in known:
                for other in known:
                    yield scope.put(node, f"{scope.operand(table)}[{other!r}]", kinds.LABEL, 2.5)
            case ast.Name() | ast.Call() | ast.Subscript() if scope.is_value(node):
                if scope.may_be(node, "table", "dict"):
                    cost = 2.5 if "groupby" in scope.code(node) else 4
                    for other in known:
                        yield scope.put(node, f"{scope.code(node)}[{other!r}]", kinds.LABEL, cost)


def sequences(scope: Scope) -> Edits:
    for node in scope.expressions:
        if not isinstance(node, ast.Tuple | ast.List | ast.Set):
            continue
        for one, other in combinations(node.elts[:5], 2):
            yield scope.swap(one, other, kinds.ORDER, 2.5)
        if scope.is_value(node):
            inside = ", ".join(map(scope.code, node.elts))
            as_tuple = f"({inside},)" if len(node.elts) == 1 else f"({inside})"
            for text in (f"[{inside}]", as_tuple):
                yield scope.put(node, text, kinds.BRACKETS, 3)
            if len(node.elts) == 1:
                yield scope.put_formula(node, inside, kinds.BRACKETS, 3)
                yield scope.put(node, "[]", kinds.CONSTANT, 3.5)
            if not node.elts:
                for text in ("[0]", "[1]", "{}", "0", "set()"):
                    yield scope.put(node, text, kinds.CONSTANT, 4)
