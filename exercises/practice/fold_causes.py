"""Why a cross-validated score is wrong: from the folds that were observed, or else from scores."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from exercises.common.rows import Floats, Ints
from exercises.practice.models import Model, observed_models, shared_scaling_fault
from exercises.practice.scores import on_generated_data
from grader.author import Text, Trial

# A result that was rounded to three decimals is still recognised.
_SAME_SCORE = 6e-4
# Pooling the folds, or weighting them, moves a mean by less.
_OTHER_SCORE = 0.03
_FOLDS = 5

_SEEN = {
    "scored-on-training-rows": Text(
        fr="Votre `{kind}` n'a prédit que des lignes qu'il avait apprises.",
        en="Your `{kind}` only predicted rows that it had learnt.",
    ),
    "resampled-before-split": Text(
        fr="Vos plis de test contiennent des positifs ajoutés, qui servent à apprendre dans les "
        "autres plis.",
        en="Your test folds hold added positives, which the other folds learn from.",
    ),
    "test-fold-resampled": Text(
        fr="Vos plis de test contiennent des positifs ajoutés.",
        en="Your test folds hold added positives.",
    ),
    "not-resampled": Text(
        fr="Votre `{kind}` a appris sur {negatives} négatifs et {positives} positifs.",
        en="Your `{kind}` learnt from {negatives} negatives and {positives} positives.",
    ),
    "under-sampled": Text(
        fr="Votre `{kind}` n'a appris que {negatives} négatifs, pour {positives} positifs.",
        en="Your `{kind}` learnt from just {negatives} negatives, for {positives} positives.",
    ),
    "learns-from-one-fold": Text(
        fr="Votre `{kind}` n'a appris que {negatives} négatifs, puis a prédit {asked} lignes.",
        en="Your `{kind}` learnt from just {negatives} negatives, then predicted {asked} rows.",
    ),
    "predictions-misscored": Text(
        fr="Votre résultat n'est pas la moyenne des F-mesures de vos propres prédictions.",
        en="Your result is not the mean of the F-measures that your own predictions get.",
    ),
    "not-standardised": Text(
        fr="Votre `{kind}` a appris sur les variables brutes.",
        en="Your `{kind}` learnt from the raw features.",
    ),
    "other-classifier": Text(
        fr="Votre classifieur est un `{kind}`.", en="Your classifier is a `{kind}`."
    ),
    "too-many-neighbours": Text(
        fr="Votre `{kind}` a `n_neighbors={k}`.", en="Your `{kind}` has `n_neighbors={k}`."
    ),
    "other-measure": Text(
        fr="Votre résultat est une autre mesure de vos prédictions.",
        en="Your result is another measure of your predictions.",
    ),
    "one-fold-only": Text(
        fr="Votre résultat est la F-mesure d'un seul de vos plis.",
        en="Your result is the F-measure of just one of your folds.",
    ),
    "wrong-divisor": Text(
        fr="Votre résultat est la somme des F-mesures de vos plis, sans le bon diviseur.",
        en="Your result is the sum of your folds' F-measures, without the right divisor.",
    ),
    "folds-not-stratified": Text(
        fr="Vos plis de test comptent de {fewest} à {most} positifs.",
        en="Your test folds have from {fewest} to {most} positives.",
    ),
}
_SOME_LEAK = Text(
    fr="Sur {count} des cinq plis, votre `{kind}` n'a prédit que des lignes qu'il avait apprises.",
    en="In {count} of the five folds, your `{kind}` only predicted rows that it had learnt.",
)
_SEEN["too-few-neighbours"] = _SEEN["too-many-neighbours"]


def observed_folds(trials: Sequence[Trial]) -> tuple[Trial, list[Model]]:
    """The generated case on which F1 is lowest, where measures differ most, and its models."""
    trial = min(on_generated_data(trials), key=lambda trial: trial.expected["f1"])
    return trial, _traced_models(trial)


@lru_cache(maxsize=1)
def _traced_models(trial: Trial) -> list[Model]:
    models = observed_models(trial.observed, trial.args[0])
    traced = [model for model in models if model.learnt and model.asked]
    # A score on the training rows, printed beside the real one, is no fault.
    return [model for model in traced if not _has_learnt_its_test(model)] or traced


def observed_cause(trial: Trial, folds: Sequence[Model]) -> tuple[str, Text] | None:
    """The slug of a fault that every fold has, and what was seen."""
    slug = _leak(folds)
    if not slug and (fault := shared_scaling_fault(folds)):
        return fault
    positives = [int(_true_labels(trial, fold).sum()) for fold in folds]
    # Folds that are dealt in turn, or cut with a remainder, differ by a few rows too.
    is_uneven = max(positives) - min(positives) >= len(folds)
    slug = slug or _wrong_chain(folds) or _wrong_score(trial, folds)
    slug = slug or ("folds-not-stratified" if is_uneven else None)
    if not slug:
        return None
    first = folds[0]
    return slug, _SEEN[slug].fill(
        kind=first.kind,
        negatives=first.counts[0],
        positives=first.counts[1],
        asked=len(first.test),
        k=_neighbours(first),
        fewest=min(positives),
        most=max(positives),
    )


def _test_rows(model: Model) -> Ints:
    assert model.asked
    return model.asked.rows


def _true_labels(trial: Trial, model: Model) -> Ints:
    return np.asarray(trial.args[1][_test_rows(model)])


def _has_learnt_its_test(model: Model) -> bool:
    assert model.learnt
    rows = _test_rows(model)
    return bool(np.isin(rows[rows >= 0], model.learnt.rows).all())


def _leak(folds: Sequence[Model]) -> str | None:
    if all(map(_has_learnt_its_test, folds)):
        return "scored-on-training-rows"
    if not any(len(set(rows.tolist()) - {-1}) < len(rows) for rows in map(_test_rows, folds)):
        return None
    # Resampled first, a fold's test rows are what its training rows lack of one and the same set.
    sums = [_raw_sum(fold) for fold in folds]
    if len(folds) > 1 and np.allclose(sums, sums[0], rtol=1e-6):
        return "resampled-before-split"
    return "test-fold-resampled" if len(folds) > 1 else None


def _raw_sum(model: Model) -> Floats:
    assert model.learnt
    assert model.asked
    parts = ((model.train, model.learnt), (model.test, model.asked))
    raw = np.vstack([(rows - units.shift) / units.scale for rows, units in parts])
    return np.asarray(raw.sum(axis=0))


def _neighbours(model: Model) -> int:
    setting = str(model.settings.get("n_neighbors"))[:6]
    return int(setting) if setting.isdecimal() else 0


def _wrong_chain(folds: Sequence[Model]) -> str | None:
    checks = {
        "other-classifier": (not _neighbours(fold) for fold in folds),
        "not-resampled": (fold.counts[1] < 0.4 * fold.counts[0] for fold in folds),
        "learns-from-one-fold": (
            len(fold.test) > len(fold.X) / 2 > fold.counts[0] for fold in folds
        ),
        "under-sampled": (fold.counts[0] < len(fold.X) / 4 for fold in folds),
        "not-standardised": (fold.is_raw for fold in folds),
        "too-few-neighbours": (_neighbours(fold) < 3 for fold in folds),
        "too-many-neighbours": (_neighbours(fold) > 3 for fold in folds),
    }
    return next((slug for slug, holds in checks.items() if all(holds)), None)


def _wrong_score(trial: Trial, folds: Sequence[Model]) -> str | None:
    """The models' own predictions are scored again, in the ways that students do."""
    scored = [fold for fold in folds if fold.labels.shape == (len(fold.test),)]
    if not scored:
        return None
    tp, fn, fp, tn = _cells(trial, scored)
    f1, f1_of_0 = 2 * tp / (2 * tp + fn + fp), 2 * tn / (2 * tn + fn + fp)
    recall, size = tp / (tp + fn), tp + fn + fp + tn
    others = [
        *(recall, tp / (tp + fp), (tp + tn) / size, (recall + tn / (tn + fp)) / 2),
        *(f1_of_0, (f1 + f1_of_0) / 2, (f1 * (tp + fn) + f1_of_0 * (tn + fp)) / size),
    ]

    def is_given(scores: Floats) -> bool:
        return bool((np.abs(scores - trial.given) < _SAME_SCORE).any())

    if len(scored) > 1 and is_given(f1.mean()):
        return None
    if is_given(np.mean(others, axis=1)):
        return "other-measure"
    if is_given(f1):
        return "one-fold-only"
    divisors = np.array([1, len(f1) - 1, len(f1) + 1])
    return "wrong-divisor" if is_given(f1.sum() / divisors) else None


