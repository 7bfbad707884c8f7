"""Grading on a Dask cluster. The assignment and each submission travel as bytes: no files are shared."""

import contextlib
import hashlib
import logging
import multiprocessing
import pickle
import socket
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import Future
from dataclasses import replace
from pathlib import Path
from typing import Any

from distributed import Client, KilledWorker, Reschedule, WorkerPlugin, get_worker

from grader.classroom.batch.graders import Graders, GradingSetup, grade_one, grading_pool
from grader.course.assignment import Assignment
from grader.course.layout import CASES
from grader.errors import UsageError
from grader.files import write_atomically
from grader.grading.pool import ProcessDied
from grader.grading.submission import Submission
from grader.grading.verdicts import Grade

_LEAST_CAPACITY = 32
"""Leaves work for machines that join later."""


@contextlib.contextmanager
def cluster_graders(
    assignment: Assignment, setup: GradingSetup, address: str, directory: Path
) -> Iterator[Graders]:
    logging.disable()  # Dask logs tracebacks as it loses its scheduler; we give the cause in one line
    # Named after the batch, so that a rerun replaces whatever a killed run left on the workers.
    name = (
        "grader-"
        + hashlib.sha256(ascii((socket.gethostname(), directory.resolve())).encode()).hexdigest()[:16]
    )
    with _blamed_on(address):
        client: Any = Client(address, set_as_default=False)  # type: ignore[no-untyped-call]
    with client:
        with _blamed_on(address):
            client.register_plugin(_GradingPlugin(assignment, setup), name=name)
            threads = sum(client.nthreads().values())
        if not threads:
            print(f"Waiting for a worker to join {address}.", file=sys.stderr)

        def submit(submission: Submission) -> Future[Grade | None]:
            outcome: Future[Grade | None] = Future()
            with _blamed_on(address):
                task = client.submit(_grade, name, pickle.dumps(submission), pure=False)
            tasks.add(task)
            task.add_done_callback(lambda done: settle(done, outcome))
            return outcome

        def settle(task: Any, outcome: Future[Grade | None]) -> None:
            try:
                with _blamed_on(address):
                    outcome.set_result(_result(task))
            except UsageError as error:
                outcome.set_exception(error)
            tasks.discard(task)

        tasks: set[Any] = set()  # Dask cancels a task that nothing refers to
        try:
            yield Graders(submit, max(_LEAST_CAPACITY, 2 * threads))
        finally:
            with contextlib.suppress(Exception):  # the scheduler may be gone, and its plugins with it
                client.cancel(list(tasks))
                client.unregister_worker_plugin(name)


def _result(task: Any) -> Grade | None:
    try:
        grade: Grade | None = task.result()
    except KilledWorker:
        return None
    return grade


@contextlib.contextmanager
def _blamed_on(address: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        cause = " ".join(str(error).split()) or type(error).__name__
        raise UsageError(f"the cluster at {address} failed: {cause}") from None


class _GradingPlugin(WorkerPlugin):
    """Gives each Dask worker, late joiners too, a copy of the assignment and its own grading processes."""

    def __init__(self, assignment: Assignment, setup: GradingSetup) -> None:
        self.grading = setup
        self.leaving = False
        folder = assignment.folder
        # The last two may lie behind a link to a folder, which rglob does not follow.
        paths = {*folder.rglob("*"), *assignment.source_files(), *assignment.data_files()}
        self._files = {
            f"reference/{path.relative_to(folder).as_posix()}": path.read_bytes()
            for path in paths
            if path.is_file() and "__pycache__" not in path.parts
        }
        self._files |= {f"stubs/{name}": stub for name, stub in assignment.stubs.items()}

    def setup(self, worker: Any) -> None:
        self._copy = tempfile.TemporaryDirectory(prefix="assignment-", dir=worker.local_directory)
        root = Path(self._copy.name)
        for name, content in self._files.items():
            write_atomically(root / name, content)
        secrets = (root, root / "reference" / CASES)
        self.grading = replace(
            self.grading, folder=root / "reference", stub_folder=root / "stubs", secrets=secrets
        )
        # Dask's workers are daemons, which may start no process lest it outlive them. The pool's end with them.
        multiprocessing.current_process().daemon = False
        self.pool = grading_pool(self.grading, worker.state.nthreads)

    def teardown(self, worker: Any) -> None:
        self.leaving = True
        self.pool.close()
        self._copy.cleanup()


def _grade(plugin: str, submission: bytes) -> Grade | None:
    own = get_worker().plugins[plugin]
    assert isinstance(own, _GradingPlugin)
    try:
        return own.pool.submit(grade_one, own.grading, pickle.loads(submission)).result()
    except ProcessDied:
        return None
    finally:
        if own.leaving:  # its grading processes were stopped, which is no verdict on this submission
            raise Reschedule
