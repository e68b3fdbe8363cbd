"""Random under-sampling."""

from collections.abc import Callable
from typing import Any

import numpy as np

from grader.author import facts, mistake, solution
from reference.common.arrays import Floats, Ints, Sample
from reference.common.credit import NEAR_MISS
from reference.under_sampling import shared_mistakes as shared

ID = "random_under_sample"
# With room for the rounding of floats.
_ONE_ROW = 1.001


@solution(ID)
def random_under_sample(X: Floats, y: Ints, ratio: float, seed: int) -> Sample:
    minority, majority = np.flatnonzero(y == 1), np.flatnonzero(y == 0)
    count = round(len(minority) / ratio)
    drawn = np.random.default_rng(seed).choice(majority, count, replace=False)
    kept = np.concatenate([minority, drawn])
    return X[kept], y[kept]


@solution(ID)
def library(X: Floats, y: Ints, ratio: float, seed: int) -> object:
    from imblearn.under_sampling import RandomUnderSampler

    return RandomUnderSampler(sampling_strategy=ratio, random_state=seed).fit_resample(X, y)


FORMS = shared.form_mistakes(ID, random_under_sample)


def _to_minority(X: Floats, y: Ints) -> Floats:
    squares = sum((column[y == 0, None] - column[y == 1]) ** 2 for column in X.T)
    return np.asarray(np.sqrt(np.min(squares, axis=1)))


@facts(ID)
def target(X: Floats, y: Ints, ratio: float, seed: int) -> dict[str, Any]:
    return {"target": y.sum() / ratio, "to_minority": _to_minority(X, y)}


def _majority_at(positions: Any, X: Floats, y: Ints) -> Sample:
    kept = np.concatenate([np.flatnonzero(y == 1), np.flatnonzero(y == 0)[positions]])
    return X[kept], y[kept]


def _sized(slug: str, size: Callable[[int, int, float], float], **options: Any) -> object:
    """A uniform draw of `size(minority count, majority count, ratio)` rows."""

    def wanted(y: Ints, ratio: float) -> float:
        return size(int(y.sum()), int((y == 0).sum()), ratio)

    def signs(X: Floats, y: Ints, ratio: float, seed: int) -> dict[str, Any]:
        return {"sizes": (wanted(y, ratio) - _ONE_ROW, wanted(y, ratio) + _ONE_ROW)}

    @mistake(ID, slug=slug, signs=signs, **options)
    def wrong_size(X: Floats, y: Ints, ratio: float, seed: int) -> Sample:
        order = np.random.default_rng(seed).permutation((y == 0).sum())
        return _majority_at(order[: round(wanted(y, ratio))], X, y)

    return wrong_size


WRONG_SIZES = [
    _sized(
        "nothing-removed",
        lambda minority, majority, ratio: majority,
        fr="Aucune ligne n'est jamais retirée. Il se peut que le nombre de lignes à garder soit "
        "trop grand, ou que vous renvoyiez `X` et `y` : ni `np.delete` ni `fit_resample` ne "
        "modifient leurs arguments.",
        en="No row is ever dropped. It may be that the number of rows to keep is too large, or "
        "that you return `X` and `y`: neither `np.delete` nor `fit_resample` changes its "
        "arguments.",
    ),
    _sized(
        "ratio-ignored",
        lambda minority, majority, ratio: minority,
        fr="Vous équilibrez toujours à 50/50, quel que soit `ratio`. Avec imbalanced-learn, "
        "transmettez-le par `sampling_strategy`.",
        en="You always balance to 50/50, whatever `ratio` is. With imbalanced-learn, pass it on as "
        "`sampling_strategy`.",
        credit=NEAR_MISS,
    ),
    _sized(
        "ratio-inverted",
        lambda minority, majority, ratio: minority * ratio,
        fr="Vous gardez `ratio` fois l'effectif minoritaire, comme si `ratio` était à l'envers. Il "
        "vaut minoritaires / majoritaires : plus il est petit, plus il reste de lignes "
        "majoritaires.",
        en="You keep `ratio` times the minority's count, as if `ratio` were upside down. It is "
        "minority / majority: the smaller it is, the more majority rows are left.",
        credit=NEAR_MISS,
    ),
    _sized(
        "ratio-as-share",
        lambda minority, majority, ratio: minority * (1 - ratio) / ratio,
        fr="Chez vous, `ratio` est la part de la classe minoritaire dans le total. Il doit la "
        "comparer à la seule classe majoritaire : l'équilibre 50/50 s'écrit 1, et non 0,5.",
        en="In your result, `ratio` is the minority's share of the total. It must compare the "
        "minority with the majority alone: a 50/50 balance is written 1, not 0.5.",
        credit=NEAR_MISS,
    ),
    _sized(
        "ratio-as-fraction-kept",
        lambda minority, majority, ratio: majority * ratio,
        fr="Vous gardez la fraction `ratio` de la classe majoritaire. Or `ratio` est le rapport "
        "final entre les deux classes : partez de l'effectif minoritaire.",
        en="You keep the fraction `ratio` of the majority. But `ratio` is the final ratio between "
        "the two classes: start from the minority's count.",
        credit=NEAR_MISS,
    ),
    _sized(
        "ratio-as-fraction-dropped",
        lambda minority, majority, ratio: majority * (1 - ratio),
        fr="Vous retirez la fraction `ratio` de la classe majoritaire. Or `ratio` est le rapport "
        "final entre les deux classes : partez de l'effectif minoritaire.",
        en="You drop the fraction `ratio` of the majority. But `ratio` is the final ratio between "
        "the two classes: start from the minority's count.",
        credit=NEAR_MISS,
    ),
    _sized(
        "target-dropped",
        lambda minority, majority, ratio: majority - minority / ratio,
        fr="Vous retirez autant de lignes majoritaires qu'il fallait en garder.",
        en="You drop as many majority rows as you should have kept.",
        credit=NEAR_MISS,
    ),
]


