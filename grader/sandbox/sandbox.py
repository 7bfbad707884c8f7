"""Where workers come from. Importing this loads no NumPy, so the fork server can warm up meanwhile."""

import os
import sys
import tempfile
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from grader.errors import UsageError
from grader.sandbox import folders
from grader.sandbox.limits import Allowance, SubmissionClock
from grader.sandbox.process import Launcher

if TYPE_CHECKING:
    from grader.sandbox.worker import Worker

_SHARED_FOLDERS = ("/tmp", "/var/tmp", "/dev/shm", "/dev/mqueue", "/run/lock")


class Sandbox:
    """One per process, for any number of submissions. `secrets` are paths that must prove unreadable."""

    def __init__(self, confined: bool = True, secrets: Iterable[Path] = (), filtered: bool = False) -> None:
        """Unconfined but `filtered`, code is refused processes and sockets where possible, as when graded."""
        forks = sys.platform == "linux" and hasattr(os, "fork") and os.environ.get("GRADER_START") != "spawn"
        if confined and not forks:
            raise _not_confined("that needs Linux")
        self._secrets = [str(path.resolve()) for path in secrets if path.exists()]
        self._unproven = confined
        self._clock = SubmissionClock()
        self.root = os.path.realpath(tempfile.mkdtemp(prefix="grader-"))
        os.chmod(self.root, 0o711)
        self.launcher: Launcher
        if forks:
            from grader.sandbox.forking import ForkServer

            layers_off = os.environ.get("GRADER_LAYERS_OFF", "").replace(",", " ").split()
            layers_off += [] if confined else ["user", "landlock"]
            self.launcher = ForkServer(self.root, confined or filtered, layers_off)
        else:
            from grader.sandbox.spawning import Spawner

            self.launcher = Spawner()

    def __enter__(self) -> "Sandbox":
        return self

    def __exit__(self, *_: object) -> None:
        self.launcher.close()
        folders.remove(self.root)

    def start(self, code: str, allowance: Allowance, files: Mapping[str, bytes]) -> "Worker":
        """A fresh worker that can import from `code`, in a new scratch folder holding `files`."""
        self.prove_confinement()
        self._clock.run_for(code)
        allowance.clock = self._clock
        return self._start(code, allowance, files)

    def prove_confinement(self) -> None:
        """Try it on a canary, once, before any student code runs."""
        if not self._unproven:
            return
        from grader.wire.codec import encode

        code = folders.create(self.root, {})
        worker = self._start(code, Allowance(30, 30, 100), {})
        try:
            outside = [self.root, os.path.dirname(self.root), os.getcwd(), *_SHARED_FOLDERS]
            worker.send(
                encode(["canary", [*self._secrets, self.root], list(dict.fromkeys(outside)), os.getpid()])
            )
            kind, breaches, *details = worker.receive()
        finally:
            worker.close()
            folders.remove(code)
        if kind != "returned" or breaches:
            cause = breaches[0] if kind == "returned" else details[0]
            raise _not_confined(f"{cause}; layers in force: {', '.join(self.launcher.layers()) or 'none'}")
        self._unproven = False

    def _start(self, code: str, allowance: Allowance, files: Mapping[str, bytes]) -> "Worker":
        from grader.sandbox.worker import Worker

        scratch = folders.create(self.root, files)
        return Worker(self.launcher.start(code, scratch, allowance.memory_mb), scratch, allowance)


def _not_confined(cause: str) -> UsageError:
    return UsageError(
        f"student code cannot be confined here ({cause}). Grade in the container that `grader bundle` "
        "makes, or pass --unconfined if you trust the code."
    )
