"""One submission in, one `Result` out."""

import os
from collections.abc import Container, Iterable, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from typing import Self

from grader.assignment import course_files, select
from grader.errors import UserError, is_debugging, summary_of
from grader.explaining import deserves_search, is_turned_off
from grader.grading import misplaced
from grader.grading.beside import with_course_files
from grader.grading.in_worker import WorkerGrader
from grader.grading.written import written_result
from grader.judging.verdicts import verdict
from grader.key import Key
from grader.model.exercises import Assignment, Exercise, Function, Written
from grader.model.results import ExerciseResult, Result, Skipped, Status
from grader.running.callees import call_seed
from grader.running.limits import Limits
from grader.running.loading import LoadedSubmission
from grader.running.messages import Begin
from grader.running.session import Session
from grader.sandbox import Launcher, MachineFault
from grader.submission import Submission, read_submission
from grader.text import Text

_MOST_SKIPPED = 50
_TRIES = 3

_NO_ANSWER = Text(
    fr="`{file}` ne définit aucune des réponses attendues, telles que `{example}`. Est-ce le bon "
    "fichier, et le bon sujet ?",
    en="`{file}` defines none of the expected answers, such as `{example}`. Is it the right file, "
    "for the right assignment?",
)
_NOT_IN_A_KIT = Text(
    fr="Un kit indique les lignes à revoir, mais pas la correction : retirez `--show-repairs`.",
    en="A kit shows the lines to look at, and not the fix: leave `--show-repairs` out.",
)
_NOT_GRADED = Text(fr="Le rendu n'a pas pu être lu.", en="The submission could not be read.")
_OUR_FAULT = Text(
    fr="Le correcteur a échoué sur cet exercice, et votre travail n'y est pour rien ({error}). "
    "Signalez-le à votre enseignant.",
    en="The grader failed on this exercise, through no fault of yours ({error}). "
    "Tell your teacher.",
)


