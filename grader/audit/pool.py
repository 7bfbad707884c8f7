"""The audit's processes. Each keeps one warm sandbox, and the assignments that it has read."""

import atexit
import functools
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from typing import Concatenate, ParamSpec, TypeVar

from tqdm import tqdm

from grader.classroom.batch.pool import usable_cores
from grader.course.assignment import Assignment
from grader.errors import UsageError
from grader.execution.sandbox import folders
from grader.execution.sandbox.sandbox import Sandbox

P = ParamSpec("P")
T = TypeVar("T")


class Pool:
    def __init__(self, jobs: int) -> None:
        context = multiprocessing.get_context("spawn")
        cores = context.SimpleQueue()
        # A judge and its worker take turns, which is quickest on one core.
        pinned = sys.platform == "linux" and jobs == len(usable_cores())
        for core in usable_cores() if pinned else [None] * jobs:
            cores.put(core)
        self._executor = ProcessPoolExecutor(jobs, context, _start, (cores,))
        self._progress = tqdm(desc="auditing", total=0, unit="", leave=False, disable=None, smoothing=0)

    def __enter__(self) -> "Pool":
        return self

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        self._executor.shutdown(cancel_futures=True)
        self._progress.close()
        if isinstance(error, BrokenExecutor):
            raise UsageError("one of the audit's processes died; if memory is short, give fewer --jobs")

    def submit(
        self,
        task: Callable[Concatenate[Assignment, P], T],
        assignment: Assignment,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> Future[T]:
        future: Future[T] = self._executor.submit(functools.partial(task, assignment, *args, **kwargs))
        self._progress.total = (self._progress.total or 0) + 1
        future.add_done_callback(lambda _: self._progress.update())
        return future


@functools.cache
def sandbox() -> Sandbox:
    """This process's own. Unconfined, as in `build`: only the staff's code runs."""
    own = Sandbox(confined=False)
    atexit.register(own.__exit__)
    return own


def _start(cores: "multiprocessing.SimpleQueue[int | None]") -> None:
    if (core := cores.get()) is not None:
        os.sched_setaffinity(0, {core})
    os.dup2(2, 1)  # a print in a check must not land in the JSON
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is for the audit, which then stops its processes
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        folders.remove(sandbox().root)
        os._exit(1)  # the fork server ends with its connection
