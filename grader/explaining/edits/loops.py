"""Edits of what a loop carries from one turn to the next, and of what it should not."""

import ast
import re
from itertools import product

from grader.explaining import kinds
from grader.explaining.edits.scope import ARRAYS, COLLECTIONS, NUMBERS, Scope, changed_in, names_in
from grader.explaining.edits.source import Edit, Edits, Splice

_LOOPS = (ast.For, ast.While)
_DRAW = re.compile(r"\b(?:rand\w*|uniform|choices?|integers|sample|permutation)\(")


def updates(scope: Scope) -> Edits:
    """A `while` whose condition nothing changes."""
    for loop in scope.statements:
        if not (isinstance(loop, ast.While) and scope.has_own_lines(last := loop.body[-1])):
            continue
        for name in dict.fromkeys(node.id for node in names_in(loop.test)):
            steps: dict[str, float] = {}
            if scope.clues.sorts.get(name) == "int":
                steps = {f"{name} += 1": 2, f"{name} -= 1": 2.5}
            elif scope.clues.sorts.get(name) == "list":
                steps = {f"{name}.remove({item})": 3.5 for item in scope.set_before(last)}
                steps[f"{name} = {name}[1:]"] = 3
            for step, cost in steps.items():
                yield Edit(cost, kinds.NO_UPDATE, loop.lineno, (scope.line_after(last, step),))


def forgotten_updates(scope: Scope) -> Edits:
    """A variable that starts before a `for` and is read in it, but never follows it."""
    for loop in scope.statements:
        if not isinstance(loop, ast.For):
            continue
        stored = [node.id for node in names_in(loop) if isinstance(node.ctx, ast.Store)]
        read = {node.id for node in names_in(loop)} - changed_in(loop)
        branches = (s.body[-1] for s in loop.body if isinstance(s, ast.If))
        ends = list(filter(scope.has_own_lines, (loop.body[-1], *branches)))
        starts = (s for s in scope.earlier(loop) if isinstance(s, ast.Assign))
        for start, name in ((s, name) for s in starts for name in sorted(changed_in(s) & read)):
            sort = scope.clues.sorts.get(name)
            if sort in COLLECTIONS:
                continue
            is_placeholder = {n.id for n in names_in(start.value)}.isdisjoint(scope.variables(loop))
            steps = [f"{name} += 1"] if sort == "int" else []
            steps += [f"{name} = {other}" for other in dict.fromkeys(stored)]
            for last, step in product(ends, steps):
                cost = 2 if is_placeholder else 4
                yield Edit(cost, kinds.NO_UPDATE, loop.lineno, (scope.line_after(last, step),))


def unkept_records(scope: Scope) -> Edits:
    """A loop tests each value against the best so far, and never replaces that best."""
    for statement in scope.statements:
        match statement:
            case ast.If(ast.Compare(left, [ast.Lt() | ast.Gt() | ast.LtE() | ast.GtE()], [right])):
                loops, last = scope.loops_around(statement), statement.body[-1]
            case _:
                continue
        for best, value in ((left, right), (right, left)):
            is_fixed = isinstance(best, ast.Name) and loops and best.id not in changed_in(loops[0])
            if (
                is_fixed
                and isinstance(value, ast.Call | ast.Subscript)
                and scope.has_own_lines(last)
            ):
                step = scope.line_after(last, f"{scope.code(best)} = {scope.code(value)}")
                yield Edit(2.5, kinds.NO_UPDATE, statement.lineno, (step,))


def running_bests(scope: Scope) -> Edits:
    """A variable is overwritten on each turn, and should keep the best value so far."""
    for statement in scope.statements:
        match statement:
            case ast.Assign([ast.Name(name) as target], value) if scope.loops_around(statement):
                loop = scope.loops_around(statement)[0]
                if not any(name in changed_in(earlier) for earlier in scope.earlier(loop)):
                    continue
                bests = ["min", "max"] if scope.sort(target) in NUMBERS else []
                if scope.numpy and scope.sort(target) in ARRAYS:
                    bests = [f"{scope.numpy}.minimum", f"{scope.numpy}.maximum"]
                for best in bests:
                    text = f"{best}({name}, {scope.code(value)})"
                    yield scope.put(value, text, kinds.ASSIGNMENT, 3)


