"""Who handed in what."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime

import msgspec

from grader.grading.intake.entry import Entry


class Submitter(msgspec.Struct, frozen=True, omit_defaults=True):
    label: str
    """The `student` cell of scores.csv. No two in one batch are alike."""
    name: str = ""
    sid: str = ""
    email: str = ""
    canvas_id: str = ""
    moodle_id: str = ""


@dataclass(frozen=True)
class StudentUpload:
    key: str
    """Names the upload within its export."""
    students: tuple[Submitter, ...]
    entries: Callable[[], Iterable[Entry]]
    submitted: datetime | None = None
    late: bool | None = None
    """Canvas's own mark. Other exports do not say."""
    absent: bool = False
    """The export lists it but does not hold it, so the work was never seen."""
    attachment: str | None = None
    """Canvas's number for one of the files."""
