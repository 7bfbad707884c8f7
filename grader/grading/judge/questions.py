"""The verdicts on one question's checks."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import cast

from grader.checking.checks import Case, CaseSet
from grader.checking.failing import CheckFailed
from grader.checking.scores import Score
from grader.course.assignment import Assignment
from grader.course.layout import CHECKS
from grader.course.staff_code import describe_error
from grader.execution.sandbox.limits import Budget
from grader.grading.calls.connection import CallFailed
from grader.grading.judge.records import CaseRecord, CheckRecord
from grader.grading.judge.session import ProgramRuns, Session
from grader.grading.loading.loaded import LoadedSubmission, Loading
from grader.grading.verdicts import Verdict

MOST_LIMITS_PASSED = 3
"""After so many checks in which one call passed a limit, the rest of the question is not run."""
_LIMITS = {"timeout": "ran out of time", "memory": "ran out of memory"}
_MOST_KEPT_BYTES = 64 << 20

Attempt = Callable[[Case], CheckFailed | None]
ChooseCases = Callable[[str, bool, Attempt], CaseSet]
"""Gives the cases for a check, public or hidden. It may first try cases of its own on the submission."""


@dataclass(frozen=True)
class JudgeOptions:
    evidence_seconds: float = 0
    """For each question and phase: the time for running on past a failure, so that its cause can be found."""
    stop_early: bool = False
    choose_cases: ChooseCases | None = None


def our_fault(assignment: Assignment, error: Exception) -> str:
    if isinstance(error, OSError):
        cause = str(error)
    else:
        cause = describe_error(error, assignment.folder / CHECKS).replace(f"{assignment.folder}/", "")
    return f"The grader itself failed here. This is not your fault: tell the course staff. ({cause})"


class QuestionJudge:
    def __init__(
        self,
        loaded: LoadedSubmission,
        question: str,
        options: JudgeOptions,
        program_runs: ProgramRuns,
        loading: Loading | None = None,
    ) -> None:
        self._loaded, self._question, self._options = loaded, question, options
        self._assignment = loaded.assignment
        self._spec = loaded.assignment.manifest.questions[question]
        self._program_runs = program_runs
        self._cases_apart = False
        """Each case gets a process of its own."""
        self._loading = loading or Loading()
        self._budget = loaded.budget(question, self._loading)
        self._given_up: tuple[Verdict, str] | None = None
        self._passed_a_limit: dict[str, Verdict] = {}
        if self._spec.file not in loaded.submission.files:
            self._given_up = (
                "missing",
                loaded.submission.problems.get(self._spec.file, "The file is missing."),
            )

    def judge(self, hidden: bool, only: dict[str, CaseSet] | None = None) -> list[CheckRecord]:
        """All of one phase's checks, or `only` these on these cases."""
        self._hidden, seconds = hidden, self._options.evidence_seconds
        self._evidence = replace(self._fresh_budget(), total_seconds=seconds)
        self._evidence.call_seconds = min(self._evidence.call_seconds, seconds or 1)
        self._session = self._new_session(self._budget)
        habits = self._session.habits
        try:
            names = self._spec.points(hidden) if only is None else only
            records = [self._judge(name, only[name] if only else None) for name in names]
        finally:
            self._session.end_worker()
        habits.near_time_limit = (
            self._budget.nearly_spent() and not self._passed_a_limit and not self._given_up
        )
        return [replace(record, habits=habits) for record in records]

    def _judge(self, name: str, cases: CaseSet | None) -> CheckRecord:
        record = CheckRecord(self._question, name, self._hidden, "not_run")
        if self._hidden and not self._assignment.staff:
            return record
        if self._given_up:
            return replace(record, verdict=self._given_up[0], reason=self._given_up[1])
        if verdict := self._passed_a_limit.get(name):
            return replace(
                record, verdict=verdict, reason=f"Not run, as this check {_LIMITS[verdict]} on a public case."
            )
        try:
            record.cases = self._cases(name) if cases is None else cases
            self._run(record)
        except Exception as error:
            self._session.end_worker()
            return replace(record, verdict="grader_error", reason=our_fault(self._assignment, error), runs=[])
        if record.verdict != "passed" and self._options.stop_early:
            self._given_up = "not_run", "Not run, as an earlier check failed."
        return record

    def _run(self, record: CheckRecord) -> None:
        before = replace(self._budget)
        failed = self._run_cases(record, self._session)
        if failed and getattr(failed.failure, "doubt_machine", False):
            failed = self._run_cases(record, self._session)
        if failed and self._is_due_to_other_runs(record, failed):
            self._cases_apart, self._budget = True, self._fresh_budget()
            habits, self._session = self._session.habits, self._new_session(self._budget)
            self._session.habits = habits
            failed = self._run_cases(record, self._session)
        if failed and self._bans_at_top_level() and not cast(CheckFailed, failed.failure).fatal:
            with self._new_session(self._budget, bans_at_top_level=False) as session:
                unbanned = replace(record)
                if self._run_cases(unbanned, session):
                    record.runs, failed = unbanned.runs, unbanned.first_failure
                else:
                    reason = "Your answer relies on values that top-level code got in a way that this question forbids."
                    failed.failure = CheckFailed(reason, "forbidden")
        if not failed or not failed.failure:
            record.score = _mean_score([run.score for run in record.runs if run.score])
            record.verdict = "wrong" if record.score and record.score.share < 1 else "passed"
            return
        record.verdict = cast(Verdict, failed.failure.verdict)
        if record.verdict in _LIMITS:
            self._note_limit(record, failed.failure, before)
        elif self._options.evidence_seconds and record.verdict in ("wrong", "raised", "unimplemented"):
            record.alone = self._alone(record.check, failed.case, trace=True)
        if self._spec.is_module:
            record.overwritten = self._loaded.module(self._question, Loading()).facts.overwritten

    def _run_cases(self, record: CheckRecord, session: Session) -> CaseRecord | None:
        """Returns the first failure. The verdict is then settled, so what follows is on time of its own."""
        record.runs = runs = []
        outcomes = self._outcomes(record, session)
        for run in outcomes:
            runs.append(run)
            if run.failure:
                break
        else:
            return None
        if self._options.evidence_seconds and run.failure.verdict in ("wrong", "raised"):
            session.charge(self._evidence)
            kept = 0
            try:
                for later in outcomes:
                    kept += later.reply_bytes if later.failure else 0
                    if kept > _MOST_KEPT_BYTES or (later.failure and later.failure.fatal):
                        break
                    runs.append(later)
            except Exception:  # a check's own fault on a later case must not take away a verdict that stands
                pass
        session.end_worker()
        session.charge(self._budget)
        return run

    def _outcomes(self, record: CheckRecord, session: Session) -> Iterator[CaseRecord]:
        check = self._assignment.checks[record.check]
        if not self._cases_apart:
            yield from session.run(check, record.cases)
            return
        for case in record.cases:
            yield from session.run(check, CaseSet([case]))
            session.end_worker()

    def _is_due_to_other_runs(self, record: CheckRecord, failed: CaseRecord) -> bool:
        """Cases share a process only as long as that changes no verdict.

        The exception is a function's wrong answer after earlier calls, which its callers would meet too.
        """
        verdict = failed.failure and failed.failure.verdict
        hung = getattr(failed.failure, "in_one_call", False) and verdict == "timeout"
        piled_up = verdict in _LIMITS and not hung and self._loaded.sandbox.forks
        if not (self._spec.program or piled_up) or self._cases_apart or not failed.after_others:
            return False
        alone = self._alone(record.check, failed.case)
        return alone is not None and not alone.failure

    def _alone(self, name: str, case: Case, trace: bool = False) -> CaseRecord | None:
        budget = self._fresh_budget()
        if trace:
            budget.call_seconds = min(budget.call_seconds, self._options.evidence_seconds)
        with Session(self._loaded, self._question, self._loading, budget, trace=trace) as session:
            return next(session.run(self._assignment.checks[name], CaseSet([case])), None)

    def _note_limit(self, record: CheckRecord, failure: CheckFailed, before: Budget) -> None:
        self._passed_a_limit[record.check] = record.verdict
        if (
            isinstance(failure, CallFailed)
            and failure.in_one_call
            and len(self._passed_a_limit) < MOST_LIMITS_PASSED
        ):
            self._budget.used, self._budget.wall_used = before.used, before.wall_used
        else:
            reason = f"Not run, as an earlier check of this question {_LIMITS[record.verdict]}."
            self._given_up = record.verdict, reason

    def _cases(self, name: str) -> CaseSet:
        if not (choose := self._options.choose_cases):
            return self._assignment.cases(name, self._hidden)
        self._session.end_worker()
        with self._new_session(self._fresh_budget()) as session:

            def attempt(case: Case) -> CheckFailed | None:
                session.charge(self._fresh_budget())
                return next(session.run(self._assignment.checks[name], CaseSet([case]))).failure

            return choose(name, self._hidden, attempt)

    def _bans_at_top_level(self) -> bool:
        """Top-level code may use what a question forbids, as long as the answers do not rest on that."""
        return (
            self._spec.is_module and not self._given_up and self._loaded.top_level_broke_ban(self._question)
        )

    def _new_session(self, budget: Budget, bans_at_top_level: bool = True) -> Session:
        loading = replace(
            self._loading,
            bans_at_top_level=bans_at_top_level and self._bans_at_top_level(),
        )
        shared_runs = None if self._cases_apart else self._program_runs
        return Session(self._loaded, self._question, loading, budget, shared_runs)

    def _fresh_budget(self) -> Budget:
        return self._loaded.budget(self._question, self._loading)


def _mean_score(scores: list[Score]) -> Score | None:
    if not scores:
        return None
    value, share = (sum(getattr(each, name) for each in scores) / len(scores) for name in ("value", "share"))
    return replace(scores[0], value=value, share=share)


def judge_all(loaded: LoadedSubmission, questions: list[str], options: JudgeOptions) -> list[CheckRecord]:
    program_runs: ProgramRuns = {}
    judges = [QuestionJudge(loaded, name, options, program_runs) for name in questions]
    # All that a student sees early is recorded before any of their code meets a hidden case.
    public = [record for judge in judges for record in judge.judge(hidden=False)]
    loaded.change_hash_seed()
    return public + [record for judge in judges for record in judge.judge(hidden=True)]
