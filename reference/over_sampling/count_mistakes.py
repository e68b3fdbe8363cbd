"""Mistakes in the number of new rows."""

from collections.abc import Callable, Sequence
from math import ceil
from typing import Any, TypeAlias

from grader.author import mistake
from reference.common.arrays import Floats, Ints, Sample
from reference.common.credit import NEAR_MISS
from reference.over_sampling import solutions
from reference.over_sampling.declaring import wrong_recipes
from reference.over_sampling.families import ADASYN, BORDERLINE_VARIANTS
from reference.over_sampling.recipes import changed, within_one

# From the minority count p, the majority count n and the ratio, the number of new rows.
Formula: TypeAlias = Callable[[int, int, float], float]

_WITH_A_RATIO = ("random_over_sample", "smote", "borderline_smote", "adasyn")


def _wrong_count(
    slug: str,
    formulas: Sequence[Formula],
    exercises: Sequence[str] = _WITH_A_RATIO,
    known_by_formula: bool = True,
    **options: Any,
) -> list[object]:
    def declare(exercise: str, formula: Formula) -> object:
        def count(y: Ints, ratio: float) -> float:
            return formula(int(y.sum()), int((y == 0).sum()), ratio)

        def signs(X: Floats, y: Ints, ratio: float, *rest: Any) -> dict[str, Any]:
            if exercise != ADASYN.exercise:
                return {"count": within_one(count(y, ratio))}
            weights = ADASYN.weights(ADASYN.scene((X, y, ratio, *rest)))
            return {"count": ADASYN.count_range(count(y, ratio) * weights / weights.sum())}

        @mistake(exercise, slug=slug, signs=signs if known_by_formula else None, **options)
        def miscounted(X: Floats, y: Ints, ratio: float, *rest: Any) -> Sample:
            reached = (count(y, ratio) + y.sum()) / (y == 0).sum()
            result: Sample = getattr(solutions, exercise)(X, y, reached, *rest)
            return result

        return miscounted

    return [declare(exercise, formula) for exercise in exercises for formula in formulas]


RATIO_AS_SHARE = _wrong_count(
    "ratio-as-share",
    [lambda p, n, ratio: ratio * n / (1 - ratio) - p, lambda p, n, ratio: ratio * (p + n) - p],
    fr="Votre compte fait de `ratio` une part du total. Il doit comparer la minorité à la seule "
    "majorité.",
    en="Your count makes `ratio` a share of the total. It must compare the minority with the "
    "majority alone.",
    credit=NEAR_MISS,
)
# It earns nothing: a dozen points do not show that the draws are right.
RATIO_PER_MINORITY_POINT = _wrong_count(
    "ratio-per-minority-point",
    [lambda p, n, ratio: ratio * p],
    fr="Vous ajoutez `ratio` fois l'effectif minoritaire, comme le ferait le R de la figure 3. "
    "Ici, `ratio` fixe l'effectif minoritaire final par rapport à l'effectif majoritaire.",
    en="You add `ratio` times the minority's count, as the R of Figure 3 would. Here `ratio` sets "
    "the final minority count against the majority count.",
)
RATIO_INVERTED = _wrong_count(
    "ratio-inverted",
    [lambda p, n, ratio: n / ratio - p],
    fr="Votre rapport est à l'envers : `ratio` vaut effectif minoritaire / effectif majoritaire.",
    en="Your ratio is upside down: `ratio` is minority count / majority count.",
    credit=NEAR_MISS,
)
RATIO_IGNORED = _wrong_count(
    "ratio-ignored",
    [lambda p, n, ratio: n - p],
    fr="Vous égalisez toujours les deux classes, quel que soit `ratio`. Avec imbalanced-learn, il "
    "se transmet par `sampling_strategy`.",
    en="You always make the two classes equal, whatever `ratio` is. With imbalanced-learn, pass it "
    "as `sampling_strategy`.",
    credit=NEAR_MISS,
)
RATIO_OF_THE_GAP = _wrong_count(
    "ratio-of-the-gap",
    [lambda p, n, ratio: ratio * (n - p)],
    fr="Vous appliquez `ratio` à l'écart entre les deux classes, comme le β de l'article d'ADASYN. "
    "Ici, il fixe l'effectif minoritaire final par rapport à l'effectif majoritaire.",
    en="You apply `ratio` to the gap between the two classes, like the β of the ADASYN paper. Here "
    "it sets the final minority count against the majority count.",
    credit=NEAR_MISS,
)
EXISTING_ROWS_NOT_COUNTED = _wrong_count(
    "existing-rows-not-counted",
    [lambda p, n, ratio: ratio * n],
    fr="Vous ajoutez autant de lignes que la minorité doit en compter à la fin. Celles qu'elle a "
    "déjà comptent aussi.",
    en="You add as many rows as the minority should have in the end. Those that it already has "
    "count too.",
    credit=NEAR_MISS,
)
WHOLE_ROUNDS_ONLY = _wrong_count(
    "whole-rounds-only",
    [
        lambda p, n, ratio: (ratio * n - p) // p * p,
        lambda p, n, ratio: max((ratio * n - p) // p, 1) * p,
        lambda p, n, ratio: round((ratio * n - p) / p) * p,
        lambda p, n, ratio: ceil((ratio * n - p) / p) * p,
    ],
    exercises=("random_over_sample", "smote"),
    fr="Chaque point minoritaire fournit le même nombre entier de lignes, et le total manque donc "
    "la cible. Le reste de la division doit être réparti, lui aussi.",
    en="Every minority point gives the same whole number of rows, so the total misses the target. "
    "The remainder of the division has to be shared out too.",
    credit=NEAR_MISS,
)
WRONG_COUNT = _wrong_count(
    "wrong-count",
    [lambda p, n, ratio: 2.5 * (ratio * n - p)],
    known_by_formula=False,
    fr="Le nombre de lignes ajoutées ne donne pas `ratio`. Vérifiez sa formule, les bornes de vos "
    "boucles, et ce que devient le reste d'une division.",
    en="The number of rows that you add does not give `ratio`. Check its formula, the bounds of "
    "your loops, and what becomes of the remainder of a division.",
    credit=NEAR_MISS,
)
RATIO_OF_RETAINED_POINTS = wrong_recipes(
    "ratio-of-retained-points",
    changed(BORDERLINE_VARIANTS, total=lambda s, retained: s.missing + (retained == 0).sum()),
    fr="Vous calculez le nombre de lignes à ajouter comme si la minorité se réduisait aux points "
    "retenus. `ratio` porte sur toute la classe minoritaire.",
    en="You work out the number of rows to add as if the minority were the retained points alone. "
    "`ratio` applies to the whole minority class.",
    credit=NEAR_MISS,
)
SHARES_NOT_NORMALISED = wrong_recipes(
    "shares-not-normalised",
    changed([ADASYN], total=lambda s, weights: s.missing * weights.sum() / s.k),
    fr="La somme de vos parts ne vaut pas 1, et le total manque donc la cible. Divisez chaque "
    "poids par la somme de tous les poids.",
    en="Your shares do not add up to 1, so the total misses the target. Divide each weight by the "
    "sum of all the weights.",
    credit=NEAR_MISS,
)
