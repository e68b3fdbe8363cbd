"""Balanced accuracy, as a function and for a model that predicts everything negative."""

from exercises.numbers import POSITIVE_PERCENT
from grader.author import mistake, solution
from reference.common.rounding import in_percent, rounded

# In a hundred examples.
POSITIVES, NEGATIVES = POSITIVE_PERCENT, 100 - POSITIVE_PERCENT


@solution("balanced_accuracy")
def balanced_accuracy(tp: int, fn: int, fp: int, tn: int) -> float:
    recall = tp / (tp + fn)
    specificity = tn / (tn + fp)
    return (recall + specificity) / 2


ROUNDED = rounded("balanced_accuracy", balanced_accuracy)
PERCENT = in_percent("balanced_accuracy", balanced_accuracy)


def _or_zero(part: int, whole: int) -> float:
    return part / whole if whole else 0.0


@mistake(
    "balanced_accuracy",
    fr="C'est l'accuracy ordinaire, où chaque exemple pèse autant : la classe majoritaire y écrase "
    "l'autre. Calculez un taux de réussite par classe avant de faire la moyenne.",
    en="This is plain accuracy, in which every example weighs the same, so the majority swamps the "
    "other class. Work out one success rate per class before you average.",
)
def plain_accuracy(tp: int, fn: int, fp: int, tn: int) -> float:
    return (tp + tn) / (tp + fn + fp + tn)


@mistake(
    "balanced_accuracy",
    fr="Vous additionnez le rappel et la spécificité sans en prendre la moyenne : un modèle "
    "parfait obtiendrait 2.",
    en="You add recall and specificity without taking their mean: a perfect model would score 2.",
)
def halves_forgotten(tp: int, fn: int, fp: int, tn: int) -> float:
    return 2 * balanced_accuracy(tp, fn, fp, tn)


@mistake(
    "balanced_accuracy",
    fr="Un seul des deux taux est divisé par 2 : manque-t-il des parenthèses à leur somme ?",
    en="Only one of the two rates is halved: does their sum lack its parentheses?",
)
def one_term_halved(tp: int, fn: int, fp: int, tn: int) -> float:
    return tp / (tp + fn) + tn / (tn + fp) / 2


@mistake("balanced_accuracy", slug="one-term-halved")
def recall_alone_halved(tp: int, fn: int, fp: int, tn: int) -> float:
    return tp / (tp + fn) / 2 + tn / (tn + fp)


@mistake(
    "balanced_accuracy",
    fr="FN et FP sont échangés : vous divisez par les effectifs *prédits*. Chaque taux se rapporte "
    "à une vraie classe, et un faux négatif est en réalité un positif.",
    en="FN and FP are swapped: you divide by the *predicted* counts. Each rate is over one true "
    "class, and a false negative is really a positive.",
)
def fn_fp_swapped(tp: int, fn: int, fp: int, tn: int) -> float:
    return balanced_accuracy(tp, fp, fn, tn)


@mistake("balanced_accuracy", slug="fn-fp-swapped")
def fn_fp_swapped_guarded(tp: int, fn: int, fp: int, tn: int) -> float:
    return (_or_zero(tp, tp + fp) + _or_zero(tn, tn + fn)) / 2


@mistake(
    "balanced_accuracy",
    fr="La précision a pris la place de la spécificité. La spécificité porte sur les exemples "
    "négatifs : c'est la part d'entre eux qui est bien classée.",
    en="Precision has taken the place of specificity. Specificity is about the negative examples: "
    "it is the share of them that are classified correctly.",
)
def precision_for_specificity(tp: int, fn: int, fp: int, tn: int) -> float:
    return (tp / (tp + fn) + tp / (tp + fp)) / 2


@mistake("balanced_accuracy", slug="precision-for-specificity")
def precision_for_specificity_guarded(tp: int, fn: int, fp: int, tn: int) -> float:
    return (tp / (tp + fn) + _or_zero(tp, tp + fp)) / 2


@mistake(
    "balanced_accuracy",
    fr="La précision a pris la place du rappel. Le rappel se rapporte à tous les exemples "
    "réellement positifs, et non à ceux qui sont prédits positifs.",
    en="Precision has taken the place of recall. Recall is over all the examples that really are "
    "positive, not over those predicted positive.",
)
def precision_for_recall(tp: int, fn: int, fp: int, tn: int) -> float:
    return (tp / (tp + fp) + tn / (tn + fp)) / 2


@mistake("balanced_accuracy", slug="precision-for-recall")
def precision_for_recall_guarded(tp: int, fn: int, fp: int, tn: int) -> float:
    return (_or_zero(tp, tp + fp) + tn / (tn + fp)) / 2


