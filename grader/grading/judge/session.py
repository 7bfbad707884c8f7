"""Running the checks of one question against workers, case by case."""

import hashlib
from collections import deque
from collections.abc import Iterator
from typing import Any

from grader.checking import liberties
from grader.checking.checks import Case, CaseSet, Check
from grader.checking.failing import CheckFailed
from grader.checking.student import ProgramRun
from grader.execution.protocol.messages import BeginQuestion, Returned
from grader.execution.sandbox.limits import Budget, WorkerLost
from grader.grading.calls.connection import Connection, as_failure
from grader.grading.calls.proxy import Invocation, Program, Proxy
from grader.grading.calls.requests import call_request
from grader.grading.judge import rehearsal
from grader.grading.judge.records import CaseRecord, Habits
from grader.grading.judge.rehearsal import ForeseenCall
from grader.grading.loading.loaded import LoadedSubmission, Loading, as_bans

_SHARED_RUN_BYTES, _KEPT_REPLY_BYTES = 20_000, 5000
_MAX_NOTES = 10

ProgramRuns = dict[bytes, tuple[ProgramRun, str]]
"""What each run wrote and printed, so that the checks of one submission share identical runs."""


class _OffScript(BaseException):
    """The check made a call other than the one that was streamed for it."""


class Session:
    def __init__(
        self,
        loaded: LoadedSubmission,
        question: str,
        loading: Loading,
        budget: Budget,
        program_runs: ProgramRuns | None = None,
        trace: bool = False,
    ) -> None:
        """Without `program_runs`, each run of a program has a process of its own."""
        self._loaded, self._question, self._loading = loaded, question, loading
        self._budget, self._program_runs, self._trace = budget, program_runs, trace
        self._spec = loaded.assignment.manifest.questions[question]
        self.habits = Habits()
        self._record = CaseRecord(Case())
        self._student = Proxy(self)
        self._connection: Connection | None = None
        self._script: deque[ForeseenCall] | None = None

    def __enter__(self) -> "Session":
        return self

    def __exit__(self, *_: object) -> None:
        self.end_worker()

    def charge(self, budget: Budget) -> None:
        """From now on."""
        self._budget = budget
        if self._connection:
            self._connection.worker.watch.budget = budget
            self._connection.worker.watch.start_call()

    def end_worker(self) -> None:
        """The next call gets a fresh one."""
        if connection := self._connection:
            self._connection, self._script = None, None
            self.habits.notes.update(dict.fromkeys(connection.notes[: _MAX_NOTES - len(self.habits.notes)]))
            connection.close()

    def run(self, check: Check, cases: CaseSet) -> Iterator[CaseRecord]:
        """Ends at a fatal failure. A caller that stops early must `end_worker`."""
        rehearsed = len(cases) > 1 and not self._loading.helpers and not self._spec.program
        scripts = rehearsal.scripts(check, cases) if rehearsed else rehearsal.Scripts(check, CaseSet())
        foreseen: bool | None = None  # whether the scripts hold all the calls; one live case tells
        sent = 0
        for at, case in enumerate(cases):
            if foreseen and at >= sent and self._connection:
                sent = at
                for few in scripts.from_case(at):
                    self._connection.worker.send_framed(
                        b"".join(call.request for each in few for call in each)
                    )
                    sent += len(few)
            self._script = deque(scripts[at]) if at < sent else None
            try:
                record = self._run_case(check, case)
            except _OffScript:
                self.end_worker()
                foreseen, record, sent = False, self._run_case(check, case), 0
            yield record
            if record.failure and record.failure.fatal:
                return
            if not self._drain():
                sent = 0
            if foreseen is None and not record.failure and scripts[at]:
                foreseen = len(scripts[at]) == len(record.calls)
        self._script = None

    def _run_case(self, check: Check, case: Case) -> CaseRecord:
        record = self._record = CaseRecord(case, after_others=self._connection is not None)
        if connection := self._connection:
            connection.printed = ""
            connection.staff.end_case()
        liberties.taken.clear()
        try:
            record.score = check.function(self._student, case)
            self._budget.check()
        except CheckFailed as failure:
            record.failure = failure.with_traceback(None)
        except WorkerLost as lost:
            record.failure = as_failure(lost)
        if not record.failure:
            if record.reply_bytes > _KEPT_REPLY_BYTES:
                record.last_reply = None
            self.habits.liberties.update(
                dict.fromkeys(liberties.taken[: _MAX_NOTES - len(self.habits.liberties)])
            )
            return record
        if connection := self._connection:
            record.printed, record.trace = connection.printed or record.printed, connection.trace
        self._loaded.sandbox.folders.require_room()
        if record.failure.fatal:
            self.end_worker()
        return record

    def _drain(self) -> bool:
        """Skip the answers that the last case left unread. False if the stream is lost."""
        while self._script and self._connection:
            self._script.popleft()
            try:
                self._connection.reply(Returned)
            except CheckFailed as failure:
                if failure.fatal:
                    self.end_worker()
            except WorkerLost:
                self.end_worker()
        return self._connection is not None

    def call(self, invocation: Invocation) -> Any:
        record = self._record
        slot = len(record.calls)
        record.calls.append(invocation)
        connection = self._connection or self._connect()
        refer = connection.staff.refer_for_check
        if self._script is None:
            connection.worker.send_framed(call_request(slot, invocation, refer))
        elif not (self._script and self._script.popleft().matches(slot, invocation, refer)):
            raise _OffScript
        returned = connection.reply(Returned)
        # A check that asks for the arguments judges their changes itself.
        for position in () if invocation.probe in ("arguments_after", "unchanged") else returned.changed:
            if invocation.name and 0 <= position < len(invocation.args or ()):
                self.habits.changed_arguments[invocation.name, position] = None
        record.last_reply = reply = connection.value(returned.value, self)
        record.reply_bytes = len(returned.value)
        return reply

    def read_file(self) -> tuple[str, bytes]:
        return self._spec.file, self._loaded.submission.files[self._spec.file]

    def run_program(self, program: Program) -> ProgramRun:
        record, shared = self._record, self._program_runs
        record.calls.append(program)
        identity = self._spec.file, self._spec.forbidden, program, self._loaded.hash_seed
        key = hashlib.blake2b(repr(identity).encode(), digest_size=16).digest()
        if shared is not None and key in shared:
            (run, record.printed), record.after_others = shared[key], True
        else:
            record.after_others |= self._connection is not None
            connection = self._connection or self._connect()
            connection.printed = ""
            run, clean = connection.run(program)
            record.printed = connection.printed
            if shared is None or not clean:
                self._loaded.sandbox.folders.require_room()  # before its files are gone
                self.end_worker()
            if shared is not None and sum(map(len, run.files.values())) < _SHARED_RUN_BYTES:
                shared[key] = run, record.printed
        record.last_reply, record.reply_bytes = run, sum(map(len, run.files.values()))
        return run

    def _connect(self) -> Connection:
        connection = self._connection = self._loaded.module(self._question, self._loading).connect(
            self._budget
        )
        connection.worker.send(BeginQuestion(as_bans(self._spec.forbidden), self._trace))
        return connection
