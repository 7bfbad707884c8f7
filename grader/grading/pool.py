"""The processes that the batch, the audit and the build share their work among. Each keeps one warm sandbox.

Each has an executor to itself, so that one which dies takes no other's task with it.
"""

import atexit
import contextlib
import functools
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import BrokenExecutor, CancelledError, Future, ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing.connection import Connection
from pathlib import Path
from queue import LifoQueue
from typing import Any, ParamSpec, TypeVar

from grader.errors import UsageError
from grader.execution.sandbox.sandbox import Sandbox

P = ParamSpec("P")
T = TypeVar("T")
_STOP_SECONDS = 10


class ProcessDied(UsageError):
    def __init__(self) -> None:
        super().__init__("a grading process died twice; if memory is short, give fewer --jobs")


def usable_cores() -> list[int]:
    return sorted(os.sched_getaffinity(0)) if sys.platform == "linux" else list(range(os.cpu_count() or 1))


class Pool:
    """Processes start when first needed, and end with this one, however it ends.

    A task whose process dies, or whose result is `spoiled`, is run once more in a new process.
    """

    def __init__(
        self,
        jobs: int,
        confined: bool = False,
        secrets: Iterable[Path] = (),
        spoiled: Callable[[Any], bool] = lambda result: False,
        progress: str = "",
    ) -> None:
        cores = usable_cores()
        # A judge and its worker take turns, which is quickest on one core. With fewer jobs than cores,
        # pinning could crowd two commands onto one core while another stands idle.
        pinned = sys.platform == "linux" and jobs == len(cores)
        self._lifeline, self._our_end = multiprocessing.Pipe(duplex=False)
        self._slots = [
            _Slot((self._lifeline, cores[place] if pinned else None, confined, tuple(secrets)))
            for place in range(jobs)
        ]
        self._idle: LifoQueue[_Slot] = LifoQueue()
        for slot in self._slots:
            self._idle.put(slot)
        self._threads, self._spoiled = ThreadPoolExecutor(jobs), spoiled
        self._progress = None
        if progress:
            from tqdm import tqdm

            self._progress = tqdm(desc=progress, total=0, unit="", leave=False, disable=None, smoothing=0)

    def __enter__(self) -> "Pool":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Tasks under way are stopped, and the rest are cancelled."""
        self._our_end.close()
        self._threads.shutdown(cancel_futures=True)
        with ThreadPoolExecutor(len(self._slots)) as closing:
            closing.map(_Slot.stop, self._slots)
        self._lifeline.close()
        if self._progress is not None:
            self._progress.close()

    def submit(self, task: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        future = self._threads.submit(self._run, functools.partial(task, *args, **kwargs))
        if (progress := self._progress) is not None:
            progress.total = (progress.total or 0) + 1
            future.add_done_callback(lambda _: progress.update())
        return future

    def _run(self, task: Callable[[], T]) -> T:
        slot = self._idle.get()
        try:
            with contextlib.suppress(ProcessDied):
                if not self._spoiled(result := self._attempt(slot, task)):
                    return result
            return self._attempt(slot, task)
        finally:
            self._idle.put(slot)

    def _attempt(self, slot: "_Slot", task: Callable[[], T]) -> T:
        if self._our_end.closed:
            raise CancelledError
        try:
            result = slot.run(task)
        except BrokenExecutor:
            slot.stop()
            raise ProcessDied from None
        if self._spoiled(result):
            slot.stop()  # whatever broke must not reach the next task
        return result


class _Slot:
    def __init__(self, arguments: tuple[Connection, int | None, bool, tuple[Path, ...]]) -> None:
        self._arguments = arguments
        self._executor: ProcessPoolExecutor | None = None

    def run(self, task: Callable[[], T]) -> T:
        if not self._executor:  # spawned, as a fork would copy this process's threads and secrets
            self._executor = ProcessPoolExecutor(
                1, multiprocessing.get_context("spawn"), _start, self._arguments
            )
            _block_ctrl_c(True)  # the new process inherits this, until it is ready
        return self._executor.submit(_run_task, task).result()

    def stop(self) -> None:
        executor, self._executor = self._executor, None
        if executor:
            executor.shutdown()


# What follows runs in the pool's processes.


class _Stopped(BaseException):
    pass


_sandbox_options: tuple[bool, tuple[Path, ...]] = (False, ())
_busy, _stopping = threading.Lock(), threading.Event()
_interruptible = False


@functools.cache
def sandbox() -> Sandbox:
    """This process's own. It is unconfined, for the staff's code, unless the pool was told otherwise."""
    own = Sandbox(*_sandbox_options, for_many=True)
    atexit.register(_close_sandbox)
    return own


def _close_sandbox() -> None:
    if sandbox.cache_info().currsize:
        own = sandbox()
        sandbox.cache_clear()
        own.__exit__()


def _start(lifeline: Connection, core: int | None, confined: bool, secrets: tuple[Path, ...]) -> None:
    global _sandbox_options
    _sandbox_options = confined, secrets
    if sys.platform == "linux" and core is not None:
        os.sched_setaffinity(0, {core})
        with contextlib.suppress(
            OSError
        ):  # so that each reply does not interrupt the worker to wake the judge
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
    os.dup2(2, 1)  # a print in a check must not land in the command's JSON
    for ending in (signal.SIGINT, signal.SIGTERM):
        signal.signal(ending, _interrupt)
    _block_ctrl_c(False)
    with contextlib.suppress(UsageError, OSError):  # the first task that needs it meets the error again
        sandbox()  # its fork server warms up beside this process's imports
    threading.Thread(target=_watch, args=(lifeline,), daemon=True).start()


def _run_task(task: Callable[[], T]) -> T:
    global _interruptible
    with _busy:
        _interruptible = True
        try:
            if _stopping.is_set():
                raise _Stopped
            return task()
        finally:
            _interruptible = False


def _interrupt(*_: object) -> None:
    """A signal to the whole process group is for the command. Only its closed pool stops a task."""
    global _interruptible
    if _interruptible and _stopping.is_set():
        _interruptible = False
        sys.unraisablehook = lambda _: None  # raised in a finalizer, it would only be printed
        raise _Stopped


def _watch(lifeline: Connection) -> None:
    """The line goes dead when the pool is closed or its owner is killed."""
    with contextlib.suppress(EOFError, OSError):
        lifeline.recv_bytes()
    _stopping.set()
    if sys.platform == "win32":
        signal.raise_signal(signal.SIGINT)
    else:
        signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)
    if _busy.acquire(timeout=_STOP_SECONDS) and (owner := multiprocessing.parent_process()):
        _busy.release()
        owner.join()  # while it lives, it ends this process in order
    try:
        _close_sandbox()
    finally:
        os._exit(1)


def _block_ctrl_c(blocked: bool) -> None:
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_BLOCK if blocked else signal.SIG_UNBLOCK, {signal.SIGINT})
