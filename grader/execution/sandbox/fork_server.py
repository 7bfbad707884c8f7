"""The fork server: a clean interpreter, with libraries loaded, that turns out confined workers."""

import contextlib
import gc
import os
import resource
import signal
import socket
import sys
from typing import NoReturn

import msgspec
import numpy as np

from grader.execution.protocol import messages
from grader.execution.sandbox import interpreter
from grader.execution.sandbox.confine import libc
from grader.execution.sandbox.confine.jail import Jail
from grader.execution.worker import preloading, surroundings
from grader.execution.worker.copies import MAX_OPEN_FILES
from grader.execution.worker.faults import OUT_OF_MEMORY_STATUS
from grader.execution.worker.memory import address_space_after
from grader.execution.worker.removal import remove
from grader.execution.worker.requests import serve, warm_up

MAX_FILE_BYTES = 8 << 20
_BACKSTOP_CPU_SECONDS = 3600
_DECODER = msgspec.msgpack.Decoder(messages.ServerRequest)


def run(control: int, confined: bool, layers_off: list[str], shared: str) -> None:
    """Workers may read `shared`. It lies in the sandbox's folder, which is removed in the end."""
    jail, root = None, os.path.dirname(shared)
    if confined:
        surroundings.fix_utime()
        readable = [*filter(os.path.exists, sys.path), *np.__path__, interpreter.package_folder()]
        jail = Jail(readable, root, layers_off, [shared])
    warm_up()
    try:
        _serve(socket.socket(fileno=control), jail)
    finally:  # the judge is done, or was killed
        remove(root)
        os._exit(0)


def _serve(control: socket.socket, jail: Jail | None) -> None:
    gc.freeze()  # or a worker's first collection would copy every page
    workers: set[int] = set()
    try:
        while (received := socket.recv_fds(control, 1 << 16, 1))[0]:
            request, descriptors = _DECODER.decode(received[0]), received[1]
            answer: object
            if isinstance(request, messages.Describe):
                layers = list(jail.layers) if jail else []
                answer = messages.Description(layers, preloading.not_imported(request.modules))
            elif isinstance(request, messages.End):
                workers.discard(request.pid)
                answer = _end(request.pid)
            else:
                if not (answer := os.fork()):
                    control.close()
                    if isinstance(request, messages.StartServer):
                        _become_server(descriptors[0], jail, request.modules)
                    _become_worker(descriptors[0], jail, request)
                os.close(descriptors[0])
                if isinstance(request, messages.StartWorker):  # a server ends with its own connection
                    workers.add(answer)
            control.send(msgspec.msgpack.encode(answer))
    finally:
        for pid in workers:
            _end(pid)


def _become_server(control: int, jail: Jail | None, modules: list[str]) -> NoReturn:
    try:
        gc.disable()
        preloading.preload(modules)
        gc.enable()
        _serve(socket.socket(fileno=control), jail)
    finally:
        os._exit(0)


def _become_worker(channel: int, jail: Jail | None, request: messages.StartWorker) -> NoReturn:
    try:
        os.setsid()
        os.chdir(request.folder)
        for limit, value in (
            (resource.RLIMIT_AS, address_space_after(request.memory_mb)),
            (resource.RLIMIT_FSIZE, MAX_FILE_BYTES),
            (resource.RLIMIT_NOFILE, MAX_OPEN_FILES),
            (resource.RLIMIT_CPU, _BACKSTOP_CPU_SECONDS),
            (resource.RLIMIT_CORE, 0),
        ):
            with contextlib.suppress(ValueError):  # the machine's own limit is lower already
                resource.setrlimit(limit, (value, value))
        supervisor = jail.enter(request.folder, request.forkable) if jail else None
        if request.forkable:
            _hand_over(channel, supervisor)
        forks = request.forkable and (supervisor is not None or not jail or "seccomp" not in jail.layers)
        serve(channel, channel, libc.die_with_parent if forks else None)
    except MemoryError:  # with no room left even to say so
        os._exit(OUT_OF_MEMORY_STATUS)
    except BaseException:
        sys.excepthook(*sys.exc_info())
    os._exit(70)


def _hand_over(channel: int, supervisor: int | None) -> None:
    with socket.socket(fileno=os.dup(channel)) as line:
        socket.send_fds(line, [b"\0"], [] if supervisor is None else [supervisor])
    if supervisor is not None:
        os.close(supervisor)


def _end(pid: int) -> messages.Reaped:
    """Kill a process and its descendants."""
    os.kill(pid, signal.SIGKILL)
    with contextlib.suppress(ProcessLookupError):
        os.killpg(pid, signal.SIGKILL)
    _, status, usage = os.wait4(pid, 0)
    return messages.Reaped(os.waitstatus_to_exitcode(status), usage.ru_utime + usage.ru_stime)
