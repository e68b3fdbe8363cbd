"""The role of β, and the comparison of the sheet's two hypotheses."""

import re
import unicodedata
from typing import Any

from exercises.common.details import CHOICE_DETAILS, NUMBER_DETAILS
from exercises.numbers import H1, H2, Matrix
from grader.author import Choice, Close, Fault, Text, Value, Written

_NOT_A_HYPOTHESIS = Text(
    fr='On attend `"h1"` ou `"h2"`, entre guillemets.', en='`"h1"` or `"h2"` is wanted, in quotes.'
)


def _read_hypothesis(case: tuple[Any, ...], value: Any) -> str:
    typed = unicodedata.normalize("NFKC", value) if isinstance(value, str) else ""
    name = re.sub(r"[\W_]", "", typed).lower()
    if name not in ("h1", "h2"):
        raise Fault(_NOT_A_HYPOTHESIS)
    return name


def _cells(matrix: Matrix) -> str:
    return "TP = {}, FN = {}, FP = {}, TN = {}".format(*matrix)


def _scores_of(name: str, matrix: Matrix) -> Value:
    tolerance = Text(
        fr="0,0005 pour l'accuracy, 0,005 pour les deux autres",
        en="0.0005 for accuracy, 0.005 for the other two",
    )
    return Value(
        f"{name}_scores",
        sheet="1.2 Q4a",
        points=1.5,
        title=Text(fr=f"Les mesures de {name}", en=f"The scores of {name}"),
        statement=Text(
            fr="""\
Calculez l'accuracy, la *balanced accuracy* et la F-mesure (β = 1) de l'hypothèse {name}, dont la
matrice de confusion est {matrix}. Répondez sous cette forme :

`{"accuracy": ..., "balanced_accuracy": ..., "f_measure": ...}`""",
            en="""\
Work out the accuracy, the *balanced accuracy* and the F-measure (β = 1) of hypothesis {name}, whose
confusion matrix is {matrix}. Answer in this form:

`{"accuracy": ..., "balanced_accuracy": ..., "f_measure": ...}`""",
        ).fill(name=name, matrix=_cells(matrix)),
        details=Text(
            fr=f"{NUMBER_DETAILS.fr} Chaque mesure juste rapporte un tiers des points.",
            en=f"{NUMBER_DETAILS.en} Each right score earns a third of the points.",
        ).fill(tolerance=tolerance),
        judge=Close(within={"accuracy": 0.0005, "balanced_accuracy": 0.005, "f_measure": 0.005}),
    )


def _on_both(*, fr: str, en: str) -> Text:
    """A task, then the two matrices, so that it stands alone on a shorter sheet."""
    return Text(fr=fr + "\n\n- h1 : {h1}\n- h2 : {h2}", en=en + "\n\n- h1: {h1}\n- h2: {h2}").fill(
        h1=_cells(H1), h2=_cells(H2)
    )


BETA_ROLE = Choice(
    "beta_role",
    sheet="1.2 Q3",
    points=1,
    title=Text(fr="Le rôle de β", en="The role of β"),
    statement=Text(
        fr="Quelles affirmations sur le paramètre β de la F-mesure sont vraies ?",
        en="Which statements about the F-measure's parameter β are true?",
    ),
    details=CHOICE_DETAILS,
    options={
        "a": Text(
            fr="Augmenter β donne plus d'importance à la précision.",
            en="Raising β gives more importance to precision.",
        ),
        "b": Text(
            fr="Avec une précision de 0,5 et un rappel de 0,9, F₂ est plus grande que F₁.",
            en="With a precision of 0.5 and a recall of 0.9, F₂ is larger than F₁.",
        ),
        "c": Text(
            fr="Avec β = 1, la F-mesure est la moyenne arithmétique de la précision et du rappel.",
            en="With β = 1, the F-measure is the arithmetic mean of precision and recall.",
        ),
        "d": Text(
            fr="Quand la précision égale le rappel, la F-mesure ne dépend pas de β.",
            en="When precision equals recall, the F-measure does not depend on β.",
        ),
        "e": Text(
            fr="β règle le poids des vrais négatifs par rapport aux vrais positifs.",
            en="β sets the weight of true negatives against true positives.",
        ),
    },
)

BETA_ROLE_TEXT = Written(
    "beta_role_text",
    sheet="1.2 Q3",
    points=1,
    title=Text(fr="Choisir β", en="Choosing β"),
    statement=Text(
        fr="Expliquez ce que règle β. Citez une application où vous ne prendriez pas β = 1, et "
        "justifiez votre choix.",
        en="Explain what β controls. Name an application in which you would not take β = 1, and "
        "justify your choice.",
    ),
)

BETA_CROSSOVER = Value(
    "beta_crossover",
    sheet="1.2 Q3, Q4",
    points=2,
    title=Text(fr="Le β qui met h1 et h2 à égalité", en="The β at which h1 and h2 tie"),
    statement=_on_both(
        fr="Donnez la valeur β > 0 pour laquelle ces deux hypothèses ont la même F-mesure.",
        en="Give the β > 0 for which these two hypotheses have the same F-measure.",
    ),
    details=NUMBER_DETAILS,
)

BEST_HYPOTHESIS = Value(
    "best_hypothesis",
    sheet="1.2 Q4b",
    points=1,
    title=Text(fr="La meilleure hypothèse", en="The better hypothesis"),
    statement=_on_both(
        fr='Répondez `"h1"` ou `"h2"` : au vu de leurs mesures, laquelle de ces hypothèses '
        "convient le mieux à des données aussi déséquilibrées ?",
        en='Answer `"h1"` or `"h2"`: going by their scores, which of these hypotheses suits such '
        "imbalanced data better?",
    ),
    details=Text(
        fr="La casse et les espaces sont libres. Un faux positif et un faux négatif n'ont pas de "
        "coût connu : seules comptent l'accuracy, la *balanced accuracy* et F₁.",
        en="Case and spaces are free. A false positive and a false negative have no known cost: "
        "only accuracy, *balanced accuracy* and F₁ count.",
    ),
    judge=Close(read=_read_hypothesis),
)

BEST_HYPOTHESIS_TEXT = Written(
    "best_hypothesis_text",
    sheet="1.2 Q4b",
    points=1,
    title=Text(fr="Justifier ce choix", en="Justifying that choice"),
    statement=_on_both(
        fr="Justifiez votre choix entre h1 et h2, chiffres à l'appui. Que dit chacune des trois "
        "mesures (accuracy, *balanced accuracy*, F₁) ?",
        en="Justify your choice between h1 and h2 with figures. What does each of the three "
        "measures (accuracy, *balanced accuracy*, F₁) say?",
    ),
)

EXERCISES = (
    BETA_ROLE,
    BETA_ROLE_TEXT,
    BETA_CROSSOVER,
    _scores_of("h1", H1),
    _scores_of("h2", H2),
    BEST_HYPOTHESIS,
    BEST_HYPOTHESIS_TEXT,
)
