"""What an edit changes, in words that point to the fault and do not give the fix away.

Each is followed by its place, as in "the comparison on line 7".
"""

from grader.text import Text

COMPARISON = Text(fr="la comparaison", en="the comparison")
CONDITION = Text(fr="la condition", en="the condition")
OPERATOR = Text(fr="un opérateur", en="an operator")
FORMULA = Text(fr="un terme de l'expression", en="a term of the expression")
BRACKETS = Text(fr="les parenthèses ou les crochets", en="the brackets")
CONSTANT = Text(fr="une constante", en="a constant")
BOUND = Text(fr="une borne", en="a bound")
INDEX = Text(fr="l'indexation", en="the indexing")
NAME = Text(fr="un nom", en="a name")
CALLED = Text(
    fr="le choix d'une fonction ou d'un attribut", en="the choice of a function or attribute"
)
ARGUMENTS = Text(fr="les arguments d'un appel", en="the arguments of a call")
EXTRA_CALL = Text(fr="un appel en trop", en="a call too many")
NO_CALL = Text(fr="un appel manquant", en="a missing call")
SHARED = Text(fr="un objet partagé au lieu d'être copié", en="a missing copy")
ORDER = Text(fr="l'ordre des éléments", en="the order of the items")
LOOP = Text(fr="ce que parcourt la boucle", en="the range of the loop")
ASSIGNMENT = Text(fr="l'affectation", en="the assignment")
UNUSED = Text(fr="un résultat qui n'est pas conservé", en="a result that is not kept")
RETURNED = Text(fr="la valeur renvoyée", en="the returned value")
FLOW = Text(fr="le passage à la branche ou au tour suivant", en="the way out of the branch or loop")
INDENTATION = Text(fr="le bloc où se trouve l'instruction", en="the block that holds the statement")
PLACE = Text(fr="la place de l'instruction", en="the position of the statement")
SURPLUS = Text(fr="une instruction en trop", en="a statement too many")
NO_RETURN = Text(
    fr="un `return` manquant après l'instruction", en="a missing `return` after the statement"
)
NO_GUARD = Text(
    fr="un cas particulier à traiter avant l'instruction",
    en="a missing special case before the statement",
)
NO_CONDITION = Text(
    fr="une condition manquante pour l'instruction", en="a missing condition for the statement"
)
LABEL = Text(fr="le choix d'une colonne ou d'une clé", en="the choice of a column or key")
NO_START = Text(
    fr="une variable à initialiser avant l'instruction", en="a variable to set before the statement"
)
NO_UPDATE = Text(
    fr="une variable à faire avancer dans la boucle", en="a variable to advance in the loop"
)
NO_TWIN = Text(
    fr="une liste à modifier en même temps qu'une autre", en="a list to change along with another"
)
MOVING = Text(
    fr="une valeur lue pendant que la boucle la modifie",
    en="a value that is read while the loop changes it",
)
REUSED = Text(fr="un nom qui sert à deux choses", en="a name that is used for two things")
KEPT = Text(
    fr="une valeur par défaut partagée entre les appels", en="a default value shared between calls"
)
