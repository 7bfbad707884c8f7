"""Grading the staff's own code, right or wrong, exactly as a student's is graded."""

from collections.abc import Callable, Collection
from fractions import Fraction

from msgspec import structs

from grader.course.assignment import Assignment
from grader.execution.sandbox.sandbox import Sandbox
from grader.grading import pool
from grader.grading.grade import Options, grade
from grader.grading.submission import Submission
from grader.grading.verdicts import CheckResult, Grade
from grader.report.scoring import entries

Files = dict[str, bytes]


def graded(
    assignment: Assignment,
    files: Files,
    questions: Collection[str] | None = None,
    *,
    explain: bool = False,
    stop_early: bool = False,
    sandbox: Sandbox | None = None,
) -> Grade:
    options = Options(
        sandbox or pool.sandbox(), questions, explain, stop_early=stop_early, try_solution_first=False
    )
    return grade(assignment, Submission(files), options)


def with_checks(assignment: Assignment, is_kept: Callable[[str, bool], bool]) -> Assignment:
    """`is_kept` takes a check's name, and whether it is hidden."""
    questions = {
        name: structs.replace(
            spec,
            public={check: points for check, points in spec.public.items() if is_kept(check, False)},
            hidden={check: points for check, points in spec.hidden.items() if is_kept(check, True)},
        )
        for name, spec in assignment.manifest.questions.items()
    }
    return assignment.with_questions(questions)


def points_lost(assignment: Assignment, grade: Grade) -> dict[str, Fraction]:
    """For each question that lost any."""
    lost: dict[str, Fraction] = {}
    for entry in entries(assignment.manifest, grade):
        if entry.score < entry.maximum:
            lost[entry.question] = lost.get(entry.question, Fraction()) + entry.maximum - entry.score
    return lost


def earns_points(result: CheckResult) -> bool:
    return result.measure.share > 0 if result.measure else result.verdict == "passed"


def falls_short(result: CheckResult) -> bool:
    if result.measure and result.measure.share < 1:
        return True
    return result.verdict not in ("passed", "pending", "not_run")


def facts_of(result: CheckResult) -> list[str]:
    """What an author needs to see when a correct solution falls short."""
    if failure := result.failure:
        facts = [failure.message, *failure.where[-1:], "; ".join(failure.calls)[-400:]]
        if failure.expected:
            facts.append(f"expected {failure.expected}, got {failure.got}"[:400])
        return list(filter(None, facts))
    if measure := result.measure:
        return [f"its {measure.name} is {measure.value:g}, which earns {measure.share:.0%}"]
    return [result.verdict]
