"""The seccomp layer: libseccomp compiles the policy once, and each worker loads the result."""

import contextlib
import ctypes
import errno
import functools
import os
import struct

from grader.execution.sandbox.confine import libc, syscalls

_PR_SET_SECCOMP, _MODE_FILTER = 22, 2
_ALLOW, _FAIL_WITH, _ASK_SUPERVISOR = 0x7FFF_0000, 0x0005_0000, 0x7FC0_0000
_SET_MODE_FILTER, _NEW_LISTENER = 1, 8
_MASKED_EQUAL = 7
_OPTIMIZE, _BINARY_TREE = 8, 2
_INSTRUCTION_BYTES = 8


class Seccomp:
    """Raises OSError where libseccomp is missing or the kernel has no filters."""

    def __init__(self) -> None:
        try:
            libc.prctl(_PR_SET_SECCOMP, _MODE_FILTER, None)
        except OSError as error:
            if error.errno != errno.EFAULT:  # A kernel with filters gets as far as the null pointer.
                raise
        self._program = _compile(
            (_ALLOW, syscalls.SIGNAL_ITSELF), (_FAIL_WITH | errno.EPERM, syscalls.NEW_PROCESS)
        )
        self._supervised_program = None
        with contextlib.suppress(OSError):  # it needs libseccomp 2.5 and Linux 5.5
            self._supervised_program = _compile((_ASK_SUPERVISOR, syscalls.SUPERVISED))

    def apply(self, supervised: bool) -> int | None:
        """Returns the supervisor's descriptor, if one was asked for and this kernel can give it."""
        if supervised and (program := self._supervised_program):
            with contextlib.suppress(OSError):
                return libc.syscall(call_number("seccomp"), _SET_MODE_FILTER, _NEW_LISTENER, _header(program))
        program = self._program.replace(struct.pack("I", syscalls.OWN_PID), struct.pack("I", os.getpid()))
        libc.prctl(_PR_SET_SECCOMP, _MODE_FILTER, _header(program))
        return None


@functools.cache
def call_number(name: str) -> int:
    """Negative if this architecture lacks the call."""
    return int(_library().seccomp_syscall_resolve_name(name.encode()))


@functools.cache
def _library() -> ctypes.CDLL:
    # Loaded by its soname: the Python bindings search for it by running ldconfig, on every start.
    return ctypes.CDLL("libseccomp.so.2")


def _header(program: bytes) -> bytes:
    address = ctypes.cast(ctypes.c_char_p(program), ctypes.c_void_p).value
    return struct.pack("HP", len(program) // _INSTRUCTION_BYTES, address)


def _compile(*more: tuple[int, list[syscalls.Rule]]) -> bytes:
    library = _library()
    library.seccomp_init.restype = ctypes.c_void_p
    context = ctypes.c_void_p(library.seccomp_init(_FAIL_WITH | errno.ENOSYS))
    # The kernel loads a tree three times as fast as a list. Before version 2.5 this is refused, harmlessly.
    library.seccomp_attr_set(context, _OPTIMIZE, _BINARY_TREE)
    for action, names, rules in [
        (_ALLOW, syscalls.ALLOWED, syscalls.ALLOWED_IF),
        (_FAIL_WITH | errno.EPERM, syscalls.REFUSED, []),
        (_FAIL_WITH | 0, syscalls.IGNORED, []),
        *((action, "", rules) for action, rules in more),
    ]:
        for name, conditions in [*((name, []) for name in names.split()), *rules]:
            number = call_number(name)
            tests = b"".join(struct.pack("IiQQ", at, _MASKED_EQUAL, *test) for at, *test in conditions)
            if number >= 0:
                _check(library.seccomp_rule_add_array(context, action, number, len(conditions), tests))
    reader, writer = os.pipe()
    with open(reader, "rb") as program:
        with open(writer, "wb"):
            _check(library.seccomp_export_bpf(context, writer))
        library.seccomp_release(context)
        return program.read()


def _check(status: int) -> None:
    if status < 0:
        raise OSError(-status, os.strerror(-status))
