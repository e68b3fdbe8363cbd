"""Edits of whole statements: what they assign or return, where they stand, how they branch."""

import ast
from itertools import pairwise, takewhile

from grader.explaining import kinds
from grader.explaining.edits.scope import Scope, changed_in, names_in
from grader.explaining.edits.siblings import IN_PLACE
from grader.explaining.edits.source import Edit, Edits, Splice

_LOOPS = (ast.For, ast.While)
_BLOCK_HOLDERS = (*_LOOPS, ast.If, ast.With, ast.Try)


def assignments(scope: Scope) -> Edits:
    for statement in scope.statements:
        match statement:
            case ast.Assign([target], value):
                if scope.loops_around(statement):
                    for operator, cost in (("+=", 2), ("-=", 3.5), ("*=", 3)):
                        yield scope.put_operator(target, value, operator, kinds.ASSIGNMENT, cost)
                    text = f"{scope.code(target)}.append({scope.code(value)})"
                    yield scope.put(statement, text, kinds.ASSIGNMENT, 3.5)
                if isinstance(value, ast.UnaryOp) and isinstance(value.op, ast.UAdd | ast.USub):
                    sign = "+" if isinstance(value.op, ast.UAdd) else "-"
                    text = f"{scope.code(target)} {sign}= {scope.code(value.operand)}"
                    yield scope.put(statement, text, kinds.ASSIGNMENT, 1)
                yield from _targets(scope, target, value)
                if changed := _changed_in_place(scope, value):
                    yield scope.put(statement, scope.code(value), kinds.ASSIGNMENT, 1.5)
                    text = f"{scope.code(value)}; {scope.code(target)} = {changed}"
                    yield scope.put(statement, text, kinds.ASSIGNMENT, 2.5)
            case ast.AugAssign(ast.Name(name), ast.Add(), value):
                text = f"{name} = {name} + {scope.operand(value)}"
                yield scope.put(statement, text, kinds.SHARED, 3)
                if isinstance(value, ast.Name):
                    yield scope.swap(statement.target, value, kinds.ASSIGNMENT, 3)
                text = f"{name}.append({scope.code(value)})"
                yield scope.put(statement, text, kinds.ASSIGNMENT, 2.5)
            case ast.Expr(ast.Compare(left, [ast.Eq()], [right])):
                yield scope.put_operator(left, right, "=", kinds.ASSIGNMENT, 1)
            case ast.Expr(ast.Call(ast.Name("print"), [*_, last])):
                yield scope.put(statement, f"return {scope.code(last)}", kinds.UNUSED, 1.5)
            case ast.Expr(value) if not isinstance(value, ast.Constant):
                yield from _unused(scope, statement, value)


def _targets(scope: Scope, target: ast.expr, value: ast.expr) -> Edits:
    match target, value:
        case ast.Name(), ast.Name():
            yield scope.swap(target, value, kinds.ASSIGNMENT, 2)
        case ast.Tuple(targets), ast.Tuple(values):
            for one, other in zip(targets, values, strict=False):
                yield from _targets(scope, one, other)
        case ast.Subscript(ast.Subscript(whole, outer), inner), _ if scope.has_arrays:
            # `a[rows][mask] = 0` fills a copy.
            text = f"{scope.code(whole)}[{scope.operand(outer)}[{scope.code(inner)}]]"
            yield scope.put(target, text, kinds.INDEX, 1.5)


def _unused(scope: Scope, statement: ast.stmt, value: ast.expr) -> Edits:
    code = scope.code(value)
    if not _changed_in_place(scope, value):
        yield scope.put(statement, f"return {code}", kinds.UNUSED, 2)
        names = (node.id for node in names_in(value))
        for name in dict.fromkeys(name for name in names if name in scope.variables(value)):
            yield scope.put(statement, f"{name} = {code}", kinds.UNUSED, 1.5)
    match value:
        case ast.Call(ast.Attribute(ast.Name(name) as items, "append"), [item]):
            if isinstance(item, ast.Name):
                yield scope.swap(items, item, kinds.NAME, 3.5)
            yield scope.put(statement, f"{name} += ({scope.code(item)},)", kinds.CALLED, 3.5)
        case ast.Call(ast.Attribute(ast.Name(name), "sort" | "reverse" as method)):
            copy = f"sorted({name})" if method == "sort" else f"{name}[::-1]"
            yield scope.put(statement, f"{name} = {copy}", kinds.CALLED, 3)


