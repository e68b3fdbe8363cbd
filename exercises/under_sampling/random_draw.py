"""Random under-sampling, judged by the size and the uniformity of its draw."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import cycle
from typing import Any

import numpy as np
from numpy.random import Generator

from exercises.common.labels import SAMPLER_MINUS_ONE
from exercises.common.rows import Mask
from exercises.common.samplers import details, statement
from exercises.common.signs import fitting
from exercises.under_sampling.clouds import Cloud, cloud, new_seed, overlapping, small_clouds
from exercises.under_sampling.kept import draw_kept, keeps_the_minority, read_kept, repeats_no_row
from exercises.under_sampling.uniformity import lopsided_cut, odd_adjacency
from grader.author import Fault, Function, Plot, Rules, Text, Trial

_ROW_RISK = 2.5e-10
# Within this factor of the target, a draw is large enough, and small enough, to be tested.
_NEAR = 2

_ADVICE = Text(
    fr="Si elle garde un mauvais nombre de lignes, déclarez-la avec `_sized`, dans "
    "reference/under_sampling/random_draw.py. Sinon, il lui faut une règle.",
    en="If it keeps a wrong number of rows, declare it with `_sized`, in "
    "reference/under_sampling/random_draw.py. Otherwise it needs a rule.",
)
_COUNT = Text(
    fr="Avec {minority} lignes minoritaires et `ratio` = {ratio}, il doit rester {target} lignes "
    "majoritaires. Vous en gardez {count}.",
    en="With {minority} minority rows and `ratio` = {ratio}, {target} majority rows should be "
    "left. You keep {count}.",
)
_LOPSIDED = Text(
    fr="Rangeons les {total} lignes majoritaires {order}. Vous gardez {count} des {cut} premières, "
    "là où un tirage uniforme en garderait environ {usual}.",
    en="Take the {total} majority rows {order}. You keep {count} of the first {cut}, where a "
    "uniform draw would keep about {usual}.",
)
_ADJACENT = Text(
    fr="Rangeons les {total} lignes majoritaires {order}. Deux lignes gardées se suivent {count} "
    "fois chez vous, contre environ {usual} fois dans un tirage uniforme.",
    en="Take the {total} majority rows {order}. Two kept rows follow each other {count} times in "
    "your result, against about {usual} times in a uniform draw.",
)
_IN_ROW_ORDER = Text(fr="dans l'ordre de `X`", en="in the order of `X`")
_BY_COLUMN = Text(fr="selon la colonne {column}", en="by column {column}")
_BY_DISTANCE = Text(
    fr="par distance à la classe minoritaire", en="by distance to the minority class"
)
_BY_CENTRALITY = Text(fr="par distance à leur centre", en="by distance to their centre")
_SHARES = Text(fr="Part des lignes gardées", en="Share of the rows kept")
_RANK = Text(fr="rang, {order}", en="rank, {order}")
_YOURS = Text(fr="votre tirage", en="your draw")
_UNIFORM = Text(fr="tirage uniforme", en="uniform draw")
_FIRST = Text(fr="La première ligne majoritaire", en="The first majority row")
_LAST = Text(fr="La dernière ligne majoritaire", en="The last majority row")
_NEVER_KEPT = Text(
    fr="{row} n'est jamais gardée, même quand presque toutes les autres le sont.",
    en="{row} is never kept, even when nearly all the others are.",
)
_ALWAYS_KEPT = Text(
    fr="{row} est toujours gardée, même quand presque aucune autre ne l'est.",
    en="{row} is always kept, even when hardly any other is.",
)


def _mixed(rng: Generator, minority: int, majority: int) -> Cloud:
    y = rng.permutation(np.repeat([1, 0], [minority, majority]))
    return (rng.normal(size=(len(y), 3)) + y[:, None]) * [3, 1, 8], y


def _cases(rng: Generator) -> Iterator[tuple[Any, ...]]:
    yield *cloud(rng, overlapping(6, 22, 2, gap=0.4)), 0.6, new_seed(rng)
    # One case under two seeds shows whether the answer's draws are independent of each other.
    twice = _mixed(rng, 30, 170)
    yield *twice, 0.37, new_seed(rng)
    yield *twice, 0.37, new_seed(rng)
    # Nearly all rows kept, then nearly none, to show a row that the draw cannot reach.
    for size in rng.integers(300, 400, 4).tolist():
        yield *_mixed(rng, size - 2, size), 1.0, new_seed(rng)
    for size in rng.integers(500, 700, 4).tolist():
        yield *_mixed(rng, 3, size), 1.0, new_seed(rng)
    yield *_mixed(rng, 170, 4000), 0.125, new_seed(rng)


def _small_cases(rng: Generator) -> Iterator[tuple[Any, ...]]:
    """Three minority rows in ten, and five or three majority rows to keep."""
    for (X, y), ratio in zip(small_clouds(rng), cycle([0.6, 1.0]), strict=False):
        y[y.argmax()] = 0
        yield X, y, ratio, new_seed(rng)


def _kept_majority(trial: Trial) -> Mask:
    return np.asarray(trial.given[trial.args[1] == 0] > 0)


def _draws_each_row_once(trials: Sequence[Trial]) -> None:
    try:
        repeats_no_row(trials)
    except Fault as fault:
        if all((trial.given[trial.args[1] == 0] <= 1).all() for trial in trials):
            fault.mistake = "minority-repeated"
        raise


def _has_the_right_size(trials: Sequence[Trial]) -> None:
    for trial in trials:
        _, y, ratio, _ = trial.args
        count, target = _size(trial), trial.expected["target"]
        if abs(count - target) > 1 + 1e-6:
            message = _COUNT.fill(minority=y.sum(), ratio=ratio, target=round(target), count=count)
            raise Fault(message, trial=trial, possible=_miscounts(trials))


def _size(trial: Trial) -> int:
    return int(trial.given[trial.args[1] == 0].sum())


def _miscounts(trials: Sequence[Trial]) -> list[str]:
    if slugs := fitting("sizes", trials, lambda t, sizes: sizes[0] <= _size(t) <= sizes[1]):
        return slugs
    is_near = 1 / _NEAR <= _size(trials[-1]) / trials[-1].expected["target"] <= _NEAR
    return ["wrong-count"] if is_near and len(set(map(_size, trials))) > 1 else []


def _favours_no_part(trials: Sequence[Trial]) -> None:
    trial = trials[-1]
    X, y = trial.args[:2]
    rows, kept = X[y == 0], _kept_majority(trial)
    share = kept.mean()
    rankings = [
        (_IN_ROW_ORDER, np.arange(len(rows))),
        (_BY_DISTANCE, trial.expected["to_minority"]),
        *((_BY_COLUMN.fill(column=index), column) for index, column in enumerate(rows.T)),
        (_BY_CENTRALITY, np.linalg.norm(rows - rows.mean(axis=0), axis=1)),
    ]
    for wording, keys in rankings:
        ranked = kept[keys.argsort()]
        if lopsided := lopsided_cut(ranked):
            cut, count = lopsided
            message = _LOPSIDED.fill(cut=cut, count=count, usual=round(share * cut))
        elif (pairs := odd_adjacency(ranked)) is not None:
            message = _ADJACENT.fill(count=pairs, usual=round(share * kept.sum()))
        else:
            continue
        slug = "depends-on-row-order" if wording is _IN_ROW_ORDER else "depends-on-features"
        raise Fault(
            message.fill(total=len(rows), order=wording),
            slug,
            trial,
            detail=_shares(ranked, wording),
            inferred=True,
        )


def _shares(ranked: Mask, order: Text) -> Plot:
    parts = np.array_split(np.arange(len(ranked)), 20)
    return (
        Plot(_SHARES, x_label=_RANK.fill(order=order))
        .add("line", _YOURS, [(part.mean(), ranked[part].mean()) for part in parts])
        .add("dashed", _UNIFORM, [(0, ranked.mean()), (len(ranked), ranked.mean())])
    )


def _reaches_both_ends(trials: Sequence[Trial]) -> None:
    # With a seed of its own, an answer may well treat a position alike on every call.
    if len(trials) == 1 or np.array_equal(trials[1].given, trials[2].given):
        return
    draws = [_kept_majority(trial) for trial in trials]
    for end, row in ((0, _FIRST), (-1, _LAST)):
        fates = {bool(kept[end]) for kept in draws}
        chance = math.prod((kept == kept[end]).mean() for kept in draws)
        if len(fates) == 1 and chance < _ROW_RISK:
            message = _ALWAYS_KEPT if fates.pop() else _NEVER_KEPT
            index = np.flatnonzero(trials[0].args[1] == 0)[end]
            marked = np.arange(len(trials[0].given)) == index
            message = message.fill(row=row)
            raise Fault(message, "row-out-of-the-draw", trials[0], detail=marked, inferred=True)


def _picture(trials: Sequence[Trial], fault: Fault | None) -> Iterable[Plot]:
    if fault and isinstance(fault.detail, Plot):
        return [fault.detail, *draw_kept(trials, None)]
    return draw_kept(trials, fault)


RANDOM_UNDER_SAMPLE = Function(
    "random_under_sample(X, y, ratio, seed)",
    title=Text(fr="Sous-échantillonnage aléatoire", en="Random under-sampling"),
    sheet="2.1",
    points=2,
    statement=statement(
        fr="""\
