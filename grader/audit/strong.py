"""Grading wrong solutions: the named mistakes, and mutants. These run in the pool."""

import functools
from typing import cast

from msgspec import structs

from grader.audit.findings import MistakeFinding, MutantFinding, WrongSolution
from grader.audit.mutants import Mutant
from grader.audit.pool import sandbox
from grader.audit.reach import essence
from grader.course.assignment import Assignment
from grader.course.cases import CaseList, pack, unpack
from grader.course.manifest import Limits
from grader.course.mistakes import Mistake, mistaken_files
from grader.judge.bench import Bench, set_up
from grader.judge.grade import CheckResult, Verdict
from grader.judge.grading import grade_submission
from grader.judge.questions import QuestionJudge, our_fault
from grader.judge.session import Loading, Session
from grader.sandbox.limits import Allowance
from grader.submission import Submission

_LEAST_CALL_SECONDS = 0.25
_PATIENCE = 2
"""One call of a mutant may take this many times as long as all of the solution's calls on the question."""

Patience = tuple[tuple[str, float], ...]
"""The seconds that a mutant gets for one call, by question."""


def patience(assignment: Assignment, question: str) -> float:
    allowance = Allowance(*assignment.manifest.limits_of(question))
    with set_up(assignment, Submission(assignment.solution_files()), sandbox(), [question]) as bench:
        for hidden in (False, True):
            _first_failure(bench, question, hidden, allowance)
    return min(allowance.call_seconds, max(_LEAST_CALL_SECONDS, _PATIENCE * allowance.used))


def try_mistake(assignment: Assignment, name: str, mistake: Mistake, also: int) -> MistakeFinding:
    files = mistaken_files(assignment, mistake, mistake.also[also - 1] if also else None)
    spec = assignment.manifest.questions[mistake.question]
    own = _results(assignment, files, mistake.question)
    finding = MistakeFinding(question=mistake.question, mistake=name, also=also, names=_names(own))
    lost = [each for each in own if each.verdict != "passed" and spec.points(each.hidden)[each.check]]
    if first := min(lost, key=lambda result: result.verdict != "grader_error", default=None):
        finding.verdict, finding.check = first.verdict, first.check
        finding.message = first.failure.message if first.failure else ""
        with set_up(_fixed_only(assignment), Submission(files), sandbox(), [mistake.question]) as bench:
            finding.caught_by_fixed = bool(_catch(bench, [mistake.question]))
    return finding


def try_mutant(
    assignment: Assignment, mutant: Mutant, questions: list[str], limits: Patience
) -> MutantFinding:
    submission = Submission({**assignment.solution_files(), mutant.file: mutant.source.encode()})
    hurried = _hurried(assignment, limits)
    with set_up(_fixed_only(hurried), submission, sandbox(), questions) as bench:
        by_fixed = _catch(bench, questions)
        bench.assignment = hurried
        found = by_fixed or _catch(bench, questions) or WrongSolution(question=questions[0])
        found.caught_by_fixed = bool(by_fixed) and found.caught
        if found.verdict in ("wrong", "raised"):
            found.names = _names(_until_named(bench, found.question, or_failed=True))
    return MutantFinding(
        **structs.asdict(found), file=mutant.file, line=mutant.line, old=mutant.old, new=mutant.new
    )


def _results(assignment: Assignment, files: dict[str, bytes], question: str) -> list[CheckResult]:
    specs, solution = assignment.manifest.questions, assignment.solution_files()
    uses = specs[question].uses
    helpers = [each for each in uses if essence(files, specs[each]) != essence(solution, specs[each])]
    if not helpers:
        with set_up(assignment, Submission(files), sandbox(), [question]) as bench:
            return _until_named(bench, question, or_failed=False)
    # A mistake that lies in a helper is carried forward, and then costs nothing here.
    grade = grade_submission(assignment, Submission(files), sandbox(), [question, *helpers])
    return [result for result in grade.checks if result.question == question]


def _until_named(bench: Bench, question: str, or_failed: bool) -> list[CheckResult]:
    """The public results, and the hidden ones unless a public check that carries points has settled it."""
    judge = QuestionJudge(bench, question)
    results, points = judge.judge(hidden=False), judge.spec.points(hidden=False)
    failed = any(each.verdict != "passed" and points[each.check] for each in results)
    return results if failed and (or_failed or _names(results)) else results + judge.judge(hidden=True)


def _catch(bench: Bench, questions: list[str]) -> WrongSolution | None:
    allowances = {name: Allowance(*bench.assignment.manifest.limits_of(name)) for name in questions}
    for hidden in (False, True):
        for question, allowance in allowances.items():
            if found := _first_failure(bench, question, hidden, allowance):
                return found
    return None


def _first_failure(bench: Bench, question: str, hidden: bool, allowance: Allowance) -> WrongSolution | None:
    """Among the checks that carry points."""
    assignment = bench.assignment
    with Session(bench, question, allowance, Loading(run_slow=True)) as session:
        for check in [name for name, points in session.spec.points(hidden).items() if points]:
            outcomes = session.outcomes(assignment.checks[check], assignment.cases(check, hidden))
            try:
                failure = next(filter(None, outcomes), None)
            except Exception as error:
                message = our_fault(assignment, error).message
                return WrongSolution(question=question, verdict="grader_error", check=check, message=message)
            if failure:
                verdict = cast(Verdict, failure.verdict)
                return WrongSolution(question=question, verdict=verdict, check=check, message=failure.message)
    return None


def _names(results: list[CheckResult]) -> list[str]:
    return sorted({result.mistake for result in results if result.mistake})


@functools.cache
def _hurried(assignment: Assignment, limits: Patience) -> Assignment:
    """With short limits, so that an endless loop is cheap."""
    hurried, questions = assignment.with_store(assignment.store), dict(assignment.manifest.questions)
    for name, seconds in limits:
        _, total_seconds, memory_mb = assignment.manifest.limits_of(name)
        questions[name] = structs.replace(questions[name], limits=Limits(seconds, total_seconds, memory_mb))
    hurried.manifest = structs.replace(assignment.manifest, questions=questions)
    return hurried


@functools.cache
def _fixed_only(assignment: Assignment) -> Assignment:
    """As a grader without strategies would have it: the author's own cases, and the checks that take none."""
    lists = {}
    for key, stored in assignment.store.lists.items():
        pairs = zip(unpack(stored.packed), stored.origins, strict=True)
        fixed = [case for case, origin in pairs if origin == "fixed"]
        lists[key] = CaseList(pack(fixed), ["fixed"] * len(fixed))
    other = assignment.with_store(structs.replace(assignment.store, lists=lists))
    other.manifest = assignment.manifest
    return other