def _changed_in_place(scope: Scope, value: ast.expr | None) -> str | None:
    """The variable that a call such as `items.sort()` changes, while it returns None."""
    match value:
        case ast.Call(ast.Attribute(attr="shuffle"), [ast.Name(name)]):
            return name
        case ast.Call(ast.Attribute(ast.Name(name), method)) if method in IN_PLACE:
            return name if name in scope.variables(value) else None
    return None


def jumps(scope: Scope) -> Edits:
    for statement in scope.statements:
        is_looped = bool(scope.loops_around(statement))
        if isinstance(statement, ast.Break | ast.Continue | ast.Pass | ast.Return) and is_looped:
            cost = 3.5 if isinstance(statement, ast.Return) else 1.5
            for jump in ("break", "continue"):
                yield scope.put(statement, jump, kinds.FLOW, cost)
        if isinstance(statement, ast.Return):
            if statement.value and (changed := _changed_in_place(scope, statement.value)):
                text = f"{scope.code(statement.value)}; return {changed}"
                yield scope.put(statement, text, kinds.RETURNED, 1.5)
            if statement.value and scope.sort(statement.value) in ("bool", ""):
                text = f"not {scope.operand(statement.value)}"
                yield scope.put(statement.value, text, kinds.RETURNED, 3.5)
        if isinstance(statement, ast.If | ast.While):
            yield from _branches(scope, statement, is_looped)


def _branches(scope: Scope, statement: ast.If | ast.While, is_looped: bool) -> Edits:
    start = scope.start(statement)
    word = next(w for w in ("if", "elif", "while") if scope.text.startswith(w, start))
    others = {"if": {"elif": 3, "while": 3.5}, "elif": {"if": 2.5}, "while": {"if": 3.5}}[word]
    for other, cost in others.items():
        yield Edit(cost, kinds.FLOW, statement.lineno, (Splice(start, start + len(word), other),))
    run = list(takewhile(_is_bare_if, reversed(scope.earlier(statement)))) if word == "if" else []
    if len(run) > 1:
        chained = tuple(
            Splice(scope.start(s), scope.start(s), "el") for s in (*run[:-1], statement)
        )
        yield Edit(2 if statement.orelse else 3, kinds.FLOW, statement.lineno, chained)
    if word == "elif" and not statement.orelse:
        splice = Splice(start, scope.text.index(":", scope.end(statement.test)), "else")
        yield Edit(3, kinds.CONDITION, statement.lineno, (splice,))
    elif word == "if":
        yield scope.put(statement.test, "True", kinds.CONDITION, 4)
    if word != "while" and is_looped:
        for last in (*statement.body[-1:], *statement.orelse[-1:]):
            if scope.has_own_lines(last) and not isinstance(last, ast.Return | ast.Break):
                splice = scope.line_after(last, "break")
                yield Edit(3, kinds.FLOW, last.lineno, (splice,))


def _is_bare_if(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.If) and not statement.orelse


def removals(scope: Scope) -> Edits:
    for statement in scope.statements:
        if isinstance(statement, ast.FunctionDef | ast.ClassDef | ast.Pass):
            continue
        lines = (statement.end_lineno or 0) - statement.lineno
        if lines <= 2 and not scope.code(statement).startswith("elif"):
            yield Edit(3 + lines / 2, kinds.SURPLUS, statement.lineno, (scope.removal(statement),))
        elif isinstance(statement, ast.If):
            yield scope.put(statement.test, "False", kinds.CONDITION, 4.5)


