"""Trying cases of our own choice on a submission: a live search for a small failing one, or all that are stored."""

import math
import time

from hypothesis.strategies import SearchStrategy

from grader.authoring.build.drawing import complexity
from grader.authoring.build.examples import Plain, StopSearch, hunt
from grader.checking.checks import Case, CaseSet
from grader.course.assignment import Assignment
from grader.course.cases import Marks
from grader.errors import UsageError
from grader.execution.sandbox.sandbox import Sandbox
from grader.grading.diagnosis.named_mistakes import marks
from grader.grading.grade import Options, grade
from grader.grading.judge.questions import Attempt, ChooseCases
from grader.grading.judge.records import CheckRecord
from grader.grading.submission import Submission

SHRINKS = 150
_SIGNING_SECONDS = 30


def search(
    attempt: Attempt, strategy: SearchStrategy[Plain | None], seed: str, tries: int, seconds: float = math.inf
) -> Plain | None:
    """The smallest failing case. A timeout or a crash ends the search: shrinking would pay for it again and again."""
    found: list[Plain] = []
    deadline, fatal = time.monotonic() + seconds, False

    def fails(case: Plain) -> bool:
        nonlocal fatal
        if fatal or time.monotonic() > deadline:
            raise StopSearch
        if failure := attempt(Case(**case)):
            found.append(case)
            fatal = failure.fatal
        return bool(failure)

    hunt(strategy, fails, seed, tries, SHRINKS)
    return found[-1] if fatal else min(reversed(found), key=complexity, default=None)


def smallest_failure(
    assignment: Assignment,
    submission: Submission,
    sandbox: Sandbox,
    check: str,
    strategy: SearchStrategy[Plain | None],
    seed: str,
    tries: int,
) -> Plain | None:
    found: list[Plain | None] = []

    def choose(name: str, hidden: bool, attempt: Attempt) -> CaseSet:
        if name == check and not found:
            found.append(search(attempt, strategy, f"{seed}/{name}", tries))
        return CaseSet()

    _records(assignment, submission, sandbox, [check], choose)
    return found[0] if found else None


def case_marks(
    assignment: Assignment, submission: Submission, sandbox: Sandbox, checks: list[str], hidden: bool
) -> dict[str, Marks]:
    """How a submission does on every case of these checks."""

    def choose(name: str, is_hidden: bool, _: Attempt) -> CaseSet:
        return assignment.cases(name, hidden) if name in checks and is_hidden == hidden else CaseSet()

    return {
        record.check: Marks(
            marks(record),
            is_whole=len(record.runs) == assignment.count(record.check, hidden)
            and record.verdict not in ("timeout", "memory", "crashed"),
            any_wrong=any(run.failure and run.failure.verdict == "wrong" for run in record.runs),
        )
        for record in _records(assignment, submission, sandbox, checks, choose)
        if record.check in checks and record.hidden == hidden
    }


def _records(
    assignment: Assignment, submission: Submission, sandbox: Sandbox, checks: list[str], choose: ChooseCases
) -> list[CheckRecord]:
    records: list[CheckRecord] = []
    options = Options(
        sandbox,
        {assignment.checks[check].question for check in checks},
        explain=False,
        evidence_seconds=_SIGNING_SECONDS,
        try_solution_first=False,
        choose_cases=choose,
        observe=records.extend,
    )
    grade(assignment, submission, options)
    for record in records:
        if record.verdict == "grader_error":
            raise UsageError(
                f"{assignment.id}: `{record.check}` breaks on a named mistake: {record.reason.partition('(')[2][:-1]}"
            )
    return records
