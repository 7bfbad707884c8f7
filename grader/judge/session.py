"""Running checks of one question against workers, and keeping a record of the case in hand."""

import hashlib
import itertools
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from grader.checking.checks import Case, CaseSet, Check
from grader.checking.failing import CheckFailed
from grader.checking.student import Callback, ProgramRun
from grader.judge import rehearsal
from grader.judge.bench import Bench
from grader.judge.helpers import Helper
from grader.judge.link import Link, as_failure
from grader.judge.proxy import Call, Handle, Program, Proxy
from grader.judge.rehearsal import Cue
from grader.sandbox.limits import Allowance, Halted
from grader.wire.codec import encode

_SHARED_RUN_BYTES = 20_000
_REMEMBERED_REPLIES = 24


@dataclass
class Record:
    """What happened in one case."""

    calls: list[Call | Program] = field(default_factory=list)
    last_reply: Any = None
    printed: str = ""


@dataclass(frozen=True)
class Loading:
    """How the submission is run."""

    run_slow: bool = False
    """Whether top-level statements that were found slow are run."""
    banned_at_import: bool = True
    helpers: Sequence[Helper] = ()
    runs_apart: bool = False
    """Whether each run of a program gets a process of its own."""


class _OffScript(BaseException):
    """The check made a call other than the one that was streamed for it."""


