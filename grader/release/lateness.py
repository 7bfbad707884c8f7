"""How late a submission is, by Gradescope's metadata. It is only shown: the gradebook charges it."""

from datetime import datetime
from pathlib import Path

import msgspec

from grader.course.policy import days_late, in_days, localised
from grader.report.feedback import printable


class _Dates(msgspec.Struct):
    due_date: datetime | None = None


class _User(msgspec.Struct):
    name: str | None = None
    assignment: _Dates | None = None


class _Metadata(msgspec.Struct):
    created_at: datetime
    assignment: _Dates | None = None
    users: list[_User] | None = None


def lateness(path: Path, timezone: str) -> list[str]:
    """Lines for the student. None if the metadata is missing or has changed its form."""
    try:
        metadata = msgspec.json.decode(path.read_bytes(), type=_Metadata)
    except (OSError, ValueError):
        return []
    usual = metadata.assignment and metadata.assignment.due_date
    names: dict[datetime, list[str]] = {}
    for user in metadata.users or [_User()]:
        if due := (user.assignment and user.assignment.due_date) or usual:
            names.setdefault(due, []).append(printable(user.name or "One of you"))
    lines, late = [], False
    for due, sharing in names.items():
        days = days_late(due, metadata.created_at, timezone)
        late |= days > 0
        who = f"{', '.join(sharing)}: " if len(names) > 1 else ""
        extended = usual and localised(due, timezone) > localised(usual, timezone)
        lines.append(
            f"{who}Handed in {f'{in_days(days)} late' if days else 'on time'} "
            f"(due {localised(due, timezone):%Y-%m-%d %H:%M %Z}{', with your extension' if extended else ''})."
        )
    return (
        lines + ["Nothing is taken off here: grace days and any penalty are applied in the gradebook."] * late
    )
