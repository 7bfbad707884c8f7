"""Seeing that a call changed an argument in place, and repeating the change on the other side."""

import marshal
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from grader.execution.protocol import tensors
from grader.execution.protocol.codec import BadFrame, encode
from grader.execution.protocol.dataframes import is_a

_UNCHANGING = frozenset({int, float, bool, str, type(None), np.int64, np.float64})


def watch(arguments: Sequence[Any]) -> Callable[[], list[int]]:
    """Gives the positions of those that have changed since."""
    if _UNCHANGING.issuperset(map(type, arguments)):
        return list
    before = list(map(_snapshot, arguments))

    def changed() -> list[int]:
        if (after := list(map(_snapshot, arguments))) == before:
            return []
        return [at for at, snapshot in enumerate(after) if snapshot != before[at]]

    return changed


def overwrite(argument: Any, value: Any) -> None:
    if isinstance(argument, (np.ndarray, list)):
        argument[:] = value
    elif tensors.is_native(argument):
        argument.detach().copy_(value.detach())
    elif isinstance(argument, (dict, set)):
        argument.clear()
        argument.update(value)


def _snapshot(argument: Any) -> bytes | None:
    if type(argument) is np.ndarray and type(argument.base) is np.memmap:
        return None  # reading all of a data set for each call would cost more than most calls
    try:
        return marshal.dumps(argument, 2)  # never sent or loaded: the fastest way to compare
    except (ValueError, BufferError):
        if isinstance(argument, np.ndarray):
            return argument.tobytes()
    if tensors.holds(argument):
        values, *kind = tensors.pack(argument)
        return marshal.dumps([values.shape, kind, values.tobytes()], 2)
    try:  # nothing else is encoded, as that would use up an iterator
        return encode(argument, lambda _: []) if is_a(argument, "DataFrame", "Series") else None
    except BadFrame:
        return None
