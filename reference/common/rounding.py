"""The slips of format that every function with a number for result can make."""

from collections.abc import Callable

from grader.author import Text, mistake
from reference.common.credit import NEAR_MISS

_ROUNDED = Text(
    fr="Le calcul est bon, mais le résultat est trop arrondi. Renvoyez-le tel quel : on n'arrondit "
    "qu'à l'affichage.",
    en="The calculation is right, but the result is rounded too far. Return it as it is: rounding "
    "is for display.",
)
_PERCENT = Text(
    fr="Le calcul est bon, mais le résultat est en pourcentage. On attend une proportion : 12 % "
    "s'écrit `0.12`.",
    en="The calculation is right, but the result is in percent. A proportion is wanted: 12% is "
    "written `0.12`.",
)


def in_percent(exercise: str, right: Callable[..., float]) -> object:
    declare = mistake(exercise, _PERCENT, slug="percent", credit=NEAR_MISS)
    return declare(lambda *case: 100 * right(*case))


def rounded(exercise: str, right: Callable[..., float], *places: int) -> list[object]:
    def to(digits: int) -> Callable[..., float]:
        return lambda *case: round(right(*case), digits)

    declare = mistake(exercise, _ROUNDED, slug="rounded-too-far", credit=NEAR_MISS)
    return [declare(to(digits)) for digits in places or (2, 3)]
