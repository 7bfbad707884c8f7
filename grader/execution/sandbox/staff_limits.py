"""Staff code that runs in the judge on a student's arguments, held to that student's limits."""

import sys
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from grader.execution.sandbox.limits import HEADROOM, LOOK_SECONDS, Budget, WorkerLost
from grader.execution.worker.memory import address_space_after


class StaffCodeLimits:
    """One for each worker, so that what its calls leave behind in the judge counts against later ones."""

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._started: float | None = None
        self._next_look = 0.0
        self._limit_memory, self._free_memory = _memory_switches(budget.memory_mb)

    def call(self, function: Callable[..., Any], args: list[Any], kwargs: dict[str, Any]) -> Any:
        """Raises WorkerLost when the time is up, and on Linux MemoryError when the memory is."""
        self._started, self._next_look = None, time.monotonic() + LOOK_SECONDS
        self._limit_memory()
        previous = sys.gettrace()
        sys.settrace(self._look)  # unlike an alarm, this works in any thread and on any system
        try:
            return function(*args, **kwargs)
        finally:
            sys.settrace(previous)
            self._free_memory()

    def _look(self, *_: Any) -> Any:
        if (now := time.monotonic()) > self._next_look:
            self._next_look = now + LOOK_SECONDS
            self._budget.check()
            self._started = self._started or time.thread_time()  # most calls end before the first look
            if time.thread_time() - self._started > HEADROOM * self._budget.call_seconds:
                raise WorkerLost(
                    "timeout", "Your code gave a function more work than fits in the time limit."
                )
        return self._look


def _memory_switches(megabytes: int) -> tuple[Callable[[], None], Callable[[], None]]:
    if sys.platform != "linux":
        return lambda: None, lambda: None
    from resource import RLIM_INFINITY, RLIMIT_AS, getrlimit, setrlimit

    soft, hard = getrlimit(RLIMIT_AS)
    ceiling = address_space_after(megabytes)
    limited = ceiling if soft == RLIM_INFINITY else min(ceiling, soft)
    return partial(setrlimit, RLIMIT_AS, (limited, hard)), partial(setrlimit, RLIMIT_AS, (soft, hard))
