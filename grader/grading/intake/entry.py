"""One file of an upload, wherever it is stored."""

import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath

from grader.grading.intake.limits import leads_outside

CHUNK_BYTES = 1 << 16


@dataclass(frozen=True, eq=False)
class Entry:
    path: PurePosixPath
    """Relative to the upload. A zip inside it appears as a folder."""
    size: int
    chunks: Callable[[], Iterator[bytes]]
    """Reads the content, or raises Refusal."""


def outside_link(path: PurePosixPath) -> Entry:
    """It is never followed, and matters only if the file is needed."""

    def refuse() -> Iterator[bytes]:
        raise leads_outside("link", path)

    return Entry(path, 0, refuse)


def printable(name: str) -> str:
    """A file name that is safe to show and to store: no control characters or undecodable bytes."""
    return "".join(c if c.isprintable() else "?" for c in unicodedata.normalize("NFC", name))
