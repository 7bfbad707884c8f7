"""The conversation with one worker. Nothing that it says is trusted."""

import itertools
import struct
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NoReturn, TypeVar

import msgspec

from grader.checking.failing import CheckFailed
from grader.checking.student import ProgramRun
from grader.execution.protocol import messages
from grader.execution.protocol.codec import BadFrame, decode, frame_length
from grader.execution.protocol.frames import reference_from_list
from grader.execution.protocol.messages import Frame, JudgeObject, Note, Place, StudentObject, Traced
from grader.execution.sandbox.limits import WorkerLost
from grader.execution.sandbox.staff_limits import StaffCodeLimits
from grader.execution.sandbox.worker import Worker, nonsense
from grader.execution.worker.faults import TooLarge
from grader.execution.worker.outputs import collect
from grader.grading.calls.proxy import Caller, Handle, Invocation, Program
from grader.grading.calls.requests import call_request
from grader.grading.calls.staff_objects import StaffObjects

MAX_PRINTED = 1500
_MAX_NOTES, _MAX_DEPTH = 20, 50
_UNREADABLE = (
    "Your code returned something that cannot be read as plain data, such as a dict with sets for keys."
)

R = TypeVar("R")


@dataclass(eq=False)
class CallFailed(CheckFailed):
    """Student code gave no answer."""

    frames: list[Frame] = field(default_factory=list)
    doubt_machine: bool = False
    in_one_call: bool = False


def as_failure(lost: WorkerLost) -> CallFailed:
    return CallFailed(
        lost.reason,
        lost.verdict,
        fatal=True,
        frames=lost.frames or [],
        doubt_machine=lost.exit_code == -9,  # as when the machine is short of memory
        in_one_call=lost.in_one_call or lost.verdict == "memory",
    )


class Connection(Caller):
    def __init__(
        self, worker: Worker, staff: StaffObjects, clean_up: Callable[[], None] = lambda: None
    ) -> None:
        self.worker, self.staff, self._clean_up = worker, staff, clean_up
        self.printed = ""
        self.notes: list[Note] = []
        self.trace: Traced | None = None
        self.running: list[Place] = []
        """The top-level statements under way, outermost first."""
        self.loading = False
        self._nested_slots = itertools.count(1_000_000)
        self._depth = 0
        self._limits: StaffCodeLimits | None = None

    def close(self) -> None:
        if self._limits:
            self._limits.close()
        try:
            self.worker.end()
        finally:
            self._clean_up()

    def reply(self, kind: type[R]) -> R:
        """To the oldest request that is not yet answered. Raises CallFailed or WorkerLost."""
        worker = self.worker
        if not self._depth:
            worker.watch.start_call()
        try:
            while not isinstance(message := worker.receive(), kind):
                self._attend_to(message)
        except WorkerLost as lost:
            if lost.verdict == "timeout" and lost.in_one_call and not self.loading and lost.frames is None:
                lost.frames = worker.where()
            raise
        return message

    def value(self, encoded: bytes, caller: Caller) -> Any:
        """Objects that stayed in the worker are called through `caller`."""
        try:
            frame_length(encoded)
            return decode(encoded, lambda items: self._resolve(items, caller))
        except (BadFrame, struct.error) as error:
            too_large = str(error) == "too large"
            raise WorkerLost(
                "wrong", "Your code returned something far too large." if too_large else _UNREADABLE
            ) from None

    def run(self, program: Program) -> tuple[ProgramRun, bool]:
        """What it wrote, and whether the worker is fit for another run."""
        wanted = list(program.outputs)
        self.worker.send(messages.RunProgram(list(program.arguments), dict(program.files), wanted))
        try:
            ended = self.reply(messages.ProgramEnded)
        except WorkerLost as lost:
            if lost.exit_code != 0:
                raise
            try:  # os._exit(0) is a way to finish
                return ProgramRun(collect(self.worker.folder, wanted)), False
            except TooLarge as error:
                raise WorkerLost("wrong", str(error)) from None
        return ProgramRun({name: ended.files[name] for name in wanted if name in ended.files}), ended.clean

    # The Caller for a student's function that was given to staff code.

    def call(self, invocation: Invocation) -> Any:
        self.worker.send_framed(
            call_request(next(self._nested_slots), invocation, self.staff.refer_for_check)
        )
        return self.value(self.reply(messages.Returned).value, self)

    def run_program(self, program: Program) -> NoReturn:
        raise TypeError("staff code that a student calls cannot run a program")

    def _resolve(self, items: list[Any], caller: Caller | None = None) -> Any:
        reference = reference_from_list(items)
        if isinstance(reference, JudgeObject):
            return self.staff.find(reference.key)
        if not isinstance(reference, StudentObject):
            raise msgspec.ValidationError("a worker cannot send a function's source")
        return Handle(
            caller or self,
            StudentObject(reference.slot, reference.index),
            reference.kind,
            reference.is_callable,
        )

    def _attend_to(self, message: messages.Reply) -> None:
        match message:
            case messages.Use() if self._depth < _MAX_DEPTH:
                self._limits = self._limits or StaffCodeLimits(self.worker.watch.budget)
                self._depth += 1
                try:
                    answer = self.staff.answer(message, self._resolve, self._limits)
                finally:
                    self._depth -= 1
                self.worker.send(answer)
            case messages.Printed(text):
                self.printed += text[: MAX_PRINTED - len(self.printed)]
            case messages.Stopped(verdict, reason, frames, doubt_machine):
                if fatal := verdict == "memory":
                    self.worker.end()
                raise CallFailed(
                    reason[:1500],
                    verdict,
                    fatal=fatal,
                    frames=frames,
                    doubt_machine=doubt_machine,
                    in_one_call=True,
                )
            case Note():
                if len(self.notes) < _MAX_NOTES:
                    self.notes.append(message)
            case Traced():
                self.trace = Traced(
                    [*(self.trace.called if self.trace else ()), *message.called][-400:], message.returned
                )
            case messages.StatementBegan(place) if self.loading and len(self.running) < 100:
                self.running.append(place)
                self.worker.watch.start_call()
            case messages.StatementEnded() if self.running:
                self.running.pop()
                self.worker.watch.start_call()
            case _:
                raise nonsense()