def moves(scope: Scope) -> Edits:
    for holder in scope.statements:
        for block in (getattr(holder, "body", []), getattr(holder, "orelse", [])):
            if isinstance(holder, _BLOCK_HOLDERS):
                for statement in block:
                    yield from _out_of_block(scope, statement, block)
            for first, second in pairwise(block):
                if scope.has_own_lines(first) and scope.has_own_lines(second):
                    yield from _neighbours(scope, first, second)
        if isinstance(holder, ast.If) and scope.has_own_lines(holder):
            yield from _later_test_first(scope, holder)


def _out_of_block(scope: Scope, statement: ast.stmt, block: list[ast.stmt]) -> Edits:
    if scope.code(statement).startswith("elif") or not scope.has_run(statement):
        return
    holders = [n for n in scope.around(statement) if isinstance(n, _BLOCK_HOLDERS)]
    for depth, holder in enumerate([h for h in holders if scope.has_own_lines(h)][:3]):
        lines, removal = scope.reindented(statement, scope.indent(holder)), scope.removal(statement)
        cost = (2 if isinstance(holder, _LOOPS) else 3) + depth / 4
        places = (
            (scope.after(holder, lines), cost + (0 if statement is block[-1] else 2)),
            (scope.before(holder, lines), cost + (0.5 if statement is block[0] else 2)),
        )
        for place, cost in places:
            yield Edit(cost, kinds.INDENTATION, statement.lineno, (removal, place))


def _neighbours(scope: Scope, first: ast.stmt, second: ast.stmt) -> Edits:
    moved = scope.before(first, scope.reindented(second, scope.indent(first)))
    is_read_too_soon = changed_in(second, blocks=False) & {name.id for name in names_in(first)}
    cost = 2 if is_read_too_soon else 3.5
    yield Edit(cost, kinds.PLACE, second.lineno, (moved, scope.removal(second)))
    match first, second:
        case ast.Assign([one], to_one), ast.Assign([other], to_other):
            if scope.code(one) in scope.code(to_other):
                # A swap in two steps, of which the first overwrites what the second reads.
                text = "{}, {} = {}, {}".format(*map(scope.operand, (one, other, to_one, to_other)))
                both = (Splice(scope.start(first), scope.end(second), text),)
                yield Edit(2.5, kinds.ASSIGNMENT, first.lineno, both)
    if isinstance(second, ast.Expr) and scope.code(second)[0] in "+-":
        # A formula that goes on over two lines, with nothing to join them.
        joint = Splice(scope.end(first), scope.start(second), f" \\\n{scope.indent(second)}    ")
        yield Edit(1, kinds.UNUSED, second.lineno, (joint,))
    if isinstance(first, ast.If) and not first.orelse:
        lines = scope.reindented(second, f"{scope.indent(first)}    ")
        otherwise = scope.after(first, f"{scope.indent(first)}else:\n{lines}")
        yield Edit(2.5, kinds.NO_CONDITION, second.lineno, (otherwise, scope.removal(second)))
    last = first
    while isinstance(last, _BLOCK_HOLDERS):
        last = (last.orelse if isinstance(last, ast.If) and last.orelse else last.body)[-1]
        if scope.has_own_lines(last):
            inside = scope.after(last, scope.reindented(second, scope.indent(last)))
            yield Edit(2.5, kinds.INDENTATION, second.lineno, (inside, scope.removal(second)))
    if isinstance(second, _LOOPS) and scope.has_own_lines(top := second.body[0]):
        inside = scope.before(top, scope.reindented(first, scope.indent(top)))
        yield Edit(3.5, kinds.INDENTATION, first.lineno, (scope.removal(first), inside))


def _later_test_first(scope: Scope, first: ast.If) -> Edits:
    """An `elif` that comes too late, as when it tests for the empty list that an `if` indexed."""
    branch = first
    while len(branch.orelse) == 1 and isinstance(later := branch.orelse[0], ast.If):
        branch = later
        start, end = scope.start(later), scope.end(later.body[-1])
        if scope.text.startswith("elif", start):
            text = scope.text[start + len("el") : end]
            ahead = Splice(
                scope.start(first), scope.start(first), f"{text}\n{scope.indent(first)}el"
            )
            gone = Splice(start - len(scope.indent(later)) - 1, end, "")
            yield Edit(2.5, kinds.PLACE, later.lineno, (ahead, gone))
