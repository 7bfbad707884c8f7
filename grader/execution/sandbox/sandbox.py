"""Where workers come from. Importing this loads no NumPy, so the fork server can warm up meanwhile."""

import os
import socket
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from grader.errors import UsageError
from grader.execution.sandbox import interpreter
from grader.execution.sandbox.folders import Folders, remove
from grader.execution.sandbox.process import Launcher

HASH_SEEDS = (236, 162)
"""They put the usual pairs of labels, such as "0" and "1", in opposite orders in a set (Python 3.10 to 3.13)."""
_SHARED_FOLDERS = ("/tmp", "/var/tmp", "/dev/shm", "/dev/mqueue", "/run/lock")


class Sandbox:
    """One per process, for any number of submissions. `secrets` are paths that must prove unreadable."""

    def __init__(
        self,
        confined: bool = True,
        secrets: Iterable[Path] = (),
        filtered: bool = False,
        for_many: bool = False,
    ) -> None:
        """Unconfined but `filtered`, code is refused processes and sockets where possible, as when graded.

        One that is `for_many` submissions keeps all imported libraries, at a cost in memory.
        """
        self._for_many = for_many
        self.forks = (
            sys.platform == "linux" and hasattr(os, "fork") and os.environ.get("GRADER_START") != "spawn"
        )
        if confined and not self.forks:
            raise _not_confined("that needs Linux")
        self.confined, self._jailed, self._unproven = confined, confined or filtered, confined
        self._secrets = [str(path.resolve()) for path in secrets if path.exists()]
        self._layers_off = os.environ.get("GRADER_LAYERS_OFF", "").replace(",", " ").split()
        if not confined:
            self._layers_off += ["user", "landlock"]
        self.root = os.path.realpath(tempfile.mkdtemp(prefix="grader-"))
        os.chmod(self.root, 0o711)
        self.folders = Folders(self.root)
        self._starting: dict[int, Callable[[], Launcher]] = {}
        self._launchers: dict[int, Launcher] = {}
        self.warm_up(HASH_SEEDS[0])

    def __enter__(self) -> "Sandbox":
        return self

    def __exit__(self, *_: object) -> None:
        for seed in list(self._starting):
            self.launcher(seed).close()
        remove(self.root)

    def warm_up(self, hash_seed: int) -> None:
        """Returns at once."""
        if hash_seed not in self._starting:
            self._starting[hash_seed] = self._start_server(hash_seed) if self.forks else _spawner(hash_seed)

    def launcher(self, hash_seed: int = HASH_SEEDS[0], modules: Sequence[str] = ()) -> Launcher:
        """Its workers start with `modules` imported."""
        self.warm_up(hash_seed)
        if hash_seed not in self._launchers:
            self._launchers[hash_seed] = self._starting[hash_seed]()
        # In two steps, as the slow part, the packages, is the same for most of a class.
        packages = sorted({name.partition(".")[0] for name in modules})
        return self._launchers[hash_seed].having(packages).having(sorted(modules))

    def free_libraries(self, hash_seed: int) -> None:
        """Two copies of PyTorch do not fit in Gradescope's default memory."""
        if not self._for_many:
            self.launcher(hash_seed).free_libraries()

    def prove_confinement(self) -> None:
        """Try it on a canary, once, before any student code runs."""
        if not self._unproven:
            return
        from grader.execution.protocol.messages import Escapes, TryToEscape
        from grader.execution.sandbox.limits import Budget, SubmissionClock
        from grader.execution.sandbox.worker import Worker

        folder = self.folders.create({})
        outside = [self.root, self.folders.shared, os.path.dirname(self.root), os.getcwd(), *_SHARED_FOLDERS]
        worker = Worker(
            self.launcher().start(folder, 100, True), folder, Budget(30, 30, 100, SubmissionClock())
        )
        try:
            worker.send(
                TryToEscape(
                    [*self._secrets, self.root, self.folders.shared],
                    list(dict.fromkeys(outside)),
                    os.getpid(),
                )
            )
            reply = worker.receive_within(120)
        finally:
            worker.end()
            remove(folder)
        if deeds := reply.deeds if isinstance(reply, Escapes) else ["the canary did not finish"]:
            raise _not_confined(
                f"{deeds[0]}; layers in force: {', '.join(self.launcher().layers()) or 'none'}"
            )
        self._unproven = False

    def _start_server(self, hash_seed: int) -> Callable[[], Launcher]:
        control, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs:
            call = f"run({theirs.fileno()}, {self._jailed}, {self._layers_off!a}, {self.folders.shared!a})"
            server = subprocess.Popen(
                interpreter.command("grader.execution.sandbox.fork_server", call),
                env=interpreter.environment(hash_seed),
                cwd=os.sep,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                start_new_session=True,
            )

        def connect() -> Launcher:
            from grader.execution.sandbox.forking import ForkServer

            return ForkServer(control, server.wait)

        return connect


def _spawner(hash_seed: int) -> Callable[[], Launcher]:
    from grader.execution.sandbox.spawning import Spawner

    return lambda: Spawner(hash_seed)


def _not_confined(cause: str) -> UsageError:
    return UsageError(
        f"student code cannot be confined here ({cause}). Grade in the container that `grader bundle` "
        "makes, or pass --unconfined if you trust the code."
    )
