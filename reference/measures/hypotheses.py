"""The two hypotheses: their scores, the better one, and the β at which they tie."""

from collections.abc import Callable

from exercises.numbers import H1, H2, Matrix
from grader.author import Rubric, Text, mistake, solution
from reference.measures.balanced_accuracy import balanced_accuracy
from reference.measures.f_measure import f_measure

HYPOTHESES = {"h1": H1, "h2": H2}
# The cautious one finds fewer positives, and raises no false alarm.
CAUTIOUS, KEEN = sorted(HYPOTHESES, key=lambda name: HYPOTHESES[name][0])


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
        for name, matrix in HYPOTHESES.items()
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
        only=KEEN,
    ),
    *_slip(
        "precision-for-specificity",
        "balanced_accuracy",
        _mean_of_precision_and_recall,
        fr="Votre `balanced_accuracy` fait la moyenne du rappel et de la précision. Son second "
        "terme est la spécificité : la part des négatifs qui sont bien classés.",
        en="Your `balanced_accuracy` averages recall and precision. Its second term is "
        "specificity: the share of the negatives that are classified correctly.",
        only=KEEN,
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
    fr="Dans votre F-mesure, β² pondère le mauvais type d'erreur. L'une des hypothèses ne brille "
    "que par sa précision : de quel côté de 1 faut-il placer β pour qu'elle rattrape l'autre ?",
    en="In your F-measure, β² weighs the wrong kind of error. One hypothesis shines by its "
    "precision alone: on which side of 1 must β be for it to catch up with the other?",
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
    Text(
        fr="Ne lever aucune fausse alerte ne suffit pas. Regardez combien des {positives} "
        "positifs chaque hypothèse retrouve, et ce qu'en disent les mesures faites pour le "
        "déséquilibre.",
        en="Raising no false alarm is not enough. Look at how many of the {positives} positives "
        "each hypothesis finds, and at what the measures made for imbalance say of it.",
    ).fill(positives=H1[0] + H1[1]),
)
def fewest_false_alarms() -> str:
    return CAUTIOUS


def _with_figures(model: Text) -> Text:
    tp, fn, fp, tn = HYPOTHESES[KEEN]
    found_by_cautious = HYPOTHESES[CAUTIOUS][0]
    keen, cautious = scores(*HYPOTHESES[KEEN]), scores(*HYPOTHESES[CAUTIOUS])
    return model.fill(
        keen=KEEN,
        cautious=CAUTIOUS,
        all_negative=(fp + tn) / (tp + fn + fp + tn),
        positives=tp + fn,
        found=tp,
        found_by_cautious=found_by_cautious,
        alarms=fp,
        # The false alarms that the keen one adds cost as much as the misses that it saves.
        break_even=(tp - found_by_cautious) / fp,
        accuracy=keen["accuracy"],
        other_accuracy=cautious["accuracy"],
        balanced=round(keen["balanced_accuracy"], 2),
        other_balanced=round(cautious["balanced_accuracy"], 2),
        f1=round(keen["f_measure"], 2),
        other_f1=round(cautious["f_measure"], 2),
    )


BEST_HYPOTHESIS_TEXT = Rubric(
    "best_hypothesis_text",
    criteria=(
        Text(
            fr="Choisit {keen} en s'appuyant sur la balanced accuracy, la F-mesure ou le rappel.",
            en="Chooses {keen} on the strength of balanced accuracy, the F-measure or recall.",
        ).fill(keen=KEEN),
        Text(
            fr="Explique que l'accuracy, dominée par les négatifs, les distingue à peine.",
            en="Explains that accuracy, ruled by the negatives, barely tells them apart.",
        ),
    ),
    model=_with_figures(
        Text(
            fr="Je retiens {keen}. Les accuracies sont voisines ({accuracy} contre "
            "{other_accuracy}), car les négatifs dominent : tout prédire négatif donne déjà "
            "{all_negative}. Mais {keen} retrouve {found} positifs sur {positives} contre "
            "{found_by_cautious}, au prix de {alarms} fausses alertes. La balanced accuracy "
            "({balanced} contre {other_balanced}) et F₁ ({f1} contre {other_f1}) la préfèrent "
            "nettement. Si les coûts sont connus, {cautious} l'emporte dès qu'une fausse "
            "alerte coûte plus de {break_even} fois un positif manqué (c_FP > {break_even} "
            "c_FN).",
            en="I choose {keen}. The accuracies are close ({accuracy} against {other_accuracy}), "
            "as the negatives dominate: predicting all negative already gives {all_negative}. "
            "But {keen} finds {found} positives in {positives} against {found_by_cautious}, "
            "for {alarms} false alarms. Balanced accuracy ({balanced} against "
            "{other_balanced}) and F₁ ({f1} against {other_f1}) clearly prefer it. If the "
            "costs are known, {cautious} wins as soon as a false alarm costs more than "
            "{break_even} times a missed positive (c_FP > {break_even} c_FN).",
        )
    ),
)
