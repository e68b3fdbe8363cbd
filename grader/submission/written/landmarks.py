"""Recognise the starter's own text in a student's file."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from grader.model.exercises import Assignment, Note, Written
from grader.text import LANGUAGES, Text

_ANSWER_LINE = (
    r"[#> \t]*+(?P<emphasis>[*_]{0,3}+) ?(?i:answer|r[ée]ponse)\b[^\w\n]*+(?P<answer>\w+?)"
    r"(?=_{0,3}(?!\w))`?(?:[ \xa0]?:)?(?P<closed> ?(?P=emphasis))?(?:[ \xa0]?:)?[ \t\xa0]*+"
)
_END_OF_OURS = r"<!-- grader: (?P<kind>question|section|note) ?(?P<question>\w*+) -->"
# A title that this version of the assignment no longer has is known by its points.
_ANY_TITLE = r"### [^\n]{1,200} \((?:[^\n()]{1,40}, )?[\d.,]{1,6} points?(?:, ★[^\n()]{1,60})?\) *$"
_NOTE_START = 40


@dataclass(frozen=True)
class Landmark:
    """A `title` opens a part of the sheet, which runs to its `end`, or to an `answer` line."""

    kind: Literal["title", "end", "answer"]
    start: int
    end: int
    # The exercise that it belongs to, if that is known.
    exercise: str = ""
    # The `**` of an answer line that the student wrote within.
    left_open: str = ""


class Landmarks:
    def __init__(self, assignment: Assignment) -> None:
        exercises = assignment.exercises
        self.questions = {name for name, e in exercises.items() if isinstance(e, Written)}
        self._titles = {title: e.id for e in exercises.values() for title in _wordings(e.title)}
        sections = [title for section in assignment.sections for title in _wordings(section)]
        self._pattern = re.compile(
            rf"^(?:{_ANSWER_LINE}"
            # A script's starter rules its titles, where a notebook's has number signs.
            rf"|(?:### |-{{20,}}+\n)(?P<title>{_either(list(self._titles))}) \([^\n]*+"
            rf"|(?:## |={{20,}}+\n)(?:{_either(sections)}) *$|{_ANY_TITLE})|{_END_OF_OURS}",
            re.MULTILINE,
        )
        notes = [n for part in assignment.sections.values() for n in part if isinstance(n, Note)]
        self._note_starts = {_start(text) for note in notes for text in _wordings(note.text)}
        self._note_lines = {
            line.strip()
            for note in notes
            for code in _wordings(note.code)
            for line in code.split("\n")
        }

    def within(self, text: str) -> Iterator[Landmark]:
        for match in self._pattern.finditer(text):
            if match["kind"]:
                yield Landmark("end", *match.span(), match["question"])
            elif not match["answer"]:
                yield Landmark("title", *match.span(), self._titles.get(match["title"], ""))
            elif match["answer"] in self.questions:
                left_open = match["emphasis"] if match["closed"] is None else ""
                yield Landmark("answer", *match.span(), match["answer"], left_open)

    def is_note(self, text: str) -> bool:
        return _start(text) in self._note_starts

    def is_given_code(self, code: str) -> bool:
        """Whether it is a teaching cell as the starter has it, a check, or nothing at all."""
        lines = {line.strip() for line in code.split("\n")} - self._note_lines
        return all(
            re.fullmatch(r"|\.\.\.|# grader: note|grader\.check\(.*", line) for line in lines
        )


landmarks_of = lru_cache(maxsize=4)(Landmarks)


def _wordings(text: Text | str | None) -> list[str]:
    if isinstance(text, Text):
        return [text.render(lang).strip() for lang in LANGUAGES]
    return [text] if text else []


def _either(texts: list[str]) -> str:
    return "|".join(map(re.escape, texts)) or "(?!)"


def _start(text: str) -> str:
    """A script wraps a note's lines and drops its emphasis, so only letters are compared."""
    return "".join(filter(str.isalpha, text[: 10 * _NOTE_START]))[:_NOTE_START]