def _cells(trial: Trial, folds: Sequence[Model]) -> Ints:
    """TP, FN, FP and TN, each with one entry for each fold."""
    cells = (3 - 2 * _true_labels(trial, fold) - (fold.labels == 1) for fold in folds)
    return np.transpose([np.bincount(cell, minlength=4) for cell in cells])


def unforeseen_cause(trials: Sequence[Trial]) -> tuple[str, Text] | None:
    """From the generated case whose result is furthest off, if all its five folds were seen."""
    trial = max(
        on_generated_data(trials), key=lambda trial: abs(trial.given - trial.expected["f1"])
    )
    folds = list(observed_models(trial.observed, trial.args[0]))
    are_seen = (f.learnt and f.asked and f.labels.shape == (len(f.test),) for f in folds)
    if len(folds) != _FOLDS or not all(are_seen):
        return None
    tp, fn, fp, _ = _cells(trial, folds)
    if abs(np.mean(2 * tp / (2 * tp + fn + fp)) - trial.given) > _OTHER_SCORE:
        return "predictions-misscored", _SEEN["predictions-misscored"]
    if leaks := sum(map(_has_learnt_its_test, folds)):
        return "scored-on-training-rows", _SOME_LEAK.fill(count=leaks, kind=folds[0].kind)
    return None


def likely_causes(trials: Sequence[Trial]) -> list[str]:
    """The known mistakes whose scores these resemble. The facts give each one's, and its spread."""
    given = np.array([trial.given for trial in trials])
    slugs = []
    for mistake in zip(*(trial.expected["mistakes"] for trial in trials), strict=True):
        names, values, spreads = zip(*mistake, strict=True)
        gaps = np.abs(given - values) / spreads
        if np.sqrt(np.mean(gaps**2)) <= 1 and gaps.max() < 3:
            slugs.append(names[0])
    return list(dict.fromkeys(slugs))
