"""What β does in the F-measure."""

from grader.author import Rubric, Text, mistake, solution


@solution("beta_role")
def beta_role() -> str:
    return "bd"


@mistake(
    "beta_role",
    fr="β² multiplie bien la précision, mais au *dénominateur*. Essayez avec une précision de 1 "
    "et un rappel de 0,3 : de quoi la F-mesure se rapproche-t-elle quand β grandit ?",
    en="β² does multiply precision, but in the *denominator*. Try a precision of 1 and a recall "
    "of 0.3: what does the F-measure approach as β grows?",
)
def beta_favours_precision() -> str:
    return "a"


@mistake(
    "beta_role",
    fr="C'est une moyenne harmonique. Avec une précision de 1 et un rappel presque nul, la "
    "moyenne arithmétique vaut environ 0,5, mais F₁ est presque nulle.",
    en="It is a harmonic mean. With a precision of 1 and a recall near zero, the arithmetic mean "
    "is about 0.5, but F₁ is near zero.",
)
def arithmetic_mean() -> str:
    return "c"


@mistake(
    "beta_role",
    fr="Les vrais négatifs n'entrent ni dans la précision ni dans le rappel. La F-mesure les "
    "ignore quel que soit β, et c'est pourquoi une majorité écrasante ne la gonfle pas.",
    en="True negatives enter neither precision nor recall. The F-measure ignores them whatever β "
    "is, which is why an overwhelming majority does not inflate it.",
)
def true_negatives_count() -> str:
    return "e"


BETA_ROLE_TEXT = Rubric(
    "beta_role_text",
    criteria=(
        Text(
            fr="Dit dans quel sens β arbitre : le rappel au-dessus de 1, la précision en dessous.",
            en="Says which way β trades off: recall above 1, precision below.",
        ),
        Text(
            fr="Relie le choix de β au coût des deux erreurs dans une application.",
            en="Ties the choice of β to the cost of the two errors in an application.",
        ),
    ),
    model=Text(
        fr="β arbitre entre précision et rappel : un faux négatif pèse β² fois un faux positif. "
        "La F-mesure tend vers le rappel quand β grandit, et vers la précision quand β tend vers "
        "0. Pour un dépistage, manquer un malade est plus grave qu'un examen inutile : on prend "
        "β = 2. Pour un filtre antispam, perdre un vrai message est le pire : β = 0,5.",
        en="β trades precision against recall: a false negative weighs β² times a false positive. "
        "The F-measure tends to recall as β grows, and to precision as β tends to 0. In "
        "screening, missing a patient is worse than a needless test, so take β = 2. In a spam "
        "filter, losing a real message is worst: β = 0.5.",
    ),
)
