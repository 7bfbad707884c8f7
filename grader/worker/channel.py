"""The worker's end of its line to the judge."""

import _thread
import os
from typing import Any

from grader.wire.codec import FrameBuffer, encode


class Channel:
    def __init__(self, incoming: int, outgoing: int) -> None:
        self._incoming, self._outgoing = incoming, outgoing
        self._frames = FrameBuffer()
        self._writing = _thread.RLock()  # students' threads print too

    def receive(self) -> bytes:
        while (frame := self._frames.pop()) is None:
            if not (data := os.read(self._incoming, 1 << 16)):
                os._exit(0)
            self._frames.feed(data)
        return frame

    def send(self, *message: Any) -> None:
        self.send_frame(encode(list(message)))

    def send_frame(self, frame: bytes) -> None:
        with self._writing:
            while frame:
                frame = frame[os.write(self._outgoing, frame) :]
