"""Running checks of one question against workers, and keeping a record of the case in hand."""

import hashlib
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from grader.checking.checks import Case, CaseSet, Check
from grader.checking.failing import CheckFailed
from grader.checking.student import Callback, ProgramRun
from grader.judge import rehearsal
from grader.judge.bench import Bench
from grader.judge.link import Link, as_failure
from grader.judge.proxy import Call, Handle, Program, Proxy
from grader.judge.rehearsal import Cue
from grader.sandbox.limits import Allowance, Halted
from grader.wire.codec import encode

_COMMON_IN_PROGRAMS = [
    "argparse",
    "csv",
    "gzip",
    "bz2",
    "json",
    "locale",
    "pathlib",
    "shutil",
    "encodings.utf_8_sig",
]
_SHARED_RUN_BYTES = 20_000


@dataclass
class Record:
    """What happened in one case."""

    calls: list[Call | Program] = field(default_factory=list)
    last_reply: Any = None
    printed: str = ""


@dataclass(frozen=True)
class Loading:
    """How the module's top-level code is run."""

    run_slow: bool = False
    banned_at_import: bool = True
    helpers: dict[tuple[str, str], Callable[..., Any]] = field(default_factory=dict)
    """Correct functions, by file and name, that stand in for the student's own."""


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
        self._callback_keys = 0

    def __enter__(self) -> "Session":
        return self

    def __exit__(self, *_: object) -> None:
        self.retire()

    def retire(self) -> None:
        """End the worker. The next call gets a fresh one."""
        if link := self._link:
            self._link, self._script, self.cases_in_worker = None, None, 0
            self.notes += link.notes
            link.worker.close()

    def outcomes(self, check: Check, cases: CaseSet) -> Iterator[CheckFailed | None]:
        """None for each case that passes. A caller that stops early must `retire`."""
        scripts = None
        for at, case in enumerate(cases):
            self._script = None if scripts is None else deque(scripts[at])
            try:
                failure = self._run(check, case)
            except _OffScript:
                self.retire()
                scripts, failure = None, self._run(check, case)
            yield failure
            if failure and failure.fatal:
                return
            if scripts is not None and not self._drain():
                scripts = None
            if at == 0 and len(cases) > 1:
                scripts = self._stream(check, cases)
        self._script = None

    def _run(self, check: Check, case: Case) -> CheckFailed | None:
        self.record = Record()
        if link := self._link:
            link.printed, link.callbacks = "", dict(enumerate(self.loading.helpers.values()))
        failure = None
        try:
            check.function(self._student, case)
            self.allowance.check()
        except CheckFailed as error:
            failure = error
        except Halted as halted:
            failure = as_failure(halted)
        if self._link:
            self.record.printed = self._link.printed
            self.cases_in_worker += 1
        if failure and failure.fatal:
            self.retire()
        return failure

    def _stream(self, check: Check, cases: CaseSet) -> list[list[Cue]] | None:
        """Send all the other cases' calls at once, if the first case's were all foreseen."""
        if (
            not self._link
            or self.loading.helpers
            or len(rehearsal.rehearse(check, cases[0])) != len(self.record.calls)
        ):
            return None
        scripts = rehearsal.scripts(check, cases)
        self._link.worker.send(b"".join([cue.frame for script in scripts[1:] for cue in script]))
        return scripts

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
        elif not (
            self._script
            and self._script.popleft().matches(call, lambda: rehearsal.request(slot, call, self._refer))
        ):
            raise _OffScript
        self.record.last_reply = reply = link.reply(self._resolve)
        for position in link.changed[:10]:
            if isinstance(position, int) and 0 <= position < len(call.args):
                self.changed[call.name, position] = None
        return reply

    def _load(self) -> Link:
        bench, loading = self.bench, self.loading
        link = bench.link(self.allowance)
        link.callbacks = dict(enumerate(loading.helpers.values()))
        self._callback_keys = max(self._callback_keys, len(link.callbacks))
        replacements: dict[str, dict[str, Any]] = {}
        for key, (file, name) in enumerate(loading.helpers):
            replacements.setdefault(file, {})[name] = _Helper(key)
        options = {
            "skip": bench.hanging + ([] if loading.run_slow else bench.slow),
            "banned_at_import": loading.banned_at_import,
            "replacements": replacements,
        }
        request = ["load", self.spec.file, bench.rules(self.spec.file, self.spec.forbidden), options]
        try:
            link.worker.send(encode(request, lambda helper: ["callback", helper.key, True]))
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
            self._callback_keys += 1
            self._link.callbacks[self._callback_keys] = value
            return ["callback", self._callback_keys, False]
        return rehearsal.refer_to_function(value)

    def _resolve(self, reference: list[Any]) -> Handle:
        return Handle(self, *reference)

    def run_program(self, program: Program) -> ProgramRun:
        self.record.calls.append(program)
        identity = repr((self.spec.file, self.spec.forbidden, program))
        key = hashlib.blake2b(identity.encode(), digest_size=16).digest()
        outcome, self.record.printed = self.bench.program_runs.get(key) or self._execute(program, key)
        if isinstance(outcome, CheckFailed):
            raise outcome
        self.record.last_reply = outcome
        return outcome

    def _execute(self, program: Program, key: bytes) -> tuple[ProgramRun | CheckFailed, str]:
        bench, file = self.bench, self.spec.file
        bench.sandbox.launcher.preload(_COMMON_IN_PROGRAMS)
        link = bench.link(self.allowance, {name: text.encode() for name, text in program.files.items()})
        outcome: ProgramRun | CheckFailed
        try:
            try:
                link.ask("program", file, bench.rules(file, self.spec.forbidden), program.arguments)
            except Halted as halted:
                if halted.exit_code != 0:  # os._exit(0) is a way to finish
                    raise
            link.worker.end()
            found = {name: link.worker.output(name) for name in program.outputs}
            outcome = ProgramRun({name: data for name, data in found.items() if data is not None})
        except CheckFailed as failure:
            outcome = failure.with_traceback(None)
        finally:
            link.worker.close()
        self.notes = list(dict.fromkeys(self.notes + link.notes))[:10]
        if isinstance(outcome, CheckFailed) or sum(map(len, outcome.files.values())) < _SHARED_RUN_BYTES:
            bench.program_runs[key] = outcome, link.printed
        return outcome, link.printed


@dataclass(frozen=True)
class _Helper:
    key: int
