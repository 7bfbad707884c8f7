"""The user layer: when the grader is root, workers run under an id that owns nothing."""

import errno
import os
import resource
from collections.abc import Sequence

_MOST_THREADS = 256


class SpareUser:
    """Raises OSError unless this process can take a spare id that can still use what workers need."""

    def __init__(self, readable: Sequence[str], workspace: str) -> None:
        if os.geteuid() != 0:
            raise PermissionError(errno.EPERM, "only root can change user")
        self._id = _spare_id()
        if not self._can_use([folder for folder in readable if os.path.isdir(folder)], workspace):
            raise PermissionError(errno.EACCES, "a spare user could not reach its files")

    def apply(self, folder: str) -> None:
        for inner, _, files in os.walk(folder):
            for path in (inner, *(os.path.join(inner, name) for name in files)):
                os.lchown(path, self._id, self._id)
        self._become()
        resource.setrlimit(resource.RLIMIT_NPROC, (_MOST_THREADS, _MOST_THREADS))

    def _become(self) -> None:
        os.setgroups([])
        os.setresgid(self._id, self._id, self._id)
        os.setresuid(self._id, self._id, self._id)

    def _can_use(self, readable: Sequence[str], workspace: str) -> bool:
        child = os.fork()
        if child == 0:
            usable = False
            try:
                self._become()
                usable = os.access(workspace, os.X_OK) and all(
                    os.access(folder, os.R_OK | os.X_OK) for folder in readable
                )
            finally:
                os._exit(0 if usable else 1)
        return os.waitpid(child, 0)[1] == 0


def _spare_id() -> int:
    """One for each fork server, from the top of the ids at hand: a rootless container has only 65,536."""
    with open("/proc/self/uid_map", "rb") as ranges:
        count, first = max((int(count), int(first)) for first, _, count in map(bytes.split, ranges))
    count = min(count, 2_000_000_000)  # Some tools take an id for a signed number.
    below_nobody = first + count - 4
    return below_nobody - os.getpid() % (count // 2 + 1)
