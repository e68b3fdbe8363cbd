"""Search a submission's wrong answers for repairs, and add what is found to their results."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial

from grader.errors import is_debugging
from grader.explaining import deserves_search, with_repair
from grader.explaining.bench import Bench
from grader.explaining.harmless import is_harmless
from grader.explaining.program import Program
from grader.explaining.search import MOST_EDITS, Search
from grader.explaining.versions import Step, Version
from grader.grading.usage import Usage
from grader.key import Key
from grader.model.exercises import Assignment, Function
from grader.model.results import Change, ExerciseResult, Repair
from grader.running.callees import WorkerCallee, call_seed
from grader.running.limits import Limits
from grader.running.loading import LoadedSubmission
from grader.running.messages import Begin
from grader.running.session import Session
from grader.sandbox import Launcher
from grader.submission import Submission

# A version that passes, of the program that an answer needs. It has no step if the answer is right.
_Passing = tuple[Program, Version]


@dataclass
class Repairer:
    """For one submission. Its scores are settled, and nothing that happens here can change one."""

    submission: Submission
    results: Sequence[ExerciseResult]
    assignment: Assignment
    key: Key
    launcher: Launcher
    limits: Limits
    from_scratch: bool = False
    shows_edits: bool = False
    _passing: dict[str, _Passing | None] = field(default_factory=dict)

    def explained(self) -> tuple[ExerciseResult, ...]:
        return tuple(map(self._explain, self.results))

    def _explain(self, result: ExerciseResult) -> ExerciseResult:
        exercise = self.assignment.exercises[result.id]
        if not (isinstance(exercise, Function) and deserves_search(result)):
            return result
        try:
            found = self._find(exercise)
            return with_repair(result, self._repair(*found)) if found and found[1].steps else result
        except Exception:  # The verdict stands without a repair.
            if is_debugging():
                raise
            return result

    def _repair(self, program: Program, version: Version) -> Repair:
        lines = enumerate(version.original_lines())
        edits = ((version.steps[n], line) for n, line in lines if not version.amends(n))
        in_order = sorted(edits, key=lambda pair: (pair[0].part, pair[1]))
        changes = (
            Change(program.parts[step.part].place(line + below), step.edit.kind)
            for step, line in in_order
            for below in (0, *step.edit.repeats)
        )
        before, code = program.code(version.texts) if self.shows_edits else (None, None)
        return Repair(tuple(dict.fromkeys(changes)), before, code)

    def _find(self, exercise: Function) -> _Passing | None:
        if exercise.id not in self._passing:
            # Two answers may call each other.
            self._passing[exercise.id] = None
            self._passing[exercise.id] = self._search(exercise)
        return self._passing[exercise.id]

    def _search(self, exercise: Function) -> _Passing | None:
        usage = Usage(self.submission, exercise.id)
        program = Program(self.submission, usage.trees)
        result = next((result for result in self.results if result.id == exercise.id), None)
        if result and result.status == "passed":
            return program, Version(program.texts)
        entry = self.key.entry(exercise)
        if not (entry.accepted and program.parts):
            return None
        if not (self.launcher.sandboxed or is_harmless(program.submission)):
            return None
        others = [
            self._find(other)
            for name, other in self.assignment.exercises.items()
            if name in usage.names and other is not exercise and isinstance(other, Function)
        ]
        helpers = [found for found in others if found]
        start = _with_their_edits(program, helpers) if len(helpers) == len(others) else None
        held_out = self.key.held_out(exercise) if start else ()
        if not (start and held_out):
            return None

        # Half of the other draws may guide the search, and the rest only confirm what it finds.
        guiding, unseen = held_out[: len(held_out) // 2], held_out[len(held_out) // 2 :]
        # With cases that never vary, nothing would tell a repair from a few edits that fit them.
        varies = unseen[0].encoded_cases != entry.encoded_cases
        settled = {part.statement for helper, _ in helpers for part in helper.parts}
        frozen = [n for n, part in enumerate(program.parts) if part.statement in settled]
        # Without a fork server, each new worker imports them all again.
        self.launcher.preload(program.submission.libraries_among(self.assignment.preload))
        with closing(self._session()) as session:
            bench = Bench(
                exercise, program, [entry, *guiding], partial(self._load, session, exercise)
            )
            search = Search(bench, start, unseen, frozen, MOST_EDITS if varies else 1)
            version = search.repair(None if start.steps else result)
        return (program, version) if version else None

    def _session(self) -> Session:
        every, submission = self.assignment.exercises, self.submission
        functions = tuple(name for name, e in every.items() if isinstance(e, Function))
        driven = tuple(name for name, e in every.items() if getattr(e, "drive", None))
        seed = call_seed(self.key.seed, "")
        begin = Begin(submission.file, submission.is_notebook, functions, (), seed, driven)
        return Session(self.launcher, submission.beside, begin)

    def _load(self, session: Session, exercise: Function, submission: Submission) -> WorkerCallee:
        session.close()
        loaded = LoadedSubmission(session, submission, {exercise.id: exercise}, self.limits)
        loaded.load()
        return WorkerCallee(
            exercise=exercise,
            entry=self.key.entry(exercise),
            seed=self.key.seed,
            from_scratch=self.from_scratch,
            loaded=loaded,
        )


def _with_their_edits(program: Program, helpers: Sequence[_Passing]) -> Version | None:
    """The program, once the other answers that it calls are repaired. None if that is too much."""
    numbers = {part.statement: number for number, part in enumerate(program.parts)}
    version = Version(program.texts)
    for helper, repaired in helpers:
        earlier = version
        for part, edit in repaired.steps:
            number = numbers[helper.parts[part].statement]
            if earlier.texts[number] == program.texts[number]:
                version = version.after(Step(number, edit))
    return version if len(version.steps) <= MOST_EDITS else None
