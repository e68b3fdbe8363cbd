"""The rules of random over-sampling."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from exercises.common.rows import Ints
from exercises.over_sampling.added import Marks, has_enough_to_judge, miscounts, target_is_missed
from exercises.over_sampling.chance import RISK, imbalance
from grader.author import Fault, Text, Trial

# Twelve uniform draws among 27 rows all give the same one less than once in 1e15.
_MANY_COPIES = 12

_NOT_COPIES = Text(
    fr="Des lignes ajoutées ne sont la copie d'aucune ligne minoritaire : {count} sur {rows}.",
    en="Some added rows are not copies of any minority row: {count} out of {rows}.",
)
_UNEVEN = Text(
    fr="Sur {total} copies, {seen} proviennent d'un groupe de {size} des {minority} lignes "
    "minoritaires. Un tirage uniforme lui en donnerait environ {expected}.",
    en="Of {total} copies, {seen} come from a group of {size} of the {minority} minority rows. "
    "A uniform draw would give it about {expected}.",
)
_ONE_SOURCE = Text(
    fr="Sur cet appel, les {total} copies proviennent toutes de `X[{row}]`.",
    en="On this call, all {total} copies come from `X[{row}]`.",
)
_CUT_SHORT = Text(
    fr="Chaque ligne minoritaire est copiée {each} fois, sauf `X[{row}]`, qui ne l'est que {seen} "
    "fois.",
    en="Each minority row is copied {each} times, but for `X[{row}]`, which has {seen} copies.",
)


def count_is_right(trials: Sequence[Trial]) -> None:
    if fault := target_is_missed(trials):
        otherwise = ["wrong-count"] if has_enough_to_judge(trials) else []
        raise replace(fault, possible=miscounts(trials) or otherwise)


def new_rows_are_copies(trials: Sequence[Trial]) -> None:
    for trial in trials:
        source = trial.given.source
        wrong = (source < 0) | (trial.args[1][source] == 0)
        if wrong.any():
            slug = "not-copies" if (source < 0).any() else "majority-copied"
            message = _NOT_COPIES.fill(count=wrong.sum(), rows=len(wrong))
            raise Fault(message, slug, trial, detail=Marks(new=wrong), inferred=True)


def copies_differ(trials: Sequence[Trial]) -> None:
    if len(np.unique(trials[-1].given.source)) == 1:
        for trial in trials:
            _has_several_sources(trial, "one-row-repeated")


def _has_several_sources(trial: Trial, slug: str) -> None:
    sources = trial.given.source
    if len(sources) > 1 and np.ptp(sources) == 0:
        message = _ONE_SOURCE.fill(total=len(sources), row=sources[0])
        marks = Marks(original=sources[:1], cited=[sources[0]])
        raise Fault(message, slug, trial, detail=marks, inferred=True)


def _none_is_cut_short(trial: Trial, minority: Ints, seen: Ints) -> None:
    """Chance never gives all the rows but one the same number of copies."""
    short, most = seen.argmin(), seen.max()
    if (seen == most).sum() == len(seen) - 1 and seen[short] < most - 1:
        message = _CUT_SHORT.fill(each=most, row=minority[short], seen=seen[short])
        marks = Marks(original=minority[[short]], cited=[minority[short]])
        raise Fault(message, "uneven-draws", trial, detail=marks, inferred=True)


def copies_are_uniform(trials: Sequence[Trial]) -> str:
    trial = trials[-1]
    X, y = trial.args[:2]
    minority = np.flatnonzero(y)
    seen = np.bincount(trial.given.source, minlength=len(y))[minority]
    rows = X[minority]
    orders = [
        minority.astype(float),
        np.abs(np.arange(len(rows)) - (len(rows) - 1) / 2),
        np.arange(len(rows)) % 2.0,
        *rows.T,
        np.linalg.norm(rows, axis=1),
        np.linalg.norm(rows - rows.mean(axis=0), axis=1),
        np.linalg.norm(rows - X[y == 0].mean(axis=0), axis=1),
        trial.expected["to_majority"],
    ]
    expected = np.full(len(rows), seen.mean())
    if found := imbalance(seen, expected, np.ones(len(rows)), orders, RISK):
        message = _UNEVEN.fill(
            total=seen.sum(),
            seen=found.seen,
            size=len(found.members),
            minority=len(rows),
            expected=found.expected,
        )
        slug = "uneven-draws"
        if np.flatnonzero(seen == 0).tolist() in ([0], [len(rows) - 1]):
            others_seen = seen[seen > 0]
            even = np.full(len(others_seen), others_seen.mean())
            if not imbalance(
                others_seen, even, np.ones(len(even)), [o[seen > 0] for o in orders], RISK
            ):
                slug = "end-row-never-drawn"
        marks = Marks(original=minority[found.members])
        raise Fault(message, slug, trial, detail=marks, inferred=True)
    _none_is_cut_short(trial, minority, seen)
    # Where there are fewer copies than minority rows, the remainder of whole rounds shows.
    for each in trials:
        if _MANY_COPIES <= len(each.given.source) < each.args[1].sum():
            _has_several_sources(each, "uneven-draws")
    return "even" if np.ptp(seen) <= 1 else "drawn"
