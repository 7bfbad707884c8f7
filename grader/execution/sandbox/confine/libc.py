"""The few kernel calls that the sandbox needs and `os` lacks."""

import ctypes
import os
import signal
import struct

PR_SET_PDEATHSIG = 1
_PR_SET_NO_NEW_PRIVS = 38
_CAPABILITY_VERSION_3 = 0x20080522

_libc = ctypes.CDLL(None, use_errno=True)
_syscall, _prctl, _capset = _libc.syscall, _libc.prctl, _libc.capset

Argument = int | bytes | None


def syscall(number: int, *arguments: Argument) -> int:
    return _checked(_syscall(*_words(number, *arguments)))


def prctl(option: int, first: Argument, second: Argument = 0) -> None:
    _checked(_prctl(*_words(option, first, second, 0, 0)))


def keep_only_capabilities(mask: int) -> None:
    header = ctypes.create_string_buffer(struct.pack("Ii", _CAPABILITY_VERSION_3, 0))
    _checked(_capset(header, struct.pack("6I", mask, mask, 0, 0, 0, 0)))


def current_core() -> int:
    return _checked(_libc.sched_getcpu())


def forbid_new_privileges() -> None:
    prctl(_PR_SET_NO_NEW_PRIVS, 1)


def die_with_parent(parent: int) -> None:
    """Has the kernel kill this process when `parent` ends. A change of user undoes it."""
    prctl(PR_SET_PDEATHSIG, signal.SIGKILL)
    if os.getppid() != parent:  # It ended before the request was made.
        os._exit(1)


def _words(*arguments: Argument) -> list[ctypes.c_long | bytes | None]:
    # ctypes would pass a C int, leaving the upper half of the register undefined.
    return [ctypes.c_long(each) if isinstance(each, int) else each for each in arguments]


def _checked(result: int) -> int:
    if result < 0:
        number = ctypes.get_errno()
        raise OSError(number, os.strerror(number))
    return result
