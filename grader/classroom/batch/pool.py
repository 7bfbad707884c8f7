"""The grading processes of one machine. Each is a fresh interpreter, so none is forked from threads."""

import contextlib
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from queue import LifoQueue

import msgspec

from grader.classroom.batch.grading_process import GradingSetup
from grader.errors import UsageError
from grader.grading.submission import Submission
from grader.grading.verdicts import Grade

_ATTEMPTS = 2
_STOP_SECONDS = 10


@dataclass(frozen=True)
class Graders:
    """Where submissions are sent. A future gives None if the submission's grading process kept dying."""

    submit: Callable[[Submission], Future[Grade | None]]
    capacity: int
    """How many submissions to keep under way, so that no process waits for the next."""


def usable_cores() -> list[int]:
    return sorted(os.sched_getaffinity(0)) if sys.platform == "linux" else list(range(os.cpu_count() or 1))


@contextlib.contextmanager
def local_graders(setup: GradingSetup, jobs: int) -> Iterator[Graders]:
    cores = usable_cores()
    # A judge and its worker take turns, which is quickest on one core. With fewer jobs than cores,
    # pinning could crowd two batches onto one core while another stands idle.
    pinned = sys.platform == "linux" and jobs == len(cores)
    pool = GradingPool(setup, cores if pinned else [None] * jobs)
    threads = ThreadPoolExecutor(jobs)
    try:
        yield Graders(lambda submission: threads.submit(pool.grade, submission), 2 * jobs)
    finally:
        pool.close()
        threads.shutdown(cancel_futures=True)


class GradingPool:
    """One process for each item of `cores`, started when first needed. Any thread may call `grade`."""

    def __init__(self, setup: GradingSetup, cores: Sequence[int | None]) -> None:
        self._processes = [_GradingProcess(setup, core) for core in cores]
        self._idle: LifoQueue[_GradingProcess] = LifoQueue()
        for process in self._processes:
            self._idle.put(process)

    def grade(self, submission: Submission) -> Grade | None:
        process = self._idle.get()
        try:
            for _ in range(_ATTEMPTS):
                grade = process.grade(submission)
                if grade and not grade.grader_error:
                    break
                process.stop()  # whatever broke must not reach the next student
            return grade
        finally:
            self._idle.put(process)

    def close(self) -> None:
        for process in self._processes:
            process.retired = True
        for process in self._processes:
            process.stop()


class _GradingProcess:
    def __init__(self, setup: GradingSetup, core: int | None) -> None:
        self._setup, self._core = setup, core
        self._process: subprocess.Popen[bytes] | None = None
        self._lock = threading.Lock()
        self.retired = False

    def grade(self, submission: Submission) -> Grade | None:
        with self._lock:
            if self.retired:
                return None
            requests = [submission] if self._process else [self._setup, submission]
            process = self._process = self._process or self._start()
        assert process.stdin and process.stdout
        try:
            with contextlib.suppress(BrokenPipeError):  # it may have left its reason in the other pipe
                process.stdin.writelines(map(pickle.dumps, requests))
                process.stdin.flush()
            reply = pickle.load(process.stdout)
        except (EOFError, OSError, ValueError, pickle.UnpicklingError):
            return None
        if isinstance(reply, UsageError):
            self.stop()
            raise reply
        return msgspec.json.decode(reply, type=Grade)

    def stop(self) -> None:
        with self._lock:
            process, self._process = self._process, None
        if process:
            with contextlib.suppress(BrokenPipeError), process:
                process.terminate()
                with contextlib.suppress(subprocess.TimeoutExpired):
                    process.wait(_STOP_SECONDS)
                process.kill()

    def _start(self) -> subprocess.Popen[bytes]:
        script = f"import sys; sys.path[:] = {sys.path!a}; import {GradingSetup.__module__} as m; m.serve({self._core})"
        return subprocess.Popen(
            [sys.executable, "-c", script],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, "OPENBLAS_NUM_THREADS": "1"},
            start_new_session=True,  # Ctrl-C is for the batch, which then stops its processes in order
        )