def _draw(y: Ints, ratio: float, seed: int) -> tuple[np.random.Generator, int, int]:
    return np.random.default_rng(seed), int((y == 0).sum()), round(y.sum() / ratio)


@mistake(
    ID,
    fr="Le nombre de lignes majoritaires gardées ne donne pas `ratio`. Vérifiez sa formule, son "
    "arrondi, et les bornes d'une tranche ou d'une boucle.",
    en="The number of majority rows that you keep does not give `ratio`. Check its formula, its "
    "rounding, and the bounds of a slice or a loop.",
    credit=NEAR_MISS,
)
def wrong_count(X: Floats, y: Ints, ratio: float, seed: int) -> Sample:
    rng, total, count = _draw(y, ratio, seed)
    return _majority_at(rng.permutation(total)[: count + 2], X, y)


def _distinct(total: int, draws: float) -> tuple[float, float]:
    """The fewest and the most different rows that a draw with replacement holds."""
    usual = total * (1 - (1 - 1 / total) ** draws)
    # Six standard deviations: that of a count of distinct rows is under a third of this root.
    slack = 1 + 2 * total**0.5
    return usual - slack, min(usual + slack, draws + 1)


def _sizes_if_merged(X: Floats, y: Ints, ratio: float, seed: int) -> dict[str, Any]:
    return {"sizes": _distinct(int((y == 0).sum()), y.sum() / ratio)}


def _sizes_if_dropped_twice(X: Floats, y: Ints, ratio: float, seed: int) -> dict[str, Any]:
    majority = int((y == 0).sum())
    fewest, most = _distinct(majority, majority - y.sum() / ratio)
    return {"sizes": (majority - most, majority - fewest)}


@mistake(ID, shared.MINORITY_DROPPED)
def minority_dropped(X: Floats, y: Ints, ratio: float, seed: int) -> Sample:
    rows, labels = random_under_sample(X, y, ratio, seed)
    return rows[labels == 0], labels[labels == 0]


@mistake(
    ID,
    fr="Une même ligne est gardée plusieurs fois, comme dans un tirage avec remise : les doublons "
    "prennent la place d'exemples utiles. `choice` et `resample` remettent par défaut, sauf avec "
    "`replace=False` ; `randint` remet toujours.",
    en="The same row is kept several times, as in a draw with replacement: the copies take the "
    "place of useful examples. `choice` and `resample` replace unless given `replace=False`; "
    "`randint` always does.",
    credit=NEAR_MISS,
)
def rows_repeated(X: Floats, y: Ints, ratio: float, seed: int) -> Sample:
    rng, total, count = _draw(y, ratio, seed)
    return _majority_at(rng.choice(total, count), X, y)


