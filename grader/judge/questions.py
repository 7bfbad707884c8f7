"""The verdicts on one question's checks, in one phase."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, cast

from msgspec import structs

from grader.checking.checks import CaseSet
from grader.checking.failing import CheckFailed
from grader.checking.pictures import as_plain_data
from grader.course.assignment import Assignment
from grader.course.layout import CHECKS
from grader.course.staff_code import describe_error
from grader.judge import reproduction, signatures
from grader.judge.bench import Bench
from grader.judge.grade import CheckResult, Failure, Verdict
from grader.judge.helpers import Helper
from grader.judge.session import Loading, Session
from grader.sandbox.limits import Allowance

_DIAGNOSIS_SECONDS = 3
_MAX_REMARKS = 6
_NOT_REPEATED: dict[str, str] = {
    "timeout": "ran out of time",
    "memory": "ran out of memory",
}
_NEEDS_NO_DIAGNOSIS = (
    "passed",
    "not_run",
    "unimplemented",
    "missing",
    "forbidden",
    "grader_error",
    *_NOT_REPEATED,
)


def check_result(
    assignment: Assignment, question: str, name: str, hidden: bool, verdict: Verdict, **details: Any
) -> CheckResult:
    check = assignment.checks.get(name)  # students' copies have no hidden checks
    title, hint = (check.title, check.hint) if check else (name.replace("_", " ").capitalize(), "")
    count = assignment.count(name, hidden)
    return CheckResult(question, name, hidden, verdict, count, title, hint * (verdict != "passed"), **details)


def our_fault(assignment: Assignment, error: Exception) -> Failure:
    cause = describe_error(error, assignment.folder / CHECKS).replace(f"{assignment.folder}{os.sep}", "")
    return Failure(f"The grader itself failed here. This is not your fault: tell the course staff. ({cause})")


@dataclass
class QuestionJudge:
    bench: Bench
    question: str
    explain: bool = True
    """Without it, only the verdicts are worked out."""
    stop_early: bool = False
    """After one failure, the other checks are `not_run`."""

    def __post_init__(self) -> None:
        self._assignment = assignment = self.bench.assignment
        self.spec = assignment.manifest.questions[self.question]
        self._allowance = Allowance(*assignment.manifest.limits_of(self.question))
        self._loading = Loading()
        self._given_up: tuple[Verdict, str] | None = None
        self._mistake: str | None = None
        self._marks: dict[tuple[str, bool], list[signatures.Marked]] = {}
        """Of checks that a fresh worker ran to their last case, as running a long training again is dear."""
        if self.spec.file not in self.bench.submission.files:
            self._given_up = (
                "missing",
                self.bench.submission.problems.get(self.spec.file, "The file is missing."),
            )

    def judge(self, hidden: bool) -> list[CheckResult]:
        with Session(self.bench, self.question, self._allowance, self._loading) as session:
            results = [self._judge(session, name, hidden) for name in self.spec.points(hidden)]
        if self.explain and results:
            results[0] = structs.replace(results[0], remarks=self._remarks(session)[:_MAX_REMARKS])
            results = self._name_the_mistake(results, hidden)
        return results

    def mended_by(self, helpers: list[Helper], slips: list[CheckResult]) -> Iterator[CheckResult]:
        """The failed checks that pass once correct helpers stand in."""
        call_seconds, total_seconds, memory_mb = self._assignment.manifest.limits_of(self.question)
        allowance = Allowance(3 * call_seconds, total_seconds, memory_mb)  # each helper call is a round trip
        loading = replace(self._loading, helpers=helpers)
        with Session(self.bench, self.question, allowance, loading) as session:
            for slip in slips:
                try:
                    _, failure = self._first_failure(session, slip.check, slip.hidden)
                except Exception:  # the first verdict stands
                    session.retire()
                    continue
                if not failure:
                    yield slip
                elif failure.verdict in _NOT_REPEATED:
                    return
                else:
                    session.retire()

    def result(self, name: str, hidden: bool, verdict: Verdict, **details: Any) -> CheckResult:
        return check_result(self._assignment, self.question, name, hidden, verdict, **details)

    def _judge(self, session: Session, name: str, hidden: bool) -> CheckResult:
        if hidden and not self._assignment.staff:
            return self.result(name, hidden, "not_run")
        if self._given_up:
            return self.result(name, hidden, self._given_up[0], failure=Failure(self._given_up[1]))
        try:
            at, failure = self._first_failure_in_any_loading(session, name, hidden)
            if not failure:
                return self.result(name, hidden, "passed")
            if failure.verdict in _NOT_REPEATED:
                reason = f"Not run, as an earlier check of this question {_NOT_REPEATED[failure.verdict]}."
                self._given_up = cast(Verdict, failure.verdict), reason
            if self.stop_early:
                self._given_up = "not_run", "Not run, as an earlier check failed."
            return self._failed(session, name, hidden, at, failure)
        except Exception as error:
            session.retire()
            return self.result(name, hidden, "grader_error", failure=our_fault(self._assignment, error))

    def _first_failure(self, session: Session, name: str, hidden: bool) -> tuple[int, CheckFailed | None]:
        outcomes = session.outcomes(self._assignment.checks[name], self._assignment.cases(name, hidden))
        return next(((at, failure) for at, failure in enumerate(outcomes) if failure), (0, None))

    def _first_failure_in_any_loading(
        self, session: Session, name: str, hidden: bool
    ) -> tuple[int, CheckFailed | None]:
        """The first try takes short cuts. No failure stands until they are shown not to be its cause."""
        at, failure = self._first_failure(session, name, hidden)
        if failure and self.spec.program and failure.verdict != "timeout" and not self._loading.runs_apart:
            session.retire()
            session.loading = apart = Loading(runs_apart=True)
            if failure := next(session.outcomes(self._assignment.checks[name], self._case(name, hidden, at))):
                session.loading = self._loading
            else:
                self._loading = apart
                at, failure = self._first_failure(session, name, hidden)
        if failure and self.bench.slow and not self._loading.run_slow and not self.spec.program:
            session.retire()
            session.loading = self._loading = Loading(run_slow=True)
            at, failure = self._first_failure(session, name, hidden)
        if failure and session.hit_ban_at_import and not failure.fatal:
            session.retire()
            session.loading = replace(self._loading, banned_at_import=False)
            at, failure = self._first_failure(session, name, hidden)
            session.loading = self._loading
            reason = (
                "Your answer relies on values that top-level code got in a way that this question forbids."
            )
            failure = failure or CheckFailed(reason, "forbidden")
        return at, failure

    def _failed(
        self, session: Session, name: str, hidden: bool, at: int, failure: CheckFailed
    ) -> CheckResult:
        record, after_others = session.record, session.cases_in_worker > 1
        if session.cases_in_worker == at + 1 == self._assignment.count(name, hidden):
            passes = [signatures.marked(None, None)] * at
            self._marks[name, hidden] = [*passes, signatures.marked(failure, record.last_reply)]
        session.retire()
        verdict, message = cast(Verdict, failure.verdict), failure.message
        if not self.explain:
            return self.result(name, hidden, verdict, failure=Failure(message))
        if after_others and verdict in ("wrong", "raised") and self._passes_alone(name, hidden, at):
            message += (
                " Run alone, this case passes: is something kept from earlier calls, or left to chance?"
            )
        file = self.spec.file
        shows_input = verdict not in ("missing", "unimplemented")
        details = Failure(
            message,
            calls=reproduction.paste_lines(self.bench, file, record.calls) if shows_input else [],
            expected=failure.shown(failure.expected),
            got=failure.shown(failure.got),
            where=reproduction.own_lines(self.bench, file, failure.places, record.calls),
            printed=record.printed,
            picture=as_plain_data(failure.picture),
            case=at,
            behaviour=f"{at}:{signatures.behaviour(failure, record.last_reply):08x}",
        )
        return self.result(name, hidden, verdict, failure=details)

    def _side_session(self) -> Session:
        """For feedback alone, so it has time of its own and can change no score."""
        call_seconds, _, memory_mb = self._assignment.manifest.limits_of(self.question)
        allowance = Allowance(min(call_seconds, _DIAGNOSIS_SECONDS), _DIAGNOSIS_SECONDS, memory_mb)
        return Session(self.bench, self.question, allowance, self._loading)

    def _case(self, name: str, hidden: bool, at: int) -> CaseSet:
        return CaseSet([self._assignment.cases(name, hidden)[at]])

    def _passes_alone(self, name: str, hidden: bool, at: int) -> bool:
        with self._side_session() as session:
            return next(session.outcomes(self._assignment.checks[name], self._case(name, hidden, at))) is None

    def _remarks(self, session: Session) -> list[str]:
        changes = [
            f"`{function}` changes its argument `{reproduction.parameter(self.bench, self.spec.file, function, at)}` "
            "in place, which alters its caller's data. Work on a copy."
            for function, at in session.changed
            if function
        ]
        return changes + [note for note in session.notes if note not in self.bench.notes]

    def _name_the_mistake(self, results: list[CheckResult], hidden: bool) -> list[CheckResult]:
        failed = [result for result in results if result.verdict not in _NEEDS_NO_DIAGNOSIS]
        advice = self._assignment.store.advice
        mistake = self._mistake  # the public cases may have settled it
        if failed and advice and not mistake:
            try:
                with self._side_session() as session:
                    marks = {each.check: self._marks.get((each.check, hidden)) for each in failed}
                    mistake = signatures.recognise(session, self.question, hidden, marks)
            except Exception:  # a check's own fault on a later case must not take away a verdict that stands
                mistake = None
        self._mistake = mistake = mistake if mistake in advice else None
        return [
            structs.replace(result, mistake=mistake, advice=advice[mistake])
            if mistake and failed and result is failed[0]
            else result
            for result in results
        ]
