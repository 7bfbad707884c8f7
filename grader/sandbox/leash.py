"""Staff code that runs in the judge on a student's arguments, held to that student's limits."""

import sys
import time
from collections.abc import Callable
from typing import Any

from grader.sandbox.limits import LOOK_SECONDS, Allowance, Halted

if sys.platform == "linux":
    from resource import RLIM_INFINITY, RLIMIT_AS, getrlimit, setrlimit

    from grader.worker.memory import address_space_after


class Leash:
    """One for each worker, so that what its calls leave behind in the judge counts against later ones."""

    def __init__(self, allowance: Allowance) -> None:
        self._allowance = allowance
        self._started: float | None = None
        self._next_look = 0.0
        if sys.platform == "linux":
            soft, hard = self._usual_memory = getrlimit(RLIMIT_AS)
            ceiling = address_space_after(allowance.memory_mb)
            self._memory = ceiling if soft == RLIM_INFINITY else min(ceiling, soft), hard

    def call(self, function: Callable[..., Any], args: list[Any], kwargs: dict[str, Any]) -> Any:
        """Raises Halted when the time is up, and on Linux MemoryError when the memory is."""
        self._started, self._next_look = None, time.monotonic() + LOOK_SECONDS
        if sys.platform == "linux":
            setrlimit(RLIMIT_AS, self._memory)
        previous = sys.gettrace()
        sys.settrace(self._look)  # unlike an alarm, this works in any thread and on any system
        try:
            return function(*args, **kwargs)
        finally:
            sys.settrace(previous)
            if sys.platform == "linux":
                setrlimit(RLIMIT_AS, self._usual_memory)

    def _look(self, *_: Any) -> Any:
        if (now := time.monotonic()) > self._next_look:
            self._next_look = now + LOOK_SECONDS
            self._allowance.check()
            self._started = self._started or time.thread_time()  # most calls end before the first look
            if time.thread_time() - self._started > self._allowance.call_seconds:
                raise Halted("timeout", "Your code gave a function more work than fits in the time limit.")
        return self._look
