"""The sheet's two hypotheses: their scores, the better one, and the β at which they tie."""

from collections.abc import Callable

from grader.author import Rubric, Text, mistake, solution
from reference.measures.balanced_accuracy import balanced_accuracy
from reference.measures.f_measure import f_measure

# tp, fn, fp, tn
Matrix = tuple[int, int, int, int]
H1 = (3, 7, 0, 990)
H2 = (9, 1, 3, 987)


def scores(tp: int, fn: int, fp: int, tn: int) -> dict[str, float]:
    return {
        "accuracy": (tp + tn) / (tp + fn + fp + tn),
        "balanced_accuracy": balanced_accuracy(tp, fn, fp, tn),
        "f_measure": f_measure(tp, fn, fp, 1),
    }


@solution("h1_scores")
def h1_scores() -> dict[str, float]:
    return scores(*H1)


@solution("h2_scores")
def h2_scores() -> dict[str, float]:
    return scores(*H2)


def _slip(
    slug: str, key: str, wrong: Callable[..., float], fr: str, en: str, only: str = ""
) -> list[object]:
    """One wrong score, for both hypotheses unless its value would be ambiguous for one."""

    def answer(matrix: Matrix) -> Callable[[], dict[str, float]]:
        return lambda: scores(*matrix) | {key: wrong(*matrix)}

    return [
        mistake(f"{name}_scores", slug=slug, fr=fr, en=en)(answer(matrix))
        for name, matrix in (("h1", H1), ("h2", H2))
        if only in ("", name)
    ]


def _mean_of_precision_and_recall(tp: int, fn: int, fp: int, tn: int) -> float:
    return (tp / (tp + fp) + tp / (tp + fn)) / 2


SLIPS = [
    *_slip(
        "error-rate",
        "accuracy",
        lambda tp, fn, fp, tn: (fn + fp) / (tp + fn + fp + tn),
        fr="Votre `accuracy` est le taux d'erreur. Elle compte les prédictions justes.",
        en="Your `accuracy` is the error rate. It counts the correct predictions.",
    ),
    *_slip(
        "halves-forgotten",
        "balanced_accuracy",
        lambda *matrix: 2 * balanced_accuracy(*matrix),
        fr="Votre `balanced_accuracy` dépasse 1 : c'est la somme du rappel et de la spécificité, "
        "et non leur moyenne.",
        en="Your `balanced_accuracy` is above 1: it is the sum of recall and specificity, not "
        "their mean.",
    ),
    *_slip(
        "recall-only",
        "balanced_accuracy",
        lambda tp, fn, fp, tn: tp / (tp + fn),
        fr="Votre `balanced_accuracy` est le rappel seul. La spécificité y compte tout autant.",
        en="Your `balanced_accuracy` is recall alone. Specificity counts just as much.",
    ),
    *_slip(
        "missed-positives-ignored",
        "balanced_accuracy",
        lambda tp, fn, fp, tn: tn / (tn + fn) / 2 + 1 / 2,
        fr="Votre `balanced_accuracy` est presque parfaite, alors que le modèle manque des "
        "positifs. Le rappel compte pour moitié, et se rapporte aux seuls exemples réellement "
        "positifs : TP et FN.",
        en="Your `balanced_accuracy` is nearly perfect, though the model misses some positives. "
        "Recall counts for half, and is over the examples that really are positive: TP and FN.",
    ),
    *_slip(
        "fn-fp-swapped",
        "balanced_accuracy",
        lambda tp, fn, fp, tn: balanced_accuracy(tp, fp, fn, tn),
        fr="Votre `balanced_accuracy` utilise la précision à la place du rappel, comme lorsqu'on "
        "échange FN et FP. Les exemples réellement positifs sont les TP et les FN.",
        en="Your `balanced_accuracy` uses precision in place of recall, as when FN and FP are "
        "swapped. The examples that really are positive are the TP and the FN.",
        only="h2",
    ),
    *_slip(
        "precision-for-specificity",
        "balanced_accuracy",
        _mean_of_precision_and_recall,
        fr="Votre `balanced_accuracy` fait la moyenne du rappel et de la précision. Son second "
        "terme est la spécificité : la part des négatifs qui sont bien classés.",
        en="Your `balanced_accuracy` averages recall and precision. Its second term is "
        "specificity: the share of the negatives that are classified correctly.",
        only="h2",
    ),
    *_slip(
        "arithmetic-mean",
        "f_measure",
        _mean_of_precision_and_recall,
        fr="Votre `f_measure` est la moyenne arithmétique de la précision et du rappel. F₁ en est "
        "la moyenne harmonique.",
        en="Your `f_measure` is the arithmetic mean of precision and recall. F₁ is their harmonic "
        "mean.",
    ),
    *_slip(
        "factor-forgotten",
        "f_measure",
        lambda tp, fn, fp, tn: f_measure(tp, fn, fp, 1) / 2,
        fr="Il manque à votre `f_measure` le facteur du numérateur de la définition. Elle doit se "
        "trouver entre la précision et le rappel.",
        en="Your `f_measure` lacks the factor in the definition's numerator. It must lie between "
        "precision and recall.",
    ),
    *_slip(
        "recall-for-f-measure",
        "f_measure",
        lambda tp, fn, fp, tn: tp / (tp + fn),
        fr="Votre `f_measure` est égale au rappel. Quand la précision et le rappel diffèrent, elle "
        "se trouve strictement entre les deux.",
        en="Your `f_measure` equals recall. When precision and recall differ, it lies strictly "
        "between the two.",
    ),
    *_slip(
        "precision-for-f-measure",
        "f_measure",
        lambda tp, fn, fp, tn: tp / (tp + fp),
        fr="Votre `f_measure` est égale à la précision. Elle tient aussi compte du rappel, donc "
        "des positifs manqués.",
        en="Your `f_measure` equals precision. It also counts recall, and so the missed positives.",
    ),
]

