"""The class report: one page that needs no network, and stays light for thousands of students."""

import statistics
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from urllib.parse import quote

from markupsafe import Markup, escape

from grader.classroom.reports.summary import Summary, Unnamed
from grader.classroom.similarity.fingerprints import Piece, lines_of, pieces_of
from grader.classroom.similarity.pairs import Match, Pair
from grader.classroom.storage.store import Store
from grader.model.exercises import Assignment
from grader.model.results import ExerciseResult
from grader.report import repairs
from grader.report.highlight import highlight
from grader.report.safety import shorten, visible
from grader.report.templating import environment
from grader.text import Text

BINS = 10
MISTAKES_SHOWN = 15
UNNAMED_SHOWN = 10
PAIRS_SHOWN = 40
PAIRS_LISTED = 1_000
ANSWERS_SHOWN = 3
_LINES_SHOWN = 80
_LONGEST_LINE = 600

# What needs a person, the most urgent first, each with the status whose tone it takes.
FLAGS = {
    "ungradable": (Text(fr="Impossibles à corriger", en="Could not be graded"), "error"),
    "internal": (Text(fr="Pannes du correcteur", en="Faults of the grader"), "internal"),
    "stale": (Text(fr="Notes à revoir", en="Marks to look at again"), "error"),
    "dropped": (
        Text(fr="Notes sur une question retirée", en="Marks on a dropped question"),
        "error",
    ),
    "withdrawn": (Text(fr="Disparues de la source", en="Gone from the source"), "missing"),
    "unlisted": (Text(fr="Introuvables dans la liste", en="Not found on the roster"), "missing"),
    "timeout": (Text(fr="Temps dépassé", en="Out of time"), "timeout"),
    "note": (Text(fr="Remarques sur les fichiers", en="Notes on the files"), "review"),
}


@dataclass(frozen=True)
class _Distribution:
    most: float
    mean: float
    median: float
    lowest: float
    highest: float
    counts: list[int]


@dataclass(frozen=True)
class _Comparison:
    match: Match
    # For each of the two students, each line, and whether the other has it too.
    sides: list[list[tuple[Markup, bool]]]
    is_prose: bool


def render_class(summary: Summary, store: Store, assignment: Assignment) -> Iterator[str]:
    namesakes = Counter(row.name for row in summary.rows)
    labels = {r.student: r.name if namesakes[r.name] == 1 else r.student for r in summary.rows}

    @cache
    def link(student: str, exercise: str = "") -> Markup:
        address = f"students/{quote(student)}/feedback.html{'#' * bool(exercise)}{quote(exercise)}"
        return Markup(f'<a href="{address}" dir="auto">{escape(visible(labels[student]))}</a>')

    mistakes = sorted(summary.mistakes.values(), key=lambda m: (-len(m.rows), m.exercise, m.slug))
    template = environment(store.settings.lang).get_template("classroom/index.html")
    page = template.stream(
        summary=summary,
        assignment=assignment,
        settings=store.settings,
        distribution=_distribution(summary),
        mistakes=mistakes[:MISTAKES_SHOWN],
        unnamed=list(_largest_unnamed(summary, store)),
        diff=repairs.diff,
        pairs=summary.pairs[:PAIRS_SHOWN],
        more_pairs=summary.pairs[PAIRS_SHOWN:PAIRS_LISTED],
        compare=lambda pair: _comparisons(pair, store),
        link=link,
        FLAGS=FLAGS,
    )
    page.enable_buffering(200)
    return page


def _distribution(summary: Summary) -> _Distribution | None:
    scores = [row.score for row in summary.rows if row.score is not None]
    if not scores:
        return None
    most = max(row.max_score for row in summary.rows)
    bins = Counter(min(int(BINS * score / (most or 1) + 1e-9), BINS - 1) for score in scores)
    mean, median = statistics.fmean(scores), statistics.median(scores)
    counts = [bins[number] for number in range(BINS)]
    return _Distribution(most, round(mean, 1), round(median, 2), min(scores), max(scores), counts)


def _largest_unnamed(summary: Summary, store: Store) -> Iterator[tuple[Unnamed, ExerciseResult]]:
    """Each with the answer of one member."""
    shared = (group for group in summary.unnamed.values() if len(group.students) > 1)
    for group in sorted(shared, key=lambda g: (-len(g.students), g.exercise))[:UNNAMED_SHOWN]:
        answers = store.record(group.repaired or group.students[0]).result.exercises
        yield from ((group, answer) for answer in answers if answer.id == group.exercise)


def _comparisons(pair: Pair, store: Store) -> Iterator[_Comparison]:
    records = [store.record(student) for student in pair.students]
    for match in pair.matches[:ANSWERS_SHOWN]:
        answers = [(r, e) for r in records for e in r.result.exercises if e.id == match.exercise]
        # A batch may have replaced a record since the summary was made.
        if len(answers) < len(records):
            continue
        pieces = [pieces_of(*answer) for answer in answers]
        shared = set.intersection(*({piece.fingerprint for piece in own} for own in pieces))
        is_prose = answers[0][1].written is not None
        sides = [
            _side(lines_of(*answer), [p for p in own if p.fingerprint in shared], is_prose)
            for answer, own in zip(answers, pieces, strict=True)
        ]
        yield _Comparison(match, sides, is_prose)


def _side(lines: list[str], shared: list[Piece], is_prose: bool) -> list[tuple[Markup, bool]]:
    marked = {number for piece in shared for number in piece.lines}
    shown = [shorten(line, _LONGEST_LINE) for line in lines[:_LINES_SHOWN]]
    text = "\n".join([*shown, "…"] if len(lines) > len(shown) else shown)
    html = escape(visible(text)) if is_prose else highlight(text)
    return [(line, number in marked) for number, line in enumerate(html.split("\n"))]
