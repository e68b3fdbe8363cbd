"""Check the draws behind interpolated points: their starts, their partners and their α."""

import numpy as np

from exercises.common.rows import Floats
from exercises.over_sampling.added import Marks
from exercises.over_sampling.chance import imbalance, most_surprising, surprise
from exercises.over_sampling.pairs import Pairs
from grader.author import Fault, Text

_BINS = 20
_COPIES = Text(
    fr="Des points ajoutés sont des copies exactes d'une ligne d'origine : {count} sur {total}.",
    en="Some added points are exact copies of an original row: {count} out of {total}.",
)
_QUOTA = Text(
    fr="Le point `X[{row}]` doit engendrer exactement {due} point(s), et il en engendre {seen}.",
    en="The point `X[{row}]` must yield exactly {due} point(s), and it yields {seen}.",
)
_AT_LEAST = Text(fr="au moins {count}", en="at least {count}")
_AT_MOST = Text(fr="au plus {count}", en="at most {count}")
_UNEVEN = Text(
    fr="Sur {total} points ajoutés, {seen} se trouvent entre {pairs}, alors qu'on en attend "
    "environ {expected}. Le hasard n'explique pas un tel écart.",
    en="Of {total} added points, {seen} lie between {pairs}, where about {expected} are expected. "
    "Chance does not explain such a gap.",
)
_ONE_PAIR = Text(fr="`X[{one}]` et `X[{other}]`", en="`X[{one}]` and `X[{other}]`")
_SOME_PAIRS = Text(
    fr="les points de {count} paires de voisins, dont {pair}",
    en="the points of {count} pairs of neighbours, such as {pair}",
)
_REMAINDER = Text(
    fr="Chaque point de départ engendre {each} points, et `X[{row}]` reçoit à lui seul les {rest} "
    "qui restent.",
    en="Each starting point yields {each} points, and `X[{row}]` alone gets the {rest} left over.",
)
_ONE_PARTNER = Text(
    fr="Vos {total} points ajoutés n'utilisent que {count} paires, pas plus qu'il n'y a de points "
    "de départ. Le partenaire se tire à nouveau pour chaque point ajouté.",
    en="Your {total} added points use only {count} pairs, no more than there are starting points. "
    "The partner is drawn afresh for each added point.",
)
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


def too_many_copies(pairs: Pairs, risk: float) -> Fault | None:
    """An α rounded to two decimals makes a copy once in a hundred, and that is let through."""
    copies = pairs.trial.given.source >= 0
    total = len(copies)
    # A mistaken scheme may pair a row with itself.
    alone = pairs.expected[pairs.starts == pairs.partners].sum()
    due = total * (0.01 + (alone and alone / pairs.expected.sum()))
    # The risk is shared among seven cases at most.
    if copies.sum() <= due or surprise(copies.sum(), due, total, 0) <= np.log(7 / risk):
        return None
    message = _COPIES.fill(count=copies.sum(), total=total)
    return Fault(message, None, pairs.trial, detail=Marks(new=copies))


def missed_quota(pairs: Pairs) -> Fault | None:
    """Whether a start made more points than its due rounded up, or fewer than it rounded down."""
    for row, due, fewest, most in zip(*pairs.per_start(), strict=True):
        if fewest > np.ceil(due) or most < np.floor(due):
            seen = _AT_LEAST.fill(count=fewest) if fewest > due else _AT_MOST.fill(count=most)
            message = _QUOTA.fill(row=row, due=due, seen=seen)
            return Fault(message, None, pairs.trial, detail=Marks(original=np.array([row])))
    return None


def hoarded_remainder(pairs: Pairs) -> Fault | None:
    """Whether equal starts were taken in whole rounds, and one of them got a long remainder."""
    rows, dues, fewest, most = pairs.per_start()
    each, rest = divmod(len(pairs.points), len(rows))
    odd = np.flatnonzero((fewest > each) | (most < each))
    if np.ptp(dues) or rest < 9 or fewest[odd].tolist() != [each + rest]:
        return None
    sizes, counts = pairs.per_group()
    # It takes several groups with exactly their rounds to rule out a lucky draw.
    if (counts == each * sizes).sum() < 5:
        return None
    message = _REMAINDER.fill(each=each, row=rows[odd[0]], rest=rest)
    return Fault(message, "uneven-draws", pairs.trial, detail=Marks(original=rows[odd]))


