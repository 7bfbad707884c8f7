"""Plain values as frames: two lengths, a MessagePack structure, then the arrays' raw bytes.

Workers are not trusted, so decoding builds only plain data and its cost is bounded by the limits here.
Stored cases use the same frames: a change to the layout needs a new format in `course/cases.py`.
"""

import itertools
import math
import numbers
import struct
from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Any

import msgpack
import numpy as np

MAX_STRUCTURE_BYTES = 2 << 20
MAX_ARRAY_BYTES = 32 << 20
MAX_ITEMS = 250_000
MAX_KEYS = 10_000

_SMALL_BYTES = 2048
_HEADER = struct.Struct("<II")
_TUPLE, _ARRAY, _REFERENCE = b"t", b"a", b"r"
_DTYPES = {dtype.str: dtype for dtype in map(np.dtype, "?bBhHiIqQefd")}
_DTYPE_NAMES = {dtype: name for name, dtype in _DTYPES.items()}  # `dtype.str` formats its answer each time
_COMMON_SCALARS: dict[type, type] = {np.float64: float, np.int64: int, np.bool_: bool}
_PADDING = [bytes(-size % 8) for size in range(8)]

Refer = Callable[[Any], Any]
"""Gives a list of plain data that stands for an object which cannot cross; on the other side, the reverse."""


class BadFrame(Exception):
    """The bytes are no frame, or are past the limits."""


def _refuse(value: Any, *_: Any) -> Any:
    raise TypeError(f"a {type(value).__name__} is not plain data")


def encode(value: Any, refer: Refer = _refuse) -> bytes:
    buffers: list[bytes] = []

    def simplify(item: Any) -> Any:
        if type(item) in _COMMON_SCALARS:
            return _COMMON_SCALARS[type(item)](item)
        if isinstance(item, tuple):
            return {_TUPLE: list(item)}
        if not isinstance(item, np.ndarray):
            return _builtin(item, refer)
        array = np.asarray(item)
        if dtype := _DTYPE_NAMES.get(array.dtype):
            if (size := array.nbytes) > MAX_ARRAY_BYTES:
                raise BadFrame("too large")
            buffers.append(array.tobytes() + _PADDING[size % 8])
            return {_ARRAY: [dtype, *array.shape]}
        if array.dtype.kind == "f":
            return simplify(array.astype(float))
        if array.size > MAX_ITEMS:
            raise BadFrame("too large")
        return array.tolist() if array.ndim else simplify(array.item())

    packer = msgpack.Packer(
        default=simplify, strict_types=True, buf_size=512, unicode_errors="backslashreplace"
    )
    structure, arrays = packer.pack(value), b"".join(buffers)
    return b"".join(
        (_HEADER.pack(len(structure), len(arrays)), structure, _PADDING[len(structure) % 8], arrays)
    )


def _builtin(item: Any, refer: Refer) -> Any:
    """The built-in value that `item` amounts to, without any behaviour that a subclass added."""
    if isinstance(item, (bool, np.bool_)):
        return bool(item)
    if isinstance(item, str):
        return str.__str__(item)
    if isinstance(item, numbers.Integral) and abs(int(item)) < 2**63:
        return int(item)
    if isinstance(item, numbers.Real) or type(item).__name__ == "Decimal":
        try:
            return float(item)
        except OverflowError:
            return math.inf
    if isinstance(item, Mapping):
        return dict(itertools.islice(item.items(), MAX_KEYS + 1))
    if isinstance(item, (Collection, Iterator)) and not callable(item):
        return list(itertools.islice(item, MAX_ITEMS + 1))
    return {_REFERENCE: refer(item)}


def frame_length(start: bytes | bytearray, offset: int = 0) -> int:
    """The whole length of the frame that begins at `offset`. Refuses one past the limits."""
    structure, arrays = _HEADER.unpack_from(start, offset)
    if structure > MAX_STRUCTURE_BYTES or arrays > MAX_ARRAY_BYTES:
        raise BadFrame("too large")
    return int(_HEADER.size + structure + -structure % 8 + arrays)


def opening(kind: str, fields: int) -> bytes:
    """What `body_starts_with` finds in every frame of a list that holds `kind` and so many more items."""
    return bytes(msgpack.packb([kind] + [None] * fields)[:-fields])


def body_starts_with(frame: bytes, start: bytes) -> bool:
    return frame.startswith(start, _HEADER.size)


def decode(frame: bytes, resolve: Refer = _refuse, *, writable: bool = False) -> Any:
    cursor = 0
    hollow = 0  # the rows of empty arrays: they take no bytes, yet could be endless to walk

    def restore(mapping: dict[Any, Any]) -> Any:
        nonlocal cursor, hollow
        if len(mapping) != 1:
            return mapping
        if _ARRAY in mapping:
            dtype, *shape = _listed(mapping[_ARRAY])
            array: Any = np.ndarray(shape, _DTYPES[dtype], frame, cursor)
            if size := array.nbytes:
                cursor += size + -size % 8
            elif (hollow := hollow + math.prod(filter(None, array.shape))) > MAX_ITEMS:
                raise BadFrame("too large")
            return array.copy() if writable else array
        if _TUPLE in mapping:
            return tuple(_listed(mapping[_TUPLE]))
        return resolve(_listed(mapping[_REFERENCE])) if _REFERENCE in mapping else mapping

    try:
        end = _HEADER.size + _HEADER.unpack_from(frame)[0]
        cursor = end + -end % 8
        structure = frame[_HEADER.size : end]
        if end > _SMALL_BYTES:
            _require_complete(structure)
        return msgpack.unpackb(
            structure,
            object_hook=restore,
            ext_hook=_refuse,
            strict_map_key=False,
            max_array_len=min(MAX_ITEMS, end),
            max_map_len=MAX_KEYS,
            max_ext_len=0,
        )
    except Exception as error:  # msgpack documents that bad input may raise anything
        too_large = isinstance(error, BadFrame) or "exceeds max" in str(error)
        raise BadFrame("too large" if too_large else "unreadable") from error


def _listed(value: Any) -> list[Any]:
    """An array would unpack too, into millions of objects."""
    return value if type(value) is list else _refuse(value)


def _require_complete(structure: bytes) -> None:
    """msgpack reserves a list as soon as it reads its length, so nested lies would cost gigabytes."""
    reader = msgpack.Unpacker(max_buffer_size=len(structure))
    reader.feed(structure)
    reader.skip()


class FrameBuffer:
    """Cuts a stream of bytes into frames."""

    def __init__(self) -> None:
        self._pending = bytearray()

    def feed(self, data: bytes) -> None:
        self._pending += data

    def pop(self) -> bytes | None:
        pending = self._pending
        if len(pending) < _HEADER.size or len(pending) < (length := frame_length(pending)):
            return None
        frame = bytes(pending[:length])
        del pending[:length]
        return frame
