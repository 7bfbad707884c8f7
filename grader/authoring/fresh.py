"""`grade --fresh`: each check also searches for a new failing case, and shrinks it."""

from dataclasses import replace
from pathlib import Path

from msgspec import structs

from grader.authoring.build.drawing import complexity
from grader.authoring.build.examples import Plain
from grader.authoring.build.searching import search
from grader.authoring.build.sources import read_case_sets
from grader.checking.checks import Case, CaseSet
from grader.course.assignment import Assignment
from grader.errors import UsageError
from grader.grading.grade import Options, grade
from grader.grading.judge.questions import Attempt
from grader.grading.verdicts import Grade

TRIES = 200
SECONDS = 120
"""Shared equally by the checks. It keeps the search well inside the time that a whole submission may take."""


def grade_afresh(assignment: Assignment, upload: Path, options: Options, seed: int) -> Grade:
    if not assignment.staff:
        raise UsageError("--fresh needs the course's strategies; run it in a course, or give --course DIR")
    sets = read_case_sets(assignment)
    strategies = {
        name: strategy
        for name, check in assignment.checks.items()
        if check.cases and (strategy := sets[check.cases].strategy) is not None
    }
    found: dict[str, Plain | None] = {}

    def with_a_failing_case(name: str, hidden: bool, attempt: Attempt) -> CaseSet:
        stored = assignment.cases(name, hidden)
        if name in strategies and name not in found:  # once, for both its public and its hidden cases
            found[name] = search(
                attempt, strategies[name], f"fresh/{seed}/{name}", TRIES, SECONDS / len(strategies)
            )
        if (case := found.get(name)) is None:
            return stored
        place = sum(complexity(vars(each)) <= complexity(case) for each in stored)
        return CaseSet([*stored[:place], Case(**case), *stored[place:]])

    graded = grade(assignment, upload, replace(options, choose_cases=with_a_failing_case))
    note = f"New cases were searched with seed {seed}, so this score may be below that on the stored cases."
    return structs.replace(graded, notes=[*graded.notes, note])
