"""What was last written from the adjustments, by which later edits and regrades are noticed."""

from pathlib import Path

import msgspec
from filelock import FileLock

from grader.classroom.batch import store
from grader.spreadsheet import Cell

APPLIED = "applied.json"


class Basis(msgspec.Struct, frozen=True):
    """The work that an adjustment was made on."""

    decision: tuple[float | None, bool, str]
    files: str
    automatic: float | None


class Applied(msgspec.Struct, frozen=True, kw_only=True):
    format: int = store.FORMAT
    tables: list[list[list[Cell]]] = []
    """scores.csv as we wrote it. Two while it is being replaced, as a crash may leave either."""
    bases: dict[str, dict[str, Basis]] = {}
    """By student, then by question."""
    results: dict[str, str] = {}
    """By student, a digest of the adjustments that their results show."""


def read_applied(directory: Path) -> Applied:
    try:
        return store.read_stored(directory / APPLIED, Applied)
    except store.DamagedFile:
        return Applied()


def adjustments_lock(directory: Path) -> FileLock:
    """Held by whoever writes adjustments.csv or the files that follow from it."""
    return FileLock(directory / ".adjustments.lock")
