"""Numbers. An integer must be within the absolute tolerance alone, at any size."""

import cmath
import math
from decimal import Decimal
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grader.values.channel import Node, Reader, WireError, Writer
from grader.values.comparing import Comparison, Difference
from grader.values.kinds.shapes import alone
from grader.values.labels import is_missing
from grader.values.printing import Printer

TAGS: tuple[str, ...] = ("integer", "complex", "fraction", "decimal")
_TYPES = (bool, int, float, complex, Fraction, Decimal)
_MAX_BITS = 2**20
# Python refuses to write an integer of more than 4300 digits in base ten.
_DECIMAL_BITS = 14_000
_SHOWN_DIGITS = 60


def holds(cls: type) -> bool:
    return issubclass(cls, (*_TYPES, np.number, np.bool_))


def encode(value: Any, writer: Writer) -> Node:
    # `rng.integers(9)` is a numpy scalar, and authors mean a plain number by it.
    value = _python(value)
    writer.require(value, *_TYPES)
    if isinstance(value, bool | float):
        return value
    if isinstance(value, int):
        if value.bit_length() > _MAX_BITS:
            raise WireError("too large")
        writer.spend(value.bit_length() // 8)
        return int(value) if abs(value) < 2**63 else ["integer", f"{int(value):x}"]
    if isinstance(value, complex):
        return ["complex", value.real, value.imag]
    if not writer.exact:
        return encode(_reduced(value), writer)
    if isinstance(value, Decimal):
        return ["decimal", str(value)]
    return ["fraction", encode(value.numerator, writer), encode(value.denominator, writer)]


def decode(node: Node, reader: Reader) -> Any:
    match node:
        case ["integer", str(digits)] if len(digits) <= _MAX_BITS // 4 + 1:
            return int(digits, 16)
        case ["complex", float(real), float(imaginary)]:
            return complex(real, imaginary)
        case ["fraction", top, bottom] if reader.exact:
            return Fraction(reader.read(top), reader.read(bottom))
        case ["decimal", str(digits)] if reader.exact:
            return Decimal(digits)
    raise WireError("not a message")


def differ(given: Any, expected: Any, how: Comparison) -> Difference | None:
    number = given if type(given) in (int, float) else alone(given, how.typed)
    if expected != expected and number is not None and is_missing(number):
        return None
    if not holds(type(number)) or isinstance(number, np.timedelta64):
        return Difference("type", given, expected)
    close = _is_close(_reduced(number), _reduced(expected), how)
    return None if close else Difference("value", given, expected)


def _is_close(given: Any, expected: Any, how: Comparison) -> bool:
    if given == expected:
        return True
    if isinstance(expected, bool):
        return False
    if isinstance(expected, int) and isinstance(given, int):
        return abs(given - expected) <= how.absolute
    if isinstance(expected, int) and isinstance(given, float) and abs(expected) < 2**52:
        return abs(given - expected) <= how.absolute
    if isinstance(expected, int):
        # As a float, a large integer would equal its neighbours.
        finite = cmath.isfinite(given) and abs(given.imag) <= how.absolute
        return finite and abs(Fraction(given.real) - expected) <= how.absolute
    if not cmath.isfinite(expected):
        return bool(expected != expected and given != given)
    try:
        return bool(abs(given - expected) <= how.absolute + how.relative * abs(expected))
    except OverflowError:
        return False


def far_apart(given: NDArray[Any], expected: NDArray[Any], how: Comparison) -> NDArray[np.bool_]:
    """The cells of two arrays of numbers that do not match. Both have the same shape."""
    if object in (given.dtype, expected.dtype) or _outgrows_floats(expected):
        pairs = zip(given.ravel().tolist(), expected.ravel().tolist(), strict=True)
        far = [differ(one, other, how) is not None for one, other in pairs]
        return np.array(far, dtype=bool).reshape(expected.shape)
    if expected.dtype == bool or np.array_equal(given, expected):
        return np.asarray(given != expected)
    relative = how.relative if expected.dtype.kind in "fc" else 0.0
    with np.errstate(all="ignore"):
        return np.asarray(~np.isclose(given, expected, relative, how.absolute, equal_nan=True))


def _outgrows_floats(array: NDArray[Any]) -> bool:
    return array.dtype.kind in "iu" and bool((np.abs(array.astype(float)) >= 2**52).any())


def show(value: Any, printer: Printer) -> str:
    value = _python(value)
    if isinstance(value, float):
        if printer.whole:
            return repr(float(value)) if math.isfinite(value) else f'float("{value}")'
        shown = repr(float(f"{value:.{8 if printer.style == 'call' else 6}g}"))
        return shown if math.isfinite(value) or printer.style == "result" else f'float("{value}")'
    if isinstance(value, complex):
        return f"complex({show(value.real, printer)}, {show(value.imag, printer)})"
    if isinstance(value, Fraction):
        top, bottom = show(value.numerator, printer), show(value.denominator, printer)
        return printer.using("fractions", f"fractions.Fraction({top}, {bottom})")
    if isinstance(value, Decimal):
        return printer.using("decimal", f"decimal.{value!r}")
    digits = repr(value) if value.bit_length() < _DECIMAL_BITS else hex(value)
    if printer.whole or len(digits) <= _SHOWN_DIGITS:
        return digits
    return f"{digits[: _SHOWN_DIGITS // 2]}…{digits[-_SHOWN_DIGITS // 2 :]}"


def _python(value: Any) -> Any:
    if not isinstance(value, np.generic):
        return value
    if isinstance(value, np.inexact):
        return float(value) if isinstance(value, np.floating) else complex(value)
    return value.item()


def _reduced(value: Any) -> Any:
    """A fraction or a decimal as a float, or as the integer that a float could not hold."""
    if not isinstance(value, Fraction | Decimal):
        return _python(value)
    if isinstance(value, Decimal) and not (value.is_finite() and value.adjusted() < _DECIMAL_BITS):
        return math.nan if value.is_nan() else float(value)
    return float(value) if -(2**53) < value < 2**53 else int(value)
