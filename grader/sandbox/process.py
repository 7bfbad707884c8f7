"""What the two ways of starting a worker have in common."""

from typing import Protocol


class SandboxFault(OSError):
    """The machinery failed. It is never the student's doing."""


class Process(Protocol):
    pid: int

    def write(self, data: bytes) -> None:
        """Never blocks, whether or not the worker reads."""

    def read(self, seconds: float) -> bytes | None:
        """None if nothing came in time; empty once the worker has gone."""

    def end(self) -> tuple[int, float]:
        """Kill it and its descendants. Returns its exit code and its CPU time, 0 if unknown."""


class Launcher(Protocol):
    def start(self, code: str, scratch: str, memory_mb: int) -> Process: ...

    def layers(self) -> list[str]:
        """The layers of confinement that workers get."""

    def close(self) -> None: ...
