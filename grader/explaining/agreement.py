"""Whether a repair bears out a cause that was only inferred.

Nothing can prove that a sentence describes an edit. A false cause is worse than none, so the text
stands only if it speaks of the kind of thing that the repair changes.
"""

import re

from grader.explaining import kinds
from grader.model.results import Repair
from grader.text import Text

_OFF_BY_ONE = "itself|its own|one too|by one|elle-même|lui-même|son propre|de trop"
_POSITIONS = "index|indices|position|indice"
# How an explanation speaks of each kind of change, in English and in French.
_WORDS = {
    kinds.COMPARISON: "compar|strict|more than|at least|equal|tie[sd]?\\b|égal|au moins",
    kinds.CONDITION: "condition|both|les deux",
    kinds.NO_CONDITION: "condition",
    kinds.OPERATOR: "formul|divi[ds]|multipl|sign\\b|signe",
    kinds.FORMULA: "formul|divi[ds]|multipl|subtract|soustra|one too|by one",
    kinds.BRACKETS: "formul|bracket|parenthès",
    kinds.CONSTANT: f"{_OFF_BY_ONE}|label|étiquette|constant",
    kinds.BOUND: f"{_OFF_BY_ONE}|bound|borne",
    kinds.INDEX: f"{_OFF_BY_ONE}|{_POSITIONS}|column|colonne",
    kinds.LABEL: "column|colonne|key|clé",
    kinds.NAME: f"{_POSITIONS}|variable|that you return|que vous renvoyez",
    kinds.CALLED: "label|étiquette|round|arrondi|farthest|éloigné",
    kinds.ARGUMENTS: "axis|axe\\b|replacement|remise|default|défaut",
    kinds.SHARED: "cop[yi]|same array|même tableau",
    kinds.ORDER: "order|ordre|swap|invers",
    kinds.UNUSED: "changes its argument|ne modifie|assign|affect",
    kinds.RETURNED: "return|renvo",
    kinds.NO_RETURN: "return|renvo",
    kinds.NO_GUARD: "empty|vide|zero|zéro",
    **dict.fromkeys(
        [kinds.INDENTATION, kinds.PLACE, kinds.FLOW, kinds.LOOP, kinds.NO_UPDATE],
        "loop|boucle|only once|une seule fois|for each|pour chaque",
    ),
}


def agrees(explanation: Text, repair: Repair) -> bool:
    text = explanation.render("en")
    patterns = filter(None, (_WORDS.get(change.kind) for change in repair.changes))
    return any(re.search(rf"\b(?:{pattern})", text, re.IGNORECASE) for pattern in patterns)
