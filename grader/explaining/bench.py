"""Run versions of an answer in a worker, judge them here, and keep the account of steps."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

from grader.explaining.program import Program
from grader.explaining.scoring import RAISES, Nearness, nearness, passes
from grader.explaining.versions import Version
from grader.judging.behaviour import digest
from grader.model.calls import Outcome
from grader.model.exercises import Function
from grader.model.judges import Rules
from grader.model.key import KeyEntry
from grader.model.results import Failure
from grader.running.callees import WorkerCallee, outcome_of
from grader.running.messages import OUT_OF_STEPS, Reply, Returned, Tried, TriedCase, Try
from grader.submission import Submission
from grader.values import wire

# A step is about a microsecond of work. These prices were fitted to measured CPU times.
BUDGET = 4_000_000
_PER_REQUEST = 400
_PER_CALL = 70
_PER_VERDICT = 80
_PER_RULE = 150
_PER_CHARACTER = 0.6
_PER_PLAIN_LINE = 0.5
_PER_ARRAY_LINE = 3
_PER_LIBRARY_CALL = 1.5
# Calls into pandas and verdicts on tables cost this many times more.
_FOR_TABLES = 3
# Work grows with the data: by as much again for this many bytes of arguments.
_BYTES_THAT_DOUBLE = 30_000
_BYTES_PER_STEP = 10
# For a version that hangs where no step is counted, and for a new worker.
_PER_HANG = BUDGET / 8
_PER_WORKER = BUDGET / 40
_PER_REFUTED_REPAIR = BUDGET / 10

# A call may run this many lines, and more for large arguments or if the student's own did.
_MOST_LINES = 1_500
_LINES_PER_BYTE = 5
_TIMES_THE_ORIGINAL = 10
# A version that has mended a case is given this many times the usual lines.
PATIENCE = 10
# Of CPU time, for a version that hangs in native code.
_SECONDS_PER_REQUEST = 2.0


class Check(NamedTuple):
    """Cases that are judged together. Draw 0 holds the graded ones."""

    draw: int
    numbers: tuple[int, ...]


@dataclass(frozen=True)
class Run:
    """One version on some checks. `given` is equal for versions that behave alike there."""

    scores: tuple[float, ...]
    symptoms: tuple[frozenset[str], ...]
    given: tuple[object, ...]
    tried: Tried
    steps: float


class Bench:
    """`load` gives a callee in a new worker, which ends the one before."""

    def __init__(
        self,
        exercise: Function,
        program: Program,
        draws: Sequence[KeyEntry],
        load: Callable[[Submission], WorkerCallee],
    ) -> None:
        self.exercise, self.program, self.draws, self._load = exercise, program, draws, load
        self.left = float(BUDGET)
        self._callee: WorkerCallee | None = None
        self._scores: dict[tuple[Check, tuple[object, ...]], Nearness] = {}
        self._original_lines: dict[tuple[int, int], int] = {}
        self._ended: set[tuple[int, int]] = set()
        self._arguments = cache(lambda draw, number: wire.encode_exact(draws[draw].cases[number]))
        self._restricted = cache(lambda check: _restricted(draws[check.draw], check.numbers))
        uses = {statement.module.partition(".")[0] for statement in program.submission.steps}
        has_tables = any(hasattr(value, "iloc") for case in draws[0].cases for value in case)
        self._table_factor = _FOR_TABLES if has_tables else 1
        has_arrays = not {"numpy", "pandas", "scipy", "sklearn"}.isdisjoint(uses)
        self._per_line = _PER_ARRAY_LINE if has_arrays else _PER_PLAIN_LINE

    def whole(self, draw: int) -> Check:
        return Check(draw, tuple(range(len(self.draws[draw].cases))))

    def singles(self, draw: int) -> list[Check]:
        return [Check(draw, (number,)) for number in self.whole(draw).numbers]

    def size(self, check: Check) -> int:
        return sum(len(self._arguments(check.draw, number)) for number in check.numbers)

    def run(
        self,
        versions: Sequence[Version],
        checks: Sequence[Check],
        *,
        patience: int = 1,
        wants_clues: bool = False,
    ) -> list[Run]:
        """`patience` multiplies the lines that a call may run."""
        cases = [(check.draw, number) for check in checks for number in check.numbers]
        tried = self._try(versions, cases, patience, wants_clues)
        runs = []
        for version, one in zip(versions, tried, strict=True):
            before = self.left
            self.left -= self._price(version, cases, one)
            scores, given, start = [], [], 0
            for check in checks:
                returned = one.returned[start : start + len(check.numbers)]
                start += len(check.numbers)
                given.append(tuple(map(_behaviour, returned)))
                scores.append(self._score(check, returned, given[-1]))
            if not version.steps:
                self._note_original(cases, one)
            numbers, symptoms = tuple(s.score for s in scores), tuple(s.symptoms for s in scores)
            runs.append(Run(numbers, symptoms, tuple(given), one, before - self.left))
        return runs

    def is_right(self, draw: int, run: Run) -> bool:
        """The true verdict, on a run of all the draw's cases."""
        entry, returned = self.draws[draw], run.tried.returned
        self.left -= self._verdict_price(self.whole(draw))
        return len(returned) == len(entry.cases) and passes(
            self.exercise, entry, list(map(_outcome, returned))
        )

    def confirms(self, version: Version, entries: Sequence[KeyEntry]) -> bool:
        """Grade the code as a teacher would get it: after the student's own, in a new worker."""
        _, code = self.program.code(version.texts)
        self._callee, callee = None, self._load(self.program.followed_by(code))
        for entry in entries:
            calls = callee.call(entry.cases)
            is_whole = len(calls.outcomes) == len(entry.cases)
            is_allowed = not (calls.library_called or calls.forbidden_called)
            if not (is_whole and is_allowed and passes(self.exercise, entry, calls.outcomes)):
                self.left -= _PER_REFUTED_REPAIR
                return False
        return True

    def _try(
        self,
        versions: Sequence[Version],
        cases: Sequence[tuple[int, int]],
        patience: int,
        wants_clues: bool,
    ) -> list[Tried]:
        sent = tuple(self._case(draw, number, patience) for draw, number in cases)
        tried: list[Tried] = []
        at_once = len(versions)
        # Charged once: how many requests it takes depends on the machine.
        self.left -= _PER_REQUEST if versions else 0
        while len(tried) < len(versions):
            asked = versions[len(tried) :][:at_once]
            self._callee = callee = self._callee or self._load(self.program.submission)
            slow = (self.exercise.seconds or 0) * len(cases) / len(self.draws[0].cases)
            request = Try(
                callee.request(()),
                tuple(part.module for part in self.program.parts),
                tuple(version.texts for version in asked),
                sent,
                max(_SECONDS_PER_REQUEST * patience**0.5, slow),
                wants_clues,
                is_light=not wants_clues
                and all(len(c.arguments) < _BYTES_THAT_DOUBLE for c in sent),
            )
            callee.loaded.load()
            reply = callee.loaded.session.ask(request)
            ended = reply.tried[: len(asked)] if isinstance(reply, Reply) else ()
            tried += ended
            is_cut_off = isinstance(reply, Reply) and reply.out_of_time and len(ended) < len(asked)
            if ended and not is_cut_off:
                continue
            if len(asked) > 1 and not callee.loaded.session.alive:
                # A dead worker does not say which version killed it.
                at_once = 1
                continue
            tried.append(Tried())
            at_once = len(versions)
            self.left -= _PER_HANG if is_cut_off else _PER_WORKER
            if self.left < 0:
                tried += [Tried()] * (len(versions) - len(tried))
        return tried

    def _case(self, draw: int, number: int, patience: int) -> TriedCase:
        arguments = self._arguments(draw, number)
        usual = _MOST_LINES + _LINES_PER_BYTE * len(arguments)
        original = _TIMES_THE_ORIGINAL * self._original_lines.get((draw, number), 0)
        # Where the student's own code ran to its end, it shows what a right version needs.
        patience = min(patience, PATIENCE) if (draw, number) in self._ended else patience
        return TriedCase(number, arguments, max(patience * usual, original))

    def _note_original(self, cases: Sequence[tuple[int, int]], tried: Tried) -> None:
        for case, returned, lines in zip(cases, tried.returned, tried.lines, strict=False):
            if not (returned.raised and returned.raised.kind == OUT_OF_STEPS):
                self._original_lines[case] = lines
            if not returned.raised:
                self._ended.add(case)

    def _price(self, version: Version, cases: Sequence[tuple[int, int]], tried: Tried) -> float:
        edited = version.texts[version.steps[-1].part] if version.steps else ""
        sizes = [len(self._arguments(*case)) for case in cases[: len(tried.lines)]]
        calls = _roughly(tried.calls) * self._table_factor
        work = self._per_line * sum(tried.lines) + _PER_LIBRARY_CALL * calls
        weight = 1 + max(sizes, default=0) / _BYTES_THAT_DOUBLE
        fixed = _PER_CHARACTER * len(edited) + _PER_CALL * (1 + len(sizes))
        return fixed + work * weight + sum(sizes) / _BYTES_PER_STEP / 10

    def _score(
        self, check: Check, returned: Sequence[Returned], given: tuple[object, ...]
    ) -> Nearness:
        if len(returned) < len(check.numbers) or any(call.raised for call in returned):
            return Nearness(RAISES)
        if (check, given) not in self._scores:
            self.left -= self._verdict_price(check)
            entry = self._restricted(check)
            outcomes = list(map(_outcome, returned))
            self._scores[check, given] = nearness(self.exercise, entry, outcomes)
        return self._scores[check, given]

    def _verdict_price(self, check: Check) -> float:
        judge = self.exercise.judge
        rules = len(judge.rules) if isinstance(judge, Rules) else 0
        each = _PER_VERDICT * self._table_factor**2 + _PER_RULE * rules
        return each * len(check.numbers) + self.size(check) / _BYTES_PER_STEP * (1 + rules)


def _restricted(entry: KeyEntry, numbers: Sequence[int]) -> KeyEntry:
    """With the mistakes whose values vary: an edit that reaches one has mended something else."""
    mistakes = tuple(
        replace(known, outcomes=tuple(known.outcomes[number] for number in numbers))
        for known in entry.mistakes
        if not known.inferred and len({digest([outcome]) for outcome in known.outcomes[:3]}) > 1
    )
    return replace(entry.restricted(numbers), mistakes=mistakes)


def _roughly(calls: int) -> int:
    """To three binary digits, since a library's caches may spare it a few calls."""
    dropped = max(calls.bit_length() - 3, 0)
    return calls >> dropped << dropped


def _behaviour(returned: Returned) -> object:
    if raised := returned.raised:
        return raised.kind, raised.message
    # Large values are told apart by their hash, so that thousands of them are not kept.
    return hash((returned.value, returned.observed))


def _outcome(returned: Returned) -> Outcome:
    return outcome_of(returned, lambda raised: Failure(raised.kind, raised.message))
