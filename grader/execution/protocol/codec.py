"""Plain values as frames: two lengths, a MessagePack structure, then the arrays' raw bytes.

A value crosses whole or not at all: what has no form here or in `kinds.py` goes to `refer`.
Workers are not trusted, so decoding builds only plain data and its cost is bounded by the limits here.
msgspec cannot stand in for msgpack: it reads no map as a key, which is how a dict with tuple keys is stored.
Stored cases use the same frames: a change to the layout needs a new format in `course/cases.py`.
"""

import itertools
import math
import numbers
import re
import struct
from collections.abc import Callable, Iterable, Iterator, Mapping, MappingView, Sequence
from typing import Any

import msgpack
import numpy as np

from grader.execution.protocol.kinds import KINDS, MAX_COMPOUND_KEYS, require_cheap_keys
from grader.execution.protocol.stored_arrays import StoredArray

MAX_STRUCTURE_BYTES = 2 << 20
MAX_ARRAY_BYTES = 32 << 20
MAX_ITEMS = 250_000

_SMALL_BYTES = 2048
_HEADER = struct.Struct("<II")
_TUPLE, _ARRAY, _BY_COLUMNS, _REFERENCE, _KIND = b"t", b"a", b"f", b"r", b"k"
_DTYPES = {dtype.str: dtype for dtype in map(np.dtype, "?bBhHiIqQefdFD")}
_TEXT_OR_TIME = re.compile(r"(<U|\|S)[1-9]\d{0,6}|<[Mm]8(\[\w{1,2}\])?")
_DTYPE_NAMES = {dtype: name for name, dtype in _DTYPES.items()}  # `dtype.str` formats its answer each time
_COMMON_SCALARS: dict[type, type] = {np.float64: float, np.int64: int, np.bool_: bool}
_PADDING = [bytes(-size % 8) for size in range(8)]

Refer = Callable[[Any], Any]
"""Gives a list of plain data that stands for an object which cannot cross; on the other side, the reverse."""


class BadFrame(Exception):
    """The bytes are no frame, or are past the limits."""


def _refuse(value: Any, *_: Any) -> Any:
    raise TypeError(
        f"a {type(value).__name__} cannot be stored or sent whole. Use numbers, text, lists, tuples, sets, dicts, "
        "arrays, tensors or DataFrames"
    )


def encode(value: Any, refer: Refer = _refuse) -> bytes:
    buffers: list[bytes] = []

    def simplify(item: Any) -> Any:
        if type(item) in _COMMON_SCALARS:
            return _COMMON_SCALARS[type(item)](item)
        if type(item) is tuple:
            return {_TUPLE: list(item)}
        if type(item) is not np.ndarray or not (dtype := _stored_type(item.dtype)):
            simpler = _simpler(item, refer)
            return simplify(simpler) if type(simpler) in (tuple, np.ndarray) else simpler
        if (size := item.nbytes) > MAX_ARRAY_BYTES:
            raise BadFrame("too large")
        # Code that follows memory order is wrong only on arrays stored by columns, so those stay so.
        buffers.append(item.tobytes("A") + _PADDING[size % 8])
        return {_BY_COLUMNS if item.flags.fnc else _ARRAY: [dtype, *item.shape]}

    packer = msgpack.Packer(
        default=simplify, strict_types=True, buf_size=512, unicode_errors="backslashreplace"
    )
    structure, arrays = packer.pack(value), b"".join(buffers)
    return b"".join(
        (_HEADER.pack(len(structure), len(arrays)), structure, _PADDING[len(structure) % 8], arrays)
    )


def _stored_type(dtype: np.dtype[Any]) -> str | None:
    """The name of a type whose arrays are sent as their bytes."""
    return _DTYPE_NAMES.get(dtype) or (dtype.str if _TEXT_OR_TIME.fullmatch(dtype.str) else None)


def _simpler(item: Any, refer: Refer) -> Any:
    """What `item` amounts to, without any behaviour that a subclass added."""
    if isinstance(item, StoredArray) and item.file and refer is not _refuse:
        return {_REFERENCE: refer(item)}
    if callable(item) or _has_attributes(item):
        return {_REFERENCE: refer(item)}
    if isinstance(item, np.ndarray) and item.dtype.kind == "O" and item.size > MAX_ITEMS:
        raise BadFrame("too large")
    for name, kind in KINDS.items():
        if kind.holds(item):
            return {_KIND: [name, *kind.pack(item)]}
    if isinstance(item, np.ndarray):
        dtype = {"g": np.dtype(float), "G": np.dtype(complex)}.get(
            item.dtype.char, item.dtype.newbyteorder("<")
        )
        return np.asarray(item, dtype.str) if _stored_type(dtype) else {_REFERENCE: refer(item)}
    if isinstance(item, (bool, np.bool_)):
        return bool(item)
    if isinstance(item, str):
        return str.__str__(item)
    if isinstance(item, bytes):
        return bytes(item)
    if isinstance(item, numbers.Integral):
        return int(item) if -(2**63) <= int(item) < 2**64 else {_REFERENCE: refer(item)}
    if isinstance(item, numbers.Real) or type(item).__name__ == "Decimal":
        try:
            return float(item)
        except OverflowError:
            return math.inf if item > 0 else -math.inf
    if isinstance(item, tuple):
        return tuple(item)
    if isinstance(item, Mapping):
        return dict(_all_of(item.items()))
    is_plain_iterator = isinstance(item, Iterator) and type(item).__module__ in ("builtins", "itertools")
    if is_plain_iterator or isinstance(item, (Sequence, MappingView)):
        return _all_of(item)
    return {_REFERENCE: refer(item)}


