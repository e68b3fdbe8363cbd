"""The one error that users are meant to see."""

from grader.text import Text


class UserError(Exception):
    """A file or a call is unusable. `text` names the cause in one line."""

    def __init__(self, text: Text) -> None:
        super().__init__(text)
        self.text = text

    def __str__(self) -> str:
        return self.text.render("en")
