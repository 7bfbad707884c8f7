"""The cause of a failure, found from behaviour."""

from grader.grading.diagnosis.sources import Sources
from grader.grading.judge.records import CheckRecord
from grader.grading.verdicts import Finding


def find_cause(sources: Sources, record: CheckRecord, evidence: list[CheckRecord]) -> Finding | None:
    return None
