"""Searching live for a small case on which a submission fails one check."""

from hypothesis.strategies import SearchStrategy

from grader.authoring.drawing import Plain, StopSearch, smallest_failing
from grader.checking.checks import Case, CaseSet
from grader.judge.bench import Bench
from grader.judge.session import Session
from grader.sandbox.limits import Allowance

SHRINKS = 150


def search(bench: Bench, name: str, strategy: SearchStrategy[Plain], seed: str, tries: int) -> Plain | None:
    """After a timeout or a crash the search ends with that case: shrinking would pay for it again and again."""
    check = bench.assignment.checks[name]
    limits = bench.assignment.manifest.limits_of(check.question)
    ended = False

    with Session(bench, check.question, Allowance(*limits)) as session:

        def fails(case: Plain) -> bool:
            nonlocal ended
            if ended:
                raise StopSearch
            failure = next(session.outcomes(check, CaseSet([Case(**case)])))
            out_of_budget = session.allowance.used > session.allowance.total_seconds
            ended = out_of_budget or bool(failure and failure.fatal)
            return bool(failure) and not out_of_budget

        return smallest_failing(strategy, fails, f"{seed}/{name}", tries, SHRINKS)
