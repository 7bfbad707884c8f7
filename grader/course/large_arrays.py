"""Keeping large arrays out of cases.bin: each is one file, named by its content, however many cases hold it."""

import hashlib
import io
import weakref
from pathlib import Path
from typing import Any

import numpy as np

from grader.execution.protocol.codec import decode, encode
from grader.execution.protocol.stored_arrays import StoredArray
from grader.files import write_atomically

LARGE_BYTES = 256 << 10

Held = dict[str, np.ndarray[Any, Any]]
"""By file name."""

_names: dict[int, str] = {}
"""By the id of each array that is still alive, as hashing a data set again for every case would be slow."""


class _SetAside:
    def __init__(self, name: str) -> None:
        self.name = name


def encode_apart(value: Any) -> tuple[bytes, Held]:
    """A frame that only names the large arrays, and those arrays."""
    held: Held = {}

    def set_aside(item: Any) -> Any:
        if type(item) is dict:
            return {key: set_aside(each) for key, each in item.items()}
        if type(item) in (list, tuple):
            return type(item)(map(set_aside, item))
        if (
            type(item) in (np.ndarray, np.memmap, StoredArray)
            and item.nbytes >= LARGE_BYTES
            and not item.dtype.hasobject
        ):
            held[name := _name_of(item)] = item
            return _SetAside(name)
        return item

    def refer(item: Any) -> list[Any]:
        return (
            [item.name] if isinstance(item, _SetAside) else [encode(item)]
        )  # which says why it cannot be stored

    return encode(set_aside(value), refer), held


def copied(value: Any, writable: bool = False) -> Any:
    """As it would be read back. Unless `writable`, its large arrays are shared."""
    frame, held = encode_apart(value)
    return decode(
        frame, lambda names: np.array(held[names[0]]) if writable else held[names[0]], writable=writable
    )


def save(held: Held, folder: Path) -> None:
    for name, array in held.items():
        if not (folder / name).is_file():
            np.save(content := io.BytesIO(), array)
            write_atomically(folder / name, content.getvalue())


def _name_of(array: np.ndarray[Any, Any]) -> str:
    if isinstance(array, StoredArray) and array.file:
        return array.file.name
    if id(array) not in _names:
        digest = hashlib.sha256(f"{array.dtype.str}{array.shape}{array.flags.fnc}".encode())
        digest.update(np.ascontiguousarray(array).view(np.uint8).data)
        _names[id(array)] = f"{digest.hexdigest()[:32]}.npy"
        weakref.finalize(array, _names.pop, id(array))
    return _names[id(array)]
