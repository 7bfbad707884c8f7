"""cases.bin: the stored cases, and what else `grader build` learned. It works like a lock file."""

import functools
import zlib
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, Literal

import msgspec
import numpy as np

from grader.course import large_arrays
from grader.course.layout import ARRAYS
from grader.errors import UsageError
from grader.execution.protocol.codec import decode
from grader.execution.protocol.stored_arrays import mapped

FORMAT = 2
"""It adds large arrays. A store with none is still written as format 1."""
_MAGIC = b"grader-cases"

Origin = Literal["fixed", "drawn", "witness"]


def phase(hidden: bool) -> str:
    return "hidden" if hidden else "public"


def pack(cases: Sequence[dict[str, Any]], array_folder: Path = Path(ARRAYS)) -> bytes:
    frame, held = large_arrays.encode_apart(list(cases))
    large_arrays.save(held, array_folder)
    # Arrays compress several times better with the bytes of like significance side by side.
    start = _arrays_start(frame)
    return frame[:start] + np.frombuffer(frame, np.uint8, offset=start).reshape(-1, 8).T.tobytes()


def unpack(packed: bytes, array_folder: Path = Path(ARRAYS)) -> list[dict[str, Any]]:
    return _decoded(packed, functools.cache(lambda name: mapped(array_folder / name)))


def arrays_in(lists: Iterable["CaseList"]) -> list[str]:
    """The names of their large arrays' files."""
    names: set[str] = set()
    for each in lists:
        _decoded(each.packed, names.add)
    return sorted(names)


def _decoded(packed: bytes, find: Callable[[str], Any]) -> list[dict[str, Any]]:
    start = _arrays_start(packed)
    arrays = np.frombuffer(packed, np.uint8, offset=start).reshape(8, -1).T.tobytes()
    cases: list[dict[str, Any]] = decode(packed[:start] + arrays, lambda names: find(names[0]))
    return cases


def _arrays_start(frame: bytes) -> int:
    return len(frame) - int.from_bytes(frame[4:8], "little")


class CaseList(msgspec.Struct, frozen=True):
    """Simplest first."""

    packed: bytes
    origins: list[Origin]


class Witness(msgspec.Struct, frozen=True):
    """The smallest case found that exposes a mistake, if one was needed, and the set that it joins."""

    digest: str
    cases: str
    packed: bytes
    is_costly: bool = False
    """The mistake hangs or kills its worker, so it is not run again."""


class Marks(msgspec.Struct, frozen=True):
    """How a mistake does on one check."""

    cases: bytes
    """A byte for each case, 0 where the mistake passes."""
    is_whole: bool
    """Whether it lasted to the last case."""
    any_wrong: bool
    """Whether any failure was a wrong answer."""


class Store(msgspec.Struct, frozen=True, kw_only=True):
    drawn_from: str = ""
    """Digest of the strategies, the solution and the data."""
    judged_by: str = ""
    """Digest of the checks and the mistakes."""
    lists: dict[str, CaseList] = {}
    """By "SET/PHASE"."""
    arrays: list[str] = []
    """The files of the large arrays in those lists."""
    recipes: dict[str, str] = {}
    """For each set, a digest of just what it was drawn from."""
    counts: dict[str, int] = {}
    """Cases of each check that students do not receive, by "CHECK/PHASE". Only in their copy."""
    advice: dict[str, str] = {}
    """A teacher's words for each named mistake."""
    signatures: dict[str, dict[str, dict[str, bytes]]] = {}
    """By "QUESTION/PHASE", mistake and check: a byte for each case, 0 where the mistake passes."""
    witnesses: dict[str, Witness] = {}
    marks: dict[str, Marks] = {}
    """What the signatures were made of, by a digest of the mistake, the check and its cases."""


def dump(store: Store) -> bytes:
    return _MAGIC + bytes([FORMAT if store.arrays else 1]) + zlib.compress(msgspec.msgpack.encode(store), 9)


def read(path: Path, fix: str) -> Store:
    try:
        data = path.read_bytes()
        version = data[len(_MAGIC)] if data.startswith(_MAGIC) else FORMAT
        if version > FORMAT:
            raise UsageError(f"{path} has format {version}, which needs a newer grader; upgrade it")
        return msgspec.msgpack.decode(zlib.decompress(data[len(_MAGIC) + 1 :]), type=Store)
    except FileNotFoundError:
        raise UsageError(f"{path} is missing; {fix}") from None
    except (IndexError, zlib.error, msgspec.DecodeError):
        raise UsageError(f"{path} is damaged; {fix}") from None
