"""From a score to a grade: the scale, the penalty, then the rounding, in exact decimals."""

import re
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal

from grader.errors import UserError
from grader.model.results import Result
from grader.text import Language, Text, verbatim

# Past these, a float's noise could put three thirds of a point just below a step's half.
_EXACT_DECIMALS = 9

_NOT_A_NUMBER = Text(
    fr="{where} : « {value} » n'est pas un nombre positif, comme 20 ou 0,25.",
    en='{where}: "{value}" is not a positive number, such as 20 or 0.25.',
)
_STEP_TOO_BIG = Text(
    fr="Le pas d'arrondi ({step}) dépasse la note maximale ({maximum}).",
    en="The rounding step ({step}) is above the maximum grade ({maximum}).",
)


@dataclass(frozen=True)
class Scale:
    maximum: Decimal
    step: Decimal
    # In points of this scale.
    daily_penalty: Decimal

    def penalty(self, days_late: int) -> Decimal:
        return min(self.daily_penalty * days_late, self.maximum)

    def grade(self, result: Result, days_late: int) -> Decimal:
        # Not the result's own totals, which are rounded for display.
        score = sum(Decimal(str(exercise.score)) for exercise in result.exercises)
        out_of = sum(Decimal(str(exercise.max_score)) for exercise in result.exercises)
        scaled = score * self.maximum / out_of if out_of else Decimal(0)
        # Bonus points stop at the scale, so they never absorb a penalty that a page announces.
        earned = min(round(scaled, _EXACT_DECIMALS), self.maximum)
        grade = max(earned - self.penalty(days_late), Decimal(0))
        if grade == self.maximum:
            return self.maximum
        steps = (grade / self.step).to_integral_value(ROUND_HALF_UP)
        return min(steps * self.step, self.maximum)


def make_scale(maximum: Decimal, step: str, penalty: str | None) -> Scale:
    """`penalty` is in points, or a share of the maximum if it ends with %."""
    rounding = read_number(step, verbatim("--step"))
    if rounding > maximum:
        raise UserError(_STEP_TOO_BIG.fill(step=step, maximum=float(maximum)))
    if penalty is None:
        return Scale(maximum, rounding, Decimal(0))
    daily = read_number(penalty.removesuffix("%"), verbatim("--penalty"))
    return Scale(maximum, rounding, daily * maximum / 100 if penalty.endswith("%") else daily)


def read_number(value: str, where: Text) -> Decimal:
    digits = value.strip().replace(",", ".")
    if not re.fullmatch(r"\d{0,6}\.?\d{1,9}", digits) or not Decimal(digits):
        raise UserError(_NOT_A_NUMBER.fill(where=where, value=value[:40]))
    return Decimal(digits)


def spelled(number: Decimal, lang: Language = "en") -> str:
    digits = f"{number.normalize():f}"
    return digits.replace(".", ",") if lang == "fr" else digits
