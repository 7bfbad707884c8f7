"""Puts a forked worker under every layer of confinement that this machine offers."""

import contextlib
import os
import sys
from collections.abc import Callable, Collection, Sequence
from typing import TypeVar

from grader.execution.sandbox.confine import libc
from grader.execution.sandbox.confine.landlock import Landlock
from grader.execution.sandbox.confine.seccomp import Seccomp
from grader.execution.sandbox.confine.user import SpareUser

# What extension modules load, and what the standard library and matplotlib read. Nobody keeps a course here.
_SYSTEM_FILES = (
    "/lib",
    "/lib64",
    "/usr/lib",
    "/usr/lib64",
    "/usr/local/lib",
    os.path.join(sys.base_prefix, "lib"),
    "/etc/ld.so.cache",
    "/usr/share/fonts",
    "/usr/share/zoneinfo",
    "/dev/urandom",
    "/dev/zero",
)
_CAP_DAC_READ_SEARCH = 1 << 2

_Layer = TypeVar("_Layer")


class Jail:
    """Built once in the fork server. A missing layer is left out: the canary judges the rest."""

    def __init__(
        self, readable: Sequence[str], workspace: str, off: Collection[str] = (), unlisted: Sequence[str] = ()
    ) -> None:
        """`readable` are the import folders; `workspace` will hold the students' folders.

        The files in an `unlisted` folder can be read by those who know their names.
        """
        self.layers: tuple[str, ...] = ()
        self._user = self._prepare("user", off, lambda: SpareUser(readable, workspace))
        self._landlock = self._prepare(
            "landlock", off, lambda: Landlock([*readable, *_SYSTEM_FILES], unlisted)
        )
        self._seccomp = self._prepare("seccomp", off, Seccomp)

    def enter(self, folder: str, supervised: bool = False) -> int | None:
        """Confines the calling process, which has one thread, for good. Open descriptors stay usable.

        Returns the descriptor for a `Supervisor`, which the caller must give away and close.
        """
        parent = os.getppid()
        libc.forbid_new_privileges()
        if self._landlock:
            self._landlock.apply(folder)
        if self._user:
            self._user.apply(folder)
        self._drop_capabilities()
        libc.die_with_parent(parent)
        return self._seccomp.apply(supervised) if self._seccomp else None

    def _prepare(self, name: str, off: Collection[str], build: Callable[[], _Layer]) -> _Layer | None:
        if name in off:
            return None
        try:
            layer = build()
        except OSError:
            return None
        self.layers += (name,)
        return layer

    def _drop_capabilities(self) -> None:
        if self._landlock and os.geteuid() == 0:
            # Under sudo the interpreter may lie in another user's closed home. Landlock still limits reading.
            with contextlib.suppress(PermissionError):
                libc.keep_only_capabilities(_CAP_DAC_READ_SEARCH)
                return
        libc.keep_only_capabilities(0)
