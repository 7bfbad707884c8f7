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
    "grader_error",
]


class Failure(msgspec.Struct, frozen=True, omit_defaults=True):
    message: str
    calls: list[str] = []
    """Lines of Python that repeat the failing case."""
    expected: str | None = None
    got: str | None = None
    where: list[str] = []
    """The student's own lines: the traceback, or else the definition that was called."""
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
