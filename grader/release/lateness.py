"""How late a submission is, by Gradescope's metadata. It is only shown: the gradebook charges it."""

from datetime import datetime

from grader.course.policy import Policy, in_days, localised
from grader.release.metadata import GradescopeUser, SubmissionMetadata
from grader.report.feedback import printable


def lateness(metadata: SubmissionMetadata, policy: Policy) -> list[str]:
    """Lines for the student."""
    usual = metadata.assignment and metadata.assignment.due_date
    names: dict[datetime, list[str]] = {}
    for user in metadata.users or [GradescopeUser()]:
        if due := (user.assignment and user.assignment.due_date) or usual:
            names.setdefault(due, []).append(printable(user.name or "One of you"))
    lines = []
    for due, sharing in names.items():
        days = policy.days_late(due, metadata.created_at)
        who = f"{', '.join(sharing)}: " if len(names) > 1 else ""
        how = f"{in_days(days)} late" if days else "on time"
        extended = ", with your extension" if usual and due > usual else ""
        lines.append(
            f"{who}Handed in {how} (due {localised(due, policy.timezone):%Y-%m-%d %H:%M %Z}{extended})."
        )
    if any(policy.days_late(due, metadata.created_at) for due in names):
        lines.append("Nothing is taken off here: grace days and any penalty are applied in the gradebook.")
    return lines
