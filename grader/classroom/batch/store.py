"""The folder that `grader batch` fills: what is in it, and how it is read back."""

import hashlib
import re
from datetime import datetime
from pathlib import Path
from typing import TypeVar

import msgspec

from grader.classroom.exports.uploads import Submitter
from grader.course.manifest import Manifest
from grader.errors import UsageError
from grader.files import write_atomically
from grader.grading.verdicts import Grade

FORMAT = 2
"""Raising it needs a way to read the older ones, and a new sample in tests/classroom/batch/stored/."""
INDEX = "batch.json"
RECORDS = "records"
RESULTS = "results"

T = TypeVar("T")
_UNSAFE_IN_FILE_NAMES = re.compile(r'^\.|[\\/:*?"<>|%]')
_NAME_BYTES = 160


class ScoreRow(msgspec.Struct, frozen=True, kw_only=True):
    """One upload. A group shares a row."""

    key: str
    students: tuple[Submitter, ...]
    submitted: datetime | None = None
    late: bool | None = None
    attachment: str | None = None
    """Canvas's number for one of the files, which returned feedback must name."""
    files: str = ""
    """A digest of the files that were graded. Empty in format 1."""
    total: float
    scores: dict[str, float]
    lost: dict[str, float] = {}
    """The points that each `question.check` cost."""
    pending: list[str] = []
    """The questions that a person marks."""
    partial: bool = False
    ungraded: list[str] = []
    """The questions that have no score, for the reason in `no_score`."""
    fault: str = ""
    """What the grader said when it failed."""
    absent: bool = False
    """The export lists the upload but does not hold it."""
    collaborators: list[str] = []
    problems: dict[str, str] = {}
    """Wanted file to the reason why none was graded."""
    passed_over: list[str] = []
    """Differing copies of a wanted file that were not graded, in words."""

    @property
    def no_score(self) -> str:
        """Why the upload has no automatic score, or empty."""
        if self.absent:
            return f"the export lacks {self.key}; export again, or add an empty folder of that name for a 0"
        cause = f" ({self.fault})" if self.fault else ""
        return f"the grader failed{cause}; run `grader batch` again" if self.ungraded else ""


class Batch(msgspec.Struct, frozen=True, kw_only=True):
    format: int = FORMAT
    assignment: str
    title: str
    export_kind: str
    maximum: float
    questions: dict[str, float]
    manifest: Manifest | None = None
    """The points and rubrics, so that the folder can be adjusted without the course. None in format 1."""
    finished: bool = True
    warnings: list[str] = []
    """About the export: uploads with no owner, students who appear twice."""
    rows: list[ScoreRow] = []
    """Of the last run that finished."""


class GradeRecord(msgspec.Struct, frozen=True, kw_only=True):
    format: int = FORMAT
    fingerprint: str
    """Of everything that decided the grade."""
    grade: Grade
    sources: dict[str, bytes] = {}
    """The files that were graded, but for large data. In format 1, the wanted Python files only."""
    cells: dict[str, list[tuple[int, int]]] = {}
    """As in Submission."""


class _Versioned(msgspec.Struct):
    format: int


class DamagedFile(UsageError):
    """A stored file is missing or unreadable. Grading again replaces it."""


def read_batch(directory: Path, unfinished: bool = False) -> Batch:
    if not (directory / INDEX).is_file():
        raise UsageError(f"{directory} holds no {INDEX}; give a folder that `grader batch` wrote")
    batch = read_stored(directory / INDEX, Batch)
    if not batch.finished and not unfinished:
        raise UsageError(
            f"the batch in {directory} was interrupted; run the same `grader batch` to finish it"
        )
    return batch


def read_record(directory: Path, row: ScoreRow) -> GradeRecord:
    if row.absent:
        return GradeRecord(fingerprint="", grade=Grade("", []))
    return read_stored(record_path(directory, row.students[0]), GradeRecord)


def read_stored(path: Path, kind: type[T]) -> T:
    if (version := _decode(path, _Versioned).format) > FORMAT:
        raise UsageError(f"{path} has format {version}, which needs a newer grader; upgrade it")
    return _decode(path, kind)


def write_stored(path: Path, value: msgspec.Struct) -> None:
    write_atomically(path, msgspec.json.encode(value) + b"\n")


def record_path(directory: Path, student: Submitter) -> Path:
    return directory / RECORDS / f"{file_stem(student)}.json"


def results_path(directory: Path, student: Submitter) -> Path:
    return directory / RESULTS / f"{file_stem(student)}.json"


def _decode(path: Path, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(path.read_bytes(), type=kind)
    except (FileNotFoundError, msgspec.DecodeError, UnicodeDecodeError):
        raise DamagedFile(f"{path} is missing or damaged; run `grader batch` again") from None


def file_stem(student: Submitter) -> str:
    name = _UNSAFE_IN_FILE_NAMES.sub(lambda found: f"%{ord(found[0]):02X}", student.label)
    if len(name.encode()) > _NAME_BYTES:
        name = f"{name[: _NAME_BYTES // 4]}-{hashlib.sha256(name.encode()).hexdigest()[:16]}"
    return name
