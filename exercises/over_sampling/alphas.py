"""Check the α of interpolated points: drawn afresh, uniform, and one per point or per column."""

from functools import lru_cache

import numpy as np

from exercises.common.rows import Floats
from exercises.over_sampling.added import Marks
from exercises.over_sampling.chance import most_surprising, surprise
from exercises.over_sampling.pairs import Pairs
from grader.author import Fault, Text

# Fewer values than this could hardly be conclusive.
_FEWEST_VALUES = 20
_FEWEST_FOR_A_SHAPE = 100
_FEWEST_TO_SHOW = 3
# To within 0.001, with α and 1 - α taken for one, α has this many values.
_THOUSANDTHS = 500
# An α drawn in hundredths is accepted. It has 51 such values, and a large sample shows most.
_HUNDREDTH = 0.01
_MOST_HUNDREDTHS = 40
# What rounding the coordinates does to an α that is read back.
_READING_ERROR = 2e-3
_BINS = 20
# How near a guess from the other columns counts as the same α, or as a similar one.
_SAME, _SIMILAR = 0.02, 0.2
_FIXED_VALUES = (0, 0.5, 1)
# Beyond this many columns, those at the ends are tested: they are the ones that code sets apart.
_FEW_COLUMNS = 8

_FEW_ALPHAS = Text(
    fr="Sur {total} points ajoutés, α ne prend que {count} valeur(s), à 0,001 près.",
    en="Over {total} added points, α takes only {count} value(s), to within 0.001.",
)
_ALPHA_BIASED = Text(
    fr="Dans la colonne {column}, sur {total} points ajoutés, {seen} ont parcouru entre {low} % et "
    "{high} % du chemin vers le voisin. Un α uniforme en donnerait environ {expected}.",
    en="In column {column}, of {total} added points, {seen} have gone between {low}% and {high}% "
    "of the way to the neighbour. A uniform α would give about {expected}.",
)
_GUESSED = Text(
    fr="Dans la colonne {column}, sur {total} points ajoutés, {seen} ont un α {how}. Un α tiré à "
    "part en donnerait au plus {expected} environ.",
    en="In column {column}, of {total} added points, {seen} have an α {how}. An α drawn on its own "
    "would give about {expected} at most.",
)
_FIXED = Text(fr="égal à {value}", en="equal to {value}")
_COPIED = Text(fr="égal à celui de la colonne {column}", en="equal to that of column {column}")
_MIRRORED = Text(
    fr="égal à 1 moins celui de la colonne {column}", en="equal to 1 minus that of column {column}"
)
_AVERAGED = Text(
    fr="proche d'une moyenne de ceux des autres colonnes",
    en="close to an average of those of the other columns",
)
_BETWEEN = Text(
    fr="compris entre ceux des autres colonnes", en="that lies between those of the other columns"
)


def reused_alpha(pairs: Pairs) -> Fault | None:
    """n uniform values fill under min(n, 500) / 3 of 500 bins with probability below 1e-18."""
    alphas = _known(pairs.alphas[:, 0])
    # α and 1 - α are the same draw, seen from the pair's two ends.
    distinct = len(np.unique(np.round(2 * _THOUSANDTHS * np.minimum(alphas, 1 - alphas))))
    in_hundredths = distinct > _MOST_HUNDREDTHS and np.allclose(
        alphas, alphas.round(2), atol=_READING_ERROR
    )
    is_varied = distinct >= min(len(alphas), _THOUSANDTHS) / 3
    if len(alphas) < _FEWEST_VALUES or is_varied or in_hundredths:
        return None
    message = _FEW_ALPHAS.fill(total=len(alphas), count=distinct)
    return Fault(message, "alpha-not-redrawn", pairs.trial, detail=Marks(alphas=alphas))


def single_alpha(pairs: Pairs) -> Fault | None:
    """A small case only shows a fault that is already proven, and a few equal α do that."""
    alphas = _known(pairs.alphas[:, 0])
    if not _FEWEST_TO_SHOW <= len(alphas) == len(pairs.points):
        return None
    if np.ptp(np.minimum(alphas, 1 - alphas)) > 1 / (2 * _THOUSANDTHS):
        return None
    message = _FEW_ALPHAS.fill(total=len(alphas), count=1)
    marks = Marks(new=np.ones(len(alphas), dtype=bool))
    return Fault(message, "alpha-not-redrawn", pairs.trial, detail=marks)


