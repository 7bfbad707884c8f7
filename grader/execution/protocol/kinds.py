"""Values that cross whole although MessagePack has no type for them. To add one, add a `Kind` to `KINDS`."""

from collections.abc import Callable, Collection
from typing import Any, NamedTuple

import numpy as np

from grader.execution.protocol import dataframes, tensors

MAX_COMPOUND_KEYS = 10_000
_MAX_INTEGER_BITS = 14_000  # Python refuses to print a longer one


class Kind(NamedTuple):
    holds: Callable[[Any], bool]
    """Must not import the value's library: if that is not loaded, no value is of this kind."""
    pack: Callable[[Any], list[Any]]
    """The value as a list of things that can cross."""
    unpack: Callable[..., Any]
    """Takes the items of that list. They come from a worker, so it may raise on anything odd."""
    for_code: Callable[[Any], Any] | None = None
    """Turns what a check sees into what student code gets, where the two differ."""


def require_cheap_keys(keys: Collection[Any]) -> None:
    """Tuples and long integers can be made to share one hash, so that a set of them takes quadratic time."""
    if len(keys) > MAX_COMPOUND_KEYS and not all(
        type(key) in (str, bytes, float) or (type(key) is int and key.bit_length() <= 64) for key in keys
    ):
        raise OverflowError("too many keys")


def _pack_set(members: Any) -> list[Any]:
    return [isinstance(members, frozenset), *sorted(members, key=repr)]  # the same bytes on any hash seed


def _unpack_set(frozen: bool, *members: Any) -> Any:
    require_cheap_keys(members)
    return frozenset(members) if frozen else set(members)


def _unpack_integer(digits: bytes) -> int:
    if type(digits) is not bytes or len(digits) > _MAX_INTEGER_BITS // 8 + 1:
        raise TypeError("not an integer")
    return int.from_bytes(digits, "little", signed=True)


def _unpack_objects(outline: Any, *items: Any) -> Any:
    return np.fromiter(items, object, len(items)).reshape(outline.shape)


def _unpack_masked(values: Any, mask: Any) -> Any:
    if values.shape != mask.shape or mask.dtype != bool:
        raise TypeError("not a mask")
    return np.ma.masked if mask.shape == () and mask else np.ma.array(values, mask=mask)


def is_masked(item: Any) -> bool:
    """`np.ma` is imported on first use, so ordinary arrays are ruled out before it is named."""
    return isinstance(item, np.ndarray) and hasattr(item, "mask") and isinstance(item, np.ma.MaskedArray)


KINDS = {
    "set": Kind(lambda item: isinstance(item, (set, frozenset)), _pack_set, _unpack_set),
    "integer": Kind(
        lambda item: isinstance(item, int) and 64 <= item.bit_length() <= _MAX_INTEGER_BITS,
        lambda item: [item.to_bytes(item.bit_length() // 8 + 1, "little", signed=True)],
        _unpack_integer,
    ),
    "complex": Kind(
        lambda item: isinstance(item, (complex, np.complexfloating)),
        lambda item: [float(item.real), float(item.imag)],
        complex,
    ),
    "time": Kind(
        lambda item: isinstance(item, (np.datetime64, np.timedelta64)),
        lambda item: [np.asarray(item)],
        lambda array: array.reshape(())[()],
    ),
    "masked": Kind(is_masked, lambda item: [np.asarray(item.data), np.ma.getmaskarray(item)], _unpack_masked),
    "tensor": Kind(tensors.holds, tensors.pack, tensors.unpack, tensors.to_torch),
    "gradients": Kind(
        lambda item: isinstance(item, tensors.Gradients),
        lambda item: [item.value, item.slopes, item.argument_names],
        tensors.Gradients,
    ),
    "objects": Kind(
        lambda item: isinstance(item, np.ndarray) and item.dtype.kind in "OT",
        lambda item: [np.zeros(item.shape, bool), *np.asarray(item).flat],
        _unpack_objects,
    ),
    "pandas": Kind(dataframes.holds, dataframes.pack, dataframes.unpack),
}
