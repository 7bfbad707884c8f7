"""Grading a solution that ought to pass everything, or nothing. These run in the pool."""

from grader.authoring.audit.outcomes import AuditRun
from grader.authoring.junk.submissions import junk_files
from grader.authoring.trials import Files, earns_points, facts_of, falls_short, graded
from grader.course.assignment import Assignment
from grader.grading.verdicts import Grade


def try_correct(
    assignment: Assignment, name: str, files: Files, questions: list[str], seed: int
) -> list[AuditRun]:
    grade = graded(assignment, assignment.solution_files() | files, questions, explain=True, stop_early=True)
    return _runs(grade, name, seed, is_correct=True)


def try_junk(assignment: Assignment, kind: str, questions: list[str]) -> list[AuditRun]:
    return _runs(graded(assignment, junk_files(assignment, kind), questions), kind, 0, is_correct=False)


def _runs(grade: Grade, name: str, seed: int, is_correct: bool) -> list[AuditRun]:
    runs = {each.question: AuditRun(each.question, name, seed, [], [], []) for each in grade.checks}
    for result in grade.checks:
        run, check = runs[result.question], f"{result.check} (hidden)" if result.hidden else result.check
        failure = f"{check}: " + "\n".join(facts_of(result))
        if result.verdict == "grader_error":
            run.errors.append(failure)
        elif is_correct and falls_short(result):
            run.failed.append(failure)
        elif earns_points(result):
            run.passed.append(check)
    return list(runs.values())
