"""Searching live for a small case on which a submission fails one check."""

import math
import time
from dataclasses import dataclass

from hypothesis.strategies import SearchStrategy

from grader.authoring.drawing import complexity
from grader.authoring.examples import Plain, StopSearch, hunt
from grader.checking.checks import Case, CaseSet
from grader.checking.failing import CheckFailed
from grader.course.assignment import Assignment
from grader.course.cases import Marks
from grader.judge.bench import Bench, set_up
from grader.judge.session import Loading, Record, Session
from grader.judge.signatures import marks
from grader.sandbox.limits import Allowance
from grader.sandbox.sandbox import Sandbox
from grader.submission import Submission

SHRINKS = 150


@dataclass(frozen=True)
class Counterexample:
    case: Plain
    failure: CheckFailed
    record: Record


def smallest_failure(
    assignment: Assignment,
    submission: Submission,
    sandbox: Sandbox,
    check: str,
    strategy: SearchStrategy[Plain | None],
    seed: str,
    tries: int,
) -> Plain | None:
    with set_up(assignment, submission, sandbox, [assignment.checks[check].question]) as bench:
        cases = [each.case for each in counterexamples(bench, check, strategy, seed, tries)]
    return min(cases, key=complexity, default=None)


def case_marks(
    assignment: Assignment, submission: Submission, sandbox: Sandbox, checks: list[str], hidden: bool
) -> dict[str, Marks]:
    """How a submission does on every case of these checks, which are all on one file."""
    found = {}
    with set_up(assignment, submission, sandbox, [assignment.checks[checks[0]].question]) as bench:
        for check in checks:
            question = assignment.checks[check].question
            with Session(bench, question, Allowance(*assignment.manifest.limits_of(question))) as session:
                observed = list(marks(session, check, hidden))
            found[check] = Marks(
                bytes(mark for mark, _ in observed),
                is_whole=len(observed) == assignment.count(check, hidden),
                any_wrong=any(failure and failure.verdict == "wrong" for _, failure in observed),
            )
    return found


def counterexamples(
    bench: Bench,
    name: str,
    strategy: SearchStrategy[Plain | None],
    seed: str,
    tries: int,
    loading: Loading | None = None,
    seconds: float = math.inf,
) -> list[Counterexample]:
    """The most shrunk first. A timeout or a crash ends the search: shrinking would pay for it again and again."""
    check = bench.assignment.checks[name]
    limits = bench.assignment.manifest.limits_of(check.question)
    found: list[Counterexample] = []
    deadline, ended = time.monotonic() + seconds, False

    with Session(bench, check.question, Allowance(*limits), loading) as session:

        def fails(case: Plain) -> bool:
            nonlocal ended
            if ended or time.monotonic() > deadline:
                raise StopSearch
            failure = next(session.outcomes(check, CaseSet([Case(**case)])))
            out_of_budget = session.allowance.used > session.allowance.total_seconds
            ended = out_of_budget or bool(failure and failure.fatal)
            if not failure or out_of_budget:
                return False
            found.append(Counterexample(case, failure, session.record))
            return True

        hunt(strategy, fails, f"{seed}/{name}", tries, SHRINKS)
    return found[::-1]
