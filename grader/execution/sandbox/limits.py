"""Limits enforced from outside. Time is CPU time plus sleep, so a busy machine changes no verdict."""

import contextlib
import os
import sys
import time
from dataclasses import dataclass
from typing import Any

from grader.errors import UsageError
from grader.execution.protocol.messages import Frame

LOOK_SECONDS = 0.1
HEADROOM = 2
"""Code is stopped at this multiple of a stated time, as CPU time itself varies on a shared machine."""
NEAR_THE_LIMIT = 0.6
"""The share of a stated time from which work is warned."""
WALL_FACTOR = 10
"""The wall-clock backstop, as a multiple of the time at which code is stopped."""
MAX_THREADS = 64
MAX_FOLDER_FILES = 1000
MAX_FOLDER_BYTES = 64 << 20
MAX_WRITTEN_BYTES = 256 << 20
"""All that one worker writes to disk: a file that is deleted but held open is in no folder."""
_SUBMISSION_SECONDS = "420"  # Gradescope gives up at 600, and then keeps no result
# A longer gap between two readings means that the grader was suspended, which is not the student's doing.
_LONGEST_LOOK_GAP, _LONGEST_CLOCK_GAP = 2, 60


@dataclass(eq=False)
class WorkerLost(Exception):
    """The worker died, or had to be ended."""

    verdict: str
    reason: str
    exit_code: int | None = None
    in_one_call: bool = False
    """It passed the time limit for one call, not that for all of them."""
    frames: list[Frame] | None = None


class SubmissionClock:
    """The last backstop: wall-clock time for all of one submission's workers, retries and feedback included."""

    def __init__(self) -> None:
        setting = os.environ.get("GRADER_SUBMISSION_SECONDS", _SUBMISSION_SECONDS)
        if not setting.isdecimal() or not int(setting):
            raise UsageError(f"GRADER_SUBMISSION_SECONDS must be a whole number above 0, not {setting!r}")
        self._limit, self._used, self._read = int(setting), 0.0, time.monotonic()

    def check(self) -> None:
        now = time.monotonic()
        self._used += min(now - self._read, _LONGEST_CLOCK_GAP)
        self._read = now
        if self._used > self._limit:
            reason = f"Your code used up the {self._limit} s that a whole submission may take."
            raise WorkerLost("timeout", reason)


@dataclass
class Budget:
    """The stated limits of one question, and what all of its workers have used."""

    call_seconds: float
    total_seconds: float
    memory_mb: int
    clock: SubmissionClock
    used: float = 0.0
    wall_used: float = 0.0
    longest_call: float = 0.0

    def check(self) -> None:
        self.clock.check()
        if max(self.used, self.wall_used / WALL_FACTOR) > HEADROOM * self.total_seconds:
            raise WorkerLost(
                "timeout",
                f"Your code used up this question's {self.total_seconds:g} s for all of its cases. "
                "No one call ran for ever, but together they are too slow.",
            )

    def nearly_spent(self) -> bool:
        return max(self.used / self.total_seconds, self.longest_call / self.call_seconds) > NEAR_THE_LIMIT


class Watch:
    """Looks at one worker ten times a second. One that is done sooner is never looked at."""

    def __init__(self, pid: int, folder: str, budget: Budget, just_forked: bool) -> None:
        self._pid, self._folder, self.budget = pid, folder, budget
        self._process: Any = None
        self._cpu, self._libraries_bytes = 0.0, 0
        if not just_forked:
            self._cpu, _, _, self._libraries_bytes = self._measure()
        self._looked = time.monotonic()
        self._call: tuple[float, float, float] | None = None
        self.next_look = self._looked + LOOK_SECONDS

    def start_call(self) -> None:
        self._call = None

    def settle(self, cpu: float) -> None:
        self.budget.used += max(0.0, cpu - self._cpu)
        self.budget.wall_used += min(time.monotonic() - self._looked, _LONGEST_LOOK_GAP)

    def look(self, waiting: bool) -> None:
        """`waiting` says that the worker has work to do, so its sleep is its own."""
        cpu, asleep, threads, memory = self._measure()
        budget, now = self.budget, time.monotonic()
        budget.used += max(cpu - self._cpu, LOOK_SECONDS if waiting and asleep else 0.0)
        budget.wall_used += min(now - self._looked, _LONGEST_LOOK_GAP)
        self._cpu, self._looked, self.next_look = cpu, now, now + LOOK_SECONDS
        # A call is charged from the first look, as what came before may be earlier calls' time.
        ours = time.thread_time()
        used, wall_used, ours_before = self._call = self._call or (budget.used, budget.wall_used, ours)
        # What the judge does during a call, it does for the student's uses of the staff's objects.
        in_call = budget.used - used + ours - ours_before
        budget.longest_call = max(budget.longest_call, in_call + LOOK_SECONDS)  # with its unseen ends
        most = HEADROOM * budget.call_seconds
        if in_call > most or budget.wall_used - wall_used > WALL_FACTOR * max(most, 1):
            doing = "sleeping or waiting" if asleep else "running"
            reason = f"Your code was still {doing} well past the limit of {budget.call_seconds:g} s, and was stopped."
            raise WorkerLost("timeout", reason, in_one_call=True)
        budget.check()
        # In a forked worker the kernel holds the limit.
        if self._libraries_bytes and memory - self._libraries_bytes > budget.memory_mb << 20:
            raise WorkerLost("memory", f"Your code used more than {budget.memory_mb} MB of memory.")
        if threads > MAX_THREADS:
            raise WorkerLost(
                "crashed", f"Your code started more than {MAX_THREADS} threads, and was stopped."
            )
        if _overflowing(self._folder) or _bytes_written(self._pid) > MAX_WRITTEN_BYTES:
            limits = f"{MAX_FOLDER_FILES} files or {MAX_FOLDER_BYTES >> 20} MB"
            raise WorkerLost("crashed", f"Your code wrote more than {limits}, and was stopped.")

    def _measure(self) -> tuple[float, bool, int, int]:
        import psutil

        try:
            process = self._process = self._process or psutil.Process(self._pid)
            with process.oneshot():
                if sys.platform == "win32":  # only the times of threads are right under Wine too
                    cpu = sum(thread.user_time + thread.system_time for thread in process.threads())
                    memory = process.memory_info().peak_wset
                else:
                    cpu, memory = sum(process.cpu_times()[:4]), process.memory_info().rss
                if sys.platform == "linux":
                    asleep = process.status() not in (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)
                else:  # where a sleeping process counts as running
                    asleep = cpu <= self._cpu
                return cpu, asleep, process.num_threads(), memory
        except psutil.Error:  # it has just ended
            return self._cpu, True, 0, 0


def _bytes_written(pid: int) -> int:
    """0 where the system does not tell."""
    with contextlib.suppress(OSError), open(f"/proc/{pid}/io", "rb") as counters:
        return sum(int(line.split()[1]) for line in counters if line.startswith(b"write_bytes:"))
    return 0


def _overflowing(folder: str) -> bool:
    files = size = 0
    folders = [folder]
    while folders:
        try:
            with os.scandir(folders.pop()) as entries:
                for entry in entries:
                    files += 1
                    size += entry.stat(follow_symlinks=False).st_size
                    if files > MAX_FOLDER_FILES or size > MAX_FOLDER_BYTES:
                        return True
                    if entry.is_dir(follow_symlinks=False):
                        folders.append(entry.path)
        except FileNotFoundError:
            continue
        except OSError:  # a folder that cannot be measured could hide anything
            return True
    return False
