"""Putting the judge and a worker on one core. Waking another core takes several times as long as a small call."""

import contextlib
import os
from collections.abc import Callable

from grader.execution.sandbox.confine import libc


def share_core(worker: int) -> Callable[[], None]:
    """Returns what gives the judge its cores back. Where the system refuses, only speed is lost."""
    cores = os.sched_getaffinity(0)

    def restore() -> None:
        with contextlib.suppress(OSError):
            os.sched_setaffinity(0, cores)

    with contextlib.suppress(OSError):
        core = {libc.current_core()}
        os.sched_setaffinity(worker, core)
        os.sched_setaffinity(0, core)
    return restore
