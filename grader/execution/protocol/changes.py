"""Seeing that a call changed an argument in place, and repeating the change on the other side."""

import marshal
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np


def watch(arguments: Sequence[Any]) -> Callable[[], list[int]]:
    """Gives the positions of those that have changed since."""
    before = list(map(_snapshot, arguments))

    def changed() -> list[int]:
        if (after := list(map(_snapshot, arguments))) == before:
            return []
        return [at for at, snapshot in enumerate(after) if snapshot != before[at]]

    return changed


def overwrite(argument: Any, value: Any) -> None:
    if isinstance(argument, (np.ndarray, list)):
        argument[:] = value
    elif isinstance(argument, (dict, set)):
        argument.clear()
        argument.update(value)


def _snapshot(argument: Any) -> bytes | None:
    try:
        return marshal.dumps(argument, 2)  # never sent or loaded: the fastest way to compare
    except (ValueError, BufferError):
        return argument.tobytes() if isinstance(argument, np.ndarray) else None
