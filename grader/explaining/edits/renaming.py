"""Edits that part the two meanings of one name, and that mend one slip wherever it is repeated."""

import ast
from collections import defaultdict
from collections.abc import Iterable

from grader.explaining import kinds
from grader.explaining.edits.scope import Scope, names_in
from grader.explaining.edits.source import Edit, Edits, Splice

_FOR_REPEATS = 0.5
_DEAREST_REPEATED = 4


def reused_names(scope: Scope) -> Edits:
    """A loop or an assignment takes the name of a variable that is still needed."""
    for statement in scope.statements:
        match statement:
            case ast.For(target, body=body):
                reaches, cost = [body], 1.0
            case ast.Assign([ast.Name() as target]):
                block = scope.block_of(statement)
                later = block[block.index(statement) + 1 :]
                is_looped = bool(scope.loops_around(statement))
                reaches = [later] if is_looped else [later[:1], later[:2]]
                cost = 1.5 if is_looped else 3.5
            case _:
                continue
        for name in (node for node in names_in(target) if scope.is_set_above(node.id, statement)):
            for reach in reaches:
                uses = [node for s in reach for node in names_in(s) if node.id == name.id]
                ends = (Splice(scope.end(node), scope.end(node), "_2") for node in (name, *uses))
                yield Edit(cost, kinds.REUSED, statement.lineno, tuple(ends))


def spent_names(scope: Scope) -> Edits:
    """`k -= s` in a loop, where `k - s` is meant for this turn alone."""
    for statement in scope.statements:
        if not (isinstance(statement, ast.AugAssign) and scope.loops_around(statement)):
            continue
        name, block = scope.code(statement.target), scope.block_of(statement)
        later = block[block.index(statement) + 1 :]
        uses = sorted((n for s in later for n in names_in(s) if n.id == name), key=scope.start)
        operator = scope.text[scope.end(statement.target) : scope.start(statement.value)]
        operator = operator.strip(" =(")
        text = f"{name}_2 = {name} {operator} {scope.operand(statement.value)}"
        fresh = Splice(scope.start(statement), scope.end(statement), text)
        for renamed in (uses[:1], uses) if uses else ():
            ends = (Splice(scope.end(node), scope.end(node), "_2") for node in renamed)
            yield Edit(2, kinds.REUSED, statement.lineno, (fresh, *ends))


def repeated(scope: Scope, edits: Iterable[Edit]) -> Edits:
    """The same edit in every place that looks the same, as in `X[rows], y[rows]`."""
    alike: dict[object, dict[Splice, Edit]] = defaultdict(dict)
    for edit in edits:
        if len(edit.splices) == 1 and edit.cost <= _DEAREST_REPEATED:
            start, end, new = splice = edit.splices[0]
            if start < end:
                alike[scope.text[start - 1 : end], new].setdefault(splice, edit)
    for group in alike.values():
        splices = tuple(sorted(group))
        if len(splices) > 1:
            cost = max(edit.cost for edit in group.values()) + _FOR_REPEATS
            first, *others = (group[splice] for splice in splices)
            repeats = tuple(other.line - first.line for other in others)
            yield first._replace(cost=cost, splices=splices, repeats=repeats)
