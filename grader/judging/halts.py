"""The verdict on calls that leave nothing to judge."""

from grader.judging.examples import example_at
from grader.judging.verdicts import verdict
from grader.model.calls import Calls
from grader.model.exercises import Choice, Function, Value
from grader.model.key import KeyEntry
from grader.model.results import Excerpt, ExerciseResult
from grader.text import Text
from grader.values import wire

_DIED = Text(
    fr="Python s'est arrêté pendant l'appel : {reason}.",
    en="Python stopped during the call: {reason}.",
)
_TIMEOUT = Text(
    fr="Pas de résultat après {seconds} s. Cherchez une boucle dont la condition ne change jamais, "
    "ou un calcul refait à chaque tour.",
    en="No result after {seconds} s. Look for a loop whose condition never changes, or for work "
    "that is done again on every turn.",
)
_SIGNATURE = Text(
    fr="Votre fonction ne peut pas être appelée ainsi : `{signature}`.",
    en="Your function cannot be called as `{signature}`.",
)
_KEEP_PARAMETERS = Text(
    fr="Elle doit accepter tous ces paramètres. Tout autre a besoin d'une valeur par défaut.",
    en="It must take all of those parameters. Any other one needs a default value.",
)
_LIBRARY = Text(fr="Votre fonction appelle `{module}`.", en="Your function calls `{module}`.")
_FROM_SCRATCH = Text(
    fr="Avec `--from-scratch`, la méthode est à écrire vous-même, sans cette bibliothèque.",
    en="Under `--from-scratch`, you are to write the method yourself, without that library.",
)
_UNSENDABLE = Text(
    fr="La valeur renvoyée est trop grande, trop imbriquée, ou se contient elle-même.",
    en="The returned value is too large, too deeply nested, or contains itself.",
)
_FORBIDDEN = Text(fr="Votre réponse utilise `{name}`.", en="Your answer uses `{name}`.")
_FORBIDDEN_AT = Text(
    fr="Votre réponse utilise `{name}`, dans `{code}`.",
    en="Your answer uses `{name}`, in `{code}`.",
)
_DO_WITHOUT = Text(
    fr="Cet exercice demande de s'en passer, dans la réponse comme dans les fonctions qu'elle "
    "appelle.",
    en="This exercise asks you to do without it, in the answer and in the functions that it calls.",
)


def forced_verdict(
    exercise: Function | Value | Choice, entry: KeyEntry, calls: Calls
) -> ExerciseResult | None:
    if calls.died:
        return verdict(exercise, "error", _DIED.fill(reason=calls.died))
    if calls.cut_off_after is not None:
        running, example = len(calls.outcomes), None
        if isinstance(exercise, Function) and running < len(entry.cases):
            example = example_at(exercise, entry, running)
        message = _TIMEOUT.fill(seconds=calls.cut_off_after)
        return verdict(exercise, "timeout", message, example=example)
    if not isinstance(exercise, Function):
        return None
    if calls.wrong_signature:
        message, why = _SIGNATURE.fill(signature=exercise.signature), _KEEP_PARAMETERS
        return verdict(exercise, "error", message, mistake="wrong-signature", explanation=why)
    if calls.library_called:
        message, why = _LIBRARY.fill(module=calls.library_called), _FROM_SCRATCH
        return verdict(exercise, "failed", message, mistake="library-call", explanation=why)
    if calls.forbidden_called:
        return forbidden_call(exercise, calls.forbidden_called)
    if any(o.failure and o.failure.kind == wire.WireError.__name__ for o in calls.outcomes):
        return verdict(exercise, "error", _UNSENDABLE)
    return None


def forbidden_call(exercise: Function, name: str, place: Excerpt | None = None) -> ExerciseResult:
    message = _FORBIDDEN.fill(name=name)
    if place:
        message = _FORBIDDEN_AT.fill(name=name, code=place.code.strip()[:200])
    return verdict(exercise, "failed", message, mistake="forbidden-call", explanation=_DO_WITHOUT)
