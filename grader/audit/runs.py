"""Grading a solution that ought to pass everything, or nothing."""

from grader.audit.findings import Run
from grader.audit.pool import sandbox
from grader.authoring.building import facts_of
from grader.course.assignment import Assignment
from grader.judge.grade import CheckResult
from grader.judge.grading import grade_submission
from grader.submission import Submission


def run_solution(
    assignment: Assignment, name: str, files: dict[str, bytes], questions: list[str], seed: int, correct: bool
) -> list[Run]:
    grade = grade_submission(
        assignment, Submission(files), sandbox(), questions, explain=correct, stop_early=correct
    )
    runs = {question: Run(question, name, seed, [], [], []) for question in questions}
    for result in grade.checks:
        run, check = runs[result.question], result.check + " (hidden)" * result.hidden
        if result.verdict == "passed":
            run.passed.append(check)
        elif result.verdict == "grader_error":
            run.errors.append(f"{check}: {_cause(result)}")
        elif correct and result.verdict != "not_run":
            run.failed.append(f"{check}: {_cause(result)}")
    return list(runs.values())


def _cause(result: CheckResult) -> str:
    return "\n".join(facts_of(result.failure)) if result.failure else result.verdict
