"""Grading one submission: every public check, then every hidden one, then slips carried forward."""

from collections.abc import Collection
from typing import Any

from msgspec import structs

from grader.course.assignment import Assignment
from grader.judge import written
from grader.judge.answers import AnswerSheet
from grader.judge.bench import set_up
from grader.judge.grade import CheckResult, Grade
from grader.judge.questions import QuestionJudge
from grader.sandbox.sandbox import Sandbox
from grader.submission import Submission

_NO_FAULT_OF_THE_STUDENT = ("passed", "not_run", "grader_error")


def grade_submission(
    assignment: Assignment,
    submission: Submission,
    sandbox: Sandbox,
    questions: Collection[str] | None = None,
    explain: bool = True,
    stop_early: bool = False,
) -> Grade:
    """`explain=False` skips the feedback; `stop_early` leaves a question at its first failure."""
    specs = {
        name: spec
        for name, spec in assignment.manifest.questions.items()
        if not questions or name in questions
    }
    assignment.store  # noqa: B018  # stale cases are refused here, not blamed on one check
    sandbox.prove_confinement()
    results: dict[str, list[CheckResult]] = {name: [] for name in specs}
    with set_up(assignment, submission, sandbox, list(specs)) as bench:
        judges = {
            name: QuestionJudge(bench, name, explain, stop_early) for name in specs if not specs[name].asks
        }
        # All that a student sees early is final before any of their code meets a hidden case.
        for hidden in (False, True):
            for name, judge in judges.items():
                results[name] += judge.judge(hidden)
        slipped = {name for name in judges if any(map(_is_slip, results[name]))}
        for name in judges:
            if name in slipped and (helpers := [each for each in specs[name].uses if each in slipped]):
                results[name] = _carry_forward(judges[name], helpers, results[name])
    notes, collaborators = [*submission.notes, *submission.problems.values(), *bench.notes], []
    for name, spec in specs.items():
        if spec.asks:
            results[name] = written.mark(assignment, name, submission)
            notes += written.readability(assignment, name, submission)
            collaborators += AnswerSheet(submission.files.get(spec.file, b"")).collaborators()
    checks = [result for each in results.values() for result in each]
    return Grade(
        assignment.id,
        checks,
        submission.taken,
        list(dict.fromkeys(notes)),
        collaborators,
        not assignment.staff,
    )


def _is_slip(result: CheckResult) -> bool:
    return result.verdict not in _NO_FAULT_OF_THE_STUDENT


def _carry_forward(judge: QuestionJudge, helpers: list[str], results: list[CheckResult]) -> list[CheckResult]:
    """Judge again with correct helpers. Only fixed words come of it, as hidden cases have run by now."""
    assignment = judge.bench.assignment
    specs = [assignment.manifest.questions[helper] for helper in helpers]
    names = " and ".join(f"`{name}`" for spec in specs for name in spec.defines)
    retried = list(filter(_is_slip, results))
    if assignment.manifest.questions[judge.question].file not in judge.bench.submission.files:
        return results
    if not assignment.staff:
        remark = (
            f"This may lean on {names}, which fails too: mend that first. When graded, one slip costs once."
        )
        return [
            structs.replace(each, remarks=[*each.remarks, remark]) if each is retried[0] else each
            for each in results
        ]
    correct: dict[tuple[str, str], Any] = {
        (spec.file, name): getattr(assignment.solution(spec.file), name)
        for spec in specs
        for name in spec.defines
    }
    remark = f"This failed only because of your {names}. With a correct one it passes, so the slip costs only once."
    mended = {
        id(result)
        for result, passes in zip(retried, judge.passes_with(correct, retried), strict=True)
        if passes
    }
    return [
        judge.result(each.check, each.hidden, "passed", remarks=[*each.remarks, remark])
        if id(each) in mended
        else each
        for each in results
    ]
