"""Why one key of the comparison is wrong, from the models that were observed behind it."""

import numpy as np

from exercises.practice.models import Model, models_asked, models_that_gave, shared_scaling_fault
from grader.author import Text, Trial

# Positives for each negative. From this ratio up, a model scores about as it does at 50/50.
_NEAR_BALANCE = 0.5
# Standardising after resampling leaves the original rows a deviation this near to 1.
_NEAR_ONE = 0.4
# For each positive.
_MOST_NEGATIVES = 4

_RAW = Text(
    fr="Votre `{kind}` a appris sur les variables brutes.",
    en="Your `{kind}` learnt from the raw features.",
)
_WEIGHTED = Text(fr="Votre `{kind}` a reçu des poids.", en="Your `{kind}` was given weights.")
_OTHER_SPREAD = Text(
    fr="La première colonne qu'apprend votre `{kind}` a un écart type de {spread}.",
    en="The first column that your `{kind}` learns from has a standard deviation of {spread}.",
)
_UNTRACED = Text(
    fr="Les lignes qu'apprend votre `{kind}` ne sont pas celles de `X_train`, décalées et mises à "
    "l'échelle colonne par colonne.",
    en="The rows that your `{kind}` learns from are not those of `X_train`, shifted and scaled "
    "column by column.",
)
_OTHER_KIND = Text(fr="Votre modèle est un `{kind}`.", en="Your model is a `{kind}`.")
_OTHER_C = Text(fr="Votre `{kind}` a `C={c}`.", en="Your `{kind}` has `C={c}`.")
_COUNTS = Text(
    fr="Sur un jeu de {negatives} négatifs et {positives} positifs, son modèle en a appris "
    "{learnt_negatives} et {learnt_positives}.",
    en="Of a set of {negatives} negatives and {positives} positives, its model learnt from "
    "{learnt_negatives} and {learnt_positives}.",
)


def observed_cause(key: str, trial: Trial) -> tuple[str, Text] | None:
    """The slug of a fault of the models behind a key on a generated split, and what was seen."""
    models = models_that_gave(trial.given[key], trial)
    # Labels that come from a threshold lead back to no model, but all may share a fault of scaling.
    if fault := shared_scaling_fault(models or models_asked(trial)):
        return fault
    positives = int(trial.args[1].sum())
    counts = len(trial.args[1]) - positives, positives
    causes = [_wrong_model(key, model) or _wrong_rows(key, model, counts) for model in models]
    return causes[0] if len({cause and cause[0] for cause in causes}) == 1 else None


def is_far_from_balance(key: str, trial: Trial) -> bool:
    """So far that whether its score comes near enough would depend on the seed."""
    models = models_that_gave(trial.given[key], trial)
    counts = [model.counts for model in models if not model.is_weighted]
    is_far = all(negatives > _MOST_NEGATIVES * positives for negatives, positives in counts)
    return key != "standard" and len(counts) == len(models) > 0 and is_far


def _wrong_model(key: str, model: Model) -> tuple[str, Text] | None:
    kind, c = model.kind, str(model.settings.get("C"))[:20]
    if kind != "LogisticRegression":
        return "other-model", _OTHER_KIND.fill(kind=kind)
    if model.is_raw:
        return "not-standardised", _RAW.fill(kind=kind)
    if not model.learnt and model.train.shape[1] == model.X.shape[1] and key == "standard":
        return "other-scaling", _UNTRACED.fill(kind=kind)
    if model.learnt and not np.allclose(
        model.learnt.scale * model.X.std(axis=0), 1, atol=_NEAR_ONE
    ):
        spread = float(model.train[:, 0].std())
        return "other-scaling", _OTHER_SPREAD.fill(kind=kind, spread=round(spread, 2))
    if model.is_weighted:
        slug = "standard-weighted" if key == "standard" else "weights-not-sampling"
        return slug, _WEIGHTED.fill(kind=kind)
    return None if c in ("1", "1.0") else ("other-model", _OTHER_C.fill(kind=kind, c=c))


def _wrong_rows(key: str, model: Model, counts: tuple[int, int]) -> tuple[str, Text] | None:
    negatives, positives = model.counts
    only_grew = negatives == counts[0] and positives > counts[1]
    only_shrank = negatives < counts[0] and positives == counts[1]
    if key == "standard":
        slug = None if model.counts == counts else "standard-resampled"
    elif model.counts == counts:
        slug = "resampling-unused"
    elif positives < _NEAR_BALANCE * negatives:
        slug = "still-imbalanced"
    else:
        is_swapped = (key == "under" and only_grew) or (key == "over" and only_shrank)
        slug = "samplers-swapped" if is_swapped else None
    seen = _COUNTS.fill(
        negatives=counts[0],
        positives=counts[1],
        learnt_negatives=negatives,
        learnt_positives=positives,
    )
    return (slug, seen) if slug else None
