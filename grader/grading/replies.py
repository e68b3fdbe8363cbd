"""Turn the worker's untrusted reply into outcomes, or into the verdict that it forces."""

import hashlib
from collections.abc import Callable, Sequence

from grader.judging.display import show_call
from grader.judging.verdicts import verdict
from grader.model.exercises import Function
from grader.model.key import KeyEntry, Outcome
from grader.model.results import Example, ExerciseResult, Failure
from grader.running.messages import Raised, Reply, Returned
from grader.running.session import GARBLED, Death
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


def call_seed(seed: int, name: str) -> int:
    """For the student's generators. It does not give away the seed of the cases."""
    return int.from_bytes(hashlib.sha256(f"{seed} {name}".encode()).digest()[:4])


def outcomes_of(
    returned: Sequence[Returned], failure_of: Callable[[Raised], Failure]
) -> list[Outcome]:
    outcomes = []
    for call in returned:
        try:
            value = None if call.value is None else wire.decode(call.value)
            failure = failure_of(call.raised) if call.raised else None
            outcomes.append(Outcome(value, failure, call.printed))
        except wire.WireError as error:
            outcomes.append(Outcome(failure=Failure(type(error).__name__, str(error))))
    return outcomes


def forced_verdict(
    exercise: Function, entry: KeyEntry, reply: Reply | Death, seconds: float
) -> ExerciseResult | None:
    """The verdict on a reply that leaves nothing to judge."""
    if isinstance(reply, Death):
        return verdict(exercise, "error", _DIED.fill(reason=reply.reason))
    if reply.out_of_time:
        unfinished = entry.cases[len(reply.returned) :]
        example = Example(show_call(exercise, unfinished[0])) if unfinished else None
        return verdict(exercise, "timeout", _TIMEOUT.fill(seconds=seconds), example=example)
    if reply.wrong_signature:
        message, why = _SIGNATURE.fill(signature=exercise.signature), _KEEP_PARAMETERS
        return verdict(exercise, "error", message, mistake="wrong-signature", explanation=why)
    if reply.library_called:
        message, why = _LIBRARY.fill(module=reply.library_called), _FROM_SCRATCH
        return verdict(exercise, "failed", message, mistake="library-call", explanation=why)
    if len(reply.returned) != len(entry.cases):
        return verdict(exercise, "error", _DIED.fill(reason=GARBLED))
    if any(call.raised and call.raised.kind == wire.WireError.__name__ for call in reply.returned):
        return verdict(exercise, "error", _UNSENDABLE)
    return None
