"""Gradescope's submission_metadata.json, as far as lateness and the cap on feedback need it."""

from datetime import datetime
from pathlib import Path
from typing import Annotated, Any

import msgspec

_Moment = Annotated[datetime, msgspec.Meta(tz=True)]


class DueDate(msgspec.Struct):
    due_date: _Moment | None = None


class GradescopeUser(msgspec.Struct):
    name: str | None = None
    assignment: DueDate | None = None


class EarlierSubmission(msgspec.Struct):
    submission_time: _Moment | None = None
    autograder_error: bool | None = None
    results: Any = None
    """Gradescope promises them only for the latest."""


class SubmissionMetadata(msgspec.Struct):
    created_at: _Moment
    assignment: DueDate | None = None
    users: list[GradescopeUser] | None = None
    previous_submissions: list[EarlierSubmission] | None = None


def read_metadata(path: Path) -> SubmissionMetadata | None:
    """None if it is missing or has changed its form: that must not cost a score."""
    try:
        return msgspec.json.decode(path.read_bytes(), type=SubmissionMetadata)
    except (OSError, ValueError) as error:
        print(f"Without {path.name}, lateness is not shown and feedback is not capped: {error}")
        return None
