"""Point an answer that calls another failing answer to that one."""

from collections.abc import Iterable
from dataclasses import replace

from grader.model.results import ExerciseResult
from grader.text import Text

# Faults that lie in the answer itself, whatever its helpers do.
_OWN_FAULTS = {"wrong-signature", "library-call", "forbidden-call", "no-return", "prints-result"}
_FAILING = ("failed", "partial", "error", "timeout")

_FIX_FIRST = Text(
    fr="Cette réponse appelle votre fonction `{name}`, qui n'est pas encore juste. Corrigez "
    "d'abord `{name}`, puis vérifiez de nouveau celle-ci.",
    en="This answer calls your function `{name}`, which is not right yet. Fix `{name}` first, "
    "then check this one again.",
)


def may_be_a_helpers_fault(result: ExerciseResult) -> bool:
    has_cause = result.cause or result.mistake in _OWN_FAULTS
    return result.status in _FAILING and not has_cause


def with_wrong_helper(result: ExerciseResult, helpers: Iterable[ExerciseResult]) -> ExerciseResult:
    helper = next((helper for helper in helpers if helper.status in _FAILING), None)
    if helper is None:
        return result
    advice = _FIX_FIRST.fill(name=helper.id)
    if _is_its_own(result, helper):
        return replace(result, notes=(*result.notes, advice))
    return replace(result, mistake="wrong-helper", explanation=advice, inferred=False, possible=())


def _is_its_own(result: ExerciseResult, helper: ExerciseResult) -> bool:
    """A name that is not defined, raised outside the helper, owes nothing to the helper."""
    failure = result.failure
    if not (failure and failure.undefined_name):
        return False
    return not (helper.failure and helper.failure.undefined_name == failure.undefined_name)
