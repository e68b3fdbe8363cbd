"""The words and the priorities that all reports share."""

from grader.model.exercises import Assignment
from grader.model.results import Excerpt, ExerciseResult, Result, Status
from grader.report import repairs
from grader.text import Language, Text, at_line, format_number, joined, verbatim

STATUS: dict[Status, Text] = {
    "passed": Text(fr="Réussi", en="Passed"),
    "partial": Text(fr="En partie", en="Partly right"),
    "failed": Text(fr="À corriger", en="Failed"),
    "error": Text(fr="Erreur", en="Error"),
    "timeout": Text(fr="Trop long", en="Timed out"),
    "missing": Text(fr="Non traité", en="Not attempted"),
    "review": Text(fr="En attente", en="To be marked"),
    "internal": Text(fr="Panne du correcteur", en="Grader fault"),
}
SIGN: dict[Status, str] = {
    "passed": "✓",
    "partial": "½",
    "failed": "✗",
    "error": "!",
    "timeout": "∞",
    "missing": "–",
    "review": "…",
    "internal": "?",
}

CALL = Text(fr="Appel qui échoue", en="Failing call")
GIVEN = Text(fr="Obtenu", en="You gave")
EXPECTED = Text(fr="Attendu", en="Expected")
CAUSE = Text(fr="Cause première", en="First cause")
PRINTED = Text(fr="Affiché par votre code", en="Printed by your code")
COMMENT = Text(fr="Commentaire de l'enseignant", en="Marker's comment")
MET = Text(fr="Critère rempli", en="Criterion met")
MISSED = Text(fr="Critère manqué", en="Criterion missed")
SKIPPED = Text(fr="Instructions ignorées", en="Skipped statements")
FIX_FIRST = Text(fr="À corriger d'abord", en="Fix first")
OUR_FAULT = Text(
    fr="Cette panne vient du correcteur, pas de vous : votre réponse n'a pas été jugée, et ces "
    "points ne sont pas perdus. Signalez-la à votre enseignant.",
    en="This fault is the grader's, not yours: your answer was not judged, and these points are "
    "not lost. Tell your instructor.",
)
SOME_OURS = Text(
    fr="Une panne du correcteur a empêché de juger certaines réponses : la note est provisoire. "
    "Vous n'y êtes pour rien ; signalez-la à votre enseignant.",
    en="A fault in the grader kept some answers from being judged, so the score is provisional. "
    "It is not your doing; tell your instructor.",
)

_SCORE = Text(fr="Note : {score} / {most}", en="Score: {score} / {most}")
_PENDING = Text(fr="{points} points en attente de correction", en="{points} points to be marked")
_ONE_PENDING = Text(fr="{points} point en attente de correction", en="{points} point to be marked")
_OTHERS = Text(fr="Autres exercices", en="Other exercises")
_NOT_FOUND = Text(fr="Introuvable", en="Not found")
_RAISED = Text(fr="`{kind}` : {said}", en="`{kind}`: {said}")
_BECAUSE = Text(
    fr="Une autre instruction a échoué ({place}). {reason}",
    en="Another statement failed ({place}). {reason}",
)
_CELL = Text(fr="{file}, cellule {cell}, ligne {line}", en="{file}, cell {cell}, line {line}")


def score_line(result: Result, lang: Language) -> str:
    score = _SCORE.fill(score=result.score, most=result.max_score).render(lang)
    return f"{score} ({pending(result).render(lang)})" if result.pending else score


def pending(result: Result) -> Text:
    return (_ONE_PENDING if result.pending == 1 else _PENDING).fill(points=result.pending)


def status(exercise: ExerciseResult) -> Text:
    attempted = exercise.status == "missing" and needs_fixing(exercise)
    return _NOT_FOUND if attempted else STATUS[exercise.status]


def points(exercise: ExerciseResult, lang: Language) -> str:
    """What nobody has judged yet does not read as a zero."""
    unjudged = exercise.status in ("review", "internal")
    score = "…" if unjudged else format_number(round(exercise.score, 2), lang)
    return f"{score} / {format_number(round(exercise.max_score, 2), lang)}"


def gist(exercise: ExerciseResult) -> Text:
    """What to say in one line. A typed answer's explanation leans on the message before it."""
    if cause := exercise.cause:
        return _BECAUSE.fill(place=place(cause.excerpt), reason=cause.reason)
    if exercise.repair and exercise.mistake in (None, "no-return"):
        claim = repairs.claim(exercise.repair, exercise.code)
        return claim if exercise.failure else joined(claim, exercise.message)
    if exercise.explanation and not exercise.example and exercise.status in ("failed", "partial"):
        return joined(exercise.message, exercise.explanation)
    if exercise.failure and exercise.failure.message and not exercise.explanation:
        return _RAISED.fill(kind=exercise.failure.kind, said=exercise.failure.message[:300])
    return exercise.explanation or exercise.message


def place(excerpt: Excerpt) -> Text:
    if not excerpt.file:
        return Text(fr="ligne {line}", en="line {line}").fill(line=excerpt.line)
    if excerpt.cell is None:
        return at_line(excerpt.file, excerpt.line)
    return _CELL.fill(file=excerpt.file, cell=excerpt.cell, line=excerpt.line)


def title(result: ExerciseResult, assignment: Assignment) -> Text:
    exercise = assignment.exercises.get(result.id)
    return exercise.title if exercise else verbatim(result.id)


def by_section(result: Result, assignment: Assignment) -> dict[Text, list[ExerciseResult]]:
    titles = {e.id: title for title, exercises in assignment.by_section.items() for e in exercises}
    sections: dict[Text, list[ExerciseResult]] = {}
    for exercise in result.exercises:
        # A stored result may hold an exercise that the assignment has since lost.
        sections.setdefault(titles.get(exercise.id, _OTHERS), []).append(exercise)
    return sections


def needs_fixing(exercise: ExerciseResult) -> bool:
    """An answer is wrong, or was written but is missing: under another name, say."""
    if exercise.status == "missing":
        return bool(exercise.mistake or exercise.code)
    return exercise.status not in ("passed", "review", "internal")


def to_fix(result: Result) -> list[ExerciseResult]:
    """Answers that do not run, then named mistakes, then the rest: each by points to gain."""
    return sorted(
        filter(needs_fixing, result.graded),
        key=lambda e: (e.status in ("failed", "partial"), not e.mistake, e.score - e.max_score),
    )
