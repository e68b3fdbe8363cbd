"""The rule of SMOTE and its family: the new points follow one of the key's right schemes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from exercises.over_sampling import draws
from exercises.over_sampling.added import Marks, count_fault, miscount
from exercises.over_sampling.cases import is_tagged
from exercises.over_sampling.chance import RISK
from exercises.over_sampling.pairs import Pairs, schemes
from grader.author import Fault, Text, Trial

# A mistake is named only if its scheme fits much better than a right one needs to.
_NAMING_RISK = 1e-4
# In log-likelihood: twenty times likelier.
_CLEARLY = 3

_STRAYS = Text(
    fr="Pour {count} de vos {total} nouveaux points, dont ({point}), aucune paire ne convient : "
    "chacun doit se trouver entre un point minoritaire dont l'énoncé permet de partir et l'un de "
    "ses `k` plus proches voisins minoritaires.",
    en="For {count} of your {total} new points, such as ({point}), no pair fits: each must lie "
    "between a minority point that the statement lets you start from and one of its `k` nearest "
    "minority neighbours.",
)


def points_are_interpolated(trials: Sequence[Trial], exact: bool = False) -> str:
    """Return the variant's slug. With `exact`, each start owes an exact number of points."""
    faults = []
    for scheme in schemes(trials, "right"):
        fault = _fault(scheme, exact, RISK)
        if not fault:
            return _variant(scheme[-1], exact)
        faults.append((scheme, fault))
    if count_fault(trials, [trial.expected["range"] for trial in trials]):
        _, fault = faults[0]
        slug = miscount(trials) or _known_scheme(trials, exact)
    else:
        # The last trial, where no two pairs can be confused, says which variant was meant.
        _, fault = min(faults, key=lambda tried: _misfit(tried[0][-1]))
        slug = _known_scheme(trials, exact) or fault.mistake or _kind_of_points(trials)
    raise replace(fault, mistake=slug)


def shares_are_rounded_or_drawn(trials: Sequence[Trial]) -> str:
    """ADASYN's total may stray by chance, once it is seen to vary on one and the same set."""
    sizes = {len(trial.args[1]) for trial in trials}
    if len({(len(trial.args[1]), len(trial.given.X)) for trial in trials}) > len(sizes):
        scheme = [_with_drawn_total(pairs) for pairs in schemes(trials, "right")[0]]
        if not _fault(scheme, False, RISK):
            return _variant(scheme[-1], False)
    return points_are_interpolated(trials)


def _with_drawn_total(pairs: Pairs) -> Pairs:
    """By Bernstein's bound, a Poisson or binomial total leaves this range under once in 1e10."""
    due = pairs.expected.sum()
    reach = 8 + (64 + 48 * due) ** 0.5
    expected = pairs.expected * len(pairs.points) / due
    return replace(pairs, range=[int(due - reach), int(due + reach) + 1], expected=expected)


def _fault(scheme: list[Pairs], exact: bool, risk: float) -> Fault | None:
    return next(filter(None, _checks(scheme, exact, risk)), None)


def _checks(scheme: list[Pairs], exact: bool, risk: float) -> Iterator[Fault | None]:
    yield count_fault([pairs.trial for pairs in scheme], [pairs.range for pairs in scheme])
    for pairs in scheme:
        yield draws.too_many_copies(pairs, risk) or _strays(pairs)
    if exact:
        yield from map(draws.missed_quota, scheme)
    tagged = [pairs for pairs in scheme if is_tagged(*pairs.trial.args[:2]) and len(pairs.points)]
    # Majority rows have no column of their own, so the draws towards them cannot be read back.
    if not any(pairs.head_for_majority() for pairs in tagged):
        yield from map(draws.reused_alpha, tagged)
        yield from (draws.uneven_pairs(pairs, not exact, risk / len(tagged)) for pairs in tagged)
        yield from map(draws.hoarded_remainder, tagged)
        yield from map(draws.reused_partner, tagged)
        yield from (draws.biased_alpha(pairs, risk / len(tagged)) for pairs in tagged)


def _strays(pairs: Pairs) -> Fault | None:
    if not pairs.strays.any():
        return None
    point = pairs.points[pairs.strays.argmax()]
    message = _STRAYS.fill(
        count=pairs.strays.sum(),
        total=len(pairs.points),
        point=", ".join([f"{value:.4g}" for value in point[:2]] + ["…"] * (len(point) > 2)),
    )
    return Fault(message, None, pairs.trial, detail=Marks(new=pairs.strays))


def _variant(large: Pairs, exact: bool) -> str:
    starts = "drawn" if draws.missed_quota(large) else "even"
    # Borderline-SMOTE's named schemes have too many two-way pairs to tell how starts were taken.
    if exact or large.slug:
        starts = ""
    shape = "segment" if draws.on_segments(large) else "box"
    return "-".join(filter(None, (large.slug, starts, shape)))


def _misfit(large: Pairs) -> int:
    """The points that no pair explains, and the pairs that no point uses."""
    return int(large.strays.sum() + (~large.inside.any(axis=1)).sum())


def _known_scheme(trials: Sequence[Trial], exact: bool) -> str | None:
    """Of the mistakes that fit, the one under which these points are clearly the likeliest."""
    fits = [
        (sum(pairs.log_likelihood() for pairs in scheme), scheme[0].slug)
        for scheme in schemes(trials, "wrong")
        if not _fault(scheme, exact, _NAMING_RISK)
    ]
    best = max((likelihood for likelihood, _ in fits), default=0)
    slugs = {slug for likelihood, slug in fits if likelihood > best - _CLEARLY}
    return slugs.pop() if len(slugs) == 1 else None


def _kind_of_points(trials: Sequence[Trial]) -> str | None:
    if all((trial.given.source >= 0).all() for trial in trials):
        return "only-copies"
    for *_, large in schemes(trials, "right"):
        if (large.strays & (large.trial.given.source < 0)).any() and large.keep_to_their_columns():
            return "not-between-the-pair"
    return None