def done_once(scope: Scope) -> Edits:
    """A draw, or a first value, that stands before a loop and belongs on each of its turns."""
    for loop in scope.statements:
        if not (isinstance(loop, _LOOPS) and scope.has_own_lines(top := loop.body[0])):
            continue
        used = {node.id for statement in loop.body for node in names_in(statement)}
        holders = [loop, *(n for n in scope.around(loop) if isinstance(n, ast.stmt))]
        for start in (s for holder in holders for s in scope.earlier(holder)):
            if not (isinstance(start, ast.Assign) and changed_in(start) & used):
                continue
            is_drawn = _DRAW.search(scope.code(start))
            if scope.has_own_lines(start) and (is_drawn or changed_in(start) & changed_in(loop)):
                inside = scope.before(top, scope.reindented(start, scope.indent(top)))
                cost = 1 if is_drawn else 2
                yield Edit(cost, kinds.INDENTATION, start.lineno, (scope.removal(start), inside))


def moving_targets(scope: Scope) -> Edits:
    """A loop reads what it is busy changing, where the value from before it is meant."""
    for loop in scope.statements:
        if not (isinstance(loop, _LOOPS) and scope.has_own_lines(loop)):
            continue
        known = {name for name in scope.variables(loop) if scope.is_set_above(name, loop)}
        moving = changed_in(loop) & known
        inside = [node for node in scope.values if loop in scope.around(node)]
        for node in inside:
            names = {name.id for name in names_in(node)} & {*scope.variables(loop)}
            if isinstance(node, ast.Call) and names <= known and names & moving:
                kept = scope.line_before(loop, f"at_start = {scope.code(node)}")
                splices = (kept, Splice(scope.start(node), scope.end(node), "at_start"))
                yield Edit(1.5, kinds.MOVING, node.lineno, splices)
        reads = [
            node
            for node in inside
            if isinstance(node, ast.Name)
            and node.id in moving
            and scope.sort(node) in ("list", "dict", *ARRAYS)
            and node.id not in changed_in(scope.statement_of(node), blocks=False)
        ]
        each = [(name,) for name in dict.fromkeys(node.id for node in reads)]
        for group in dict.fromkeys([sum(each, ()), *each] if each else []):
            copies = "; ".join(f"{name}_at_start = {name}.copy()" for name in group)
            chosen = [node for node in reads if node.id in group]
            renamed = (Splice(scope.end(node), scope.end(node), "_at_start") for node in chosen)
            splices_ = (scope.line_before(loop, copies), *renamed)
            yield Edit(2, kinds.MOVING, chosen[0].lineno, splices_)


def last_turn_only(scope: Scope) -> Edits:
    """A loop keeps its values in a list, and a later loop reads the last one in their place."""
    for items, item in re.findall(r"(\w+)\.append\((\w+)\)", scope.text):
        for node in scope.values:
            loops = scope.loops_around(node) if scope.code(node) == item else []
            if loops and item not in changed_in(loops[-1]):
                for index in scope.holding(node, "int"):
                    yield scope.put(node, f"{items}[{index}]", kinds.NAME, 1.5)


def parallel_steps(scope: Scope) -> Edits:
    """Two lists go side by side, and only one is shortened, reordered or filtered."""
    for statement in filter(scope.has_own_lines, scope.statements):
        match statement:
            case ast.Expr(ast.Call(ast.Attribute(ast.Name(name), "pop" | "reverse" | "insert"))):
                pass
            case ast.Delete([ast.Subscript(ast.Name(name))]):
                pass
            case ast.Assign([ast.Name(name)], ast.Subscript() | ast.Call() as value) if any(
                node.id == name for node in names_in(value)
            ):
                pass
            case _:
                continue
        if popped := re.search(r"\.pop\((\w+)\)", scope.code(statement)):
            for node in scope.values:
                if isinstance(node, ast.Subscript) and scope.code(node.slice) == popped[1]:
                    text = f"{scope.code(node.value)}.pop({popped[1]})"
                    yield scope.put(node, text, kinds.NO_TWIN, 2.5)
        sort = scope.clues.sorts.get(name, "")
        for other in scope.holding(statement, sort) if sort in COLLECTIONS else ():
            if other != name:
                step = re.sub(rf"(?<![\w.]){name}\b", other, scope.code(statement), count=2)
                splice = scope.line_after(statement, step)
                yield Edit(2.5, kinds.NO_TWIN, statement.lineno, (splice,))
