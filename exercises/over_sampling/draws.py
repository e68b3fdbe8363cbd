"""Check the draws behind interpolated points: their starts and their partners."""

from collections.abc import Sequence

import numpy as np

from exercises.over_sampling.added import Marks
from exercises.over_sampling.cases import is_small
from exercises.over_sampling.chance import imbalance, surprise
from exercises.over_sampling.pairs import Pairs
from grader.author import Fault, Text, Trial

# An α rounded to two decimals makes a copy once in a hundred, and that is let through.
_COPIES_ALLOWED = 0.01
# The cases of one exercise, among which a risk is shared.
_MOST_CASES = 7
# Two points may coincide by chance, where α is drawn in hundredths.
_FEWEST_ALIKE = 3
# A shorter remainder could all go to one start by chance.
_LONG_REMAINDER = 9
# It takes this many groups of starts with exactly their rounds to rule out a lucky draw.
_EXACT_GROUPS = 5
# With this many partners and points for each start, chance does not keep to one partner.
_PER_START = 8
# A share of copies fits a guess unless chance strays that far less than once in a thousand.
_FITS = np.log(1000)

_ALL_ALIKE = Text(
    fr="Vos {total} points ajoutés sont tous identiques à `X_res[{row}]`.",
    en="Your {total} added points are all the same as `X_res[{row}]`.",
)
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
    "de départ. Il faut tirer un partenaire pour chaque point ajouté.",
    en="Your {total} added points use only {count} pairs, no more than there are starting points. "
    "A partner must be drawn for each added point.",
)


def one_point_repeated(pairs: Pairs) -> Fault | None:
    points = pairs.points
    if len(points) < _FEWEST_ALIKE or (points[-1] != points[0]).any():
        return None
    # A mistaken scheme may have a single start, which is its own partner.
    if (points != points[0]).any() or not pairs.spans.any():
        return None
    message = _ALL_ALIKE.fill(total=len(points), row=pairs.trial.given.places[0])
    marks = Marks(new=np.ones(len(points), dtype=bool), cited_new=[0])
    return Fault(message, None, pairs.trial, detail=marks)


def copies_as_if_own_neighbour(trials: Sequence[Trial]) -> bool:
    """Whether one new point in `k`, or one in `k` + 1, is a copy, whatever their starts."""
    copies = np.array([(trial.given.source >= 0).sum() for trial in trials])
    totals = np.array([len(trial.given.X) for trial in trials])
    k = np.array([trial.expected["k"] for trial in trials])
    fits = (surprise(copies, totals / size, totals, 0).max() < _FITS for size in (k, k + 1))
    return bool(copies.sum() > _COPIES_ALLOWED * totals.sum() and any(fits))


def too_many_copies(pairs: Pairs, risk: float) -> Fault | None:
    copies = pairs.trial.given.source >= 0
    total = len(copies)
    # A mistaken scheme may pair a row with itself.
    alone = pairs.expected[pairs.starts == pairs.partners].sum()
    due = total * (_COPIES_ALLOWED + (alone / pairs.expected.sum() if alone else 0))
    if copies.sum() <= due:
        return None
    # A small case only shows a fault that is already proven, and one copy does that.
    if not is_small(pairs.X) and surprise(copies.sum(), due, total, 0) <= np.log(
        _MOST_CASES / risk
    ):
        return None
    message = _COPIES.fill(count=copies.sum(), total=total)
    return Fault(message, None, pairs.trial, detail=Marks(new=copies))


def missed_quota(pairs: Pairs) -> Fault | None:
    """Whether a start made more points than its due rounded up, or fewer than it rounded down."""
    for row, due, fewest, most in zip(*pairs.per_start(), strict=True):
        if fewest > np.ceil(due) or most < np.floor(due):
            seen = _AT_LEAST.fill(count=fewest) if fewest > due else _AT_MOST.fill(count=most)
            message = _QUOTA.fill(row=row, due=due, seen=seen)
            return Fault(
                message, None, pairs.trial, detail=Marks(original=np.array([row]), cited=[row])
            )
    return None


def hoarded_remainder(pairs: Pairs) -> Fault | None:
    """Whether equal starts were taken in whole rounds, and one of them got a long remainder."""
    rows, dues, fewest, most = pairs.per_start()
    each, rest = divmod(len(pairs.points), len(rows))
    odd = np.flatnonzero((fewest > each) | (most < each))
    if np.ptp(dues) or rest < _LONG_REMAINDER or fewest[odd].tolist() != [each + rest]:
        return None
    sizes, counts = pairs.per_group()
    if (counts == each * sizes).sum() < _EXACT_GROUPS:
        return None
    message = _REMAINDER.fill(each=each, row=rows[odd[0]], rest=rest)
    return Fault(
        message, "uneven-draws", pairs.trial, detail=Marks(original=rows[odd], cited=[rows[odd[0]]])
    )


def reused_partner(pairs: Pairs) -> Fault | None:
    """Where starts have many partners and many points, whether each keeps to one partner."""
    starts, used = len(np.unique(pairs.starts)), len(np.unique(pairs.origin))
    if used > starts or min(len(pairs.starts), len(pairs.points)) < _PER_START * starts:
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
    one, other = pairs.starts[group[0]], pairs.partners[group[0]]
    where = _ONE_PAIR.fill(one=one, other=other)
    message = _UNEVEN.fill(
        total=seen.sum(),
        seen=found.seen,
        pairs=_SOME_PAIRS.fill(count=len(group), pair=where) if len(group) > 1 else where,
        expected=found.expected,
    )
    marks = Marks(
        original=np.union1d(pairs.starts[group], pairs.partners[group]), cited=[one, other]
    )
    return Fault(message, "uneven-draws", pairs.trial, detail=marks)
