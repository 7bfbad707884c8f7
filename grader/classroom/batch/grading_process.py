"""One grading process: a judge with its own warm sandbox, fed submissions through a pipe.

Both ends of the pipe are ours, and student code holds neither, so pickle is safe here.
"""

import contextlib
import os
import pickle
import shutil
import signal
import sys
import threading
from dataclasses import dataclass
from pathlib import Path
from queue import SimpleQueue
from typing import Any, BinaryIO

from grader.errors import UsageError
from grader.execution.sandbox.sandbox import Sandbox

_LEAST_FREE_BYTES = 1_000_000


@dataclass(frozen=True)
class GradingSetup:
    assignment: str
    folder: Path
    stub_folder: Path
    rules: str
    confined: bool
    secrets: tuple[Path, ...]


def serve(core: int | None) -> None:
    """Reads a GradingSetup, then answers each Submission with a Grade as JSON, or with a UsageError."""
    if core is not None:
        os.sched_setaffinity(0, {core})
        with contextlib.suppress(
            OSError
        ):  # so that each reply does not interrupt the worker to wake the judge
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
    replies = os.dup(1)
    os.dup2(2, 1)  # a print in a check must not land in the pipe
    signal.signal(signal.SIGTERM, _stop)
    requests: SimpleQueue[Any] = SimpleQueue()
    threading.Thread(target=_listen, args=(requests,), daemon=True).start()
    with contextlib.suppress(BrokenPipeError), open(replies, "wb") as stream:
        try:
            _answer(requests.get(), requests, stream)
        except (UsageError, OSError) as error:
            pickle.dump(UsageError(str(error)), stream)


def _answer(setup: GradingSetup, submissions: SimpleQueue[Any], replies: BinaryIO) -> None:
    with Sandbox(setup.confined, setup.secrets) as sandbox:
        # Imported only now: the fork server warms up meanwhile.
        import msgspec

        from grader.classroom.batch.fingerprints import rules_fingerprint
        from grader.course.assignment import Assignment
        from grader.grading.grade import Options, grade

        assignment = Assignment(setup.assignment, setup.folder, setup.stub_folder, staff=True)
        if rules_fingerprint(assignment, setup.confined) != setup.rules:
            raise UsageError(
                f"a grading process has another version of the grader or of {setup.assignment}; "
                "make them the same, and run this again"
            )
        while True:
            graded = grade(assignment, submissions.get(), Options(sandbox))
            if shutil.disk_usage(sandbox.root).free < _LEAST_FREE_BYTES:  # a correct program may have failed
                raise UsageError(
                    f"{os.path.dirname(sandbox.root)} is full; free some space, and run this again"
                )
            pickle.dump(msgspec.json.encode(graded), replies)
            replies.flush()


def _listen(requests: SimpleQueue[Any]) -> None:
    """The pipe closes when the batch ends, however it ends. Then this process stops, even in mid-question."""
    try:
        with contextlib.suppress(EOFError, pickle.UnpicklingError), open(0, "rb", closefd=False) as stream:
            while True:
                requests.put(pickle.load(stream))
    finally:
        os.kill(os.getpid(), signal.SIGTERM)


def _stop(*_: object) -> None:
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    sys.exit()
