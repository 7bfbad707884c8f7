"""Limits enforced from outside. Time is CPU time plus sleep, so a busy machine changes no verdict."""

import contextlib
import os
import time
from typing import Any

from grader.errors import UsageError

LOOK_SECONDS = 0.1
WALL_FACTOR = 10
"""The wall-clock backstop, as a multiple of each time limit."""
MAX_THREADS = 64
MAX_SCRATCH_FILES = 1000
MAX_SCRATCH_BYTES = 64 << 20
MAX_WRITTEN_BYTES = 256 << 20
"""All that one worker writes to disk: a file that is deleted but held open is in no folder."""
_SUBMISSION_SECONDS = "420"  # Gradescope gives up at 600, and then keeps no result
# A longer gap between two readings means that the grader was suspended, which is not the student's doing.
_LONGEST_LOOK_GAP, _LONGEST_CLOCK_GAP = 2, 60


class Halted(Exception):
    """The worker died, or had to be ended."""

    def __init__(self, verdict: str, reason: str, exit_code: int | None = None) -> None:
        super().__init__(reason)
        self.verdict, self.reason, self.exit_code = verdict, reason, exit_code


class SubmissionClock:
    """The last backstop: wall-clock time for all of one submission's workers, retries and feedback included."""

    def __init__(self) -> None:
        setting = os.environ.get("GRADER_SUBMISSION_SECONDS", _SUBMISSION_SECONDS)
        if not setting.isdecimal() or not int(setting):
            raise UsageError(f"GRADER_SUBMISSION_SECONDS must be a whole number above 0, not {setting!r}")
        self._limit = int(setting)
        self._code, self._used, self._read = "", 0.0, 0.0

    def run_for(self, code: str) -> None:
        """Starts again when `code` is the folder of another submission."""
        if code != self._code:
            self._code, self._used, self._read = code, 0.0, time.monotonic()

    def check(self) -> None:
        now = time.monotonic()
        self._used += min(now - self._read, _LONGEST_CLOCK_GAP)
        self._read = now
        if self._used > self._limit:
            raise Halted(
                "timeout", f"Your code used up the {self._limit} s that a whole submission may take."
            )


class Allowance:
    """The time that one question may use, over all its workers."""

    def __init__(self, call_seconds: float, total_seconds: float, memory_mb: int) -> None:
        self.call_seconds, self.total_seconds, self.memory_mb = call_seconds, total_seconds, memory_mb
        self.used = self.wall_used = 0.0
        self.clock: SubmissionClock | None = None

    def check(self) -> None:
        if self.clock:
            self.clock.check()
        if self.used > self.total_seconds or self.wall_used > WALL_FACTOR * self.total_seconds:
            raise Halted(
                "timeout",
                f"Your code used up this question's {self.total_seconds:g} s for all of its cases. "
                "No one call ran for ever, but together they are too slow.",
            )


class Watch:
    """Looks at one worker ten times a second. One that is done sooner is never looked at."""

    def __init__(self, pid: int, scratch: str, allowance: Allowance) -> None:
        self._pid, self._scratch, self._allowance = pid, scratch, allowance
        self._process: Any = None
        self._cpu = 0.0
        self._looked = time.monotonic()
        self._call: tuple[float, float] | None = None
        self.next_look = self._looked + LOOK_SECONDS

    def start_call(self) -> None:
        self._call = None

    def settle(self, cpu: float) -> None:
        self._allowance.used += max(0.0, cpu - self._cpu)
        self._allowance.wall_used += min(time.monotonic() - self._looked, _LONGEST_LOOK_GAP)

    def look(self, waiting: bool) -> None:
        """`waiting` says that the worker has work to do, so its sleep is its own."""
        cpu, asleep, threads, memory = self._measure()
        allowance, now = self._allowance, time.monotonic()
        allowance.used += max(cpu - self._cpu, LOOK_SECONDS if waiting and asleep else 0.0)
        allowance.wall_used += min(now - self._looked, _LONGEST_LOOK_GAP)
        self._cpu, self._looked, self.next_look = cpu, now, now + LOOK_SECONDS
        # A call is charged from the first look, as what came before may be earlier calls' time.
        used, wall_used = self._call = self._call or (allowance.used, allowance.wall_used)
        limit = allowance.call_seconds
        if allowance.used - used > limit or allowance.wall_used - wall_used > WALL_FACTOR * max(limit, 1):
            doing = "sleeping or waiting" if asleep else "running"
            advice = "" if asleep else " Does every loop have a way to end on this input?"
            raise Halted(
                "timeout", f"Your code was still {doing} after {limit:g} s, and was stopped.{advice}"
            )
        allowance.check()
        if memory > (allowance.memory_mb + 100) << 20:  # 100 for Python and NumPy themselves
            raise Halted("memory", f"Your code used more than {allowance.memory_mb} MB of memory.")
        if threads > MAX_THREADS:
            raise Halted("crashed", f"Your code started more than {MAX_THREADS} threads, and was stopped.")
        if _overflowing(self._scratch) or _bytes_written(self._pid) > MAX_WRITTEN_BYTES:
            limits = f"{MAX_SCRATCH_FILES} files or {MAX_SCRATCH_BYTES >> 20} MB"
            raise Halted("crashed", f"Your code wrote more than {limits}, and was stopped.")

    def _measure(self) -> tuple[float, bool, int, int]:
        import psutil

        try:
            process = self._process = self._process or psutil.Process(self._pid)
            with process.oneshot():
                asleep = process.status() not in (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)
                return sum(process.cpu_times()[:4]), asleep, process.num_threads(), process.memory_info().rss
        except psutil.Error:  # it has just ended
            return self._cpu, True, 0, 0


def _bytes_written(pid: int) -> int:
    """0 where the system does not tell."""
    with contextlib.suppress(OSError), open(f"/proc/{pid}/io", "rb") as counters:
        return sum(int(line.split()[1]) for line in counters if line.startswith(b"write_bytes:"))
    return 0


def _overflowing(scratch: str) -> bool:
    files = size = 0
    folders = [scratch]
    while folders:
        try:
            with os.scandir(folders.pop()) as entries:
                for entry in entries:
                    files += 1
                    size += entry.stat(follow_symlinks=False).st_size
                    if files > MAX_SCRATCH_FILES or size > MAX_SCRATCH_BYTES:
                        return True
                    if entry.is_dir(follow_symlinks=False):
                        folders.append(entry.path)
        except FileNotFoundError:
            continue
        except OSError:  # a folder that cannot be measured could hide anything
            return True
    return False
