"""Our summary in a Moodle comment, beside whatever the instructor wrote there.

Moodle strips the tags from a worksheet on download, so words alone mark where a summary is.
"""

import re
from html import escape

from grader.classroom.export.outgoing import GRADE, LATE, PENDING, Outgoing
from grader.report.markup import plain
from grader.text import LANGUAGES, Language, Text

_OPENING = Text(fr="Bilan de la correction", en="Grading summary")
_CLOSING = Text(fr="Fin du bilan.", en="End of the summary.")
_GAP = r"(?:\s|&nbsp;|<br[^<>]*>)*"


def _pattern(*texts: Text) -> str:
    """In either language, with any number in a placeholder, however the spaces were changed."""
    words = (text.template(lang).split() for text in texts for lang in LANGUAGES)
    either = "|".join(_GAP.join(map(re.escape, each)) for each in words)
    return "(?:" + re.sub(r"\\\{\w+\\\}", "[0-9.,]+", either) + ")"


_START = f"{_pattern(_OPENING)}{_GAP}{_pattern(GRADE)}"
_WHOLE = re.compile(
    rf"(?:<p[^<>]*>)?{_START}(?:(?!{_START}).)*?{_pattern(_CLOSING)}(?:</p>)?", re.DOTALL
)
# The summaries of release 0.1.0 have no closing words.
_UNCLOSED_WITH_TAGS = re.compile(rf"<p[^<>]*>{_START}(?:[^<]|<br[^<>]*>)*</p>")
_UNCLOSED = rf"{_START}(?:{_GAP}{_pattern(LATE, PENDING)})*"


def with_summary(comment: str, outgoing: Outgoing, lang: Language) -> str:
    """`comment`, with the summary of this grade in place of any earlier one."""
    remarks = [plain(text, lang) for text in outgoing.comments]
    theirs = _UNCLOSED_WITH_TAGS.sub("", _WHOLE.sub("", comment))
    known = "".join(f"(?:{_GAP}{_as_downloaded(remark)})?" for remark in remarks)
    theirs = re.sub(_UNCLOSED + known, "", theirs).strip()
    if outgoing.grade is None:
        return theirs
    lines = [plain(text, lang) for text in (_OPENING, *outgoing.summary)]
    ours = escape("\n".join([*lines, *remarks, _CLOSING.render(lang)]), quote=False)
    return theirs + "<p>" + ours.replace("\n", "<br>") + "</p>"


def _as_downloaded(remark: str) -> str:
    """Recent versions of Moodle also decode the entities."""
    spellings = (remark.split(), escape(remark, quote=False).split())
    return "(?:" + "|".join(r"\s*".join(map(re.escape, words)) for words in spellings) + ")"
