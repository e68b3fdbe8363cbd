"""The one error that users are meant to see, and what becomes of the others."""

import os

from grader.text import Text

_OUR_FAULT = Text(
    fr="Erreur interne du correcteur, qui n'a rien à voir avec votre travail ({error}).",
    en="Internal error of the grader, which has nothing to do with your work ({error}).",
)


class UserError(Exception):
    """A file or a call is unusable. `text` names the cause in one line."""

    def __init__(self, text: Text) -> None:
        super().__init__(text)
        self.text = text

    def __str__(self) -> str:
        return self.text.render("en")


def summary_of(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}"


def our_fault(error: Exception) -> Text:
    return _OUR_FAULT.fill(error=summary_of(error))


def is_debugging() -> bool:
    """Whether a fault of ours should stop the run, with its traceback."""
    return bool(os.environ.get("GRADER_DEBUG"))
