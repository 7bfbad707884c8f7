"""The fork server: a clean interpreter, with NumPy loaded, that turns out confined workers."""

import contextlib
import gc
import os
import resource
import signal
import socket
import sys
from typing import Any

import msgpack
import numpy as np

from grader.worker import surroundings
from grader.worker.faults import OUT_OF_MEMORY_STATUS
from grader.worker.memory import address_space_after
from grader.worker.removal import remove
from grader.worker.requests import serve, warm_up

MAX_FILE_BYTES = 8 << 20
MAX_OPEN_FILES = 128
_BACKSTOP_CPU_SECONDS = 3600


def run(control_fd: int, confined: bool, layers_off: list[str]) -> None:
    jail, root = None, os.getcwd()
    if confined:
        from grader.confine.jail import Jail

        surroundings.mend_utime()
        package = os.path.dirname(os.path.dirname(__file__))
        jail = Jail([*filter(os.path.exists, sys.path), *np.__path__, package], root, layers_off)
    warm_up()
    gc.freeze()  # or a worker's first collection would copy every page
    control = socket.socket(fileno=control_fd)
    living: set[int] = set()
    try:
        while True:
            message, fds, _, _ = socket.recv_fds(control, 1 << 16, 1)
            match msgpack.unpackb(message) if message else None:
                case ["start", code, scratch, memory_mb]:
                    ceiling = address_space_after(memory_mb)
                    if not (pid := os.fork()):
                        control.close()
                        _become_worker(fds[0], jail, code, scratch, ceiling)
                    os.close(fds[0])
                    living.add(pid)
                    control.send(msgpack.packb(pid))
                case ["end", pid]:
                    living.remove(pid)
                    control.send(msgpack.packb(_end(pid)))
                case ["layers"]:
                    control.send(msgpack.packb(jail.layers if jail else ()))
                case _:
                    break
    finally:  # the judge is done, or was killed
        for pid in living:
            _end(pid)
        remove(root)
        os._exit(0)


def _become_worker(channel: int, jail: Any, code: str, scratch: str, ceiling: int) -> None:
    try:
        os.setsid()
        os.chdir(scratch)
        for limit, value in (
            (resource.RLIMIT_AS, ceiling),
            (resource.RLIMIT_FSIZE, MAX_FILE_BYTES),
            (resource.RLIMIT_NOFILE, MAX_OPEN_FILES),
            (resource.RLIMIT_CPU, _BACKSTOP_CPU_SECONDS),
            (resource.RLIMIT_CORE, 0),
        ):
            with contextlib.suppress(ValueError):  # the machine's own limit is lower already
                resource.setrlimit(limit, (value, value))
        if jail:
            jail.enter(code, scratch)
        serve(channel, channel, code)
    except MemoryError:  # with no room left even to say so
        os._exit(OUT_OF_MEMORY_STATUS)
    except BaseException:
        sys.excepthook(*sys.exc_info())
        os._exit(70)
    os._exit(0)


def _end(pid: int) -> tuple[int, float]:
    """Kill a worker and its descendants. Returns its exit code and its CPU time."""
    os.kill(pid, signal.SIGKILL)
    with contextlib.suppress(ProcessLookupError):
        os.killpg(pid, signal.SIGKILL)
    _, status, usage = os.wait4(pid, 0)
    return os.waitstatus_to_exitcode(status), usage.ru_utime + usage.ru_stime