_OTHER = Text(
    fr="Ce sont les mesures de l'autre hypothèse : vérifiez quelle matrice vous avez lue.",
    en="These are the other hypothesis's scores: check which matrix you read.",
)
EXCHANGED = [
    mistake("h1_scores", _OTHER, slug="other-hypothesis")(h2_scores.function),
    mistake("h2_scores", _OTHER, slug="other-hypothesis")(h1_scores.function),
]


@solution("beta_crossover")
def beta_crossover() -> float:
    # Two F-measures are equal when their (β² FN + FP) / TP are, which is linear in β².
    (tp1, fn1, fp1, _), (tp2, fn2, fp2, _) = H1, H2
    return float(((fp2 / tp2 - fp1 / tp1) / (fn1 / tp1 - fn2 / tp2)) ** 0.5)


@mistake(
    "beta_crossover",
    fr="Votre équation porte sur β², et vous vous êtes arrêté là. On demande β.",
    en="Your equation is in β², and you stopped there. β itself is wanted.",
)
def root_forgotten() -> float:
    return beta_crossover() ** 2


@mistake(
    "beta_crossover",
    fr="Dans votre F-mesure, β² pondère le mauvais type d'erreur. h1 ne brille que par sa "
    "précision : de quel côté de 1 faut-il placer β pour qu'elle rattrape h2 ?",
    en="In your F-measure, β² weighs the wrong kind of error. h1 shines by its precision alone: "
    "on which side of 1 must β be for it to catch up with h2?",
)
def beta_on_fp() -> float:
    return 1 / beta_crossover()


@mistake("beta_crossover", slug="beta-on-fp")
def beta_on_fp_squared() -> float:
    return beta_on_fp() ** 2


@mistake(
    "beta_crossover",
    fr="β = 1 met à égalité la précision et le rappel, pas les deux hypothèses. Écrivez la "
    "F-mesure de chacune en fonction de β, puis égalez-les.",
    en="β = 1 puts precision and recall on a par, not the two hypotheses. Write the F-measure of "
    "each in terms of β, then set them equal.",
)
def default_beta() -> float:
    return 1


@solution("best_hypothesis")
def best_hypothesis() -> str:
    return "h1" if h1_scores()["f_measure"] > h2_scores()["f_measure"] else "h2"


@mistake(
    "best_hypothesis",
    fr="Ne lever aucune fausse alerte ne suffit pas. Regardez combien des 10 positifs chaque "
    "hypothèse retrouve, et ce qu'en disent les mesures faites pour le déséquilibre.",
    en="Raising no false alarm is not enough. Look at how many of the 10 positives each hypothesis "
    "finds, and at what the measures made for imbalance say of it.",
)
def fewest_false_alarms() -> str:
    return "h1" if H1[2] < H2[2] else "h2"


BEST_HYPOTHESIS_TEXT = Rubric(
    "best_hypothesis_text",
    criteria=(
        Text(
            fr="Choisit h2 en s'appuyant sur la balanced accuracy, la F-mesure ou le rappel.",
            en="Chooses h2 on the strength of balanced accuracy, the F-measure or recall.",
        ),
        Text(
            fr="Explique que l'accuracy, dominée par les négatifs, les distingue à peine.",
            en="Explains that accuracy, ruled by the negatives, barely tells them apart.",
        ),
    ),
    model=Text(
        fr="Les accuracies sont voisines (0,993 et 0,996), car 99 % des exemples sont négatifs : "
        "tout prédire négatif donne déjà 0,99. h2 retrouve 9 positifs sur 10 contre 3, au prix de "
        "3 fausses alertes. La balanced accuracy (0,95 contre 0,65) et F₁ (0,82 contre 0,46) la "
        "préfèrent nettement. h1 ne l'emporterait que si une fausse alerte coûtait très cher.",
        en="The accuracies are close (0.993 and 0.996), as 99% of the examples are negative: "
        "predicting all negative already gives 0.99. h2 finds 9 positives in 10 against 3, for 3 "
        "false alarms. Balanced accuracy (0.95 against 0.65) and F₁ (0.82 against 0.46) clearly "
        "prefer it. h1 would win only if a false alarm were very costly.",
    ),
)
