"""The feedback page, one exercise's part of it for a notebook, and the printable statements."""

from collections import Counter
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

from markupsafe import Markup

from grader.model.exercises import Assignment, Choice, Exercise, Function
from grader.model.figures import Plot
from grader.model.results import Excerpt, ExerciseResult, Failure, Repair, Result
from grader.report import plots, repairs, wording
from grader.report.highlight import listing
from grader.report.in_notebook import fragment
from grader.report.safety import shorten
from grader.report.templating import environment
from grader.text import Language, Text

_LONGEST_CODE = 20_000


@dataclass(frozen=True)
class _Section:
    title: Text
    results: list[ExerciseResult]
    cards: list[Markup]

    @property
    def score(self) -> float:
        return round(sum(result.score for result in self.results), 2)

    @property
    def max_score(self) -> float:
        return sum(result.max_score for result in self.results)


@dataclass(frozen=True)
class FinalGrade:
    """The headline of a page that is handed back, in place of the points."""

    # As they are shown. `grade` is empty where none was given.
    grade: str
    maximum: str
    penalty: Text | None = None


def render_feedback(
    result: Result, assignment: Assignment, lang: Language, final: FinalGrade | None = None
) -> str:
    """One file that needs no network and runs no script but its copy button's."""
    counts = Counter(exercise.status for exercise in result.exercises)
    return (
        environment(lang)
        .get_template("feedback/page.html")
        .render(
            result=result,
            final=final,
            assignment=assignment,
            sections=_sections(result, assignment, lang),
            counts=[(status, counts[status]) for status in wording.STATUS if counts[status]],
            to_fix=wording.to_fix(result),
            parts=_macros("parts", lang),
            wording=wording,
        )
    )


def render_exercise(result: ExerciseResult, assignment: Assignment, lang: Language) -> str:
    """A fragment for a notebook."""
    return fragment(_card(result, assignment.exercises.get(result.id), lang, alone=True), lang)


def render_statements(assignment: Assignment, lang: Language) -> str:
    template = environment(lang).get_template("feedback/statements.html")
    return template.render(assignment=assignment, statement=lambda e: _statement(e, lang))


def _sections(result: Result, assignment: Assignment, lang: Language) -> list[_Section]:
    def card(graded: ExerciseResult) -> Markup:
        # Figures are seldom shared, and too heavy to keep.
        render = _card if graded.plots or graded.tables or graded.drawn else _shared_card
        return render(graded, assignment.exercises.get(graded.id), lang)

    return [
        _Section(title, results, list(map(card, results)))
        for title, results in wording.by_section(result, assignment).items()
    ]


def _card(
    result: ExerciseResult, exercise: Exercise | None, lang: Language, alone: bool = False
) -> Markup:
    return Markup(
        _macros("parts", lang).card(
            result,
            exercise,
            statement=exercise and _statement(exercise, lang),
            is_function=isinstance(exercise, Function),
            figures=[render_plot(plot, lang) for plot in result.plots],
            alone=alone,
        )
    )


# Within a class, many typed answers and all unattempted ones have the same card.
_shared_card = lru_cache(maxsize=256)(_card)


@lru_cache(maxsize=512)
def _statement(exercise: Exercise, lang: Language) -> Markup:
    signature = exercise.signature if isinstance(exercise, Function) else ""
    options = exercise.options if isinstance(exercise, Choice) else {}
    return Markup(_macros("parts", lang).statement(exercise, signature, options))


@lru_cache(maxsize=64)
def render_plot(plot: Plot, lang: Language) -> Markup:
    return Markup(_macros("plot", lang).figure(plot, plots.draw(plot, lang)))


def render_listing(
    excerpt: Excerpt, failure: Failure | None = None, repair: Repair | None = None
) -> Markup:
    """The student's lines. Those of the repair are marked, or else those of the traceback."""
    frames = repairs.places(repair) if repair else failure.frames if failure else ()
    marked = frozenset(f.line for f in frames if (f.file, f.cell) == (excerpt.file, excerpt.cell))
    return listing(shorten(excerpt.code.rstrip(), _LONGEST_CODE), excerpt.line, marked)


@cache
def _macros(name: str, lang: Language) -> Any:
    template = environment(lang).get_template(f"feedback/{name}.html")
    return template.make_module(
        {
            "wording": wording,
            "plots": plots,
            "repairs": repairs,
            "listing": render_listing,
            "shorten": shorten,
        }
    )
