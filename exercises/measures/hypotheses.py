"""The role of β, and the comparison of the sheet's two hypotheses."""

import re
import unicodedata
from typing import Any

from grader.author import Choice, Close, Fault, Text, Value, Written

_H1 = "TP = 3, FN = 7, FP = 0, TN = 990"
_H2 = "TP = 9, FN = 1, FP = 3, TN = 987"
_NOT_A_HYPOTHESIS = Text(
    fr='On attend `"h1"` ou `"h2"`, entre guillemets.', en='`"h1"` or `"h2"` is wanted, in quotes.'
)


def _read_hypothesis(case: tuple[Any, ...], value: Any) -> str:
    typed = unicodedata.normalize("NFKC", value) if isinstance(value, str) else ""
    name = re.sub(r"[\W_]", "", typed).lower()
    if name not in ("h1", "h2"):
        raise Fault(_NOT_A_HYPOTHESIS)
    return name


def _scores_of(name: str, matrix: str) -> Value:
    return Value(
        f"{name}_scores",
        sheet="1.2 Q4a",
        points=1.5,
        title=Text(fr=f"Les mesures de {name}", en=f"The scores of {name}"),
        statement=Text(
            fr=f"""\
L'hypothèse {name} donne {matrix}. Donnez ses trois mesures dans un
dictionnaire de clés `"accuracy"`, `"balanced_accuracy"` et `"f_measure"` (avec β = 1).

L'accuracy est attendue à 0,0005 près, les deux autres à 0,005 près.""",
            en=f"""\
Hypothesis {name} gives {matrix}. Give its three scores in a dict with
the keys `"accuracy"`, `"balanced_accuracy"` and `"f_measure"` (with β = 1).

Accuracy is wanted within 0.0005, the other two within 0.005.""",
        ),
        judge=Close(within={"accuracy": 0.0005, "balanced_accuracy": 0.005, "f_measure": 0.005}),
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
    options={
        "a": Text(
            fr="Augmenter β donne plus d'importance à la précision.",
            en="Raising β gives more importance to precision.",
        ),
        "b": Text(
            fr="Avec β = 2, un faux négatif pèse plus lourd qu'un faux positif.",
            en="With β = 2, a false negative weighs more than a false positive.",
        ),
        "c": Text(
            fr="Avec β = 1, la F-mesure est la moyenne arithmétique de la précision et du rappel.",
            en="With β = 1, the F-measure is the arithmetic mean of precision and recall.",
        ),
        "d": Text(
            fr="Quand β tend vers 0, la F-mesure tend vers la précision.",
            en="As β tends to 0, the F-measure tends to precision.",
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
    statement=Text(
        fr=f"""\
Deux hypothèses sont évaluées sur les mêmes données :

- h1 : {_H1} ;
- h2 : {_H2}.

Pour quelle valeur β > 0 ont-elles la même F-mesure ? Donnez un nombre.""",
        en=f"""\
Two hypotheses are evaluated on the same data:

- h1: {_H1};
- h2: {_H2}.

For which β > 0 do they have the same F-measure? Give a number.""",
    ),
)

BEST_HYPOTHESIS = Value(
    "best_hypothesis",
    sheet="1.2 Q4b",
    points=1,
    title=Text(fr="La meilleure hypothèse", en="The better hypothesis"),
    statement=Text(
        fr="D'après les mesures que vous venez de calculer, quelle hypothèse convient le mieux à "
        'ces données déséquilibrées ? Répondez `"h1"` ou `"h2"`.',
        en="Going by the scores that you have just computed, which hypothesis suits these "
        'imbalanced data better? Answer `"h1"` or `"h2"`.',
    ),
    judge=Close(read=_read_hypothesis),
)

BEST_HYPOTHESIS_TEXT = Written(
    "best_hypothesis_text",
    sheet="1.2 Q4b",
    points=1,
    title=Text(fr="Justifier ce choix", en="Justifying that choice"),
    statement=Text(
        fr="Justifiez votre choix entre h1 et h2, chiffres à l'appui. Quelles mesures les "
        "départagent nettement, et pourquoi pas toutes ?",
        en="Justify your choice between h1 and h2 with figures. Which measures set them clearly "
        "apart, and why not all?",
    ),
)

EXERCISES = (
    BETA_ROLE,
    BETA_ROLE_TEXT,
    BETA_CROSSOVER,
    _scores_of("h1", _H1),
    _scores_of("h2", _H2),
    BEST_HYPOTHESIS,
    BEST_HYPOTHESIS_TEXT,
)