@mistake(
    "balanced_accuracy",
    fr="Votre spécificité divise par les exemples *prédits* négatifs. Elle se rapporte à ceux qui "
    "le sont réellement : les vrais négatifs et les faux positifs.",
    en="Your specificity divides by the examples *predicted* negative. It is over those that "
    "really are: the true negatives and the false positives.",
)
def specificity_over_predicted(tp: int, fn: int, fp: int, tn: int) -> float:
    return (tp / (tp + fn) + tn / (tn + fn)) / 2


@mistake("balanced_accuracy", slug="specificity-over-predicted")
def specificity_over_predicted_guarded(tp: int, fn: int, fp: int, tn: int) -> float:
    return (tp / (tp + fn) + _or_zero(tn, tn + fn)) / 2


@mistake(
    "balanced_accuracy",
    fr="Votre second terme est le taux de faux positifs, qui compte les erreurs sur les négatifs. "
    "La spécificité compte les réussites.",
    en="Your second term is the false positive rate, which counts the errors on the negatives. "
    "Specificity counts the successes.",
)
def false_positive_rate(tp: int, fn: int, fp: int, tn: int) -> float:
    return (tp / (tp + fn) + fp / (tn + fp)) / 2


@mistake(
    "balanced_accuracy",
    fr="C'est la moyenne géométrique des deux taux (G-mean), une autre mesure. On demande leur "
    "moyenne arithmétique.",
    en="This is the geometric mean of the two rates (G-mean), another measure. Their arithmetic "
    "mean is wanted.",
)
def geometric_mean(tp: int, fn: int, fp: int, tn: int) -> float:
    return float((tp / (tp + fn) * tn / (tn + fp)) ** 0.5)


@mistake(
    "balanced_accuracy",
    fr="C'est le rappel seul. Il ignore les négatifs : tout prédire positif suffirait à obtenir 1.",
    en="This is recall alone. It ignores the negatives: predicting all positive would score 1.",
)
def recall_only(tp: int, fn: int, fp: int, tn: int) -> float:
    return tp / (tp + fn)


@solution("ba_all_negative")
def ba_all_negative() -> float:
    return balanced_accuracy(0, POSITIVES, 0, NEGATIVES)


@mistake(
    "ba_all_negative",
    slug="plain-accuracy",
    fr="C'est l'accuracy ordinaire, la part des exemples bien classés. La balanced accuracy "
    "calcule un taux de réussite dans chaque classe, puis leur donne le même poids.",
    en="That is plain accuracy, the share of examples classified correctly. Balanced accuracy "
    "takes a success rate within each class, then gives both the same weight.",
)
def accuracy_all_negative() -> float:
    return plain_accuracy(0, POSITIVES, 0, NEGATIVES)


@mistake(
    "ba_all_negative",
    fr="C'est la part des positifs, donc le taux d'erreur de ce modèle. Écrivez sa matrice de "
    "confusion pour 100 exemples, puis calculez le rappel et la spécificité.",
    en="That is the share of positives, and so this model's error rate. Write down its confusion "
    "matrix for 100 examples, then work out recall and specificity.",
)
def error_rate() -> float:
    return 1 - accuracy_all_negative()


@mistake(
    "ba_all_negative",
    slug="recall-only",
    fr="C'est le rappel de ce modèle. La balanced accuracy tient aussi compte des négatifs : "
    "comment sont-ils classés ?",
    en="That is this model's recall. Balanced accuracy counts the negatives too: how are they "
    "classified?",
)
def recall_all_negative() -> float:
    return recall_only(0, POSITIVES, 0, NEGATIVES)


@mistake(
    "ba_all_negative",
    slug="halves-forgotten",
    fr="Seul un modèle sans aucune erreur obtient 1. Vérifiez que vous prenez bien la *moyenne* "
    "du rappel et de la spécificité.",
    en="Only a model that makes no error scores 1. Check that you do take the *mean* of recall "
    "and specificity.",
)
def sum_all_negative() -> float:
    return halves_forgotten(0, POSITIVES, 0, NEGATIVES)


@mistake(
    "ba_all_negative",
    slug="specificity-over-all",
    fr="Votre spécificité divise les vrais négatifs par le nombre total d'exemples. Elle ne se "
    "rapporte qu'aux exemples réellement négatifs.",
    en="Your specificity divides the true negatives by the number of all examples. It is over "
    "the examples that really are negative, and no others.",
)
def specificity_over_all() -> float:
    return specificity_over_predicted(0, POSITIVES, 0, NEGATIVES)
