"""A diagnosis as plain text, for terminals, logs and other programs' pages."""

import textwrap
from collections.abc import Iterator

from grader.model.figures import Table
from grader.model.results import Excerpt, ExerciseResult, Result
from grader.report import repairs, wording
from grader.report.markup import plain
from grader.report.safety import one_line, printable, shorten, visible
from grader.text import Language, Text, format_number, labelled

_SKIPPED = Text(fr="Ignoré ({place}) : {reason}", en="Skipped ({place}): {reason}")
_MORE = Text(fr="En tout, {count} instructions ignorées.", en="{count} statements skipped in all.")
_LONGEST = 2000
_MOST_SKIPPED = 8


def diagnosis(exercise: ExerciseResult, lang: Language) -> str:
    """What was seen, then why it is a mistake, then where."""
    where = exercise.repair and repairs.claim(exercise.repair, exercise.code)
    texts = (exercise.message, exercise.explanation, where)
    return " ".join(plain(text, lang) for text in texts if text)


def describe(exercise: ExerciseResult, lang: Language, width: int | None = None) -> str:
    """All that the page says of one answer, less its pictures. `width` wraps the sentences."""
    return printable("\n".join(_lines(exercise, lang, width)))


def remarks(result: Result, lang: Language) -> list[str]:
    """What concerns the submission as a whole, one line each, the gravest first."""
    ours = any(exercise.status == "internal" for exercise in result.exercises)
    texts = [result.problem, wording.SOME_OURS if ours else None, *result.notes]
    for skipped in result.skipped[:_MOST_SKIPPED]:
        texts.append(_SKIPPED.fill(place=wording.place(skipped.excerpt), reason=skipped.reason))
    if result.skipped_count > _MOST_SKIPPED:
        texts.append(_MORE.fill(count=result.skipped_count))
    return [printable(shorten(one_line(plain(text, lang)), _LONGEST)) for text in texts if text]


def _lines(exercise: ExerciseResult, lang: Language, width: int | None) -> Iterator[str]:
    def sentence(text: str) -> str:
        return textwrap.fill(text, width, break_long_words=False) if width else text

    def item(label: Text, value: Text | str) -> str:
        shown = shorten(plain(value, lang) if isinstance(value, Text) else value, _LONGEST)
        if "\n" in shown:
            shown = "\n" + textwrap.indent(visible(shown), "    ")
        return plain(labelled(label, shown), lang).replace(": \n", ":\n", 1)

    def located(excerpt: Excerpt) -> str:
        first_line = excerpt.code.strip().partition("\n")[0]
        return "  " + item(wording.place(excerpt), shorten(first_line, 200))

    yield sentence(diagnosis(exercise, lang))
    if repair := exercise.repair:
        yield from map(located, repairs.places(repair))
        if repair.code:
            yield item(repairs.EDIT, "\n".join(repairs.diff(repair)))
    if exercise.status == "internal":
        yield sentence(plain(wording.OUR_FAULT, lang))
    yield from (sentence(plain(note, lang)) for note in exercise.notes)
    if exercise.cause:
        yield sentence(item(wording.CAUSE, exercise.cause.reason))
        yield located(exercise.cause.excerpt)
    if example := exercise.example:
        yield item(wording.CALL, example.call)
        if example.given:
            yield item(wording.GIVEN, example.given)
        if example.expected:
            yield item(wording.EXPECTED, example.expected)
    if failure := exercise.failure:
        yield from map(located, failure.frames)
        yield shorten(f"{failure.kind}: {failure.message}".removesuffix(": "), _LONGEST)
    if exercise.printed.strip():
        yield item(wording.PRINTED, exercise.printed.rstrip())
    for table in exercise.tables:
        yield item(table.title, _aligned(table, lang))
    for criterion in exercise.criteria:
        yield item(wording.MET if criterion.met else wording.MISSED, criterion.text)
    if exercise.comment:
        yield item(wording.COMMENT, exercise.comment)


def _aligned(table: Table, lang: Language) -> str:
    def shown(cell: Text | str | float) -> str:
        if isinstance(cell, Text):
            return plain(cell, lang)
        return cell if isinstance(cell, str) else format_number(cell, lang)

    rows = [[shown(cell) for cell in row] for row in table.rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=False)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
