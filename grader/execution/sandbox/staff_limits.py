"""Staff code that runs in the judge on a student's arguments, held to that student's limits."""

import ctypes
import sys
import threading
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from grader.execution.sandbox.limits import HEADROOM, LOOK_SECONDS, Budget, WorkerLost
from grader.execution.worker.memory import address_space_after


class _TooMuchWork(WorkerLost):
    def __init__(self) -> None:
        super().__init__("timeout", "Your code gave a function more work than fits in the time limit.")


class StaffCodeLimits:
    """One for each worker, so that what its calls leave behind in the judge counts against later ones.

    A thread keeps the time. An alarm would need the main thread and Unix, and a tracer slows every line.
    """

    def __init__(self, budget: Budget) -> None:
        self._most_seconds = HEADROOM * budget.call_seconds
        self._running: object = None
        """Stands for the outermost call that is under way."""
        self._ending, self._closed = threading.Lock(), threading.Event()
        self._timekeeper = threading.Thread(
            target=self._keep_time, args=(threading.get_ident(),), daemon=True
        )
        self._timekeeper.start()
        self._limit_memory, self._free_memory = _memory_switches(budget.memory_mb)

    def call(self, function: Callable[..., Any], args: list[Any], kwargs: dict[str, Any]) -> Any:
        """Raises WorkerLost when the time is up, and on Linux MemoryError when the memory is."""
        if self._running:
            return function(*args, **kwargs)
        try:
            self._running = object()
            self._limit_memory()
            return function(*args, **kwargs)
        finally:
            with self._ending:  # so that no interruption arrives after this call
                self._running = None
            self._free_memory()

    def close(self) -> None:
        self._closed.set()
        self._timekeeper.join()
        self._free_memory()  # the interruption may have come just before it

    def _keep_time(self, judge: int) -> None:
        seen, started = None, 0.0
        while not self._closed.wait(LOOK_SECONDS):
            if self._ending.acquire(blocking=False):
                if self._running is not seen:  # most calls end before the first look
                    seen, started = self._running, time.process_time()
                elif seen and time.process_time() - started > self._most_seconds:
                    interrupt = ctypes.pythonapi.PyThreadState_SetAsyncExc
                    interrupt(ctypes.c_ulong(judge), ctypes.py_object(_TooMuchWork))
                self._ending.release()


def _memory_switches(megabytes: int) -> tuple[Callable[[], None], Callable[[], None]]:
    if sys.platform != "linux":
        return lambda: None, lambda: None
    from resource import RLIM_INFINITY, RLIMIT_AS, getrlimit, setrlimit

    soft, hard = getrlimit(RLIMIT_AS)
    ceiling = address_space_after(megabytes)
    limited = ceiling if soft == RLIM_INFINITY else min(ceiling, soft)
    return partial(setrlimit, RLIMIT_AS, (limited, hard)), partial(setrlimit, RLIMIT_AS, (soft, hard))
