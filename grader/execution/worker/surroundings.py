"""What student code finds around it: no keyboard, a capped screen and fixed random seeds."""

import io
import os
import random
import sys
from collections.abc import Callable
from typing import Any

import numpy as np

from grader.execution.protocol.messages import Printed
from grader.execution.worker.channel import Channel

PRINTED_BYTES = 1500


class Screen(io.RawIOBase):
    """Sends the start of what a call prints to the judge, at once, so that it survives a crash."""

    def __init__(self, channel: Channel) -> None:
        self._channel = channel
        self.room = 0

    def writable(self) -> bool:
        return True

    def close(self) -> None:
        """It outlasts every stream that is put on it."""

    def connect(self) -> io.TextIOWrapper:
        buffer = io.BufferedWriter(self)
        stream = io.TextIOWrapper(buffer, "utf-8", "backslashreplace", newline="\n", line_buffering=True)
        sys.stdout = sys.stderr = stream
        vars(sys).update(__stdout__=stream, __stderr__=stream)
        return stream

    def fileno(self) -> int:
        return 1

    def write(self, data: Any) -> int:
        if self.room > 0:
            text = bytes(data[: self.room]).decode(errors="replace")
            self.room -= len(data)
            self._channel.send(Printed(text))
        return len(data)


def install(channel: Channel, note: Callable[[str], None]) -> Screen:
    nowhere = os.open(os.devnull, os.O_RDWR)
    for fd in (0, 1, 2):
        os.dup2(nowhere, fd)
    sys.breakpointhook = lambda *_, **__: note("`breakpoint()` was ignored; remove it before you hand in")
    sys.dont_write_bytecode = True
    os.environ.update(dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "PWD"), os.getcwd()))
    if tempfile := sys.modules.get("tempfile"):  # a library may have asked it for a folder already
        vars(tempfile)["tempdir"] = None
    return Screen(channel)


def fix_entropy() -> None:
    """Make generators that are created with no seed draw it from `random`, which `reseed` fixes."""
    np.random.bit_generator.randbits = lambda bits: random.getrandbits(bits)  # type: ignore[attr-defined]
    seed = random.Random.seed

    def seed_repeatably(self: random.Random, a: Any = None, version: int = 2) -> None:
        seed(self, random.getrandbits(64) if a is None else a, version)

    random.Random.seed = seed_repeatably  # type: ignore[method-assign]
    random.seed = lambda a=None, version=2: seed_repeatably(random._inst, a, version)


def fix_utime() -> None:
    """Confinement reports a change of file times as done. `Path.touch` would then never create its file."""
    utime = os.utime

    def utime_if_present(path: Any, *times: Any, **options: Any) -> None:
        os.stat(path, **{name: value for name, value in options.items() if name not in ("times", "ns")})
        utime(path, *times, **options)

    os.utime = utime_if_present


def reseed() -> None:
    random.seed(0)
    np.random.seed(0)
    if torch := sys.modules.get("torch"):
        torch.default_generator.manual_seed(0)


def close_figures() -> None:
    """After each call, as a notebook does after each cell. Hundreds would pass the memory limit."""
    if (pyplot := sys.modules.get("matplotlib.pyplot")) and pyplot.get_fignums():
        pyplot.close("all")
