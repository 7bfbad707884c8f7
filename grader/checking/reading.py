"""Reading what student code returned, in stages: presence, type, shape, finiteness."""

import contextlib
import math
import sys
from collections.abc import Callable, Collection, Sequence
from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray

from grader.checking import liberties
from grader.checking.failing import CheckFailed, fail, show
from grader.execution.protocol.dataframes import is_a
from grader.execution.protocol.kinds import is_masked
from grader.execution.protocol.tensors import Tensor

_MAX_ENTRIES = 5_000_000
_NOT_FINITE = "not a finite number. Is there a 0/0, a log of 0 or an overflow?"

Shape = Sequence[int | None]


class Reading:
    """Each method returns a clean value, or fails the check with the reason."""

    __slots__ = ("_value", "_what")

    def __init__(self, value: Any, what: str) -> None:
        self._value, self._what = value, what

    def number(self) -> float:
        value = self._scalar((int, float), "a single number")
        if isinstance(value, int) and abs(value) > sys.float_info.max:
            self._fail("is far too large.")
        if not math.isfinite(value):
            self._fail(f"is {value}, {_NOT_FINITE}")
        return float(value)

    def integer(self) -> int:
        if not isinstance(value := self._single(), int) and not self.number().is_integer():
            self._wrong_kind("a whole number")
        return int(value)

    def boolean(self) -> bool:
        if (value := self._scalar((int, float), "True or False")) not in (0, 1):
            self._wrong_kind("True or False")
        return bool(value)

    def text(self) -> str:
        return str(self._scalar(str, "a string"))

    def function(self) -> Callable[..., Any]:
        if not callable(self._value) or not getattr(self._value, "_is_callable", True):
            self._wrong_kind("a function")
        return self._value  # type: ignore[no-any-return]

    def model(self) -> Any:
        """An object that stays with the student, such as a fitted estimator, to call or read."""
        if not hasattr(type(self._value), "_read"):
            self._wrong_kind("a model")
        return self._value

    def sequence(self, length: int | None = None) -> list[Any]:
        value = self._ordered(length)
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

    def mapping(self) -> dict[Any, Any]:
        if isinstance(self._value, dict):
            return self._value
        if not is_a(self._value, "Series"):
            self._wrong_kind("a dict")
        with contextlib.suppress(TypeError):  # a label may be a list
            if len(entries := dict(self._value.items())) == len(self._value):
                return entries
        self._fail("should have a different label for each value.", got=self._value)

    def labels(self, length: int | None = None) -> list[str]:
        labels = self.sequence(length)
        if set(map(type, labels)) <= {str, np.str_}:
            return list(map(str, labels))
        return [Reading(label, self._what)._label(at) for at, label in enumerate(labels)]

    def array(self, shape: Shape | None = None) -> NDArray[np.float64]:
        array = self._numbers(shape).astype(float, copy=False)
        self._require_finite(array, np.isfinite(array))
        return array

    def integers(self, length: int | None = None) -> NDArray[np.int64]:
        array = Reading(self._ordered(length), self._what)._numbers((length,))
        if array.dtype.kind == "f" and not ((array == np.rint(array)) & (abs(array) < 2**62)).all():
            self._wrong_kind("whole numbers")
        return array.astype(np.int64, copy=False)

    def tensor(self, dtype: str | None = None) -> Tensor:
        if not isinstance(tensor := self._value, Tensor):
            self._wrong_kind("a torch tensor")
        if dtype and tensor.type_name != dtype:
            self._wrong_type(f"torch.{tensor.type_name}", f"torch.{dtype}")
        return tensor

    def dataframe(self, columns: Sequence[Any] = ()) -> Any:
        if not is_a(self._value, "DataFrame"):
            self._wrong_kind("a DataFrame")
        names = list(self._value.columns)
        for name in columns:
            if (count := list(map(repr, names)).count(repr(name))) != 1:
                self._fail(
                    f"should have one column {show(name)}, and has {count or 'none'}.", got=self._value
                )
        return self._value

    def one_of(self, options: Collection[Any]) -> Any:
        options = sorted(options)
        value = self.text() if isinstance(options[0], str) else self.number()
        if value not in options:
            if len(options) == 1:
                self._fail("is not right.", expected=options[0], got=self._value)
            self._fail(f"should be one of {show(options)}.", got=self._value)
        return options[options.index(value)]

    def _require_type_of(self, expected: NDArray[Any]) -> None:
        if isinstance(expected, Tensor):
            self.tensor(expected.type_name)
        elif not isinstance(self._value, np.ndarray) or isinstance(self._value, Tensor):
            self._wrong_kind("a NumPy array")
        elif self._value.dtype != expected.dtype and {self._value.dtype.kind, expected.dtype.kind} != {"U"}:
            self._wrong_type(self._value.dtype.name, expected.dtype.name)

    def _wrong_type(self, got: str, wanted: str) -> NoReturn:
        raise CheckFailed(
            f"{self._subject()} has type {got}, and should have type {wanted}.",
            finding=("relation", f"{self._subject()} is {got} where it should be {wanted}."),
        )

    def _label(self, at: int) -> str:
        if isinstance(label := _unwrapped(self._value), str):
            if np.ndim(self._value):
                liberties.take(f"{self._what} is a column, and should be a flat list.")
            return label
        Reading(self._value, f"item {at} of {self._what}")._wrong_kind("a string")

    def _ordered(self, length: int | None) -> Any:
        """A pandas vector as an array. A set has no positions, so it serves only where any length would."""
        if isinstance(self._value, (set, frozenset)) and length is None:
            return sorted(self._value, key=repr)
        return _without_labels(self._value)

    def _single(self) -> Any:
        value = _without_labels(self._value)
        single = _unwrapped(value)
        if single is not value and (isinstance(value, (list, tuple)) or value.ndim):
            liberties.take(f"{self._what} is a list or array of one item, and should be that item itself.")
        return single

    def _scalar(self, types: Any, wanted: str) -> Any:
        if not isinstance(value := self._single(), types):
            self._wrong_kind(wanted)
        return value

    def _numbers(self, shape: Shape | None, kinds: str = "biuf") -> NDArray[Any]:
        array = _without_labels(self._value)
        if shape == (1,) and isinstance(number := _unwrapped(array), (int, float)):  # np.squeeze leaves one
            if np.shape(array) != (1,):
                liberties.take(
                    f"{self._what} has shape {np.shape(array)}, and should be a vector of one item."
                )
            array = [number]
        if is_masked(array) and array.mask.any():
            self._fail(
                f"has no value at {list(first_true(np.ma.getmaskarray(array)))}: it is masked.", got=array
            )
        if isinstance(array, np.ndarray) and array.dtype.kind == "O":
            array = array.tolist()
        if isinstance(array, (list, tuple)):
            array = self._from_lists(array, shape)
        if isinstance(array, np.ndarray) and array.dtype.kind == "c" and "c" not in kinds:
            array = np.real_if_close(array, tol=1e-9)  # np.linalg.eig gives real values so
        if not isinstance(array, np.ndarray) or array.dtype.kind not in kinds or array.size > _MAX_ENTRIES:
            self._wrong_kind("an array of numbers")
        array = np.asarray(array)
        if shape is None or array.shape == shape:
            return array
        if len(shape) == 1 and array.ndim == 2 and array.shape[1] == 1 and shape[0] in (None, len(array)):
            liberties.take(f"{self._what} is a column of shape {array.shape}, and should be a flat vector.")
            return array[:, 0]
        fits = array.ndim == len(shape) and all(
            want in (None, have) for want, have in zip(shape, array.shape, strict=True)
        )
        if not fits:
            wanted = str(tuple(shape)).replace("None", "any")
            self._fail(f"has shape {array.shape}, and should have shape {wanted}.", got=self._value)
        return array

    def _from_lists(self, items: Sequence[Any], shape: Shape | None) -> NDArray[Any]:
        if not items and shape and shape[0] == 0:  # a list of no rows cannot say how long they are
            return np.empty([side or 0 for side in shape])
        if not only_numbers(items):
            self._wrong_kind("an array of numbers")
        try:
            array = np.array(items)
            return array.astype(float) if array.dtype.kind == "O" else array  # integers past 64 bits
        except ValueError:
            self._fail("has rows of different lengths, so it is not an array.", got=self._value)
        except (OverflowError, TypeError):
            self._wrong_kind("an array of numbers")

    def _require_finite(self, array: NDArray[Any], fine: NDArray[np.bool_]) -> None:
        if not fine.all():
            index = first_true(~fine)
            self._fail(f"has {array[index]} at {list(index)}, {_NOT_FINITE}", got=array)

    def _wrong_kind(self, wanted: str) -> NoReturn:
        if self._value is None:
            self._fail(f"is None, and should be {wanted}. Is a `return` missing, or is it printed instead?")
        if hasattr(type(self._value), "_read"):
            self._fail(f"is an object that cannot be read as data, and should be {wanted}.", got=self._value)
        self._fail(f"should be {wanted}.", got=self._value)

    def _fail(self, predicate: str, **details: Any) -> NoReturn:
        fail(f"{self._subject()} {predicate}", **details)

    def _subject(self) -> str:
        """A phrase starts a sentence; a name such as `w` keeps its case."""
        what = self._what
        return what[0].upper() + what[1:] if what.startswith(("the ", "an ", "item ", "your ")) else what


