"""Forking a worker whose top-level code has run, so that each question starts from there."""

import contextlib
import os
import random
from collections.abc import Callable

from grader.execution.protocol.messages import Fork, Ready, Reaped, Stopped
from grader.execution.worker.channel import Channel
from grader.execution.worker.folder import FolderSnapshot

MAX_OPEN_FILES = 128


def make_copies(channel: Channel, folder: str, die_with_parent: Callable[[int], None]) -> None:
    """Returns only in a copy. The original does nothing else from now on."""
    snapshot, parent, child = FolderSnapshot(folder), os.getpid(), 0
    working_folder, chance, positions = os.getcwd(), random.getstate(), _file_positions()
    while True:
        request, descriptors = channel.receive_with_descriptors()
        if not isinstance(request, Fork):
            _, status, usage = os.wait4(child, 0)
            channel.send(Reaped(os.waitstatus_to_exitcode(status), usage.ru_utime + usage.ru_stime))
            continue
        try:
            snapshot.restore()
            os.chdir(working_folder)
            for descriptor, position in positions.items():
                os.lseek(descriptor, position, os.SEEK_SET)
            child = os.fork()
        except OSError as error:
            channel.send(Stopped("raised", repr(error)))
            child = -1
        if not child:
            channel.switch_to(descriptors[0])
            die_with_parent(parent)
            random.setstate(chance)  # a fork reseeds it
            channel.send(Ready(os.getpid()))
            return
        os.close(descriptors[0])


def _file_positions() -> dict[int, int]:
    """A copy shares these with the original, in the files that top-level code left open."""
    positions = {}
    for descriptor in range(3, MAX_OPEN_FILES):
        with contextlib.suppress(OSError):
            positions[descriptor] = os.lseek(descriptor, 0, os.SEEK_CUR)
    return positions
