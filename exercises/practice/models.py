"""The classifiers that were observed during a call, and how their rows were scaled."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from exercises.common.rows import Floats, Ints
from exercises.practice.tracing import Traced, trace
from grader.author import Text, Trial

# A mean that is this near zero in every column was made so.
_EXACTLY = 1e-5
# In standard deviations. Two scalers that were fitted on like rows never differ by so much.
_FAR = 0.3

SEEN = {
    "test-not-standardised": Text(
        fr="Votre `{kind}` a appris sur des variables transformées, puis a reçu les lignes de test "
        "brutes.",
        en="Your `{kind}` learnt from transformed features, and was then given the raw test rows.",
    ),
    "train-not-standardised": Text(
        fr="Votre `{kind}` a appris sur les variables brutes, puis a reçu des lignes de test "
        "transformées.",
        en="Your `{kind}` learnt from the raw features, and was then given transformed test rows.",
    ),
    "scaler-refitted": Text(
        fr="Votre `{kind}` a reçu des lignes de test mises à l'échelle d'après elles-mêmes, et non "
        "comme celles qu'il a apprises.",
        en="Your `{kind}` was given test rows that were scaled by their own statistics, and not as "
        "the rows that it learnt from were.",
    ),
    "test-in-other-units": Text(
        fr="Votre `{kind}` a reçu des lignes de test dans d'autres unités que celles qu'il a "
        "apprises.",
        en="Your `{kind}` was given test rows in other units than those that it learnt from.",
    ),
}


@dataclass(frozen=True, eq=False)
class Model:
    """A classifier learnt from `train` and `y`, then was asked about `test`. `X` is the case."""

    X: Floats
    kind: str
    settings: Mapping[str, str]
    is_weighted: bool
    train: Floats
    y: Floats
    test: Floats
    # Empty if it was asked for scores.
    labels: Floats

    @cached_property
    def learnt(self) -> Traced | None:
        # Negatives are never synthetic, so they give the units even when most rows are new.
        return trace(self.train, self.X, trace(self.train[self.y != 1], self.X))

    @cached_property
    def asked(self) -> Traced | None:
        return trace(self.test, self.X, self.learnt)

    @property
    def counts(self) -> tuple[int, int]:
        """The negatives, then the positives, that it learnt from."""
        return int((self.y != 1).sum()), int((self.y == 1).sum())

    @property
    def is_raw(self) -> bool:
        return self._is_raw(self.learnt) and self._is_raw(self.asked)

    @property
    def is_scaled_before_split(self) -> bool:
        if not self.learnt:
            return False
        # A training set's own mean comes near that of all the rows, but never exactly to it.
        rescaled = self.X * self.learnt.scale + self.learnt.shift
        return _is_zero(rescaled.mean(axis=0) / rescaled.std(axis=0))

    @cached_property
    def scaling_fault(self) -> str | None:
        """The slug of what makes the units of its test rows differ from those that it learnt."""
        learnt, asked = self.learnt, self.asked
        if learnt and asked and learnt.has_units(asked.scale, asked.shift, self.X):
            return None
        if self._is_raw(asked):
            return "test-not-standardised" if learnt or self._is_moved(self.train) else None
        if self._is_raw(learnt):
            return "train-not-standardised" if asked or self._is_moved(self.test) else None
        is_centred = _is_zero(self.test.mean(axis=0)) or _is_zero(np.median(self.test, axis=0))
        fills_0_to_1 = _is_zero(self.test.min(axis=0)) and _is_zero(self.test.max(axis=0) - 1)
        # Columns of 0 and 1 have a median of 0, and a range of 1, with no scaler at all.
        is_fitted = (is_centred or fills_0_to_1) if asked else _is_zero(self.test.mean(axis=0))
        if is_fitted:
            return "scaler-refitted"
        is_far = learnt and asked and not learnt.has_units(asked.scale, asked.shift, self.X, _FAR)
        return "test-in-other-units" if is_far else None

    def _is_raw(self, traced: Traced | None) -> bool:
        return traced is not None and traced.has_units(1, 0, self.X)

    def _is_moved(self, rows: Floats) -> bool:
        gaps = np.abs(rows.mean(axis=0) - self.X.mean(axis=0)) if self._fits_case(rows) else 0
        return bool((gaps > self.X.std(axis=0)).all())

    def _fits_case(self, rows: Floats) -> bool:
        return bool(rows.shape[1] == self.X.shape[1])


def observed_models(notes: Any, X: Floats) -> Iterator[Model]:
    """The notes come from the student's process: one that is not in order is passed over."""
    for note in notes if isinstance(notes, list | tuple) else ():
        with suppress(TypeError, ValueError, LookupError):
            train, y, test, labels = (
                np.asarray(note[name], dtype=float) for name in ("train", "y", "test", "labels")
            )
            if train.ndim == test.ndim == 2 and y.shape == (len(train),) and y.size and test.size:
                kind, settings = str(note["kind"])[:60], dict(note["settings"])
                yield Model(X, kind, settings, note["is_weighted"] is True, train, y, test, labels)


def models_that_gave(labels: Ints, trial: Trial) -> list[Model]:
    return [model for model in models_asked(trial) if np.array_equal(model.labels, labels)]


@lru_cache(maxsize=1)
def models_asked(trial: Trial) -> list[Model]:
    """Those that were asked about the `X_test` of a generated split."""
    X_train, _, X_test = trial.args
    models = observed_models(trial.observed, np.vstack([X_train, X_test]))
    return [model for model in models if len(model.test) == len(X_test)]


def shared_scaling_fault(models: Sequence[Model]) -> tuple[str, Text] | None:
    """Its slug, and what was seen. All must have it: one may be there for comparison alone."""
    slug = models[0].scaling_fault if models else None
    if slug is None or any(model.scaling_fault != slug for model in models):
        return None
    return slug, SEEN[slug].fill(kind=models[0].kind)


def scaled_before_split(models: Sequence[Model]) -> str | None:
    """The slug of that accepted variant, if all of them are."""
    is_early = models and all(model.is_scaled_before_split for model in models)
    return "scaled-before-split" if is_early else None


def _is_zero(values: Floats) -> bool:
    return bool((np.abs(values) < _EXACTLY).all())
