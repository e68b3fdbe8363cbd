"""Judge the letters given for a choice."""

import re
from dataclasses import replace
from typing import Any

from grader.judging.display import show_value
from grader.judging.verdicts import faulted, passed
from grader.model.exercises import Choice
from grader.model.judges import Fault
from grader.model.key import KeyEntry
from grader.model.results import ExerciseResult
from grader.text import Text

_UNREADABLE = Text(
    fr="On attend des lettres parmi `{letters}`, entre guillemets, pas `{given}`.",
    en="Letters among `{letters}` are wanted, in quotes, not `{given}`.",
)
_FALSE = Text(fr="L'affirmation {letter} est fausse.", en="Statement {letter} is false.")
_ALL = Text(
    fr="Les affirmations ne sont pas toutes vraies : tout cocher ne rapporte rien.",
    en="Not every statement is true: ticking them all earns nothing.",
)
_INCOMPLETE = Text(
    fr="Ce que vous avez coché est vrai, mais incomplet.",
    en="What you ticked is true, but incomplete.",
)
_MISSED = Text(
    fr="Au moins une autre affirmation est vraie. Examinez chacune pour elle-même : elles ne "
    "s'excluent pas.",
    en="At least one more statement is true. Weigh each on its own: they do not exclude "
    "one another.",
)


def letters_of(value: Any) -> set[str]:
    parts = value if isinstance(value, list | tuple | set | frozenset) else [value]
    if not all(isinstance(part, str) for part in parts):
        return set()
    words = re.findall(r"[^\W_]+", " ".join(parts).casefold())
    return set("".join(word for word in words if word not in ("et", "and")))


def unreadable_choice(exercise: Choice, entry: KeyEntry, value: Any) -> ExerciseResult | None:
    """It needs no key, so a kit that withholds the true letters says it too."""
    ticked = letters_of(value)
    if ticked and ticked <= set(exercise.options):
        return None
    message = _UNREADABLE.fill(letters=", ".join(exercise.options), given=show_value(value))
    return faulted(exercise, entry, Fault(message))


def judge_choice(exercise: Choice, entry: KeyEntry, value: Any) -> ExerciseResult:
    options, ticked = set(exercise.options), letters_of(value)
    true = letters_of(entry.accepted[0].outcomes[0].value)
    if ticked == true:
        return passed(exercise)
    if unreadable := unreadable_choice(exercise, entry, value):
        return unreadable
    if ticked == options:
        return faulted(exercise, entry, Fault(_ALL, "everything-ticked"))
    false = ticked - true
    credit = len(ticked & true) / len(true) - len(false) / max(len(options - true), 1)
    if not false:
        result = faulted(exercise, entry, Fault(_INCOMPLETE, "statement-missed", credit=credit))
        return replace(result, explanation=_MISSED)
    # One misconception at a time, so that the page does not spell out the whole answer.
    letter = min(false)
    slugs = [m.slug for m in entry.mistakes if letters_of(m.outcomes[0].value) == {letter}]
    fault = Fault(_FALSE.fill(letter=letter), next(iter(slugs), None), credit=credit)
    return faulted(exercise, entry, fault)
