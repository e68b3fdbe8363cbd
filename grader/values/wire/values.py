"""The two plain values that Python and numpy lack."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class Opaque:
    """Stands for an object that is not a plain value. It equals no expected value."""

    description: str

    def __repr__(self) -> str:
        return self.description


@dataclass(frozen=True, eq=False)
class Labelled(Mapping[Any, Any]):
    """A Series (keyed by its index) or a DataFrame (by its columns): both array and mapping."""

    labels: list[Any]
    array: NDArray[Any]

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.array, dtype=dtype)

    def __getitem__(self, key: Any) -> Any:
        return self.array.T[self._positions[key]]

    @cached_property
    def _positions(self) -> dict[Any, int]:
        # Backwards, so that of two equal labels the first wins.
        return {label: position for position, label in reversed(list(enumerate(self.labels)))}

    def __iter__(self) -> Iterator[Any]:
        return iter(self.labels)

    def __len__(self) -> int:
        return len(self.labels)
