"""Workers forked from a warm server: the way on Linux."""

import select
import socket
import subprocess
from typing import Any

import msgpack

from grader.sandbox import interpreter
from grader.sandbox.process import SandboxFault

_MAX_UNSENT_BYTES = 64 << 20


class ForkServer:
    def __init__(self, root: str, confined: bool, layers_off: list[str]) -> None:
        self._control, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs:
            call = f"run({theirs.fileno()}, {confined}, {layers_off!a})"
            self._server = subprocess.Popen(
                interpreter.command("grader.worker.server", call),
                env=interpreter.environment(),
                cwd=root,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                start_new_session=True,
            )

    def start(self, code: str, scratch: str, memory_mb: int) -> "ForkedProcess":
        ours, theirs = socket.socketpair()
        with theirs:
            return ForkedProcess(self, self.ask(["start", code, scratch, memory_mb], theirs.fileno()), ours)

    def layers(self) -> list[str]:
        return list(self.ask(["layers"]))

    def ask(self, request: list[Any], *fds: int) -> Any:
        try:
            socket.send_fds(self._control, [msgpack.packb(request)], fds)
            return msgpack.unpackb(self._control.recv(256))
        except (OSError, ValueError) as error:
            raise SandboxFault("the fork server has stopped") from error

    def close(self) -> None:
        self._control.close()
        self._server.wait()


class ForkedProcess:
    def __init__(self, server: ForkServer, pid: int, line: socket.socket) -> None:
        self.pid = pid
        self._server, self._line = server, line
        self._unsent = bytearray()
        self._poll = select.poll()
        line.setblocking(False)

    def write(self, data: bytes) -> None:
        if len(self._unsent) > _MAX_UNSENT_BYTES:  # it keeps asking, and reads no answers
            self._line.shutdown(socket.SHUT_RDWR)
        self._unsent += data
        try:
            del self._unsent[: self._line.send(self._unsent)]
        except BlockingIOError:
            pass
        except OSError:  # it has gone; `read` will say so
            self._unsent.clear()

    def read(self, seconds: float) -> bytes | None:
        while True:
            self._poll.register(self._line, select.POLLIN | (select.POLLOUT if self._unsent else 0))
            if not (events := self._poll.poll(seconds * 1000)):
                return None
            if events[0][1] & select.POLLOUT:
                self.write(b"")
            if events[0][1] != select.POLLOUT:
                try:
                    return self._line.recv(1 << 16)
                except ConnectionError:
                    return b""

    def end(self) -> tuple[int, float]:
        with self._line:
            code, seconds = self._server.ask(["end", self.pid])
        return code, seconds