def biased_alpha(pairs: Pairs, risk: float) -> Fault | None:
    """Test every interval of α in every column, on all pairs and on those that go one way only."""
    one_way = np.bincount(pairs.same_as)[pairs.origin] == 1
    samples = np.hstack([pairs.alphas, np.where(one_way[:, None], pairs.alphas, np.nan)])
    known = ~np.isnan(samples)
    bins = np.clip(samples[known] * _BINS, 0, _BINS - 1).astype(int)
    places = np.nonzero(known)[1] * (_BINS + 1) + bins + 1
    counts = np.bincount(places, minlength=samples.shape[1] * (_BINS + 1))
    below = counts.reshape(-1, _BINS + 1).cumsum(axis=1)
    tested = np.flatnonzero(below[:, -1] >= _FEWEST_FOR_A_SHAPE)
    low, high = np.triu_indices(_BINS + 1, 1)
    seen, totals = below[tested][:, high] - below[tested][:, low], below[tested, -1:]
    expected = totals * (high - low) / _BINS
    worst = most_surprising(surprise(seen, expected, totals, 1), risk)
    if worst is None:
        return None
    sample, interval = divmod(worst, len(low))
    message = _ALPHA_BIASED.fill(
        column=tested[sample] % pairs.X.shape[1],
        total=totals[sample, 0],
        seen=seen[sample, interval],
        low=100 * low[interval] // _BINS,
        high=100 * high[interval] // _BINS,
        expected=round(expected[sample, interval]),
    )
    marks = Marks(alphas=_known(samples[:, tested[sample]]))
    return Fault(message, "alpha-not-uniform", pairs.trial, detail=marks)


def dependent_alpha(pairs: Pairs, risk: float) -> Fault | None:
    """Where a point's columns do not share one α, none of them may be guessed from the others."""
    width = pairs.X.shape[1]
    # In the plane, too many points lie in several boxes.
    if width == 2 or len(pairs.points) < _FEWEST_VALUES or pairs.on_segments:
        return None
    # A point that lies in two boxes has no sure α. It is counted as a guess that chance got right.
    is_sure = (pairs.inside == (pairs.same_as[:, None] == pairs.origin)).all(axis=0)
    unsure = (~is_sure).sum()
    weights = pairs.spans[pairs.origin] ** 2
    known = ~np.isnan(pairs.alphas)
    is_usable = is_sure & (known.sum(axis=1) > 1)
    tests: list[tuple[int, str, Text]] = []
    counts = []
    for column in range(width) if width <= _FEW_COLUMNS else (0, 1, width - 1):
        rows = is_usable & known[:, column]
        own = pairs.alphas[rows, column]
        guesses, low, high = _guesses(pairs.alphas[rows], weights[rows], column)
        chances = high.clip(0, 1) - low.clip(0, 1) + _HUNDREDTH + 2 * _READING_ERROR
        seen = ((low <= own) & (own <= high)).sum(axis=1)
        due = np.fmax(chances.clip(max=1), 0).sum(axis=1) + unsure
        counts.append([seen, due, (~np.isnan(chances)).sum(axis=1)])
        tests += [(column, *guess) for guess in guesses]
    hits, dues, totals = np.hstack(counts)
    worst = most_surprising(surprise(hits, dues, totals + unsure, 1) * (hits > dues), risk)
    if worst is None:
        return None
    column, slug, how = tests[worst]
    message = _GUESSED.fill(column=column, how=how, expected=round(dues[worst]))
    message = message.fill(total=int(totals[worst]), seen=int(hits[worst]))
    return Fault(message, slug, pairs.trial)


def _guesses(
    alphas: Floats, weights: Floats, column: int
) -> tuple[list[tuple[str, Text]], Floats, Floats]:
    """Guesses at one column's α: their slugs and wordings, and each point's interval under each."""
    others = alphas.copy(order="F")
    others[:, column] = np.nan
    known = ~np.isnan(others)
    sources = np.flatnonzero(known.sum(axis=0) >= _FEWEST_VALUES)
    copies = others.T[sources]
    # The second mean is the α of the point's projection on the segment.
    filled = np.where(known, others, 0)
    means = [
        (filled * shares).sum(axis=1) / shares.sum(axis=1)
        for shares in (known, known * np.asfortranarray(weights))
    ]
    fixed = np.outer(_FIXED_VALUES, np.ones(len(alphas)))
    centres = np.vstack([fixed, copies, 1 - copies, means, means])
    reaches = np.repeat([_SAME, _SIMILAR], [len(centres) - len(means), len(means)])[:, None]
    low = np.vstack([centres - reaches, np.fmin.reduce(others, axis=1)])
    high = np.vstack([centres + reaches, np.fmax.reduce(others, axis=1)])
    return _wordings(tuple(sources.tolist())), low, high


@lru_cache(maxsize=64)
def _wordings(sources: tuple[int, ...]) -> list[tuple[str, Text]]:
    fixed = [("alpha-not-uniform", _FIXED.fill(value=value)) for value in _FIXED_VALUES]
    copied = [text.fill(column=source) for text in (_COPIED, _MIRRORED) for source in sources]
    return fixed + [("alpha-not-independent", how) for how in (*copied, *[_AVERAGED] * 4, _BETWEEN)]


def _known(values: Floats) -> Floats:
    return values[~np.isnan(values)]
