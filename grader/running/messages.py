"""What the grader asks of the worker, and what the worker replies.

Requests are trusted, and pickled. Replies are not: they are MessagePack of these types.
"""

from dataclasses import dataclass
from typing import Annotated, NamedTuple, TypeAlias

from msgspec import Meta

MAX_PRINTED = 2000
MAX_FRAMES = 8
MAX_FIGURES = 2
MAX_FIGURE_BYTES = 300_000
MAX_FIGURE_PIXELS = 900
# The kind of `Raised` for an edited version that was stopped.
OUT_OF_STEPS = "OutOfSteps"

Short = Annotated[str, Meta(max_length=MAX_PRINTED)]
Count = Annotated[int, Meta(ge=0)]
Png = Annotated[bytes, Meta(max_length=MAX_FIGURE_BYTES)]


class Begin(NamedTuple):
    file: str
    is_notebook: bool
    functions: tuple[str, ...]
    # Other names of functions and modules, to which the file also gives values.
    reused: tuple[str, ...]
    seed: int
    # The answers that go through a `drive`: they may be classes, or any other object.
    driven: tuple[str, ...] = ()


class Run(NamedTuple):
    """Run one marshalled statement. `as_values` are the functions' names that it does not call."""

    index_in_file: int
    code: bytes
    as_values: tuple[str, ...]
    seconds: float
    # The typed answers that it might overwrite.
    watched: tuple[str, ...] = ()
    # Whether it is part of a written answer, whose figures are kept.
    in_sketch: bool = False


class RunSeveral(NamedTuple):
    """Run statements that call nothing. Each comes with what it imports, if any.

    It stops before what is not loaded yet, and after a statement that raises or overwrites.
    """

    runs: tuple[tuple[Run, str], ...]
    seconds: float


class TakeFigures(NamedTuple):
    """A written answer's cell is over: send what it drew."""

    seconds: float


class RunInModule(NamedTuple):
    """Run one statement of a module of the student's own, ahead of its import."""

    module: str
    code: bytes
    seconds: float


class Collect(NamedTuple):
    """Loading is over: say what these names hold."""

    names: tuple[str, ...]
    seconds: float


class Call(NamedTuple):
    """Call an answer on each case. `drive` and `observe` are the author's callables, pickled."""

    name: str
    # None for an answer that is a value, and so is read rather than called.
    parameters: tuple[str, ...] | None
    cases: bytes
    seed: int
    seconds: float
    drive: bytes | None = None
    observe: bytes | None = None
    # The student's variables that `drive` takes after the answer.
    companions: tuple[str, ...] = ()
    # The modules, and the functions, that the answer may not call.
    libraries: tuple[str, ...] = ()
    forbidden: tuple[str, ...] = ()
    # The reused names that mean their function or module again, for this call.
    restored: tuple[str, ...] = ()
    wants_figures: bool = False


class TriedCase(NamedTuple):
    number: int
    arguments: bytes
    most_lines: int


class Try(NamedTuple):
    """Call edited versions of an answer on a few cases. The reply may hold the first ones only.

    A version has the text of each statement to run first, in the module at the same position.
    """

    call: Call
    modules: tuple[str, ...]
    versions: tuple[tuple[str, ...], ...]
    cases: tuple[TriedCase, ...]
    seconds: float
    wants_clues: bool = False
    # The cases are small, and what the answer imports is loaded: it needs little memory.
    is_light: bool = False


Request: TypeAlias = Run | RunSeveral | RunInModule | TakeFigures | Collect | Call


@dataclass(frozen=True)
class Raised:
    kind: Short
    message: Short
    frames: Annotated[tuple[tuple[Short, int], ...], Meta(max_length=MAX_FRAMES)] = ()
    undefined_name: Short | None = None


@dataclass(frozen=True)
class Returned:
    """One statement, call or typed value. `value` is in the wire format."""

    value: bytes | None = None
    raised: Raised | None = None
    printed: Short = ""
    observed: bytes | None = None
    drew: bool = False
    figures: Annotated[tuple[Png, ...], Meta(max_length=MAX_FIGURES)] = ()


@dataclass(frozen=True)
class Binding:
    """What a name holds once the file is loaded. `statement` last bound its function."""

    name: Short
    value: Returned | None = None
    statement: int | None = None
    rebound: bool = False


@dataclass(frozen=True)
class Seen:
    """What ran of one statement of a version, and the sort of value that each variable held."""

    part: int
    lines: tuple[int, ...]
    sorts: dict[Short, Short]
    raised_at: int
    # The columns of its tables, and the keys of its dicts.
    labels: tuple[Short, ...] = ()


@dataclass(frozen=True)
class Tried:
    """One version's calls, the lines that each ran, and how many calls libraries made in all."""

    returned: tuple[Returned, ...] = ()
    lines: tuple[Count, ...] = ()
    calls: Count = 0
    seen: tuple[Seen, ...] = ()


@dataclass(frozen=True)
class Reply:
    returned: tuple[Returned, ...] = ()
    bindings: tuple[Binding, ...] = ()
    tried: tuple[Tried, ...] = ()
    overwritten: tuple[Short, ...] = ()
    figure_count: Count = 0
    out_of_time: bool = False
    wrong_signature: bool = False
    by_position: bool = False
    library_called: Short | None = None
    forbidden_called: Short | None = None
    # What went wrong around the student's code: a `drive` that cannot be loaded, say.
    our_fault: Short | None = None
