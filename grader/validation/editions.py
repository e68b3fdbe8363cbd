"""Check that an edition's questions turn down the answers of the edition before."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from grader.assignment import beside_course_files, load_edition, load_references
from grader.judging import assess
from grader.key.drawing import draw_entry
from grader.model.exercises import Assignment, Choice, Exercise, Note, Value
from grader.model.reference import Reference
from grader.text import Text
from grader.validation.programs import callee_of
from grader.values import wire

# An answer that is the same in this many editions in a row is one that no number changes.
_EDITIONS_TRIED = 4

_STILL_PASSES = Text(
    fr="La réponse de {earlier} passe encore. Écartez davantage les valeurs données à `vary`.",
    en="The answer of {earlier} still passes. Set the values given to `vary` further apart.",
)
_USUAL = Text(fr="la version sans `edition`", en="the version without `edition`")
_EDITION = Text(fr="l'édition {edition}", en="edition {edition}")
_NOT_STATED = Text(
    fr="La réponse change avec l'édition, mais pas l'énoncé. Donnez-lui le nombre de `vary` : "
    "`Text(...).fill(n=N)`.",
    en="The answer changes with the edition, but the statement does not. Give it the number from "
    "`vary`: `Text(...).fill(n=N)`.",
)
_UNCHANGED = Text(
    fr="L'énoncé change avec l'édition, mais pas la réponse : celle de l'an dernier passe encore.",
    en="The statement changes with the edition, but the answer does not: last year's still passes.",
)


@dataclass
class Findings:
    """Each with its exercise's id."""

    holes: list[tuple[str, Text]] = field(default_factory=list)
    warnings: list[tuple[str, Text]] = field(default_factory=list)


class _Edition:
    def __init__(self, assignment: Assignment) -> None:
        self.assignment, self.references = assignment, load_references(assignment)

    def answer(self, name: str) -> bytes:
        """In a form that is equal whenever the values are."""
        exercise = self.assignment.exercises[name]
        assert isinstance(exercise, Value | Choice)
        only_right = Reference(self.references[name].solutions[:1])
        return wire.encode(draw_entry(exercise, only_right, 0).accepted[0].outcomes[0].value)

    def accepts(self, name: str, other: "_Edition") -> bool:
        exercise = self.assignment.exercises[name]
        assert isinstance(exercise, Value | Choice)
        entry = draw_entry(exercise, self.references[name], 0)
        callee = callee_of(exercise, entry, other.references[name].solutions[0], 0)
        return assess(exercise, entry, callee).status == "passed"

    def texts_up_to(self, name: str) -> list[object]:
        """A question may take its numbers from a note or from an earlier question."""
        texts: list[object] = [_read(self.assignment.introduction)]
        for item in (item for part in self.assignment.sections.values() for item in part):
            texts.append(_texts(item))
            if not isinstance(item, Note) and item.id == name:
                break
        return texts


def compare_editions(assignment: Assignment, exercises: Iterable[Exercise]) -> Findings:
    findings = Findings()
    if assignment.edition is None:
        return findings
    years = [assignment.edition - back for back in range(1, _EDITIONS_TRIED)]
    usual, *earlier = (_Edition(load_edition(assignment.folders[-1], y)) for y in (None, *years))
    this = _Edition(assignment)
    with beside_course_files(assignment):
        for exercise in exercises:
            name, others = exercise.id, (usual, *earlier)
            is_in_all = all(name in other.assignment.exercises for other in others)
            if not (isinstance(exercise, Value | Choice) and is_in_all):
                continue
            if any(other.answer(name) != this.answer(name) for other in others):
                holes = list(_holes(name, this, earlier[0], usual))
                findings.holes += [(name, hole) for hole in holes]
                if not holes and _texts(exercise) == _texts(earlier[0].assignment.exercises[name]):
                    findings.warnings.append((name, _NOT_STATED))
            elif _texts(exercise) != _texts(usual.assignment.exercises[name]):
                findings.warnings.append((name, _UNCHANGED))
    return findings


def _holes(name: str, this: _Edition, last: _Edition, usual: _Edition) -> Iterator[Text]:
    if this.accepts(name, last):
        yield _STILL_PASSES.fill(earlier=_EDITION.fill(edition=str(last.assignment.edition)))
    elif this.texts_up_to(name) == last.texts_up_to(name):
        yield _NOT_STATED
    # A word or a choice has few answers, so the usual one has to come round again.
    is_choice = isinstance(this.assignment.exercises[name], Choice)
    has_few = is_choice or isinstance(wire.decode(this.answer(name)), str | bool)
    if this.accepts(name, usual) and not has_few:
        yield _STILL_PASSES.fill(earlier=_USUAL)


def _texts(item: Exercise | Note) -> list[str]:
    """As a student reads them: a number that fills no placeholder does not count."""
    texts: list[Text | str | None]
    texts = [item.text, item.code] if isinstance(item, Note) else [item.statement, item.details]
    texts += item.options.values() if isinstance(item, Choice) else []
    return [_read(text) for text in texts]


def _read(text: Text | str | None) -> str:
    return text.render("en") if isinstance(text, Text) else text or ""
