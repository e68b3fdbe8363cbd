"""Find the known mistakes that would give what an answer gave."""

from collections.abc import Callable, Sequence
from typing import Any

from grader.author import Trial


def mistakes_with(key: str, trials: Sequence[Trial]) -> list[tuple[str, list[Any]]]:
    """The slug of each mistake whose signs have this key, and its value on each trial."""
    found = []
    for by_trial in zip(*(trial.signs for trial in trials), strict=True):
        slug, first_signs = by_trial[0]
        if key in first_signs:
            found.append((slug, [signs[key] for _, signs in by_trial]))
    return found


def fitting(key: str, trials: Sequence[Trial], fits: Callable[[Trial, Any], bool]) -> list[str]:
    """The slugs of the mistakes whose signs under this key fit every trial."""
    slugs = (slug for slug, signs in mistakes_with(key, trials) if all(map(fits, trials, signs)))
    return list(dict.fromkeys(slugs))