def first_true(mask: NDArray[np.bool_]) -> tuple[int, ...]:
    return tuple(int(at) for at in np.unravel_index(mask.argmax(), mask.shape))


def only_numbers(items: Sequence[Any], depth: int = 0) -> bool:
    """Checked before NumPy sees a list, as one long string in it would be padded out for every entry."""
    if set(map(type, items)) <= {int, float, bool, complex}:
        return True
    return depth < 8 and all(
        only_numbers(item, depth + 1) if isinstance(item, (list, tuple)) else _is_numeric(item)
        for item in items
    )


def _is_numeric(item: Any) -> bool:
    if isinstance(item, (np.ndarray, np.generic)) or is_a(item, "Series"):
        return item.dtype.kind in "biufc" and not (is_masked(item) and item.mask.any())
    return isinstance(item, (int, float, complex))


def _without_labels(value: Any) -> Any:
    """A pandas value serves for an array of what it holds."""
    return value.to_numpy() if hasattr(type(value), "to_numpy") and hasattr(value, "ndim") else value


def _unwrapped(value: Any) -> Any:
    if isinstance(value, (list, tuple)) and len(value) == 1:
        value = value[0]
    if isinstance(value, (np.ndarray, np.generic)) and value.size == 1:
        return np.ma.masked if is_masked(value) and np.ma.is_masked(value) else value.item()
    return value
