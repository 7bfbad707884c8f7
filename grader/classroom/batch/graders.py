"""Where a batch sends its submissions, and what runs there for each."""

import contextlib
import functools
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from dataclasses import dataclass
from pathlib import Path

import msgspec

from grader.classroom.batch.fingerprints import rules_fingerprint
from grader.course.assignment import Assignment
from grader.errors import UsageError
from grader.grading.grade import Options, grade
from grader.grading.pool import Pool, sandbox
from grader.grading.submission import Submission
from grader.grading.verdicts import Grade


@dataclass(frozen=True)
class GradingSetup:
    assignment: str
    folder: Path
    stub_folder: Path
    seed: str
    rules: str
    confined: bool
    secrets: tuple[Path, ...]


@dataclass(frozen=True)
class Graders:
    submit: Callable[[Submission], Future[Grade | None]]
    """A future gives None, or raises ProcessDied, if grading broke down twice."""
    capacity: int
    """How many submissions to keep under way, so that no process waits for the next."""


@contextlib.contextmanager
def local_graders(setup: GradingSetup, jobs: int) -> Iterator[Graders]:
    with grading_pool(setup, jobs) as pool:
        yield Graders(lambda submission: pool.submit(grade_one, setup, submission), 2 * jobs)


def grading_pool(setup: GradingSetup, jobs: int) -> Pool:
    return Pool(jobs, setup.confined, setup.secrets, spoiled=lambda graded: not graded or graded.grader_error)


def grade_one(setup: GradingSetup, submission: Submission) -> Grade | None:
    try:
        graded = grade(_assignment(setup), submission, Options(sandbox()))
        return msgspec.json.decode(msgspec.json.encode(graded), type=Grade)  # as a rerun will read it
    except (UsageError, OSError):
        raise
    except Exception:  # a bug that one submission meets must not stop the class
        traceback.print_exc()
        return None


@functools.cache
def _assignment(setup: GradingSetup) -> Assignment:
    assignment = Assignment(setup.assignment, setup.folder, setup.stub_folder, staff=True, seed=setup.seed)
    if rules_fingerprint(assignment, setup.confined) != setup.rules:
        raise UsageError(
            f"a grading process has another version of the grader or of {setup.assignment}; "
            "make them the same, and run this again"
        )
    return assignment