class Grader:
    """Grades one submission after another, with the key and the libraries kept warm."""

    def __init__(
        self,
        assignment: Assignment,
        *,
        seed: int | None = None,
        only: Iterable[str] | None = None,
        timeout: float | None = None,
        from_scratch: bool = False,
        strict: bool = False,
        repairs: bool = False,
        show_repairs: bool = False,
        sandbox: bool = True,
        hidden: Sequence[Path] = (),
    ) -> None:
        self.assignment, self.exercises = assignment, select(assignment, only)
        self._key = Key(assignment, seed, strict)
        if show_repairs and self._key.is_frozen:
            raise UserError(_NOT_IN_A_KIT)
        self._repairs, self._show_repairs = repairs and not is_turned_off(), show_repairs
        self._limits, self._from_scratch = Limits(timeout), from_scratch
        self._files = course_files(assignment)
        self._exits = ExitStack()
        secrets = [f / name for f in assignment.folders for name in ("exercises", "reference")]
        self._launcher = self._exits.enter_context(Launcher([*secrets, *hidden], sandbox))
        self.seed, self.sandboxed = self._key.seed, self._launcher.sandboxed

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._exits.close()

    def grade(self, path: Path, student: str | None = None) -> Result:
        submission = read_submission(path, self.assignment)
        name = os.fsencode(path.resolve().name if path.is_dir() else path.stem)
        return self.grade_submission(submission, student or name.decode(errors="replace"))

    def grade_submission(
        self, submission: Submission, student: str | None = None, *, part: Container[str] = ()
    ) -> Result:
        """Only the exercises in `part`, if it has any. A fault of the machine is tried again."""
        student = student or Path(submission.file).stem
        chosen = tuple(e for e in self.exercises if not part or e.id in part)
        for _ in range(_TRIES):
            try:
                return self._grade_once(submission, student, chosen)
            except MachineFault as error:
                fault = str(error)
        return self.failed(student, submission.file, fault)

    def _grade_once(
        self, submission: Submission, student: str, chosen: Sequence[Exercise]
    ) -> Result:
        """Each file that holds answers runs in a worker of its own, as it would by itself."""
        by_file: dict[Submission, list[Exercise]] = {}
        for exercise in chosen:
            by_file.setdefault(submission.elsewhere.get(exercise.id, submission), []).append(
                exercise
            )
        results: dict[str, ExerciseResult] = {}
        skipped: list[Skipped] = []
        has_answer, spent = False, 0.0
        for file, exercises in by_file.items():
            file = with_course_files(file, self._files)
            with closing(self._session(file)) as session:
                limits = replace(self._limits, spent=spent)
                loaded = LoadedSubmission(session, file, self.assignment.exercises, limits)
                self._draw_cases(file, exercises)
                loaded.load()
                answers = WorkerGrader(loaded, self.assignment, self._key, self._from_scratch)
                graded = tuple(self._grade(answers, exercise) for exercise in exercises)
            spent += session.seconds_used
            results |= {result.id: result for result in self._with_repairs(file, graded)}
            # A module that two files import fails twice, and is told of once.
            told = set(skipped)
            failed = (loaded.skipped(s) for s in file.steps if s in loaded.mishaps)
            skipped += [statement for statement in failed if statement not in told]
            has_answer |= bool(loaded.bindings) or self._names_an_answer(file, graded)
        listed = tuple(dict.fromkeys(skipped))[:_MOST_SKIPPED]
        no_answer = _NO_ANSWER.fill(file=submission.file, example=self.exercises[0].id)
        return Result(
            student,
            submission.file,
            self.seed,
            self.sandboxed,
            tuple(results[exercise.id] for exercise in chosen),
            listed,
            submission.notes,
            None if has_answer else no_answer,
            unlisted_skipped=len(skipped) - len(listed),
        )

    def _session(self, file: Submission) -> Session:
        every = self.assignment.exercises
        self._launcher.preload(file.libraries_among(self.assignment.preload))
        functions = tuple(name for name, e in every.items() if isinstance(e, Function))
        reused, seed = tuple(file.reused - every.keys()), call_seed(self.seed, "")
        driven = tuple(name for name, e in every.items() if getattr(e, "drive", None))
        begin = Begin(file.file, file.is_notebook, functions, reused, seed, driven)
        return Session(self._launcher, file.beside, begin)

    def _names_an_answer(self, file: Submission, graded: Sequence[ExerciseResult]) -> bool:
        named = file.defined.union(*(statement.binds for statement in file.steps))
        is_misplaced = any(result.mistake == misplaced.SLUG for result in graded)
        return is_misplaced or not named.isdisjoint(self.assignment.exercises)

    def encoded_cases(self, exercise: Function) -> bytes:
        return self._key.entry(exercise).encoded_cases

    def unusable(self, student: str, file: str, problem: Text) -> Result:
        exercises = tuple(_ungraded(e, "missing", _NOT_GRADED) for e in self.exercises)
        return Result(student, file, self.seed, self.sandboxed, exercises, problem=problem)

    def failed(self, student: str, file: str, error: str) -> Result:
        """For a submission that a fault of ours, or of the machine, kept from being graded."""
        message = _OUR_FAULT.fill(error=error[:300])
        exercises = tuple(_ungraded(e, "internal", message) for e in self.exercises)
        return Result(student, file, self.seed, self.sandboxed, exercises)

    def _with_repairs(
        self, submission: Submission, results: tuple[ExerciseResult, ...]
    ) -> tuple[ExerciseResult, ...]:
        if not (self._repairs and any(map(deserves_search, results))):
            return results
        from grader.grading.repairs import Repairer

        return Repairer(
            submission,
            results,
            self.assignment,
            self._key,
            self._launcher,
            self._limits,
            self._from_scratch,
            self._show_repairs,
        ).explained()

    def _draw_cases(self, submission: Submission, chosen: Sequence[Exercise]) -> None:
        """Done now, while the server imports libraries. A fault shows again in `_grade`."""
        for exercise in chosen:
            if isinstance(exercise, Function) and exercise.id in submission.defined:
                try:
                    self._key.entry(exercise)
                except Exception:
                    continue

    def _grade(self, answers: WorkerGrader, exercise: Exercise) -> ExerciseResult:
        try:
            return (
                written_result(exercise, answers.loaded, self.assignment)
                if isinstance(exercise, Written)
                else answers.grade(exercise)
            )
        except Exception as error:
            if isinstance(error, UserError | MachineFault) or is_debugging():
                raise
            message = _OUR_FAULT.fill(error=summary_of(error)[:300])
            return _ungraded(exercise, "internal", message)


def _ungraded(exercise: Exercise, status: Status, message: Text) -> ExerciseResult:
    result = verdict(exercise, status, message)
    return replace(result, written="") if isinstance(exercise, Written) else result
