"""Make the worker look like the place where the student wrote the file, and repeatable."""

import builtins
import os
import random
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

# Stands for the graded file's folder, so that `from .tools import distance` works in it.
OWN_PACKAGE = "submission_folder"


class _Shell:
    """Stands for IPython's shell: every method does nothing."""

    def __getattr__(self, name: str) -> "_Shell":
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __call__(self, *args: object, **kwargs: object) -> None:
        return None


def new_namespace(file: str, is_notebook: bool) -> dict[str, Any]:
    """The student's globals, which hold nothing of ours. The folder becomes the file's own."""
    root = Path.cwd()
    path = root / file
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        os.chdir(path.parent)
    except (OSError, ValueError):
        path = root / path.name
    sys.path[:0] = dict.fromkeys([str(path.parent), str(root)])
    sys.argv = [path.name]
    sys.breakpointhook = lambda *args, **kwargs: None
    vars(builtins).update(display=_Shell(), get_ipython=_Shell, exit=sys.exit, quit=sys.exit)
    module = ModuleType("__main__" if is_notebook else "submission")
    module.__file__, module.__package__ = str(path), OWN_PACKAGE
    sys.modules[OWN_PACKAGE] = ModuleType(OWN_PACKAGE)
    sys.modules[OWN_PACKAGE].__path__ = [str(path.parent)]
    sys.modules[module.__name__] = module
    return vars(module)


def fix_entropy() -> None:
    """A generator made without a seed draws one from the global generator, which we seed."""
    draw, seed = random.getrandbits, random.Random.seed

    def seed_repeatably(self: random.Random, a: Any = None, version: int = 2) -> None:
        seed(self, draw(64) if a is None else a, version)

    setattr(random.Random, "seed", seed_repeatably)  # noqa: B010
    vars(random)["seed"] = partial(seed_repeatably, vars(random)["_inst"])
    vars(np.random.bit_generator)["randbits"] = draw


@contextmanager
def generators_kept(values: Iterable[object]) -> Iterator[None]:
    """Leave the global generators, and those among `values`, as they were found."""
    rewinds = generator_rewinds(list(values))
    rewinds.append(partial(random.setstate, random.getstate()))
    rewinds.append(partial(np.random.set_state, np.random.get_state()))
    try:
        yield
    finally:
        for rewind in rewinds:
            rewind()


def generator_rewinds(values: Iterable[object]) -> list[Callable[[], None]]:
    """How to put the student's own global generators back, so that exercises stay independent."""
    rewinds: list[Callable[[], None]] = []
    for value in values:
        if isinstance(value, np.random.Generator):
            bits = value.bit_generator
            rewinds.append(partial(setattr, bits, "state", bits.state))
        elif isinstance(value, np.random.RandomState):
            rewinds.append(partial(value.set_state, value.get_state()))
        elif type(value) is random.Random:
            rewinds.append(partial(value.setstate, value.getstate()))
    return rewinds
