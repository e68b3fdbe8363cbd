"""The two places where an answer is called: a worker, and this process."""

import hashlib
import linecache
import struct
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Any

import msgspec

from grader.model.calls import Calls, Outcome
from grader.model.exercises import Choice, Function, Value
from grader.model.figures import Image
from grader.model.judges import Case, Rules
from grader.model.key import KeyEntry
from grader.model.results import Excerpt, Failure
from grader.running.calls import perform
from grader.running.loading import LoadedSubmission
from grader.running.messages import MAX_FIGURE_PIXELS, Call, Raised, Reply, Returned
from grader.running.mishaps import failure_of
from grader.running.recorder import Recorder
from grader.running.session import GARBLED, Death
from grader.running.surroundings import generators_kept
from grader.submission import Submission
from grader.values import wire

_PNG_START = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"


def call_seed(seed: int, name: str) -> int:
    """For the student's generators. It does not give away the seed of the cases."""
    return int.from_bytes(hashlib.sha256(f"{seed} {name}".encode()).digest()[:4])


@dataclass(kw_only=True)
class BaseCallee(ABC):
    """Writes the request for one exercise, and reads its untrusted reply."""

    exercise: Function | Value | Choice
    entry: KeyEntry
    seed: int
    from_scratch: bool = False
    restored: tuple[str, ...] = ()

    @property
    def code(self) -> str | None:
        return None

    @abstractmethod
    def ask(self, request: Call) -> Reply | Death: ...

    @abstractmethod
    def failure_of(self, raised: Raised) -> Failure: ...

    @property
    def seconds(self) -> float:
        return 0

    @property
    def _is_by_rules(self) -> bool:
        return isinstance(self.exercise, Function) and isinstance(self.exercise.judge, Rules)

    def call(self, cases: Sequence[Case], seconds: float | None = None) -> Calls:
        request = self.request(cases)._replace(seconds=min(self.seconds, seconds or self.seconds))
        return replace(self.read(self.ask(request), len(cases)), seed=request.seed)

    def figures(self, number: int) -> tuple[Image, ...]:
        request = self.request(self.entry.cases[number : number + 1])
        reply = self.ask(request._replace(seed=request.seed + number, wants_figures=True))
        pictures = reply.returned[0].figures if isinstance(reply, Reply) and reply.returned else ()
        return tuple(Image("image/png", picture) for picture in pictures if _is_small_png(picture))

    def request(self, cases: Sequence[Case]) -> Call:
        exercise, entry = self.exercise, self.entry
        request = Call(
            exercise.id,
            None,
            entry.encoded_cases if cases is entry.cases else wire.encode_exact(tuple(cases)),
            call_seed(self.seed, exercise.id),
            self.seconds,
            drive=None if isinstance(exercise, Choice) else _by_value(exercise.drive),
            companions=exercise.companions if isinstance(exercise, Value) else (),
            restored=self.restored,
        )
        if not isinstance(exercise, Function):
            return request
        return request._replace(
            parameters=exercise.parameters,
            observe=_by_value(exercise.observe),
            libraries=tuple(exercise.libraries) if self.from_scratch else (),
            forbidden=tuple(exercise.forbidden),
        )

    def read(self, reply: Reply | Death, count: int) -> Calls:
        if isinstance(reply, Death):
            return Calls(died=reply.reason)
        if reply.our_fault:
            raise RuntimeError(reply.our_fault)
        if not (reply.out_of_time or reply.wrong_signature) and len(reply.returned) != count:
            return Calls(died=GARBLED)
        return Calls(
            [outcome_of(returned, self.failure_of) for returned in reply.returned],
            cut_off_after=self.seconds if reply.out_of_time else None,
            wrong_signature=reply.wrong_signature,
            library_called=reply.library_called,
            forbidden_called=reply.forbidden_called,
            by_position=reply.by_position,
            digest=b"" if self._is_by_rules else _digest(reply.returned),
        )


@dataclass(kw_only=True)
class WorkerCallee(BaseCallee):
    """A student's answer, in the process that loaded their file."""

    loaded: LoadedSubmission

    @cached_property
    def code(self) -> str:
        return code_behind(self.loaded.submission, self.exercise.id)

    @property
    def seconds(self) -> float:
        limits, exercise = self.loaded.limits, self.exercise
        return limits.exercise(exercise) if isinstance(exercise, Function) else limits.statement

    def ask(self, request: Call) -> Reply | Death:
        # A typed value was read with all the others, before any call could change it.
        if typed := self.loaded.bindings[request.name].value:
            return Reply((typed,))
        self.loaded.load()
        return self.loaded.session.ask(request)

    def failure_of(self, raised: Raised) -> Failure:
        return failure_of(self.loaded.submission, raised)


@dataclass(kw_only=True)
class LocalCallee(BaseCallee):
    """An answer in this process, with no containment: a notebook's own, or an author's program."""

    answer: Any
    namespace: dict[str, Any] = field(default_factory=dict)

    def ask(self, request: Call) -> Reply:
        with generators_kept(self.namespace.values()):
            recorder = Recorder(self.namespace, None, KeyboardInterrupt)
            return perform(request, self.answer, recorder, [])

    def failure_of(self, raised: Raised) -> Failure:
        lines = (
            Excerpt("", None, number, linecache.getline(filename, number).rstrip())
            for filename, number in raised.frames
        )
        return Failure(raised.kind, raised.message, tuple(lines), raised.undefined_name)


def code_behind(submission: Submission, name: str) -> str:
    helpers = (s for helper in submission.helpers for s in helper.statements)
    return "\n".join(s.excerpt.code for s in (*submission.needed_by([name]), *helpers))


def outcome_of(returned: Returned, failure_of: Callable[[Raised], Failure]) -> Outcome:
    try:
        value = None if returned.value is None else wire.decode(returned.value)
        observed = None if returned.observed is None else wire.decode(returned.observed)
    except wire.WireError as error:
        return Outcome(failure=Failure(type(error).__name__, str(error)))
    if returned.raised:
        return Outcome(None, failure_of(returned.raised), returned.printed, observed, returned.drew)
    return Outcome(value, None, returned.printed, observed, returned.drew)


def _digest(calls: Sequence[Returned]) -> bytes:
    if any(call.raised for call in calls):
        return b""
    return hashlib.sha256(msgspec.msgpack.encode(calls)).digest()


@lru_cache(maxsize=256)
def _by_value(function: Callable[..., Any] | None) -> bytes | None:
    """The worker cannot read `exercises/`, so the function travels with what it uses."""
    if function is None:
        return None
    import cloudpickle

    return bytes(cloudpickle.dumps(function))


def _is_small_png(picture: bytes) -> bool:
    """A few bytes can declare a picture that would exhaust a browser."""
    size = picture[len(_PNG_START) :][:8]
    is_png = picture.startswith(_PNG_START) and len(size) == 8
    return is_png and max(struct.unpack(">II", size)) <= 2 * MAX_FIGURE_PIXELS
