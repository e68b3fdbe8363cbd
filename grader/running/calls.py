"""Call an answer on its cases, in the process that holds it."""

import inspect
import pickle
import random
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from grader.running.figures import as_png, own_figures
from grader.running.messages import Call, Raised, Reply, Returned
from grader.running.recorder import Recorder
from grader.running.watching import watching_calls, watching_libraries
from grader.values import wire

_TOO_LARGE = Returned(raised=Raised(wire.WireError.__name__, "too large"))


def perform(request: Call, answer: Any, recorder: Recorder, returned: list[Returned]) -> Reply:
    """`returned` is filled call by call, so that it holds those that ended if time runs out."""
    function = callable_of(request, answer)
    if function is None:
        return Reply(wrong_signature=True)
    if request.companions:
        function = partial(_with_variables, function, request.companions, recorder.namespace)
    observe = pickle.loads(request.observe) if request.observe else None
    cases, size = wire.decode_exact(request.cases), 0
    with (
        watching_libraries(request.libraries) as libraries,
        watching_calls(request.forbidden, recorder.own_filename) as forbidden,
    ):
        for number, case in enumerate(cases):
            seed_globals(request.seed + number)
            with own_figures(answer) as figures:
                with observe(*case) if observe else nullcontext() as notes:
                    call = recorder.record(partial(function, *case))
                if notes is not None:
                    call = replace(call, observed=wire.encode(notes))
                if drawn := figures():
                    pictures = as_png(drawn) if request.wants_figures else ()
                    call = replace(call, drew=True, figures=pictures)
            size += len(call.value or b"")
            returned.append(_TOO_LARGE if size > wire.MAX_BYTES else call)
    return Reply(
        tuple(returned),
        by_position=function is answer,
        library_called=next(iter(libraries), None),
        forbidden_called=next(iter(forbidden), None),
    )


def _with_variables(
    function: Callable[..., Any], names: Sequence[str], namespace: dict[str, Any]
) -> Any:
    for name in names:
        if name not in namespace:
            raise NameError(f"name {name!r} is not defined", name=name)
    return function(*(namespace[name] for name in names))


def callable_of(request: Call, answer: Any) -> Callable[..., Any] | None:
    if request.drive:
        return partial(pickle.loads(request.drive), answer)
    if request.parameters is None:
        return lambda: answer
    return adapt(answer, request.parameters)


def is_function(value: object) -> bool:
    return callable(value) and not isinstance(value, type)


def seed_globals(seed: int) -> None:
    random.seed(seed)
    np.random.seed(seed % 2**32)


def adapt(function: Callable[..., Any], parameters: Sequence[str]) -> Callable[..., Any] | None:
    """Call by name if it has all our parameters, else by position. None if neither can work."""
    try:
        signature = inspect.signature(function)
    except (TypeError, ValueError):
        return function
    named = {
        name
        for name, p in signature.parameters.items()
        if p.kind in (p.POSITIONAL_OR_KEYWORD, p.KEYWORD_ONLY)
    }

    def by_name(*case: object) -> Any:
        return function(**dict(zip(parameters, case, strict=True)))

    try:
        if named.issuperset(parameters):
            signature.bind(**dict.fromkeys(parameters))
            return by_name
        signature.bind(*parameters)
    except TypeError:
        return None
    return function
