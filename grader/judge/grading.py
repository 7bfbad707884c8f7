"""Grading one submission: every public check, then every hidden one, then slips carried forward."""

from collections.abc import Callable, Collection

from msgspec import structs

from grader.course.assignment import Assignment
from grader.course.manifest import MANUAL
from grader.judge import written
from grader.judge.answers import AnswerSheet
from grader.judge.bench import Bench, set_up
from grader.judge.grade import CheckResult, Grade
from grader.judge.helpers import Helper
from grader.judge.questions import QuestionJudge, check_result, our_fault
from grader.sandbox.process import SandboxFault
from grader.sandbox.sandbox import Sandbox
from grader.submission import Submission

Results = dict[str, list[CheckResult]]


def grade_submission(
    assignment: Assignment,
    submission: Submission,
    sandbox: Sandbox,
    questions: Collection[str] | None = None,
    explain: bool = True,
    stop_early: bool = False,
    judge: Callable[[Bench, str, bool, bool], QuestionJudge] = QuestionJudge,
) -> Grade:
    """`explain=False` skips the feedback; `stop_early` leaves a question at its first failure."""
    specs = assignment.manifest.questions
    chosen = [name for name in specs if not questions or name in questions]
    coded = [name for name in chosen if specs[name].has_checks]
    assignment.store  # noqa: B018  # stale cases are refused here, not blamed on one check
    notes, collaborators = [*submission.notes, *submission.problems.values()], []
    try:
        sandbox.prove_confinement()
        with set_up(assignment, submission, sandbox, coded) as bench:
            results = _judge_all([judge(bench, name, explain, stop_early) for name in coded])
            notes += bench.notes
    except (SandboxFault, OSError) as error:
        results = {
            name: [
                check_result(
                    assignment, name, check, hidden, "grader_error", failure=our_fault(assignment, error)
                )
                for hidden in (False, True)
                for check in specs[name].points(hidden)
            ]
            for name in coded
        }
    for name in chosen:
        if manual := specs[name].manual:
            results[name] = [CheckResult(name, MANUAL, True, "pending", 1, manual.prompt)]
        if specs[name].asks:
            results[name] = written.mark(assignment, name, submission)
            notes += written.readability(assignment, name, submission)
            collaborators += AnswerSheet(submission.files.get(specs[name].file, b"")).collaborators()
    return Grade(
        assignment.id,
        checks=[result for name in chosen for result in results[name]],
        taken=submission.taken,
        notes=list(dict.fromkeys(notes)),
        collaborators=collaborators,
        partial=not assignment.staff,
    )


def _judge_all(judges: list[QuestionJudge]) -> Results:
    results: Results = {judge.question: [] for judge in judges}
    # All that a student sees early is final before any of their code meets a hidden case.
    for hidden in (False, True):
        for judge in judges:
            results[judge.question] += judge.judge(hidden)
    slipped = {name for name, own in results.items() if any(map(_is_slip, own))}
    for judge in judges:
        helpers = [name for name in judge.spec.uses if name in slipped]
        if helpers and judge.question in slipped and judge.spec.file in judge.bench.submission.files:
            results[judge.question] = _carry_forward(judge, helpers, results[judge.question])
    return results


def _is_slip(result: CheckResult) -> bool:
    return result.verdict not in ("passed", "not_run", "grader_error")


def _carry_forward(judge: QuestionJudge, helpers: list[str], results: list[CheckResult]) -> list[CheckResult]:
    """Judge again with correct helpers. Only fixed words come of it, as hidden cases have run by now."""
    assignment = judge.bench.assignment
    specs = [assignment.manifest.questions[helper] for helper in helpers]
    names = " and ".join(f"`{name}`" for spec in specs for name in spec.defines)
    slips = list(filter(_is_slip, results))
    changed: dict[int, CheckResult] = {}
    if assignment.staff:
        correct = [
            Helper(spec.file, name, getattr(assignment.solution(spec.file), name))
            for spec in specs
            for name in spec.defines
        ]
        remark = (
            f"This failed only because of your {names}. Judged with ours it passes, so the slip costs once."
        )
        for slip in judge.mended_by(correct, slips):
            changed[id(slip)] = judge.result(
                slip.check, slip.hidden, "passed", remarks=[*slip.remarks, remark]
            )
    else:
        remark = (
            f"Mend {names} first: this may lean on that code. In the real grading, a check that fails only "
            "for that reason still earns its points."
        )
        changed[id(slips[0])] = structs.replace(slips[0], remarks=[*slips[0].remarks, remark])
    return [changed.get(id(result), result) for result in results]
