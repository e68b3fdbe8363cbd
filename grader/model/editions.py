"""Numbers that change from one edition of an assignment to the next."""

import inspect
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")

_EDITION: ContextVar[int | None] = ContextVar("edition", default=None)


def vary(usual: T, others: Sequence[T]) -> T:
    """`usual`; or under `Assignment(edition=2027)`, one of `others`, which editions take in turn.

        PRICE = vary(40, [55, 32, 68, 25])

    Declare it once under `exercises/`, outside any function, and import it from `reference/`.
    Nothing is drawn at random, so a kit shows the same numbers under any version of numpy.
    """
    caller = inspect.currentframe()
    if caller and caller.f_back and caller.f_back.f_code.co_name != "<module>":
        # By the time a function runs, the edition is no longer known.
        raise RuntimeError("call `vary` at the top of a module, outside any function")
    if not isinstance(others, Sequence) or not others:
        raise ValueError("`vary` takes the usual value, then a list of other ones")
    edition = _EDITION.get()
    return usual if edition is None else others[edition % len(others)]


@contextmanager
def in_edition(edition: int | None) -> Iterator[None]:
    token = _EDITION.set(edition)
    try:
        yield
    finally:
        _EDITION.reset(token)