Gardez toutes les lignes minoritaires, et tirez les lignes majoritaires à garder uniformément et
sans remise. Tirez-en assez pour qu'à la fin, effectif minoritaire / effectif majoritaire vaille
`ratio`. Renvoyez `(X_res, y_res)`.
""",
        en="""\
Keep every minority row, and draw the majority rows to keep uniformly, without replacement. Draw as
many as leave minority count / majority count equal to `ratio`. Return `(X_res, y_res)`.
""",
        plot="random_under_sample, ratio=0.5, seed=0",
    ),
    details=details(
        fr="""\
`ratio` dépasse le rapport actuel et vaut au plus 1. Le nombre de lignes majoritaires est juste à
une près. Sur un jeu d'environ 4 000 lignes, on contrôle que le tirage ne dépend ni de leur place ni
de leurs valeurs ; sur d'autres, que la première et la dernière y participent.

La classe `RandomUnderSampler` de `imblearn.under_sampling`, réglée sur ce rapport, est acceptée.
""",
        en="""\
`ratio` is above the current one, and at most 1. The number of majority rows is right give or take
one. On a set of about 4,000 rows, the draw is checked to depend on neither their place nor their
values; on others, the first and the last must take part in it.

The class `RandomUnderSampler` of `imblearn.under_sampling`, set to this ratio, is accepted.
""",
    ),
    cases=_cases,
    small_cases=_small_cases,
    judge=Rules(
        [
            keeps_the_minority,
            _draws_each_row_once,
            _has_the_right_size,
            _favours_no_part,
            _reaches_both_ends,
        ],
        read=read_kept,
        advice=_ADVICE,
    ),
    picture=_picture,
    misreadings=(SAMPLER_MINUS_ONE,),
    libraries=("imblearn",),
)