@mistake(
    ID,
    fr="Seules des lignes minoritaires reviennent plusieurs fois. Gardez-les une fois chacune, et "
    "ne tirez que parmi les lignes où `y` vaut 0 : une position dans `X[y == 0]` ne désigne pas la "
    "même ligne dans `X`.",
    en="Only minority rows come back more than once. Keep each of them once, and draw only among "
    "the rows where `y` is 0: a position in `X[y == 0]` does not point to the same row in `X`.",
)
def minority_repeated(X: Floats, y: Ints, ratio: float, seed: int) -> Sample:
    rng, total, count = _draw(y, ratio, seed)
    kept = np.r_[np.flatnonzero(y == 1), rng.choice(total, count, replace=False)]
    return X[kept], y[kept]


@mistake(
    ID,
    fr="Il reste trop peu de lignes, à peu près autant qu'après un tirage avec remise dont les "
    "doublons seraient fusionnés. Vérifiez que le tirage est sans remise (`replace=False`), puis "
    "sa taille.",
    en="Too few rows are left: about as many as after a draw with replacement whose repeats are "
    "merged. Check that the draw is without replacement (`replace=False`), then its size.",
    credit=NEAR_MISS,
    signs=_sizes_if_merged,
)
def repeats_merged(X: Floats, y: Ints, ratio: float, seed: int) -> Sample:
    rng, total, count = _draw(y, ratio, seed)
    return _majority_at(np.unique(rng.choice(total, count)), X, y)


@mistake(
    ID,
    fr="Il reste trop de lignes, à peu près autant que si celles à retirer étaient tirées avec "
    "remise : une ligne tirée deux fois ne part qu'une fois. Vérifiez que le tirage est sans "
    "remise (`replace=False`), puis sa taille.",
    en="Too many rows are left: about as many as if those to drop were drawn with replacement, "
    "since a row drawn twice goes only once. Check that the draw is without replacement "
    "(`replace=False`), then its size.",
    credit=NEAR_MISS,
    signs=_sizes_if_dropped_twice,
)
def dropped_with_replacement(X: Floats, y: Ints, ratio: float, seed: int) -> Sample:
    rng, total, count = _draw(y, ratio, seed)
    return _majority_at(np.delete(np.arange(total), rng.choice(total, total - count)), X, y)


@mistake(
    ID,
    fr="Le sort d'une ligne dépend de sa place dans `X` : les premières, un bloc, une sur "
    "deux… Un fichier est souvent trié, par date par exemple, et l'échantillon serait biaisé. "
    "Tirez au hasard parmi toutes les lignes majoritaires.",
    en="A row's fate depends on its place in `X`: the first ones, a block, every other one… Files "
    "are often sorted, by date for instance, and the sample would be biased. Draw at random among "
    "all the majority rows.",
)
def depends_on_row_order(X: Floats, y: Ints, ratio: float, seed: int) -> Sample:
    return _majority_at(np.arange(round(y.sum() / ratio)), X, y)


@mistake(ID, slug="depends-on-row-order")
def evenly_spaced(X: Floats, y: Ints, ratio: float, seed: int) -> Sample:
    _, total, count = _draw(y, ratio, seed)
    return _majority_at(np.arange(count) * total // count, X, y)


@mistake(
    ID,
    fr="Le sort d'une ligne dépend de ses valeurs, ce qui déforme la classe majoritaire. Dans un "
    "tirage uniforme, toutes ont la même chance, où qu'elles se trouvent.",
    en="A row's fate depends on its values, which distorts the majority class. In a uniform draw "
    "all rows have the same chance, wherever they lie.",
)
def depends_on_features(X: Floats, y: Ints, ratio: float, seed: int) -> Sample:
    return _majority_at(_to_minority(X, y).argsort()[: round(y.sum() / ratio)], X, y)


@mistake(
    ID,
    fr="Une ligne située à une extrémité échappe au tirage. Vérifiez vos bornes : les indices "
    "partent de 0, et `range` comme le `randint` de numpy excluent déjà leur borne haute.",
    en="A row at one end escapes the draw. Check your bounds: indices start at 0, and both "
    "`range` and numpy's `randint` already leave out their upper bound.",
    credit=NEAR_MISS,
)
def row_out_of_the_draw(X: Floats, y: Ints, ratio: float, seed: int) -> Sample:
    rng, total, count = _draw(y, ratio, seed)
    return _majority_at(rng.choice(total - 1, count, replace=False), X, y)


@mistake(ID, slug="row-out-of-the-draw")
def first_row_never_dropped(X: Floats, y: Ints, ratio: float, seed: int) -> Sample:
    rng, total, count = _draw(y, ratio, seed)
    return _majority_at(np.r_[0, 1 + rng.choice(total - 1, count - 1, replace=False)], X, y)
