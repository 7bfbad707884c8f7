"""Reading and comparing what student code returned, in stages: presence, type, shape, finiteness, value."""

import math
from collections.abc import Callable, Collection, Sequence
from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray

from grader.checking import liberties
from grader.checking.failing import fail, show
from grader.checking.pictures import Picture

_MAX_ENTRIES = 5_000_000
_SMALL_ENTRY = 1e-3
"""An entry below this share of the largest is compared as if it had that size, as cancellation blurs it."""

Shape = Sequence[int | None]


class Expectation:
    """Each method returns a clean value, or fails the check with the reason."""

    __slots__ = ("_value", "_what")

    def __init__(self, value: Any, what: str) -> None:
        self._value, self._what = value, what

    def number(self) -> float:
        value = self._single()
        if not isinstance(value, (int, float)):
            self._wrong_kind("a single number")
        if not math.isfinite(value):
            self._fail(f"is {value}, not a finite number. Is there a 0/0, a log of 0 or an overflow?")
        return float(value)

    def integer(self) -> int:
        if not (number := self.number()).is_integer():
            self._wrong_kind("a whole number")
        return int(number)

    def boolean(self) -> bool:
        if not isinstance(value := self._single(), (int, float)) or value not in (0, 1):
            self._wrong_kind("True or False")
        return bool(value)

    def text(self) -> str:
        if not isinstance(value := self._single(), str):
            self._wrong_kind("a string")
        return value

    def function(self) -> Callable[..., Any]:
        if not callable(self._value) or not getattr(self._value, "_is_callable", True):
            self._wrong_kind("a function")
        return self._value  # type: ignore[no-any-return]

    def sequence(self, length: int | None = None) -> list[Any]:
        value = self._value
        if not isinstance(value, (list, tuple)) and not (isinstance(value, np.ndarray) and value.ndim):
            self._wrong_kind("a list")
        if length is not None and len(value) != length:
            self._fail(f"has {len(value)} item(s), and should have {length}.", got=value)
        return list(value)

    def items(self, *names: str) -> list[Any]:
        value = self._value
        is_sequence = isinstance(value, (list, tuple, np.ndarray)) and getattr(value, "shape", None) != ()
        if is_sequence and len(value) == len(names):
            return list(value)
        self._wrong_kind(f"exactly these {len(names)} things: ({', '.join(names)})")

    def labels(self, length: int | None = None) -> list[str]:
        labels = self.sequence(length)
        if set(map(type, labels)) <= {str}:
            return labels
        return [Expectation(label, f"item {at} of {self._what}").text() for at, label in enumerate(labels)]

    def array(self, shape: Shape | None = None) -> NDArray[np.float64]:
        array = self._numbers(shape).astype(float, copy=False)
        if not (finite := np.isfinite(array)).all():
            index = _first(~finite)
            cause = "Is there a 0/0, a log of 0 or an overflow?"
            self._fail(f"has {array[index]} at {list(index)}, not a finite number. {cause}", got=array)
        return array

    def integers(self, length: int | None = None) -> NDArray[np.int64]:
        array = self._numbers((length,))
        if array.dtype.kind == "f" and not ((array == np.rint(array)) & (abs(array) < 2**62)).all():
            self._wrong_kind("whole numbers")
        return array.astype(np.int64, copy=False)

    def one_of(self, options: Collection[Any]) -> Any:
        options = sorted(options)
        value = self.text() if isinstance(options[0], str) else self.number()
        if value not in options:
            if len(options) == 1:
                self._fail("is not right.", expected=options[0], got=self._value)
            self._fail(f"should be one of {show(options)}.", got=self._value)
        return options[options.index(value)]

    def equals(
        self, expected: Any, *, rel: float = 1e-6, atol: float = 1e-12, picture: Picture | None = None
    ) -> None:
        """Floats agree within `rel` of the expected size plus `atol`. Whole numbers and text agree exactly."""
        if isinstance(expected, np.generic):
            expected = expected.item()
        if isinstance(expected, (list, tuple, np.ndarray)):
            difference = self._first_difference(expected, rel, atol)
        elif isinstance(expected, float):
            close = abs(self.number() - expected) <= rel * abs(expected) + atol
            difference = None if close else "is not right."
        else:
            read = {bool: self.boolean, int: self.number, str: self.text}[type(expected)]
            difference = None if read() == expected else "is not right."
        if difference:
            self._fail(difference, expected=expected, got=self._value, picture=picture)

    def _first_difference(self, expected: Any, rel: float, atol: float) -> str | None:
        if len(expected) and isinstance(expected[0], str):
            if (labels := self.labels(len(expected))) == list(expected):
                return None
            at = next(at for at, label in enumerate(labels) if label != expected[at])
            return f"differs first at [{at}]: it is {show(labels[at])}, and should be {show(expected[at])}."
        expected = np.asarray(expected)
        got = self._numbers(expected.shape)
        if (got == expected).all():
            return None
        exact = expected.dtype.kind != "f"
        size = abs(expected.astype(float))
        tolerance = 0 if exact else rel * np.maximum(size, _SMALL_ENTRY * size.max()) + atol
        if not (wrong := abs(self.array(expected.shape) - expected) > tolerance).any():
            return None
        index = _first(wrong)
        return f"differs first at {list(index)}: it is {show(got[index])}, and should be {show(expected[index])}."

    def _single(self) -> Any:
        value = self._value
        if isinstance(value, (list, tuple)) and len(value) == 1:
            value = value[0]
        if isinstance(value, (np.ndarray, np.generic)) and value.size == 1:
            value = value.item()
        return value

    def _numbers(self, shape: Shape | None) -> NDArray[Any]:
        array: NDArray[Any] = self._value
        if shape == (1,) and isinstance(self._single(), (int, float)):  # np.squeeze leaves a bare number
            return np.array([self._single()])
        if isinstance(self._value, (list, tuple)):
            if not _only_numbers(self._value):
                self._wrong_kind("an array of numbers")
            try:
                array = np.array(array)
            except ValueError:
                self._fail("has rows of different lengths, so it is not an array.", got=array)
        if not isinstance(array, np.ndarray) or array.dtype.kind not in "biuf" or array.size > _MAX_ENTRIES:
            self._wrong_kind("an array of numbers")
        if shape is None or array.shape == shape:
            return array
        if len(shape) == 1 and array.ndim == 2 and array.shape[1] == 1:
            liberties.take(f"{self._what} is a column of shape {array.shape}, and should be a flat vector.")
            array = array[:, 0]
        fits = array.ndim == len(shape) and all(
            want in (None, have) for want, have in zip(shape, array.shape, strict=True)
        )
        if not fits:
            wanted = str(tuple(shape)).replace("None", "any")
            self._fail(f"has shape {np.shape(self._value)}, and should have shape {wanted}.", got=self._value)
        return array

    def _wrong_kind(self, wanted: str) -> NoReturn:
        if self._value is None:
            self._fail(f"is None, and should be {wanted}. Is a `return` missing, or is it printed instead?")
        self._fail(f"should be {wanted}.", got=self._value)

    def _fail(self, predicate: str, **details: Any) -> NoReturn:
        what = self._what
        # A phrase starts a sentence; a name such as `w` keeps its case.
        subject = what[0].upper() + what[1:] if what.startswith(("the ", "item ", "your ")) else what
        fail(f"{subject} {predicate}", **details)


def expect(value: Any, what: str = "the result") -> Expectation:
    """`what` names the value in messages: "w", "the predicted labels"."""
    if hasattr(type(value), "_read"):  # an attribute of the student's, not fetched yet
        value = value._read()
    return Expectation(value, what)


def _first(mask: NDArray[np.bool_]) -> tuple[int, ...]:
    return tuple(int(at) for at in np.unravel_index(mask.argmax(), mask.shape))


def _only_numbers(items: Sequence[Any], depth: int = 0) -> bool:
    """Checked before NumPy sees a list, as one long string in it would be padded out for every entry."""
    if set(map(type, items)) <= {int, float, bool}:
        return True
    return depth < 8 and all(
        _only_numbers(item, depth + 1)
        if isinstance(item, (list, tuple))
        else isinstance(item, (int, float, np.ndarray, np.generic))
        for item in items
    )
