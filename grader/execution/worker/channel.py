"""The worker's end of its line to the judge."""

import _thread
import os
import socket

import msgspec

from grader.execution.protocol.frames import MessageReader, framed
from grader.execution.protocol.messages import Message, Request

_DECODER = msgspec.msgpack.Decoder(Request)


class Channel:
    def __init__(self, incoming: int, outgoing: int) -> None:
        self._incoming, self._outgoing = incoming, outgoing
        self._reader = MessageReader(_DECODER)
        self._writing = _thread.RLock()  # students' threads print too

    def receive(self) -> Request:
        while (message := self._reader.pop()) is None:
            self._feed(os.read(self._incoming, 1 << 16))
        return message  # type: ignore[no-any-return]

    def receive_with_descriptors(self) -> tuple[Request, list[int]]:
        """Only for a short message that is sent while nothing else is under way."""
        with socket.socket(fileno=os.dup(self._incoming)) as line:
            line.setblocking(True)
            data, descriptors, _, _ = socket.recv_fds(line, 1 << 16, 1)
        self._feed(data)
        return self.receive(), descriptors

    def switch_to(self, descriptor: int) -> None:
        os.dup2(descriptor, self._incoming)
        os.close(descriptor)

    def send(self, message: Message) -> None:
        frame = framed(message)
        with self._writing:
            while frame:
                frame = frame[os.write(self._outgoing, frame) :]

    def _feed(self, data: bytes) -> None:
        if not data:
            os._exit(0)
        self._reader.feed(data)
