"""A new interpreter for each worker: the way on Windows and macOS. Slower, and never confined."""

import contextlib
import queue
import signal
import subprocess
import sys
import threading
from collections.abc import Sequence

import psutil

from grader.execution.sandbox import interpreter


class Spawner:
    def __init__(self, hash_seed: int, modules: Sequence[str] = ()) -> None:
        self._hash_seed, self._modules = hash_seed, list(modules)

    def start(self, folder: str, memory_mb: int, forkable: bool) -> "SpawnedProcess":
        return SpawnedProcess(folder, self._hash_seed, self._modules)

    def having(self, modules: Sequence[str]) -> "Spawner":
        return Spawner(self._hash_seed, [*self._modules, *modules])

    def free_libraries(self) -> None:
        """Each worker imports its own."""

    def layers(self) -> list[str]:
        return []

    def close(self) -> None:
        """Nothing outlives its worker."""


class SpawnedProcess:
    """Windows cannot wait on a pipe with a timeout, so a thread stands at each."""

    just_forked = False

    def __init__(self, folder: str, hash_seed: int, modules: list[str]) -> None:
        self._child = subprocess.Popen(
            interpreter.command("grader.execution.worker.requests", f"serve_standard_streams({modules!a})"),
            env=interpreter.environment(hash_seed),
            cwd=folder,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        self.pid = self._child.pid
        self._outgoing: queue.Queue[bytes | None] = queue.Queue()
        self._incoming: queue.Queue[bytes] = queue.Queue(maxsize=64)
        self._gone = False
        for pump in (self._pump_out, self._pump_in):
            threading.Thread(target=pump, daemon=True).start()

    def write(self, data: bytes) -> None:
        self._outgoing.put(data)

    def read(self, seconds: float) -> bytes | None:
        try:
            data = self._incoming.get(timeout=seconds)
        except queue.Empty:
            return None
        self._gone = not data
        return data

    def ask_where(self) -> bool:
        if sys.platform == "win32":
            return False
        self._child.send_signal(signal.SIGUSR1)
        return True

    def end(self) -> tuple[int, float]:
        if self._gone:
            with contextlib.suppress(subprocess.TimeoutExpired):
                self._child.wait(1)  # for its own exit code
        with contextlib.suppress(psutil.Error):
            for descendant in psutil.Process(self.pid).children(recursive=True):
                descendant.kill()
        self._child.kill()
        self._outgoing.put(None)
        while not self._gone and self.read(1) is not None:
            pass
        return self._child.wait(), 0.0

    def _pump_out(self) -> None:
        assert self._child.stdin
        with contextlib.suppress(OSError), self._child.stdin as pipe:
            while (data := self._outgoing.get()) is not None:
                pipe.write(data)
                pipe.flush()

    def _pump_in(self) -> None:
        assert self._child.stdout
        with self._child.stdout as pipe:
            while data := pipe.read1(1 << 16):  # type: ignore[attr-defined]
                self._incoming.put(data)
        self._incoming.put(b"")
