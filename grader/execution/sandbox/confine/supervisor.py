"""Lets a confined worker fork exactly when the judge asks it to.

A worker that has run the student's top-level code is no longer ours, yet it must be able to copy itself. So the
kernel holds each of its forks and signals until the judge answers here. Only numbers are judged, never memory,
which the worker could change meanwhile.
"""

import contextlib
import errno
import fcntl
import os
import signal
import struct

from grader.execution.sandbox.confine.seccomp import call_number

_RECEIVE, _SEND = 0xC050_2100, 0xC018_2101
_NOTIFICATION, _RESPONSE = struct.Struct("QIIiIQ6Q"), struct.Struct("QqiI")
_CONTINUE = 1
_PLAIN_FORK = 0x0120_0011
"""The flags that the C library's `fork` gives to `clone`."""


class Supervisor:
    def __init__(self, descriptor: int, original: int) -> None:
        self.descriptor, self._original = descriptor, original
        self._may_fork = False
        self.copy: int | None = None
        """The new process, once it has tied its life to the original's."""
        self._copy_handle: int | None = None

    def allow_one_fork(self) -> None:
        self._may_fork, self.copy = True, None
        self._drop_handle()

    def signal_copy(self, number: int) -> None:
        """By a handle, not by its id: the original could have collected it, and the id be another's by now."""
        if self._copy_handle is not None:
            signal.pidfd_send_signal(self._copy_handle, number)

    def answer_one(self) -> None:
        with contextlib.suppress(OSError):  # the caller has died meanwhile
            request = fcntl.ioctl(self.descriptor, _RECEIVE, bytes(_NOTIFICATION.size))
            id, pid, _, call, _, _, first, second, *_ = _NOTIFICATION.unpack(request)
            if self._allows(pid, call, first, second):
                with contextlib.suppress(OSError):  # before Linux 5.5, it can only be refused
                    fcntl.ioctl(self.descriptor, _SEND, _RESPONSE.pack(id, 0, 0, _CONTINUE))
                    return
            fcntl.ioctl(self.descriptor, _SEND, _RESPONSE.pack(id, 0, -errno.EPERM, 0))

    def close(self) -> None:
        os.close(self.descriptor)
        self._drop_handle()

    def _drop_handle(self) -> None:
        if self._copy_handle is not None:
            os.close(self._copy_handle)
            self._copy_handle = None

    def _allows(self, pid: int, call: int, first: int, second: int) -> bool:
        if call == call_number("clone"):
            allowed = self._may_fork and pid == self._original and first == _PLAIN_FORK
            self._may_fork = self._may_fork and not allowed
            return allowed
        if call == call_number("prctl"):
            if second == signal.SIGKILL and not self.copy and _is_child(pid, self._original):
                self._copy_handle, self.copy = os.pidfd_open(pid), pid
            return second == signal.SIGKILL
        return first == (self.copy or self._original)


def _is_child(pid: int, parent: int) -> bool:
    """A process, not a thread of one."""
    try:
        with open(f"/proc/{pid}/status", "rb") as stream:
            status = stream.read()
    except OSError:
        return False
    return b"\nTgid:\t%d\n" % pid in status and b"\nPPid:\t%d\n" % parent in status
