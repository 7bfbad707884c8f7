"""The judge's hold on one worker: messages in and out, under its limits."""

import signal
import time

import msgspec

from grader.execution.protocol.frames import BadMessage, MessageReader, framed
from grader.execution.protocol.messages import Frame, Message, Ready, Reply, StillAt
from grader.execution.sandbox.limits import Budget, Watch, WorkerLost
from grader.execution.sandbox.process import MachineFault, Process
from grader.execution.worker.faults import OUT_OF_MEMORY, OUT_OF_MEMORY_STATUS

_START_SECONDS, _WHERE_SECONDS = 120, 1.0
_MAX_MESSAGE_BYTES = 36 << 20
_DECODER = msgspec.msgpack.Decoder(Reply)


class Worker:
    def __init__(self, process: Process, folder: str, budget: Budget, ready: bool = False) -> None:
        self.process, self.folder = process, folder
        self._reader = MessageReader(_DECODER, _MAX_MESSAGE_BYTES)
        self._exit_code: int | None = None
        self.send_framed = process.write
        if not ready and not isinstance(self.receive_within(_START_SECONDS), Ready):
            process.end()  # no student code has run yet, so the failure is ours
            raise MachineFault("a worker could not start")
        self.watch = Watch(process.pid, folder, budget, process.just_forked)

    def send(self, message: Message) -> None:
        self.send_framed(framed(message))

    def receive(self) -> Reply:
        """Raises WorkerLost if the worker dies or breaks a limit first."""
        watch = self.watch
        try:
            while (message := self._reader.pop()) is None:
                if (seconds := watch.next_look - time.monotonic()) <= 0:
                    watch.look(waiting=False)
                elif data := self.process.read(seconds):
                    self._reader.feed(data)
                elif data is None:
                    watch.look(waiting=True)
                else:
                    raise self._death()
        except BadMessage:
            raise nonsense() from None
        return message  # type: ignore[no-any-return]

    def receive_within(self, seconds: float) -> Reply | None:
        """Outside any limit. None if no sound message came."""
        deadline = time.monotonic() + seconds
        try:
            while (message := self._reader.pop()) is None:
                if (seconds := deadline - time.monotonic()) <= 0 or not (data := self.process.read(seconds)):
                    return None
                self._reader.feed(data)
        except BadMessage:
            return None
        return message  # type: ignore[no-any-return]

    def where(self) -> list[Frame]:
        """The student's lines that are running now, if the worker can say."""
        deadline = time.monotonic() + _WHERE_SECONDS
        if self._exit_code is None and self.process.ask_where():
            while message := self.receive_within(deadline - time.monotonic()):
                if isinstance(message, StillAt):
                    return message.frames
        return []

    def end(self) -> int:
        if self._exit_code is None:
            self._exit_code = -1
            self._exit_code, cpu = self.process.end()
            self.watch.settle(cpu)
        return self._exit_code

    def _death(self) -> WorkerLost:
        code = self.end()
        if code == OUT_OF_MEMORY_STATUS:
            return WorkerLost("memory", OUT_OF_MEMORY, code)
        if code >= 0:
            reason = f"Your code ended the whole process (exit status {code}) instead of returning."
        else:
            cause = signal.strsignal(-code) or f"signal {-code}"
            reason = f"Python itself crashed while running your code ({cause.lower()})."
        return WorkerLost("crashed", reason, code)


def nonsense() -> WorkerLost:
    return WorkerLost("crashed", "Your code wrote to the grader's own connection, and was stopped.")