def _has_attributes(item: Any) -> bool:
    """A tree's node may be a dict of its children, with its label as an attribute that a copy would lose."""
    return isinstance(item, (dict, list, set)) and any(
        name[0] != "_" for name in getattr(item, "__dict__", ())
    )


def _all_of(items: Iterable[Any]) -> list[Any]:
    if len(listed := list(itertools.islice(items, MAX_ITEMS + 1))) > MAX_ITEMS:
        raise BadFrame("too large")
    return listed


def frame_length(start: bytes | bytearray, offset: int = 0) -> int:
    """The whole length of the frame that begins at `offset`. Refuses one past the limits."""
    structure, arrays = _HEADER.unpack_from(start, offset)
    if structure > MAX_STRUCTURE_BYTES or arrays > MAX_ARRAY_BYTES:
        raise BadFrame("too large")
    return int(_HEADER.size + structure + -structure % 8 + arrays)


def decode(frame: bytes, resolve: Refer = _refuse, *, writable: bool = False) -> Any:
    """`writable` is for code that computes with the value: it gets its own arrays, and torch's own tensors."""
    cursor = 0
    hollow = 0  # the rows of empty arrays: they take no bytes, yet could be endless to walk

    def restore(pairs: list[tuple[Any, Any]]) -> Any:
        nonlocal cursor, hollow
        if len(pairs) != 1:
            if len(pairs) > MAX_COMPOUND_KEYS:
                require_cheap_keys([key for key, _ in pairs])
            return dict(pairs)
        tag, fields = pairs[0]
        if (
            type(tag) is not bytes or type(fields) is not list
        ):  # an array would unpack into millions of objects
            return {tag: fields}
        if tag in (_ARRAY, _BY_COLUMNS):
            dtype, *shape = fields
            array: Any = np.ndarray(
                shape, _array_type(dtype), frame, cursor, None, "C" if tag == _ARRAY else "F"
            )
            if size := array.nbytes:
                cursor += size + -size % 8
                if dtype[1] == "U" and array.ravel().view(np.uint32).max() > 0x10FFFF:
                    raise ValueError("not text")
            elif (hollow := hollow + math.prod(filter(None, array.shape))) > MAX_ITEMS:
                raise OverflowError("too many empty rows")
            return array.copy("A") if writable else array
        if tag == _TUPLE:
            return tuple(fields)
        if tag == _KIND:
            kind = KINDS[fields[0]]
            value = kind.unpack(*fields[1:])
            return kind.for_code(value) if writable and kind.for_code else value
        return resolve(fields) if tag == _REFERENCE else {tag: fields}

    try:
        end = _HEADER.size + _HEADER.unpack_from(frame)[0]
        cursor = end + -end % 8
        structure = frame[_HEADER.size : end]
        if end > _SMALL_BYTES:
            _require_complete(structure)
        most = end if end < MAX_ITEMS else MAX_ITEMS
        return msgpack.unpackb(
            structure,
            object_pairs_hook=restore,
            ext_hook=_refuse,
            strict_map_key=False,
            max_array_len=most,
            max_map_len=most,
            max_ext_len=0,
        )
    except Exception as error:  # msgpack documents that bad input may raise anything
        too_large = isinstance(error, OverflowError) or "exceeds max" in str(error)
        raise BadFrame("too large" if too_large else "unreadable") from error


def _array_type(name: str) -> np.dtype[Any]:
    if name in _DTYPES:
        return _DTYPES[name]
    if not _TEXT_OR_TIME.fullmatch(name):
        raise TypeError("not a type that arrays are sent in")
    return np.dtype(name)


def _require_complete(structure: bytes) -> None:
    """msgpack reserves a list as soon as it reads its length, so nested lies would cost gigabytes."""
    reader = msgpack.Unpacker(max_buffer_size=len(structure))
    reader.feed(structure)
    reader.skip()
