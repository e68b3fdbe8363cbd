"""The share of the points that an answer keeps when it is nearly right."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import reduce

from grader.model.calls import Outcome
from grader.model.judges import Fault
from grader.model.key import KeyEntry
from grader.model.results import ExerciseResult
from grader.text import Text, joined

# An answer with a fault never reads as full marks.
MOST_CREDIT = 0.99

_ONLY_WHEN = Text(
    fr="Votre fonction ne se trompe que sur des cas limites : quand {edges}.",
    en="Your function is wrong on edge cases alone: only when {edges}.",
)
_OR_WHEN = Text(fr="{first}, ou quand {second}", en="{first}, or when {second}")


def with_credit(result: ExerciseResult, entry: KeyEntry, credit: float) -> ExerciseResult:
    score = 0 if entry.strict else result.max_score * min(credit, MOST_CREDIT)
    return replace(result, status="partial", score=score) if score > result.score else result


def with_mending(
    result: ExerciseResult,
    entry: KeyEntry,
    fault: Fault,
    outcomes: Sequence[Outcome],
    judge_again: Callable[[KeyEntry, Sequence[Outcome]], ExerciseResult],
) -> ExerciseResult:
    """Give a slip of format its credit if the values pass once the fault has mended them."""
    credit = entry.credit(fault.slugs)
    if not (credit and fault.mend):
        return result
    try:
        pairs = zip(entry.cases, outcomes, strict=True)
        mended = [replace(o, value=fault.mend(case, o.value)) for case, o in pairs]
    except (Fault, TypeError, ValueError, LookupError):  # Another case has another form.
        return result
    passes = judge_again(replace(entry, mistakes=()), mended).status == "passed"
    return with_credit(result, entry, credit) if passes else result


def with_edges(
    result: ExerciseResult, entry: KeyEntry, passes_on: Callable[[Sequence[int]], bool]
) -> ExerciseResult:
    """Say so if the answer is wrong on edges alone. `passes_on` judges some of its cases."""
    on_edges = {edge.number for edge in entry.edges}
    ordinary = [number for number in range(len(entry.cases)) if number not in on_edges]
    fails_elsewhere = result.example and result.example.number not in on_edges
    if result.status == "passed" or fails_elsewhere or not (on_edges and ordinary):
        return result
    if not passes_on(ordinary):
        return result

    def fails_when(text: Text) -> bool:
        numbers = (edge.number for edge in entry.edges if edge.text == text)
        return not passes_on(sorted([*ordinary, *numbers]))

    texts = list(filter(fails_when, dict.fromkeys(edge.text for edge in entry.edges)))
    if not texts:
        return result
    when = reduce(lambda first, second: _OR_WHEN.fill(first=first, second=second), texts)
    told = _ONLY_WHEN.fill(edges=when)
    # What a rule inferred from one odd case is less sure than the edge itself.
    if result.mistake and not result.inferred:
        result = replace(result, message=joined(result.message, told))
    else:
        result = replace(result, mistake="edge-case", explanation=told, inferred=False, possible=())
    return with_credit(
        result, entry, min(edge.credit for edge in entry.edges if edge.text in texts)
    )
