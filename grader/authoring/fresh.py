"""`grade --fresh`: after its stored cases, each check searches for a new failing case and shrinks it."""

import functools
from dataclasses import dataclass, field

from hypothesis.strategies import SearchStrategy
from msgspec import structs

from grader.authoring.drawing import complexity
from grader.authoring.examples import Plain
from grader.authoring.searching import counterexamples
from grader.authoring.sources import read_case_sets
from grader.checking.checks import Case, CaseSet
from grader.checking.failing import CheckFailed
from grader.course.assignment import Assignment
from grader.errors import UsageError
from grader.judge.grade import Grade
from grader.judge.grading import grade_submission
from grader.judge.questions import QuestionJudge
from grader.judge.session import Session
from grader.sandbox.sandbox import Sandbox
from grader.submission import Submission

TRIES = 200
SECONDS = 120
"""Shared equally by the checks. It keeps the search well inside the time that a whole submission may take."""


def grade_afresh(assignment: Assignment, submission: Submission, sandbox: Sandbox, seed: int) -> Grade:
    if not assignment.staff:
        raise UsageError("--fresh needs the course's strategies; run it in a course, or give --course DIR")
    sets = read_case_sets(assignment)
    strategies = {
        name: strategy
        for name, check in assignment.checks.items()
        if check.cases and (strategy := sets[check.cases].strategy) is not None
    }
    judge = functools.partial(_SearchingJudge, strategies=strategies, seed=f"fresh/{seed}")
    grade = grade_submission(assignment, submission, sandbox, judge=judge)
    note = f"New cases were searched with seed {seed}, so this score may be below that on the stored cases."
    return structs.replace(grade, notes=[*grade.notes, note])


@dataclass(kw_only=True)
class _SearchingJudge(QuestionJudge):
    strategies: dict[str, SearchStrategy[Plain | None]]
    seed: str
    found: dict[str, Plain | None] = field(default_factory=dict)
    """A check searches once. When it is judged again, hidden or with correct helpers, this case is replayed."""

    def _first_failure(self, session: Session, name: str, hidden: bool) -> tuple[int, CheckFailed | None]:
        at, failure = super()._first_failure(session, name, hidden)
        if name not in self.strategies or (failure and failure.verdict not in ("wrong", "raised")):
            return at, failure
        if name not in self.found:
            return self._search(session, name, hidden, at, failure)
        if not failure and (case := self.found[name]) is not None:
            session.retire()
            return 0, next(session.outcomes(self._assignment.checks[name], CaseSet([Case(**case)])))
        return at, failure

    def _search(
        self, session: Session, name: str, hidden: bool, at: int, stored: CheckFailed | None
    ) -> tuple[int, CheckFailed | None]:
        seconds = SECONDS / len(self.strategies)
        found = counterexamples(
            self.bench, name, self.strategies[name], self.seed, TRIES, session.loading, seconds
        )
        # A hang comes first and is not run again: the question ends there, as it would on a stored case.
        best = min(found, key=lambda each: (not each.failure.fatal, complexity(each.case)), default=None)
        self.found[name] = best.case if best else None
        if not best:
            return at, stored
        stored_size = complexity(vars(self._assignment.cases(name, hidden)[at]))
        if stored and not best.failure.fatal and stored_size <= complexity(best.case):
            return at, stored
        session.retire()
        session.record = best.record
        return 0, best.failure
