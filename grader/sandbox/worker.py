"""The judge's hold on one worker: messages in and out, under its limits."""

import signal
import time
from functools import cached_property
from typing import Any

from grader.sandbox.folders import remove
from grader.sandbox.leash import Leash
from grader.sandbox.limits import Allowance, Halted, Watch
from grader.sandbox.process import Process, SandboxFault
from grader.wire.codec import BadFrame, FrameBuffer, Refer, decode
from grader.worker.faults import OUT_OF_MEMORY, OUT_OF_MEMORY_STATUS, TooLarge
from grader.worker.outputs import collect

_START_SECONDS = 120
_UNREADABLE = (
    "Your code returned something that cannot be read as plain data, such as a dict with sets for keys, "
    "or it wrote to the grader's own connection."
)


class Worker:
    def __init__(self, process: Process, scratch: str, allowance: Allowance) -> None:
        self._process, self._scratch, self._allowance = process, scratch, allowance
        self._frames = FrameBuffer()
        self._next: bytes | None = None
        self._watch: Watch | None = None
        self._exit_code: int | None = None
        self.send = process.write

    def peek(self) -> bytes:
        """The next frame, left unread. Raises Halted if the worker dies or breaks a limit first."""
        watch = self._watch or self._await_ready()
        try:
            while (frame := self._next or self._frames.pop()) is None:
                if (seconds := watch.next_look - time.monotonic()) <= 0:
                    watch.look(waiting=False)
                elif data := self._process.read(seconds):
                    self._frames.feed(data)
                elif data is None:
                    watch.look(waiting=True)
                else:
                    raise self._death()
        except BadFrame as error:
            raise _unreadable(error) from None
        self._next = frame
        return frame

    def skip(self) -> None:
        self._next = None

    def receive(self, resolve: Refer = repr) -> Any:
        frame, self._next = self.peek(), None
        try:
            return decode(frame, resolve)
        except BadFrame as error:
            raise _unreadable(error) from None

    def start_call(self) -> None:
        if self._watch:
            self._watch.start_call()

    @cached_property
    def leash(self) -> Leash:
        return Leash(self._allowance)

    def end(self) -> int:
        if self._exit_code is None:
            self._exit_code, cpu = self._process.end()
            if self._watch:
                self._watch.settle(cpu)
        return self._exit_code

    def outputs(self, names: list[str]) -> dict[str, bytes]:
        """The files that it left. It is ended first, so that they cannot change meanwhile."""
        self.end()
        try:
            return collect(self._scratch, names)
        except TooLarge as error:
            raise Halted("wrong", str(error)) from None

    def close(self) -> None:
        self.end()
        remove(self._scratch)

    def _await_ready(self) -> Watch:
        """No student code has run yet, so a failure here is ours and its time is not charged."""
        while self._frames.pop() is None:
            if not (data := self._process.read(_START_SECONDS)):
                raise SandboxFault("a worker could not start")
            self._frames.feed(data)
        self._watch = Watch(self._process.pid, self._scratch, self._allowance)
        return self._watch

    def _death(self) -> Halted:
        code = self.end()
        if code == OUT_OF_MEMORY_STATUS:
            return Halted("memory", OUT_OF_MEMORY, code)
        if code >= 0:
            reason = f"Your code ended the whole process (exit status {code}) instead of returning."
        else:
            cause = signal.strsignal(-code) or f"signal {-code}"
            reason = f"Python itself crashed while running your code ({cause.lower()})."
        return Halted("crashed", reason, code)


def _unreadable(error: BadFrame) -> Halted:
    too_large = str(error) == "too large"
    return Halted("wrong", "Your code returned something far too large." if too_large else _UNREADABLE)


def nonsense() -> Halted:
    return Halted("crashed", "Your code wrote to the grader's own connection, and was stopped.")
