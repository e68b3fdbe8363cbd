"""A Series and a DataFrame as plain data, which the grader judges without importing pandas."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grader.values.standins import as_pandas, pandas_names


def objects(items: Sequence[Any]) -> NDArray[Any]:
    return np.fromiter(items, dtype=object, count=len(items))


def items_of(array: NDArray[Any]) -> list[Any]:
    """An array's items or rows. `tolist` would turn a date in nanoseconds into a number."""
    return list(array) if array.ndim > 1 or array.dtype.kind in "Mm" else list(array.tolist())


@dataclass(frozen=True, eq=False)
class Column:
    """A column, or one level of an index. `dtype` is the name that pandas gives its type."""

    array: NDArray[Any]
    dtype: str = "object"
    name: Any = None
    categories: "Column | None" = None
    ordered: bool = False

    @classmethod
    def of(cls, data: Any) -> "Column":
        """From a Series, an Index or a Categorical."""
        dtype, name = data.dtype, getattr(data, "name", None)
        array = data.to_numpy() if isinstance(dtype, np.dtype) else objects(list(data))
        if dtype.name.startswith("period"):
            # Its NaT would come back as numpy's, which pandas takes for no period.
            array[np.asarray(data.isna())] = None
        if dtype.name == "category":
            return cls(array, "category", name, cls.of(dtype.categories), bool(dtype.ordered))
        return cls(array, str(dtype), name)

    @cached_property
    def cells(self) -> list[Any]:
        return items_of(self.array)

    def to_pandas(self) -> Any:
        import pandas as pd

        dtype: Any = self.dtype
        if self.categories:
            dtype = pd.CategoricalDtype(self.categories.to_index(), self.ordered)
        elif dtype == "str" and pd.__version__.startswith("2."):
            # A key made with pandas 3 may be read with pandas 2, whose `str` would spell NaN out.
            dtype = object
        array = self.array
        if array.dtype == object:
            array = objects([as_pandas(cell) for cell in self.cells])
        return pd.Series(array, dtype=array.dtype, name=self.name).astype(dtype)

    def to_index(self) -> Any:
        import pandas as pd

        series = self.to_pandas()
        return pd.Index(series, dtype=series.dtype, tupleize_cols=False)


@dataclass(frozen=True, eq=False)
class Axis:
    """An index. `span` is that of a RangeIndex, and `frequency` that of regular dates."""

    levels: tuple[Column, ...]
    is_multiple: bool = False
    span: range | None = None
    frequency: str | None = None

    @classmethod
    def of(cls, index: Any) -> "Axis":
        names = pandas_names(type(index))
        levels = tuple(Column.of(index.get_level_values(level)) for level in range(index.nlevels))
        span = range(index.start, index.stop, index.step) if "RangeIndex" in names else None
        is_regular = not names.isdisjoint({"DatetimeIndex", "TimedeltaIndex"})
        return cls(levels, "MultiIndex" in names, span, index.freqstr if is_regular else None)

    @classmethod
    def listing(cls, labels: Sequence[Any]) -> "Axis":
        return cls((Column(objects(labels)),))

    @classmethod
    def counting(cls, span: range, name: Any = None) -> "Axis":
        return cls((Column(np.arange(span.start, span.stop, span.step), "int64", name),), span=span)

    def __len__(self) -> int:
        return len(self.levels[0].array)

    @cached_property
    def labels(self) -> list[Any]:
        if len(self.levels) == 1:
            return self.levels[0].cells
        return list(zip(*(level.cells for level in self.levels), strict=True))

    def to_pandas(self) -> Any:
        import pandas as pd

        if self.span is not None:
            return pd.RangeIndex(self.span, name=self.levels[0].name)
        levels = [level.to_index() for level in self.levels]
        if self.is_multiple:
            return pd.MultiIndex.from_arrays(levels)
        return type(levels[0])(levels[0], freq=self.frequency) if self.frequency else levels[0]


@dataclass(frozen=True, eq=False, repr=False)
class Labelled(Mapping[Any, Any]):
    """A Series, or a DataFrame if it has a `header`.

    To an author's `read` it is an array, and a mapping by index (a Series) or by column (a frame).
    Any other attribute is that of the real thing, which `to_pandas()` builds.
    """

    data: tuple[Column, ...]
    row_axis: Axis
    header: Axis | None = None
    # A frame in a key of format 1 was stored without its index.
    has_index: bool = True

    @classmethod
    def of(cls, value: Any) -> "Labelled":
        if isinstance(value, Labelled):
            return value
        if value.ndim == 1:
            return cls((Column.of(value),), Axis.of(value.index))
        data = tuple(Column.of(column) for _, column in value.items())
        return cls(data, Axis.of(value.index), Axis.of(value.columns))

    @property
    def labels(self) -> list[Any]:
        return (self.row_axis if self.header is None else self.header).labels

    @cached_property
    def grid(self) -> NDArray[Any]:
        """The cells as they are, with one axis for a Series and two for a frame."""
        if self.header is None:
            return self.data[0].array
        if len({column.array.dtype for column in self.data}) == 1:
            return np.column_stack([column.array for column in self.data])
        columns = [objects(column.cells) for column in self.data]
        return np.column_stack(columns) if columns else np.empty((len(self.row_axis), 0))

    @cached_property
    def array(self) -> NDArray[Any]:
        """The cells as numbers, if they can all be read as numbers."""
        if self.grid.dtype == object:
            with suppress(TypeError, ValueError, OverflowError):
                return self.grid.astype(float)
        return self.grid

    def to_pandas(self) -> Any:
        import pandas as pd

        columns, index = [column.to_pandas() for column in self.data], self.row_axis.to_pandas()
        if self.header is None:
            return columns[0].set_axis(index)
        frame = pd.DataFrame(dict(enumerate(columns)), index=range(len(index)))
        return frame.set_axis(index).set_axis(self.header.to_pandas(), axis=1)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self.to_pandas(), name)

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

    def __repr__(self) -> str:
        if self.header is None:
            return f"<Series {len(self.row_axis)}>"
        return f"<DataFrame {len(self.row_axis)} × {len(self.header)}>"


def is_table(cls: type) -> bool:
    return cls is Labelled or not pandas_names(cls).isdisjoint({"Series", "DataFrame"})


def as_table(value: Any) -> Labelled | None:
    return Labelled.of(value) if is_table(type(value)) else None
