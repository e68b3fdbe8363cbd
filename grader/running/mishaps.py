"""Why a statement did not run to its end, or an answer could not be read."""

from dataclasses import dataclass

from grader.model.results import Failure
from grader.running.messages import Raised, Reply
from grader.running.session import Death
from grader.submission import Submission
from grader.text import Text

_RAISED = Text(fr="`{kind}` : {message}", en="`{kind}`: {message}")
_CUT_OFF = Text(fr="Interrompu après {seconds} s.", en="Cut off after {seconds} s.")
_DIED = Text(fr="Python s'est arrêté : {reason}.", en="Python stopped: {reason}.")
NOT_WRITTEN = Text(
    fr="Elle utilise `{name}`, que vous n'avez pas encore écrit.",
    en="It uses `{name}`, which you have not written yet.",
)
_NO_TIME = Text(
    fr="Non exécuté jusqu'au bout : le temps accordé au chargement du fichier était écoulé.",
    en="Not run to its end: the time allowed for loading the file was spent.",
)


@dataclass(frozen=True)
class Mishap:
    reason: Text
    failure: Failure | None = None
    undefined_name: str | None = None
    out_of_time: bool = False
    # It raised and no more, so running it again is safe and restores what it did first.
    repeatable: bool = False


TOO_LATE = Mishap(_NO_TIME, out_of_time=True)


def mishap_in(reply: Reply | Death, seconds: float, submission: Submission) -> Mishap | None:
    if isinstance(reply, Death):
        return Mishap(_DIED.fill(reason=reply.reason))
    if reply.out_of_time:
        return Mishap(_CUT_OFF.fill(seconds=seconds), out_of_time=True)
    if raised := next((returned.raised for returned in reply.returned), None):
        return mishap_of(failure_of(submission, raised), raised.undefined_name)
    return None


def mishap_of(failure: Failure, undefined_name: str | None = None) -> Mishap:
    reason = _RAISED.fill(kind=failure.kind, message=failure.message[:300] or "-")
    return Mishap(reason, failure, undefined_name, repeatable="MemoryError" not in failure.kind)


def failure_of(submission: Submission, raised: Raised) -> Failure:
    """The exception, with the student's own lines in place of their numbers."""
    lines = (submission.line(filename, number) for filename, number in raised.frames)
    return Failure(raised.kind, raised.message, tuple(filter(None, lines)), raised.undefined_name)
