"""The rule of SMOTE and its family: the new points follow one of the key's right schemes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from exercises.over_sampling import alphas, draws
from exercises.over_sampling.added import (
    Marks,
    count_fault,
    has_enough_to_judge,
    miscounts,
    target_is_missed,
)
from exercises.over_sampling.cases import is_small, is_tagged
from exercises.over_sampling.chance import RISK
from exercises.over_sampling.pairs import Pairs, right_schemes, wrong_schemes
from exercises.over_sampling.stages import faulty_stage
from grader.author import Fault, Text, Trial

# A mistake is named only if its scheme fits much better than a right one needs to.
_NAMING_RISK = 1e-4
# In log-likelihood: twenty times likelier.
_CLEARLY = 3
# Fewer would hardly show that the pairs are right.
_FEWEST_POINTS = 5
_FEWEST_ZEROS = 3

_STRAYS = Text(
    fr="Pour {count} de vos {total} nouveaux points, dont `X_res[{row}]` = ({point}), aucune paire "
    "ne convient : chacun doit se trouver entre un point minoritaire dont l'énoncé permet de "
    "partir et l'un de ses `k` plus proches voisins minoritaires.",
    en="For {count} of your {total} new points, such as `X_res[{row}]` = ({point}), no pair fits: "
    "each must lie between a minority point that the statement lets you start from and one of its "
    "`k` nearest minority neighbours.",
)


def follows_no_wrong_formula(trials: Sequence[Trial]) -> None:
    """Any other wrong count is left to the next rule, since a wrong scheme may explain it."""
    if (fault := target_is_missed(trials)) and (slugs := miscounts(trials)):
        raise replace(fault, possible=slugs)


def points_are_interpolated(trials: Sequence[Trial], exact: bool = False) -> str:
    """Return the variant's slug. With `exact`, each start owes an exact number of points."""
    right, miscounted = right_schemes(trials), target_is_missed(trials)
    if miscounted and miscounts(trials):
        # The previous rule has reported the count. This one tells whether it is the only fault.
        right, miscounted = list(map(_at_their_count, right)), None
    faults = []
    for scheme in right:
        fault = _fault(scheme, exact, RISK)
        if not fault:
            return _variant(scheme[-1], exact)
        faults.append((scheme, fault))
    slugs = _known_schemes(trials, exact)
    if miscounted:
        slugs = slugs or _count_alone(right, exact) or _symptom(right)
        raise replace(miscounted, possible=slugs or _beside_the_count(right, exact))
    # The last trial, where no two pairs can be confused, says which variant was meant.
    _, fault = min(faults, key=lambda tried: _misfit(tried[0][-1]))
    slugs = slugs or fault.slugs or _symptom(right) or _quotas(right, exact)
    raise replace(fault, mistake=None, possible=slugs)


def shares_are_rounded_or_drawn(trials: Sequence[Trial]) -> str:
    """ADASYN's total may stray by chance, once it is seen to vary on one and the same set."""
    sizes = {len(trial.args[1]) for trial in trials}
    if len({(len(trial.args[1]), len(trial.given.X)) for trial in trials}) > len(sizes):
        scheme = [_with_drawn_total(pairs) for pairs in right_schemes(trials)[0]]
        if not _fault(scheme, False, RISK):
            return _variant(scheme[-1], False)
    return points_are_interpolated(trials)


def _at_their_count(scheme: list[Pairs]) -> list[Pairs]:
    return [pairs.at_their_count() for pairs in scheme]


def _with_drawn_total(pairs: Pairs) -> Pairs:
    """By Bernstein's bound, a Poisson or binomial total leaves this range under once in 1e10."""
    due, exponent = pairs.expected.sum(), 24
    reach = exponent / 3 + ((exponent / 3) ** 2 + 2 * exponent * due) ** 0.5
    expected = pairs.expected * len(pairs.points) / due
    return replace(pairs, range=[int(due - reach), int(due + reach) + 1], expected=expected)


def _fault(scheme: list[Pairs], exact: bool, risk: float) -> Fault | None:
    return next(filter(None, _checks(scheme, exact, risk)), None)


def _checks(scheme: list[Pairs], exact: bool, risk: float) -> Iterator[Fault | None]:
    yield count_fault([pairs.trial for pairs in scheme], [pairs.range for pairs in scheme])
    yield from map(draws.one_point_repeated, scheme)
    for pairs in scheme:
        yield draws.too_many_copies(pairs, risk) or _strays(pairs)
    if exact:
        yield from map(draws.missed_quota, scheme)
    yield from (alphas.single_alpha(p) for p in scheme if is_small(p.X) and len(p.points))
    tagged = [pairs for pairs in scheme if _is_tagged(pairs)]
    # Majority rows have no column of their own, so the draws towards them cannot be read back.
    if not any(pairs.head_for_majority() for pairs in tagged):
        yield from map(alphas.reused_alpha, tagged)
        yield from (draws.uneven_pairs(pairs, not exact, risk / len(tagged)) for pairs in tagged)
        yield from map(draws.hoarded_remainder, tagged)
        yield from map(draws.reused_partner, tagged)
        yield from (alphas.biased_alpha(pairs, risk / len(tagged)) for pairs in tagged)
        yield from (alphas.dependent_alpha(pairs, risk / len(scheme)) for pairs in scheme)


