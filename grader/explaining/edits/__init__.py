"""The small edits of one definition. They know Python and its data libraries, and no assignment."""

from grader.explaining.edits import (
    additions,
    calls,
    indexing,
    loops,
    operators,
    renaming,
    sharing,
    statements,
    terms,
)
from grader.explaining.edits.scope import Scope
from grader.explaining.edits.source import Clues, Edit, Splice

__all__ = ["Clues", "Edit", "Splice", "edits_of"]

# Between two edits of equal cost, the earlier family wins.
_FAMILIES = (
    operators.comparisons,
    statements.assignments,
    sharing.shared_objects,
    sharing.kept_between_calls,
    sharing.lost_repeats,
    renaming.reused_names,
    renaming.spent_names,
    loops.done_once,
    loops.last_turn_only,
    indexing.half_translated,
    terms.names,
    terms.attributes_of_self,
    indexing.labels,
    operators.brackets,
    operators.operators,
    operators.conditions,
    indexing.slices,
    terms.constants,
    terms.off_by_one,
    calls.arguments,
    calls.siblings,
    statements.moves,
    additions.returns,
    statements.jumps,
    additions.guards,
    additions.first_values,
    loops.updates,
    loops.forgotten_updates,
    loops.moving_targets,
    loops.unkept_records,
    loops.running_bests,
    loops.parallel_steps,
    additions.conditions,
    indexing.subscripts,
    indexing.sequences,
    calls.surplus_calls,
    calls.outside_the_call,
    statements.removals,
    calls.missing_calls,
    indexing.positions_in_a_subset,
    indexing.shifted_positions,
    indexing.table_lookups,
    indexing.missing_subscripts,
    indexing.compared_items,
    terms.missing_terms,
    terms.borrowed,
)


def edits_of(text: str, clues: Clues) -> list[Edit]:
    """Some give the same text as others, and a few are not valid Python."""
    scope = Scope(text, clues)
    edits = [edit for family in _FAMILIES for edit in family(scope)]
    return [*edits, *renaming.repeated(scope, edits)]
