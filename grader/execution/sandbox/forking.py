"""Workers forked from a warm server: the way on Linux."""

import contextlib
import os
import select
import signal
import socket
import time
from collections.abc import Callable, Sequence
from typing import TypeVar

import msgspec

from grader.execution.protocol import messages
from grader.execution.protocol.frames import framed
from grader.execution.sandbox.confine.supervisor import Supervisor
from grader.execution.sandbox.cores import share_core
from grader.execution.sandbox.process import MachineFault

_MAX_UNSENT_BYTES = 64 << 20
_KEPT_SERVERS = 4
_TURNS_ON_TWO_CORES = 30
"""Calls that are streamed gain from a second core. After so many turns, these are evidently not."""

T = TypeVar("T")


class ForkServer:
    def __init__(self, control: socket.socket, wait: Callable[[], object]) -> None:
        self._control, self._wait = control, wait
        self._derived: dict[tuple[str, ...], ForkServer] = {}

    def start(self, folder: str, memory_mb: int, forkable: bool) -> "ForkedProcess":
        ours, theirs = socket.socketpair()
        with theirs:
            pid = self._ask(messages.StartWorker(folder, memory_mb, forkable), int, theirs.fileno())
        descriptors = socket.recv_fds(ours, 1, 1)[1] if forkable else []
        supervisor = Supervisor(descriptors[0], pid) if descriptors else None

        def end() -> messages.Reaped:
            try:
                return self._ask(messages.End(pid), messages.Reaped)
            finally:
                if supervisor:
                    supervisor.close()

        return ForkedProcess(pid, ours, supervisor, end)

    def having(self, modules: Sequence[str]) -> "ForkServer":
        """A server is kept for each set of modules, so that no student meets what another one imported."""
        if not modules:
            return self
        key = tuple(self._ask(messages.Describe(list(modules)), messages.Description).not_imported)
        if not key:
            return self
        if not (server := self._derived.pop(key, None)):
            ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
            with theirs:
                pid = self._ask(messages.StartServer(list(key)), int, theirs.fileno())
            server = ForkServer(ours, lambda: self._ask(messages.End(pid), messages.Reaped))
        self._derived[key] = server
        if len(self._derived) > _KEPT_SERVERS:
            self._derived.pop(next(iter(self._derived))).close()
        return server

    def layers(self) -> list[str]:
        return self._ask(messages.Describe(), messages.Description).layers

    def free_libraries(self) -> None:
        while self._derived:
            with contextlib.suppress(MachineFault):
                self._derived.popitem()[1].close()

    def close(self) -> None:
        self.free_libraries()
        self._control.close()
        self._wait()

    def _ask(self, request: messages.ServerRequest, answer: type[T], *descriptors: int) -> T:
        try:
            socket.send_fds(self._control, [msgspec.msgpack.encode(request)], descriptors)
            return msgspec.msgpack.decode(self._control.recv(1 << 16), type=answer)
        except (OSError, msgspec.DecodeError) as error:
            raise MachineFault("the fork server has stopped") from error


class ForkedProcess:
    just_forked = True

    def __init__(
        self, pid: int, line: socket.socket, supervisor: Supervisor | None, end: Callable[[], messages.Reaped]
    ) -> None:
        self.pid, self.supervisor = pid, supervisor
        self._line, self._end = line, end
        self._unsent = bytearray()
        self._turns, self._has_spoken = 0, False
        self._restore_cores: Callable[[], None] = lambda: None
        self._poll = select.poll()
        self._poll.register(line, select.POLLIN)
        if supervisor:
            self._poll.register(supervisor.descriptor, select.POLLIN)
        line.setblocking(False)

    def write(self, data: bytes) -> None:
        if self._has_spoken:
            self._has_spoken, self._turns = False, self._turns + 1
            if self._turns == _TURNS_ON_TWO_CORES:
                self._restore_cores = share_core(self.pid)
        if len(self._unsent) > _MAX_UNSENT_BYTES:  # it keeps asking, and reads no answers
            self._line.shutdown(socket.SHUT_RDWR)
        self._unsent += data
        self._send()
        if self._unsent:
            self._poll.modify(self._line, select.POLLIN | select.POLLOUT)

    def write_with_descriptor(self, message: messages.Message, descriptor: int) -> None:
        socket.send_fds(self._line, [framed(message)], [descriptor])

    def read(self, seconds: float) -> bytes | None:
        line, deadline = self._line.fileno(), time.monotonic() + seconds
        while True:
            for descriptor, event in self._poll.poll(seconds * 1000):
                if descriptor != line:
                    self._supervise(event)
                elif event != select.POLLOUT:
                    self._has_spoken = True
                    try:
                        return self._line.recv(1 << 16)
                    except ConnectionError:
                        return b""
                else:
                    self._send()
                    if not self._unsent:
                        self._poll.modify(line, select.POLLIN)
            if (seconds := deadline - time.monotonic()) <= 0:
                return None

    def ask_where(self) -> bool:
        self.signal(signal.SIGUSR1)
        return True

    def signal(self, number: int) -> None:
        with contextlib.suppress(ProcessLookupError):
            if self.supervisor and self.supervisor.copy == self.pid:
                self.supervisor.signal_copy(number)
            else:  # its parent collects it only when asked to
                os.kill(self.pid, number)

    def end(self) -> tuple[int, float]:
        self._restore_cores()
        with self._line:
            reaped = self._end()
        return reaped.exit_code, reaped.cpu_seconds

    def _send(self) -> None:
        try:
            del self._unsent[: self._line.send(self._unsent)]
        except BlockingIOError:
            pass
        except OSError:  # it has gone; `read` will say so
            self._unsent.clear()

    def _supervise(self, event: int) -> None:
        assert self.supervisor
        if event & select.POLLIN:
            self.supervisor.answer_one()
        else:
            self._poll.unregister(self.supervisor.descriptor)
