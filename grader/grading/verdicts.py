"""What grading found. It holds no points, so new point values need no rerun.

Batches store these structs: a change here needs a new format, and a migration, in `classroom/store.py`.
"""

from typing import Literal

import msgspec

from grader.checking.pictures import Picture

Verdict = Literal[
    "passed",
    "wrong",
    "unimplemented",
    "missing",
    "raised",
    "timeout",
    "memory",
    "crashed",
    "forbidden",
    "not_run",
    "pending",
    "grader_error",
]


class Finding(msgspec.Struct, frozen=True, omit_defaults=True):
    """The cause of a failure, as far as behaviour shows it."""

    kind: Literal["mistake", "line", "condition", "relation", "step"]
    text: str
    group: str = ""
    """The same cause with no counts, line numbers or values, so that a class can be grouped by it."""


class Measure(msgspec.Struct, frozen=True, omit_defaults=True):
    """What a check with a sliding score measured."""

    name: str
    value: float
    share: float
    """Of the check's points, from 0 to 1."""
    leaderboard: Literal["", "asc", "desc"] = ""


class Work(msgspec.Struct, frozen=True, omit_defaults=True):
    """What a student wrote and plotted for a manual question."""

    text: str = ""
    figures: list[bytes] = []
    """PNG files, written by the grader from pixels."""


class Failure(msgspec.Struct, frozen=True, omit_defaults=True):
    message: str
    calls: list[str] = []
    """Lines of Python that repeat the failing case."""
    expected: str | None = None
    got: str | None = None
    where: list[str] = []
    """The student's own lines: the traceback, or else the definition that was called."""
    places: list[tuple[str, int]] = []
    """The file and line of each of those."""
    printed: str = ""
    picture: Picture | None = None
    case: int | None = None
    """Its place among the check's cases. None if the check was not run."""
    behaviour: str = ""
    """Equal for two submissions that first fail on the same case in the same way."""


class CheckResult(msgspec.Struct, frozen=True, omit_defaults=True):
    question: str
    check: str
    hidden: bool
    verdict: Verdict
    cases: int
    title: str
    hint: str = ""
    failure: Failure | None = None
    mistake: str | None = None
    advice: str = ""
    """The teacher's words for `mistake`."""
    remarks: list[str] = []
    """Things worth knowing that cost no points."""
    finding: Finding | None = None
    measure: Measure | None = None
    work: Work | None = None


class Grade(msgspec.Struct, frozen=True, omit_defaults=True):
    assignment: str
    checks: list[CheckResult]
    taken: dict[str, str] = {}
    notes: list[str] = []
    """About the files and their top-level code. They are final before any hidden case runs."""
    collaborators: list[str] = []
    partial: bool = False

    @property
    def grader_error(self) -> bool:
        return any(check.verdict == "grader_error" for check in self.checks)
