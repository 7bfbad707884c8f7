"""The seccomp layer: libseccomp compiles the policy once, and each worker loads the result."""

import ctypes
import errno
import os
import struct

from grader.confine import libc, syscalls

_PR_SET_SECCOMP, _MODE_FILTER = 22, 2
_ALLOW, _FAIL_WITH = 0x7FFF_0000, 0x0005_0000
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
        self._program = _compile()

    def apply(self) -> None:
        program = self._program.replace(struct.pack("I", syscalls.OWN_PID), struct.pack("I", os.getpid()))
        address = ctypes.cast(ctypes.c_char_p(program), ctypes.c_void_p).value
        header = struct.pack("HP", len(program) // _INSTRUCTION_BYTES, address)
        libc.prctl(_PR_SET_SECCOMP, _MODE_FILTER, header)


def _compile() -> bytes:
    # Loaded by its soname: the Python bindings search for it by running ldconfig, on every start.
    library = ctypes.CDLL("libseccomp.so.2")
    library.seccomp_init.restype = ctypes.c_void_p
    context = ctypes.c_void_p(library.seccomp_init(_FAIL_WITH | errno.ENOSYS))
    # The kernel loads a tree three times as fast as a list. Before version 2.5 this is refused, harmlessly.
    library.seccomp_attr_set(context, _OPTIMIZE, _BINARY_TREE)
    for action, names, rules in [
        (_ALLOW, syscalls.ALLOWED, syscalls.ALLOWED_IF),
        (_FAIL_WITH | errno.EPERM, syscalls.REFUSED, syscalls.REFUSED_IF),
        (_FAIL_WITH | 0, syscalls.IGNORED, []),
    ]:
        for name, conditions in [*((name, []) for name in names.split()), *rules]:
            number = library.seccomp_syscall_resolve_name(name.encode())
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
