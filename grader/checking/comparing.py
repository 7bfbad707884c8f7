"""Whether a student's value equals the expected one, and where it first differs."""

import cmath
import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray

from grader.checking import dataframes
from grader.checking.failing import CheckFailed, passes, show
from grader.checking.matching import first_unmatched
from grader.checking.reading import Reading, first_true, only_numbers
from grader.execution.protocol.dataframes import is_a
from grader.execution.protocol.kinds import is_masked

_SMALL_ENTRY = 1e-3
"""An entry below this share of the largest is compared as if it had that size, as cancellation blurs it."""
_ROUNDINGS = 64
"""How many roundings of its largest entry an array may be off by. It matters for float32."""


@dataclass(frozen=True)
class Comparison:
    """Compares the part at `path` of the value named `what`. Its methods fail the check at a difference."""

    what: str
    rel: float
    atol: float
    sign_free_axes: int | None = None
    """The rows of arrays with this many axes may be negated."""
    path: str = ""
    same_type: bool = False

    def require(self, got: Any, expected: Any, any_order: bool | str = False) -> None:
        """As `compare`, with both values whole in the failure."""
        try:
            self.compare(got, expected, any_order)
        except CheckFailed as failure:
            failure.expected, failure.got = expected, got
            raise

    def compare(self, got: Any, expected: Any, any_order: bool | str = False) -> None:
        if isinstance(expected, np.generic) and expected.dtype.kind not in "Mm":
            expected = np.asarray(expected)
        elif self.same_type and isinstance(expected, np.ndarray):
            self._read(got)._require_type_of(expected)
        if is_a(expected, "DataFrame", "Series"):
            dataframes.compare(self._read(got), expected, self.agree, any_order)
        elif isinstance(expected, dict):
            self._dicts(got, expected)
        elif isinstance(expected, (set, frozenset)):
            self._unordered(got, sorted(expected, key=repr), "a set")
        elif is_masked(expected):
            self._masked(got, expected)
        elif isinstance(expected, np.ndarray) and not expected.ndim:
            self._scalars(got, expected.item(), _rounding(expected))
        elif not isinstance(expected, (list, tuple, np.ndarray)) and not is_a(expected, "Index"):
            self._scalars(got, expected)
        elif any_order:
            rows = None if self.sign_free_axes is None else max(self.sign_free_axes - 1, 0)
            replace(self, sign_free_axes=rows)._unordered(got, list(expected), "a list")
        elif (array := as_array(expected)) is not None and (
            not self.same_type or isinstance(expected, np.ndarray)
        ):
            self._arrays(got, array)
        else:
            self._sequences(got, list(expected))

    def agree(self, got: Any, expected: Any) -> bool:
        return passes(self.compare, got, expected)

    def _scalars(self, got: Any, expected: Any, rounding: float = 0) -> None:
        reading = self._read(got)
        if isinstance(expected, bool):
            same = reading.boolean() == expected
        elif isinstance(expected, str):
            same = reading.text() == expected
        elif isinstance(expected, (int, float, complex)):
            same = self._same_number(reading, expected, rounding)
        elif isinstance(expected, (np.datetime64, np.timedelta64)):
            same = type(got) is type(expected) and (got == expected or str(got) == str(expected) == "NaT")
        elif (
            expected is None
            or isinstance(expected, bytes)
            or is_a(expected, "Timestamp", "Timedelta", "Interval")
        ):
            same = type(got) is type(expected) and got == expected
        else:
            raise TypeError(
                f"`equals` cannot compare with {show(expected)}, which is not plain data. "
                "Compare its attributes, or what its methods return"
            )
        if not same:
            self._differs("", got, expected)

    def _same_number(self, reading: Reading, expected: complex, rounding: float) -> bool:
        value = reading._scalar((int, float, complex), "a single number")
        options = (expected, -expected) if self.sign_free_axes == 0 else (expected,)
        if value in options or (value != value and expected != expected):
            return True
        if not isinstance(expected, int) and not cmath.isfinite(expected):
            return False
        if not isinstance(value, complex):
            value = reading.number()
        tolerance = 0 if isinstance(expected, int) else (self.rel + rounding) * abs(expected) + self.atol
        return bool(tolerance) and any(
            cmath.isclose(value, each, rel_tol=0, abs_tol=tolerance) for each in options
        )

    def _arrays(self, got: Any, expected: NDArray[Any]) -> None:
        reading = self._read(got)
        array = reading._numbers(expected.shape, "biufc" if expected.dtype.kind == "c" else "biuf")
        if (array == expected).all():
            return
        wrong = self._wrong_entries(array, expected)
        if self.sign_free_axes == expected.ndim:
            negated = -expected.astype(np.result_type(expected, np.int8))
            wrong_negated = self._wrong_entries(array, negated)
            with np.errstate(all="ignore"):
                is_nearer = abs(array - negated).sum(-1) < abs(array + negated).sum(-1)
            gain = wrong.sum(-1) - wrong_negated.sum(-1)
            flip = ((gain > 0) | ((gain == 0) & is_nearer))[..., None]
            wrong, expected = np.where(flip, wrong_negated, wrong), np.where(flip, negated, expected)
        if wrong.any():
            reading._require_finite(array, np.isfinite(array) | ~np.isfinite(expected))
            index = first_true(wrong)
            self._differs(str(list(index)), array[index], expected[index])

    def _wrong_entries(self, got: NDArray[Any], expected: NDArray[Any]) -> NDArray[np.bool_]:
        if expected.dtype.kind not in "fc":
            return np.asarray(got != expected)
        wide = expected.astype(np.result_type(expected, float))
        size = np.where(np.isfinite(wide), abs(wide), 0)
        largest = size.max()
        tolerance = (
            self.rel * np.maximum(size, _SMALL_ENTRY * largest) + _rounding(expected) * largest + self.atol
        )
        with np.errstate(all="ignore"):
            right = (abs(got - wide) <= tolerance) | (got == wide) | (np.isnan(got) & np.isnan(wide))
        return np.asarray(~right)

    def _masked(self, got: Any, expected: Any) -> None:
        mask = np.ma.getmaskarray(expected)
        if mask.any() or is_masked(got):
            if not is_masked(got) or got.shape != mask.shape:
                if not mask.ndim:
                    self._differs("", got, expected)
                self._read(got)._wrong_kind(f"a masked array of shape {mask.shape}")
            if (wrong := np.ma.getmaskarray(got) != mask).any():
                index = first_true(wrong)
                self._differs(str(list(index)) if index else "", got[index], expected[index])
            if mask.all():
                return
            got = np.array(got.data)
            if got.dtype.kind in "biufc":
                got[mask] = 0
        self.compare(got, np.asarray(expected.filled(0)))

    def _sequences(self, got: Any, expected: list[Any]) -> None:
        reading = self._read(got)
        if expected and all(isinstance(item, str) for item in expected):
            items: list[Any] = reading.labels(len(expected))
            if items == expected:
                return
        else:
            items = reading.sequence(len(expected))
        for at, (item, wanted) in enumerate(zip(items, expected, strict=True)):
            self._at(at).compare(item, wanted)

    def _dicts(self, got: Any, expected: dict[Any, Any]) -> None:
        reading = self._read(got)
        entries = reading.mapping()
        for key in expected:
            if key not in entries:
                reading._fail(f"has no key {show(key)}.")
        for key in entries:
            if key not in expected:
                reading._fail(f"has the key {show(key)}, which does not belong.")
        for key, wanted in expected.items():
            self._at(key).compare(entries[key], wanted)

    def _unordered(self, got: Any, expected: list[Any], wanted: str) -> None:
        reading = self._read(got)
        try:
            items = reading.sequence()
        except CheckFailed:
            reading._wrong_kind(wanted)
        if missing := first_unmatched(expected, items, lambda wanted, item: self.agree(item, wanted)):
            if any(self.agree(item, missing[0]) for item in items):
                reading._fail(f"has {show(missing[0])} too few times.")
            reading._fail(f"lacks {show(missing[0])}.")
        if len(items) > len(expected) and (extra := first_unmatched(items, expected, self.agree)):
            if any(self.agree(extra[0], item) for item in expected):
                reading._fail(f"has {show(extra[0])} too often.")
            reading._fail(f"has {show(extra[0])}, which does not belong.")

    def _at(self, key: Any) -> "Comparison":
        return replace(self, path=f"{self.path}[{_brief(key)}]")

    def _read(self, got: Any) -> Reading:
        return Reading(got, f"item {self.path} of {self.what}" if self.path else self.what)

    def _differs(self, index: str, got: Any, expected: Any) -> NoReturn:
        whole, place = Reading(None, self.what), self.path + index
        if not place:
            whole._fail("is not right.")
        whole._fail(f"differs first at {place}: it is {show(got)}, and should be {show(expected)}.")


