"""The Landlock layer: a worker opens only the files that it is granted, whoever it runs as."""

import os
import struct
from collections.abc import Iterable

from grader.execution.sandbox.confine import libc

_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446  # the same on x86-64 and aarch64
_QUERY_VERSION = 1
_PATH_BENEATH = 1

_WRITE_FILE, _READ_FILE, _READ_DIR = 1 << 1, 1 << 2, 1 << 3
_REMOVE_DIR, _REMOVE_FILE, _MAKE_DIR, _MAKE_FILE = 1 << 4, 1 << 5, 1 << 7, 1 << 8
_MOVE, _TRUNCATE = 1 << 13, 1 << 14
_READ = _READ_FILE | _READ_DIR
# No links, pipes or devices: the judge reads a program's files, and must find ordinary ones.
_WRITE = _READ | _WRITE_FILE | _REMOVE_DIR | _REMOVE_FILE | _MAKE_DIR | _MAKE_FILE | _MOVE | _TRUNCATE

_FILE_RIGHTS_BY_VERSION = {1: 13, 2: 14, 3: 15, 4: 15}
_FILE_RIGHTS_SINCE_VERSION_5 = 16
_TCP_BIND_AND_CONNECT = 0b11  # since version 4
_ABSTRACT_SOCKETS_AND_SIGNALS = 0b11  # since version 6


class Landlock:
    """Rules worked out once and applied in each worker. Raises OSError where the kernel has no Landlock."""

    def __init__(self, readable: Iterable[str], unlisted: Iterable[str]) -> None:
        version = libc.syscall(_CREATE_RULESET, None, 0, _QUERY_VERSION)
        self._handled = (1 << _FILE_RIGHTS_BY_VERSION.get(version, _FILE_RIGHTS_SINCE_VERSION_5)) - 1
        self._ruleset = struct.pack(
            "QQQ",
            self._handled,
            _TCP_BIND_AND_CONNECT if version >= 4 else 0,
            _ABSTRACT_SOCKETS_AND_SIGNALS if version >= 6 else 0,
        )
        self._grants = [
            (os.devnull, _READ_FILE | _WRITE_FILE),
            *((path, _READ_FILE) for path in unlisted),
        ] + [(path, _READ if os.path.isdir(path) else _READ_FILE) for path in _outermost(readable)]

    def apply(self, folder: str) -> None:
        ruleset = libc.syscall(_CREATE_RULESET, self._ruleset, len(self._ruleset), 0)
        for path, rights in [*self._grants, (folder, _WRITE)]:
            target = os.open(path, os.O_PATH)
            rule = struct.pack("=Qi", rights & self._handled, target)
            libc.syscall(_ADD_RULE, ruleset, _PATH_BENEATH, rule, 0)
            os.close(target)
        libc.syscall(_RESTRICT_SELF, ruleset, 0)
        os.close(ruleset)


def _outermost(paths: Iterable[str]) -> list[str]:
    """Those that exist and lie inside no other: each rule costs every worker three system calls."""
    real = {os.path.realpath(path) for path in paths if os.path.exists(path)}
    return sorted(path for path in real if not any(path.startswith(other + os.sep) for other in real))
