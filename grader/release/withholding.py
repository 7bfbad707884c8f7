"""What Gradescope is not given: a score after a fault of the grader's, or feedback past the daily cap."""

from datetime import datetime, timedelta
from typing import Any

from grader.course.manifest import Manifest
from grader.course.policy import Policy, in_days, localised
from grader.grading.verdicts import Grade
from grader.release.lateness import lateness
from grader.release.metadata import EarlierSubmission, SubmissionMetadata
from grader.report.feedback import file_notes
from grader.report.results import MAX_OUTPUT

Results = dict[str, Any]
_DAY = timedelta(days=1)
_NO_SCORE = (
    "The grader failed, so this submission has no score yet. This is not your fault, and any 0 that you see "
    "is not your grade. Your work and its time are saved: tell the course staff, who can run it again."
)


def as_shown(
    results: Results, grade: Grade, manifest: Manifest, metadata: SubmissionMetadata | None, policy: Policy
) -> Results:
    lines = [results["output"]]
    if metadata and (cap := manifest.submissions_per_day):
        used = _with_feedback(metadata, cap)
        rule = f"You see the results of {in_days(cap, 'submission')} in any 24 hours"
        if len(used) < cap:
            lines.append(f"{rule}; this is number {len(used) + 1}.")
        else:
            results = _without(results, "leaderboard") | {
                "tests": [each | {"visibility": "after_published"} for each in results["tests"]]
            }
            again = localised(used[0] + _DAY + timedelta(minutes=1), policy.timezone)
            lines = [
                f"{rule}, and have used that up. This one was graded and counts like any other, but its results "
                f"show only once grades are published. Submit from {again:%Y-%m-%d %H:%M %Z} to see results "
                "at once again. `grader check` runs the public checks as often as you like.",
                *file_notes(grade),
            ]
    if grade.grader_error:
        results = without_score(results)
        lines = [results["output"]]
    late = "".join(f"\n{line}" for line in lateness(metadata, policy)) if metadata else ""
    return results | {"output": "\n".join(lines)[: MAX_OUTPUT - len(late)] + late}


def without_score(results: Results) -> Results:
    """Gradescope would add up the entries' scores, so those go too."""
    tests = [_without(test, "score", "max_score") for test in results["tests"]]
    return _without(results, "score") | {"output": _NO_SCORE, "tests": tests}


def _without(fields: Results, *keys: str) -> Results:
    return {key: value for key, value in fields.items() if key not in keys}


def _with_feedback(metadata: SubmissionMetadata, cap: int) -> list[datetime]:
    """The submissions of the day before this one that showed their results, oldest first.

    It is worked out from the times, never the clock, so a rerun decides the same.
    """
    now = metadata.created_at
    times = [each.submission_time for each in metadata.previous_submissions or [] if not _failed(each)]
    shown: list[datetime] = []
    for time in sorted(time for time in times if time and time < now):
        if len(shown) < cap or time - shown[-cap] >= _DAY:
            shown.append(time)
    return [time for time in shown if now - time < _DAY]


def _failed(earlier: EarlierSubmission) -> bool:
    """Whether a fault of the grader's left it without any feedback."""
    try:
        verdicts = {test["extra_data"]["verdict"] for test in earlier.results["tests"]}
    except (KeyError, TypeError):
        verdicts = set()
    return bool(earlier.autograder_error) or verdicts == {"grader_error"}
