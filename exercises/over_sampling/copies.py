"""The rules of random over-sampling."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from exercises.over_sampling.added import Marks, count_fault, miscount
from exercises.over_sampling.chance import RISK, imbalance
from grader.author import Fault, Text, Trial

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


def count_is_right(trials: Sequence[Trial]) -> None:
    if fault := count_fault(trials, [trial.expected["range"] for trial in trials]):
        raise replace(fault, mistake=miscount(trials))


def new_rows_are_copies(trials: Sequence[Trial]) -> None:
    for trial in trials:
        source = trial.given.source
        wrong = (source < 0) | (trial.args[1][source] == 0)
        if wrong.any():
            slug = "not-copies" if (source < 0).any() else "majority-copied"
            message = _NOT_COPIES.fill(count=wrong.sum(), rows=len(wrong))
            raise Fault(message, slug, trial, detail=Marks(new=wrong))


def copies_are_uniform(trials: Sequence[Trial]) -> str:
    trial = trials[-1]
    X, y = trial.args[:2]
    minority = np.flatnonzero(y)
    seen = np.bincount(trial.given.source, minlength=len(y))[minority]
    rows = X[minority]
    orders = [
        minority.astype(float),
        np.abs(np.arange(len(rows)) - len(rows) / 2),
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
        unused = np.flatnonzero(seen == 0).tolist()
        slug = "uneven-draws"
        if len(unused) == len(rows) - 1:
            slug = "one-row-repeated"
        elif unused in ([0], [len(rows) - 1]):
            slug = "end-row-never-drawn"
        raise Fault(message, slug, trial, detail=Marks(original=minority[found.members]))
    # Thirteen copies among 27 rows: this is where the remainder of whole rounds shows.
    few = trials[1].given.source
    if np.ptp(few) == 0:
        message = _ONE_SOURCE.fill(total=len(few), row=few[0])
        raise Fault(message, "uneven-draws", trials[1], detail=Marks(original=few[:1]))
    return "even" if np.ptp(seen) <= 1 else "drawn"
