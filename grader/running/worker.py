"""The student's process: it runs statements and calls answers. It knows no expected value."""

import builtins
import marshal
import pickle
import sys
from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np
from msgspec.msgpack import encode

from grader.running.calls import is_function, perform, seed_globals
from grader.running.changes import overwritten, snapshot
from grader.running.figures import Sketchbook
from grader.running.messages import (
    MAX_PRINTED,
    Begin,
    Binding,
    Call,
    Collect,
    Reply,
    Request,
    Returned,
    Run,
    RunInModule,
    RunSeveral,
    TakeFigures,
    Tried,
    Try,
)
from grader.running.recorder import Recorder
from grader.running.surroundings import OWN_PACKAGE, fix_entropy, generator_rewinds, new_namespace
from grader.running.trying import Trying
from grader.sandbox import Channel, OutOfTime, little_memory, soft_limit
from grader.values import wire


def main(channel: Channel) -> None:
    # Bound now, because the student's code may replace what a module holds.
    loads = pickle.loads
    worker = _Worker(loads(channel.receive()))
    while True:
        request = loads(channel.receive())
        returned: list[Returned] = []
        tried: list[Tried] = []
        try:
            with soft_limit(request.seconds):
                if isinstance(request, Try):
                    reply = worker.try_versions(request, tried)
                else:
                    reply = worker.serve(request, returned)
        except OutOfTime:
            reply = Reply(tuple(returned), tried=tuple(tried), out_of_time=True)
        channel.send(encode(reply))


def rehearse() -> None:
    """Before any fork, so that no worker has to fill the caches behind a call and its values."""
    cases = wire.encode_exact([(1, 0.5, "", [True], {0: (1,)}, np.zeros(1), np.zeros(1, int))] * 9)
    request = Call("", tuple("abcdefg"), cases, 0, 1)
    encode(perform(request, lambda *case: case, Recorder({}, None, OutOfTime), []))


def _is_loaded(dotted_name: str) -> bool:
    module, _, name = dotted_name.rpartition(".")
    return dotted_name in sys.modules or name in getattr(sys.modules.get(module), "__dict__", ())


class _Worker:
    def __init__(self, begin: Begin) -> None:
        root = Path.cwd()
        self.names, self.driven = begin.functions, begin.driven
        self.namespace = new_namespace(begin.file, begin.is_notebook)
        self.file = self.namespace["__file__"]
        self.recorder = Recorder(self.namespace, root, OutOfTime)
        # The last function bound to each answer's name, with the statement that bound it.
        self.functions: dict[str, tuple[Callable[..., Any], int]] = {}
        # What later took such a name, as in `mean = mean(values)`.
        self.usurpers: dict[str, object] = {}
        # The last function or module that each other reused name held.
        self.displaced = {name: vars(builtins).get(name) for name in begin.reused}
        self.modules: dict[str, ModuleType] = {}
        self.rewinds: list[Callable[[], None]] = []
        self.sketchbook: Sketchbook | None = None
        fix_entropy()
        seed_globals(begin.seed)

    def serve(self, request: Request, returned: list[Returned]) -> Reply:
        if isinstance(request, Run):
            return self.run(request)
        if isinstance(request, RunSeveral):
            return self.run_several(request, returned)
        if isinstance(request, RunInModule):
            return self.run_in_module(request)
        if isinstance(request, TakeFigures):
            return self.take_figures()
        if isinstance(request, Collect):
            self.rewinds = generator_rewinds(list(self.namespace.values()))
            return Reply(bindings=tuple(filter(None, map(self.binding, request.names))))
        return self.call(request, returned)

    def try_versions(self, request: Try, tried: list[Tried]) -> Reply:
        namespaces = {name: vars(module) for name, module in self.modules.items()}
        with little_memory() if request.is_light else nullcontext():
            Trying(request, {**namespaces, "": self.namespace}).run(self.rewinds, tried)
        return Reply(tried=tuple(tried))

    def run(self, request: Run) -> Reply:
        """A name that was reused means the new value where it is read, the function if called."""
        self.namespace.update({n: v for n, v in self.usurpers.items() if n in request.as_values})
        if request.in_sketch and not self.sketchbook:
            self.sketchbook = Sketchbook()
        before = snapshot(self.namespace, request.watched)
        try:
            statement = partial(exec, marshal.loads(request.code), self.namespace)
            with self.sketchbook.showing() if self.sketchbook else nullcontext():
                returned = self.recorder.record(statement)
            after = snapshot(self.namespace, request.watched)
            return Reply((returned,), overwritten=overwritten(before, after))
        finally:
            for name in self.names:
                self.keep_function(name, request.index_in_file)
            for name in self.displaced:
                if callable(value := self.namespace.get(name)) or isinstance(value, ModuleType):
                    self.displaced[name] = value

    def run_several(self, request: RunSeveral, returned: list[Returned]) -> Reply:
        reply = Reply()
        for run, imported in request.runs:
            if imported and not _is_loaded(imported):
                break
            reply = self.run(run)
            returned += reply.returned
            if reply.overwritten or reply.returned[0].raised:
                break
        return Reply(tuple(returned), overwritten=reply.overwritten)

    def take_figures(self) -> Reply:
        sketchbook, self.sketchbook = self.sketchbook, None
        if not sketchbook:
            return Reply((Returned(),))
        sketchbook.show()
        return Reply((Returned(figures=sketchbook.pictures),), figure_count=sketchbook.count)

    def run_in_module(self, request: RunInModule) -> Reply:
        name = request.module
        if name not in self.modules:
            self.modules[name] = module = ModuleType(name)
            module.__file__ = str(Path(self.file).with_name(f"{name}.py"))
            module.__package__ = OWN_PACKAGE
            sys.modules.setdefault(name, module)
        statement = partial(exec, marshal.loads(request.code), vars(self.modules[name]))
        return Reply((self.recorder.record(statement),))

    def keep_function(self, name: str, statement: int) -> None:
        value, kept = self.namespace.get(name), self.functions.get(name)
        if kept and value is kept[0]:
            return
        if is_function(value) or (name in self.driven and isinstance(value, type)):
            self.functions[name] = (self.namespace[name], statement)
            self.usurpers.pop(name, None)
        elif kept:
            self.usurpers[name], self.namespace[name] = value, kept[0]

    def binding(self, name: str) -> Binding | None:
        if name in self.functions:
            return Binding(name, statement=self.functions[name][1], rebound=name in self.usurpers)
        if name not in self.namespace:
            return None
        if name in self.names or name in self.driven:
            return Binding(name)
        return Binding(name, self.recorder.record(lambda: self.namespace[name]))

    def call(self, request: Call, returned: list[Returned]) -> Reply:
        kept = self.functions.get(request.name)
        answer = kept[0] if kept else self.namespace.get(request.name)
        for rewind in self.rewinds:
            rewind()
        later = {name: self.namespace[name] for name in request.restored if name in self.namespace}
        self.namespace.update({name: self.displaced[name] for name in later})
        try:
            return perform(request, answer, self.recorder, returned)
        except MemoryError:
            raise
        except Exception as error:
            return Reply(our_fault=repr(error)[:MAX_PRINTED].encode(errors="replace").decode())
        finally:
            self.namespace.update(later)
