"""cases.bin: the stored cases, and what else `grader build` learned. It works like a lock file."""

import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal

import msgspec
import numpy as np

from grader.errors import UsageError
from grader.execution.protocol.codec import decode, encode

FORMAT = 1
_MAGIC = b"grader-cases"

Origin = Literal["fixed", "drawn", "witness"]


def phase(hidden: bool) -> str:
    return "hidden" if hidden else "public"


def pack(cases: Sequence[dict[str, Any]]) -> bytes:
    frame = encode(list(cases))
    # Arrays compress several times better with the bytes of like significance side by side.
    start = _arrays_start(frame)
    return frame[:start] + np.frombuffer(frame, np.uint8, offset=start).reshape(-1, 8).T.tobytes()


def unpack(packed: bytes) -> list[dict[str, Any]]:
    start = _arrays_start(packed)
    arrays = np.frombuffer(packed, np.uint8, offset=start).reshape(8, -1).T.tobytes()
    cases: list[dict[str, Any]] = decode(packed[:start] + arrays)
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
    return _MAGIC + bytes([FORMAT]) + zlib.compress(msgspec.msgpack.encode(store), 9)


def read(path: Path, mend: str) -> Store:
    try:
        data = path.read_bytes()
        version = data[len(_MAGIC)] if data.startswith(_MAGIC) else FORMAT
        if version > FORMAT:
            raise UsageError(f"{path} has format {version}, which needs a newer grader; upgrade it")
        return msgspec.msgpack.decode(zlib.decompress(data[len(_MAGIC) + 1 :]), type=Store)
    except FileNotFoundError:
        raise UsageError(f"{path} is missing; {mend}") from None
    except (IndexError, zlib.error, msgspec.DecodeError):
        raise UsageError(f"{path} is damaged; {mend}") from None
