"""Grading the listed mistakes and the mutants, to learn what each costs. These run in the pool."""

import functools
import time
from typing import Any

from msgspec import structs

from grader.authoring.audit.mutants import Mutant
from grader.authoring.audit.outcomes import MistakeOutcome, MutantOutcome
from grader.authoring.audit.reach import essence
from grader.authoring.trials import Files, falls_short, graded, points_lost, with_checks
from grader.course.assignment import Assignment
from grader.course.cases import CaseList, pack, phase, unpack
from grader.course.mistakes import Mistake, mistaken_files
from grader.grading.verdicts import CheckResult, Grade

_LEAST_CALL_SECONDS = 0.15

CallLimits = tuple[tuple[str, float], ...]
"""The seconds that a mutant gets for one call, by question."""


def call_limit(assignment: Assignment, question: str) -> float:
    """As long as grading the solution on the whole question takes, so that an endless loop is cheap."""
    files = assignment.solution_files()
    graded(_fixed_only(assignment), files, [question])  # starting the sandbox is not the solution's time
    start = time.monotonic()
    graded(assignment, files, [question])
    seconds = max(_LEAST_CALL_SECONDS, time.monotonic() - start) / 2  # it is enforced at twice this
    return min(seconds, assignment.manifest.limits_of(question).call_seconds)


def try_mistake(assignment: Assignment, name: str, mistake: Mistake, also: int) -> MistakeOutcome:
    files = mistaken_files(assignment, mistake, mistake.also[also - 1] if also else None)
    specs, solution = assignment.manifest.questions, assignment.solution_files()
    in_python = [each for each, spec in specs.items() if spec.has_checks and spec.file.endswith(".py")]
    changed = [each for each in in_python if essence(files, specs[each]) != essence(solution, specs[each])]
    helpers = [each for each in specs[mistake.question].uses if each in changed]
    questions = {mistake.question, *helpers, *_charged(assignment, changed)}
    grade = graded(assignment, files, questions, explain=True)
    own = [result for result in grade.checks if result.question == mistake.question]
    finding = next((result.finding for result in own if result.finding), None)
    return MistakeOutcome(
        **_outcome(assignment, files, grade, mistake.question),
        mistake=name,
        also=also,
        is_named=bool(mistake.says),
        names=sorted({result.mistake for result in own if result.mistake}),
        cause=finding.text if finding else "",
    )


def try_mutant(
    assignment: Assignment, mutant: Mutant, reaching: list[str], limits: CallLimits
) -> MutantOutcome:
    files = {**assignment.solution_files(), mutant.file: mutant.source.encode()}
    assignment = _with_limits(assignment, limits)
    charged = _charged(assignment, reaching)
    grade = graded(assignment, files, charged)
    others = [name for name in reaching if name not in charged]
    if others and not _losses(assignment, grade):  # a helper that passes is not replaced
        grade = graded(assignment, files, others)
    lost = {result.question for result in _losses(assignment, grade)}
    question = next((name for name in reaching if name in lost), reaching[0])
    place: dict[str, Any] = {"file": mutant.file, "line": mutant.line, "old": mutant.old, "new": mutant.new}
    return MutantOutcome(**_outcome(assignment, files, grade, question), **place)


def _charged(assignment: Assignment, changed: list[str]) -> list[str]:
    """Less the questions that use one of the others, where the mistake is carried forward at no cost."""
    return [name for name in changed if not set(assignment.manifest.questions[name].uses) & set(changed)]


def _losses(assignment: Assignment, grade: Grade) -> list[CheckResult]:
    specs = assignment.manifest.questions
    return [
        each
        for each in grade.checks
        if falls_short(each) and specs[each.question].points(each.hidden)[each.check]
    ]


def _outcome(assignment: Assignment, files: Files, grade: Grade, question: str) -> dict[str, Any]:
    """The fields of a WrongSolution."""
    costs = {name: float(points) for name, points in points_lost(assignment, grade).items()}
    lost = [each for each in _losses(assignment, grade) if each.question == question]
    if not lost:
        return {"question": question, "costs": costs}
    first = min(lost, key=lambda result: result.verdict != "grader_error")
    # A check that was never run says nothing of where the fault lies.
    tried = [each for each in lost if each.measure or (each.failure and each.failure.case is not None)]
    corners = [assignment.corner_of(each.check) for each in tried]
    return {
        "question": question,
        "verdict": "wrong" if first.verdict == "passed" else first.verdict,
        "check": first.check,
        "message": first.failure.message if first.failure else "",
        "costs": costs,
        "corners": sorted(set(filter(None, corners))) if all(corners) else [],
        "caught_in_public": any(falls_short(each) and not each.hidden for each in grade.checks),
        "caught_by_fixed": any(_is_fixed(assignment, each) for each in tried)
        or bool(_losses(assignment, graded(_fixed_only(assignment), files, [question], stop_early=True))),
    }


def _is_fixed(assignment: Assignment, result: CheckResult) -> bool:
    if (name := assignment.checks[result.check].cases) is None:
        return True
    origins = assignment.store.lists[f"{name}/{phase(result.hidden)}"].origins
    return result.failure is not None and origins[result.failure.case or 0] == "fixed"


@functools.cache
def _with_limits(assignment: Assignment, limits: CallLimits) -> Assignment:
    questions = dict(assignment.manifest.questions)
    for name, seconds in limits:
        spec = questions[name]
        questions[name] = structs.replace(spec, limits=structs.replace(spec.limits, call_seconds=seconds))
    return assignment.with_questions(questions)


@functools.cache
def _fixed_only(assignment: Assignment) -> Assignment:
    """As a grader without strategies would have it: the author's own cases, and the checks that take none."""
    lists = {}
    for key, stored in assignment.store.lists.items():
        pairs = zip(unpack(stored.packed, assignment.array_folder), stored.origins, strict=True)
        fixed = [case for case, origin in pairs if origin == "fixed"]
        lists[key] = CaseList(pack(fixed, assignment.array_folder), ["fixed"] * len(fixed))
    other = assignment.with_store(structs.replace(assignment.store, lists=lists))
    return with_checks(other, lambda name, hidden: other.count(name, hidden) > 0)