class Session:
    def __init__(
        self, bench: Bench, question: str, allowance: Allowance, loading: Loading | None = None
    ) -> None:
        self.bench, self.allowance, self.loading = bench, allowance, loading or Loading()
        self.spec = bench.assignment.manifest.questions[question]
        self.record = Record()
        self.hit_ban_at_import = False
        self.changed: dict[tuple[str | None, int], None] = {}
        """Each function and position of an argument that was changed in place."""
        self.notes: list[str] = []
        self.cases_in_worker = 0
        self._student = Proxy(self)
        self._link: Link | None = None
        self._script: deque[Cue] | None = None
        self._callback_keys = itertools.count(len(self.loading.helpers))

    def __enter__(self) -> "Session":
        return self

    def __exit__(self, *_: object) -> None:
        self.retire()

    def retire(self) -> None:
        """End the worker. The next call gets a fresh one."""
        if link := self._link:
            self._link, self._script, self.cases_in_worker = None, None, 0
            self.notes = list(dict.fromkeys(self.notes + link.notes))[:10]
            link.worker.close()

    def outcomes(self, check: Check, cases: CaseSet) -> Iterator[CheckFailed | None]:
        """None for each case that passes. A caller that stops early must `retire`."""
        rehearsed = len(cases) > 1 and not self.loading.helpers and not self.spec.program
        scripts: list[list[Cue]] = rehearsal.scripts(check, cases) if rehearsed else [[]] * len(cases)
        foreseen: bool | None = None  # whether the scripts hold all the calls; one live case tells
        sent = 0
        for at, case in enumerate(cases):
            if foreseen and at >= sent and self._link:
                ahead = list(itertools.takewhile(bool, scripts[at:]))
                self._link.worker.send(b"".join([cue.frame for script in ahead for cue in script]))
                sent = at + len(ahead)
            self._script = deque(scripts[at]) if at < sent else None
            try:
                failure = self._run(check, case)
            except _OffScript:
                self.retire()
                foreseen, failure, sent = False, self._run(check, case), 0
            yield failure
            if failure and failure.fatal:
                return
            if not self._drain():
                sent = 0
            if foreseen is None and scripts[at] and not failure:
                foreseen = len(scripts[at]) == len(self.record.calls)
        self._script = None

    def _run(self, check: Check, case: Case) -> CheckFailed | None:
        self.record = Record()
        if link := self._link:
            link.printed, link.callbacks = "", dict(enumerate(self.loading.helpers))
        failure = None
        try:
            if self._link and self._script and len(self._script) == 1:
                self._run_on_one_reply(check, case, self._link, self._script)
            else:
                check.function(self._student, case)
            self.allowance.check()
        except CheckFailed as error:
            failure = error
        except Halted as halted:
            failure = as_failure(halted)
        if self._link:
            self.record.printed = self._link.printed or self.record.printed
            self.cases_in_worker += 1
        if failure and failure.fatal:
            self.retire()
        return failure

    def _run_on_one_reply(self, check: Check, case: Case, link: Link, script: deque[Cue]) -> None:
        """A verdict depends only on the case and the reply, so a class's many equal replies are judged once."""
        call, _, passed = script[0]
        self.record.calls = [call]  # for the report, should no reply come
        if (reply := _digest(link.upcoming())) in passed:
            link.worker.skip()
            script.clear()
            self._note_changes(call, passed[reply])
            return
        self.record.calls = []
        check.function(self._student, case)
        if link.messages == 1 and not script and len(passed) < _REMEMBERED_REPLIES:
            passed[reply] = tuple(link.changed)

    def _note_changes(self, call: Call, positions: Sequence[int]) -> None:
        for position in positions:
            if 0 <= position < len(call.args):
                self.changed[call.name, position] = None

    def _drain(self) -> bool:
        """Pass over the answers that the last case left unread. False if the stream is lost."""
        while self._script and self._link:
            self._script.popleft()
            try:
                self._link.reply()
            except CheckFailed as failure:
                if failure.fatal:
                    self.retire()
            except Halted:
                self.retire()
        return self._link is not None

    def call(self, call: Call) -> Any:
        slot = len(self.record.calls)
        self.record.calls.append(call)
        link = self._link or self._load()
        if self._script is None:
            link.worker.send(rehearsal.request(slot, call, self._refer))
        elif not (self._script and self._script.popleft().matches(slot, call, self._refer)):
            raise _OffScript
        self.record.last_reply = reply = link.reply(self._resolve)
        self._note_changes(call, link.changed)
        return reply

    def run_program(self, program: Program) -> ProgramRun:
        self.record.calls.append(program)
        identity = repr((self.spec.file, self.spec.forbidden, program, self.loading.runs_apart))
        key = _digest(identity.encode())
        if key in self.bench.program_runs:
            run, self.record.printed = self.bench.program_runs[key]
        else:
            link = self._link or self._load()
            link.printed = ""
            run, reusable = link.run_program(self.spec.file, program)
            self.record.printed = link.printed
            if self.loading.runs_apart or not reusable:
                self.retire()
            if sum(map(len, run.files.values())) < _SHARED_RUN_BYTES:
                self.bench.program_runs[key] = run, link.printed
        self.record.last_reply = run
        return run

    def _load(self) -> Link:
        bench, loading, spec = self.bench, self.loading, self.spec
        link = bench.link(self.allowance, with_data=not spec.program)
        link.callbacks = dict(enumerate(loading.helpers))
        options = {
            "skip": bench.hanging + ([] if loading.run_slow else bench.slow),
            "banned_at_import": loading.banned_at_import,
            "replacements": [(helper.file, helper.name, helper) for helper in loading.helpers],
            "whole": spec.program,
        }
        request = ["load", spec.file, bench.rules(spec.file, spec.forbidden), options]
        try:
            link.worker.send(encode(request, lambda helper: helper.reference(loading.helpers.index(helper))))
            self.hit_ban_at_import = link.reply() is True
        except BaseException:
            link.worker.close()
            raise
        link.notes.clear()  # the survey has them
        self._link = link
        return link

    def _refer(self, value: Any) -> list[Any]:
        if isinstance(value, Handle):
            return ["handle", *value._key]
        if isinstance(value, Callback) and self._link:
            self._link.callbacks[key := next(self._callback_keys)] = value
            return ["callback", key, False]
        return rehearsal.refer_to_function(value)

    def _resolve(self, reference: list[Any]) -> Handle:
        return Handle(self, *reference)


def _digest(data: bytes) -> bytes:
    return hashlib.blake2b(data, digest_size=16).digest()