def reused_partner(pairs: Pairs) -> Fault | None:
    """Where starts have many partners and many points, whether each keeps to one partner."""
    starts, used = len(np.unique(pairs.starts)), len(np.unique(pairs.origin))
    if used > starts or min(len(pairs.starts), len(pairs.points)) < 8 * starts:
        return None
    message = _ONE_PARTNER.fill(total=len(pairs.points), count=used)
    return Fault(message, "uneven-draws", pairs.trial)


def uneven_pairs(pairs: Pairs, rounded: bool, risk: float) -> Fault | None:
    """With `rounded`, the points due from each start may be off by one before any draw."""
    kept, which = np.unique(pairs.same_as, return_inverse=True)
    expected = np.bincount(which, pairs.expected)
    slack = np.bincount(which, rounded / np.bincount(pairs.starts)[pairs.starts])
    rows = pairs.X[pairs.starts]
    traits = (
        pairs.ranks,
        pairs.starts,
        pairs.partners,
        pairs.expected,
        np.abs(pairs.ranks - pairs.ranks.mean()),
        np.linalg.norm(pairs.spans, axis=1),
        np.linalg.norm(rows - rows.mean(axis=0), axis=1),
        pairs.trial.expected["exposure"][pairs.starts],
    )
    orders = [np.bincount(which, trait * pairs.expected) / expected for trait in traits]
    seen = np.bincount(pairs.origin, minlength=len(which))[kept]
    found = imbalance(seen, expected, slack, orders, risk)
    if not found:
        return None
    group = kept[found.members]
    where = _ONE_PAIR.fill(one=pairs.starts[group[0]], other=pairs.partners[group[0]])
    message = _UNEVEN.fill(
        total=seen.sum(),
        seen=found.seen,
        pairs=_SOME_PAIRS.fill(count=len(group), pair=where) if len(group) > 1 else where,
        expected=found.expected,
    )
    marks = Marks(original=np.union1d(pairs.starts[group], pairs.partners[group]))
    return Fault(message, "uneven-draws", pairs.trial, detail=marks)


def reused_alpha(pairs: Pairs) -> Fault | None:
    """n uniform values fill under min(n, 500) / 3 of 500 bins with probability below 1e-18."""
    alphas = _known(pairs.alphas[:, 0])
    # α and 1 - α are the same draw, seen from the pair's two ends.
    distinct = len(np.unique(np.round(1000 * np.minimum(alphas, 1 - alphas))))
    in_hundredths = distinct > 40 and np.allclose(alphas, alphas.round(2), atol=2e-3)
    if len(alphas) < 20 or distinct >= min(len(alphas), 500) / 3 or in_hundredths:
        return None
    message = _FEW_ALPHAS.fill(total=len(alphas), count=distinct)
    return Fault(message, "alpha-not-redrawn", pairs.trial, detail=Marks(alphas=alphas))


def biased_alpha(pairs: Pairs, risk: float) -> Fault | None:
    """Test every interval of α in every column, on all pairs and on those that go one way only."""
    one_way = np.bincount(pairs.same_as)[pairs.origin] == 1
    samples = np.hstack([pairs.alphas, np.where(one_way[:, None], pairs.alphas, np.nan)])
    known = ~np.isnan(samples)
    bins = np.clip(samples[known] * _BINS, 0, _BINS - 1).astype(int)
    places = np.nonzero(known)[1] * (_BINS + 1) + bins + 1
    counts = np.bincount(places, minlength=samples.shape[1] * (_BINS + 1))
    below = counts.reshape(-1, _BINS + 1).cumsum(axis=1)
    # Fewer values than this could hardly be conclusive.
    tested = np.flatnonzero(below[:, -1] >= 100)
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


def on_segments(pairs: Pairs) -> bool:
    """Whether a point's coordinates share one α."""
    spreads = np.fmax.reduce(pairs.alphas, axis=1) - np.fmin.reduce(pairs.alphas, axis=1)
    return bool((spreads < 0.01).mean() > 0.5)


def _known(values: Floats) -> Floats:
    return values[~np.isnan(values)]