def _strays(pairs: Pairs) -> Fault | None:
    if not pairs.strays.any():
        return None
    first = int(pairs.strays.argmax())
    shown = [f"{value:.4g}" for value in pairs.points[first, :2]]
    if pairs.X.shape[1] > 2:
        shown.append("…")
    message = _STRAYS.fill(
        count=pairs.strays.sum(),
        total=len(pairs.points),
        row=pairs.trial.given.places[first],
        point=", ".join(shown),
    )
    return Fault(message, None, pairs.trial, detail=Marks(new=pairs.strays, cited_new=[first]))


def _variant(large: Pairs, exact: bool) -> str:
    starts = "drawn" if draws.missed_quota(large) else "even"
    # Borderline-SMOTE's named schemes have too many two-way pairs to tell how starts were taken.
    if exact or large.slug:
        starts = ""
    shape = "segment" if large.on_segments else "box"
    return "-".join(filter(None, (large.slug, starts, shape)))


def _misfit(large: Pairs) -> int:
    """The points that no pair explains, and the pairs that no point uses."""
    return int(large.strays.sum() + (~large.inside.any(axis=1)).sum())


def _known_schemes(trials: Sequence[Trial], exact: bool) -> list[str]:
    """Of the mistakes that fit, those under which these points are about the likeliest."""
    fits = [
        (sum(pairs.log_likelihood() for pairs in scheme), scheme[0].slug)
        for scheme in wrong_schemes(trials)
        # The first test is one of the second's, and far cheaper than those before it.
        if not draws.too_many_copies(scheme[-1], _NAMING_RISK)
        and not _fault(scheme, exact, _NAMING_RISK)
    ]
    best = max((likelihood for likelihood, _ in fits), default=0)
    return [slug for likelihood, slug in fits if likelihood > best - _CLEARLY]


def _count_alone(right: list[list[Pairs]], exact: bool) -> list[str]:
    """Where each start owes an exact number, a wrong total is never the only fault."""
    if exact or not has_enough_to_judge([pairs.trial for pairs in right[0]]):
        return []
    all_fail = all(_fault(_at_their_count(scheme), exact, RISK) for scheme in right)
    return [] if all_fail else ["wrong-count"]


def _symptom(right: list[list[Pairs]]) -> list[str]:
    """What shows whichever rows the points start from, and so through a second fault."""
    trials = [pairs.trial for pairs in right[0]]
    if sum((~trial.given.X.any(axis=1)).sum() for trial in trials) >= _FEWEST_ZEROS:
        return ["rows-left-at-zero"]
    if draws.one_point_repeated(right[0][-1]):
        return ["same-point-repeated"]
    if len(trials[-1].given.X) and all((trial.given.source >= 0).all() for trial in trials):
        return ["only-copies"]
    if draws.copies_as_if_own_neighbour(trials):
        return ["own-neighbour"]
    for *_, large in right:
        if (large.strays & (large.trial.given.source < 0)).any() and large.keep_to_their_columns():
            return ["not-between-the-pair"]
    by_case = zip(*right, strict=True)
    stages = (faulty_stage(variants) for variants in by_case if _is_tagged(variants[0]))
    return [stage for stage in stages if stage][:1]


def _beside_the_count(right: list[list[Pairs]], exact: bool) -> list[str]:
    """The quotas, or else a second fault that shows in the draws."""
    if slugs := _quotas(right, exact):
        return slugs
    meant_first = sorted(right, key=lambda scheme: _misfit(scheme[-1]))
    faults = [_fault(_at_their_count(scheme), exact, RISK) for scheme in meant_first]
    return faults[0].slugs if faults[0] and all(faults) else []


def _quotas(right: list[list[Pairs]], exact: bool) -> list[str]:
    """Where starts owe unequal numbers: whether those are all that can be wrong with the pairs."""
    scheme, large = right[0], right[0][-1]
    has_quotas = np.ptp(large.expected) > 1e-6 and len(large.points) >= _FEWEST_POINTS
    if not has_quotas or any(pairs.strays.any() for pairs in scheme):
        return []
    miscounted = target_is_missed([pairs.trial for pairs in scheme])
    return ["wrong-quotas"] if miscounted or (exact and draws.missed_quota(large)) else []


def _is_tagged(pairs: Pairs) -> bool:
    return is_tagged(*pairs.trial.args[:2]) and len(pairs.points) > 0
