"""What the two ways of starting a worker have in common."""

from collections.abc import Sequence
from typing import Protocol


class MachineFault(OSError):
    """The machine or our machinery failed. It is never the student's doing."""


class Process(Protocol):
    pid: int
    just_forked: bool
    """It has used no time yet, and the kernel holds its memory limit."""

    def write(self, data: bytes) -> None:
        """Never blocks, whether or not the worker reads."""

    def read(self, seconds: float) -> bytes | None:
        """None if nothing came in time; empty once the worker has gone."""

    def ask_where(self) -> bool:
        """Have it send `StillAt`. False where the system has no way to ask."""

    def end(self) -> tuple[int, float]:
        """Kill it and its descendants. Returns its exit code and its CPU time, 0 if unknown."""


class Launcher(Protocol):
    def start(self, folder: str, memory_mb: int, forkable: bool) -> Process: ...

    def having(self, modules: Sequence[str]) -> "Launcher":
        """One whose workers start with these modules imported, and no others."""

    def free_libraries(self) -> None:
        """Ends whatever `having` started."""

    def layers(self) -> list[str]:
        """The layers of confinement that workers get."""

    def close(self) -> None: ...
