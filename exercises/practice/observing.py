"""Note what scikit-learn's and imbalanced-learn's classifiers learn from, and are asked to predict.

This runs beside the student's code, and only takes notes: `models.py` reads them in the grader.
"""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import wraps
from inspect import isfunction
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from exercises.practice.generated import is_generated

_LIBRARIES = ("sklearn.", "imblearn.")
_METHODS = ("fit", "predict", "predict_proba", "predict_log_proba", "decision_function")
_SETTINGS = ("n_neighbors", "weights", "C")
# A search for settings makes hundreds of models, and the one that counts comes last.
_MOST_NOTES = 25
_MOST_NUMBERS = 30_000


class _Observer:
    def __init__(self, test_rows: int | None) -> None:
        """If `test_rows` is given, a prediction for another number of rows is not noted."""
        self._test_rows = test_rows
        self.notes: list[dict[str, Any]] = []
        self._fits: WeakKeyDictionary[Any, dict[str, Any]] = WeakKeyDictionary()
        self._is_inside = False

    def watched(self, name: str, method: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(method)
        def call(model: Any, *args: Any, **kwargs: Any) -> Any:
            # A forest's trees, or the `decision_function` behind `predict`, are not the student's.
            if self._is_inside:
                return method(model, *args, **kwargs)
            self._is_inside = True
            try:
                result = method(model, *args, **kwargs)
            finally:
                self._is_inside = False
            given = dict(zip(("X", "y", "sample_weight"), args, strict=False)) | kwargs
            # What cannot be noted, such as a sparse matrix, must not fail the student's call.
            with suppress(Exception):
                if name == "fit":
                    self._note_fit(model, given)
                elif self._test_rows in (None, len(given["X"])):
                    self._note_prediction(model, given, result if name == "predict" else None)
            return result

        return call

    def _note_fit(self, model: Any, given: dict[str, Any]) -> None:
        self._fits.pop(model, None)
        weights = (getattr(model, "class_weight", None), given.get("sample_weight"))
        self._fits[model] = {
            "kind": type(model).__name__,
            "settings": {name: str(getattr(model, name, "")) for name in _SETTINGS},
            "is_weighted": any(weight is not None for weight in weights),
            "train": _copy(given["X"]),
            "y": _copy(given["y"]).ravel(),
        }

    def _note_prediction(self, model: Any, given: dict[str, Any], labels: Any) -> None:
        predicted = {"test": _copy(given["X"]), "labels": _copy([] if labels is None else labels)}
        self.notes.append(self._fits[model] | predicted)
        del self.notes[:-_MOST_NOTES]


@contextmanager
def observing_models(X: Any, y: Any, X_test: Any = None) -> Iterator[list[dict[str, Any]] | None]:
    """Only generated cases are observed, since only their rows can be told apart once scaled."""
    base = sys.modules.get("sklearn.base")
    if base is None or not is_generated(X):
        yield None
        return
    observer = _Observer(None if X_test is None else len(X_test))
    owners = {owner for kind in _subclasses(base.ClassifierMixin) for owner in kind.__mro__}
    with ExitStack() as restoring:
        for owner in owners:
            for name in _METHODS if owner.__module__.startswith(_LIBRARIES) else ():
                if isfunction(method := vars(owner).get(name)):
                    restoring.callback(setattr, owner, name, method)
                    setattr(owner, name, observer.watched(name, method))
        yield observer.notes


def _subclasses(kind: type) -> Iterator[type]:
    subclasses: list[type] = kind.__subclasses__()
    for subclass in subclasses:
        yield subclass
        yield from _subclasses(subclass)


def _copy(values: Any) -> Any:
    array = np.array(values, dtype=float)
    if array.size > _MOST_NUMBERS:
        raise ValueError("too large to note")
    return array