def as_array(expected: Any) -> NDArray[Any] | None:
    """The value as one array of numbers, unless it is ragged or holds anything else."""
    if isinstance(expected, (list, tuple)):
        if not expected or not only_numbers(expected) or _has_mixed_tuple(expected):
            return None
        with contextlib.suppress(ValueError):
            expected = np.array(expected)
    is_numeric = isinstance(expected, np.ndarray) and expected.dtype.kind in "biufc"
    return np.asarray(expected) if is_numeric else None


def most_axes(expected: Any) -> int:
    """Of the arrays in a value."""
    return max(_axes(expected), default=0)


def _axes(value: Any) -> Iterator[int]:
    if (array := as_array(value)) is not None:
        yield array.ndim
    elif isinstance(value, (list, tuple, dict)):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _axes(item)


def _has_mixed_tuple(items: Sequence[Any]) -> bool:
    """In `(count, mean)` the count must be exact, which it would not be as part of an array of floats."""
    if isinstance(items, tuple) and len({isinstance(item, (int, np.integer)) for item in items}) > 1:
        return True
    return isinstance(items[0] if items else None, (list, tuple)) and any(
        _has_mixed_tuple(item) for item in items if isinstance(item, (list, tuple))
    )


def _rounding(expected: NDArray[Any]) -> float:
    return min(_ROUNDINGS * float(np.finfo(expected.dtype).eps), 0.01) if expected.dtype.kind in "fc" else 0.0


def _brief(key: Any) -> str:
    return repr(key) if type(key) is int else show(key)
