"""Find written answers in Markdown cells."""

import re
from collections.abc import Collection, Iterable

_HEADING = re.compile(
    r"^[#*_> \t]*(?:answer|r[ée]ponse)\b[^\w\n]*(\w+)[`*: \t\xa0]*", re.IGNORECASE | re.MULTILINE
)


def written_answers(
    passages: Iterable[tuple[str, str | None]], questions: Collection[str]
) -> dict[str, str]:
    """`passages` are texts, each with the question that its cell's metadata names, if any.

    An answer runs from its heading to the end of the cell. An empty one never replaces another.
    """
    answers = {}
    for text, tagged in passages:
        headings = [match for match in _HEADING.finditer(text) if match[1] in questions]
        ends = [match.start() for match in headings[1:]] + [len(text)]
        found = {
            match[1]: text[match.end() : end] for match, end in zip(headings, ends, strict=False)
        }
        if not headings and tagged and tagged in questions:
            found = {tagged: text}
        for question, answer in found.items():
            if answer := tidy(answer):
                answers[question] = answer
    return answers


def tidy(answer: str) -> str:
    """The answer without the starter's placeholder, or "" if nothing else is there."""
    answer = re.sub(r"<!--.{0,500}?-->", "", answer, flags=re.DOTALL).strip()
    return answer.removeprefix("…").removeprefix("...").strip()[:20_000]
