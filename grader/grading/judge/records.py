"""What the judge saw. The later stages work from this alone."""

from dataclasses import dataclass, field
from typing import Any

from grader.checking.checks import Case, CaseSet
from grader.checking.failing import CheckFailed
from grader.checking.scores import Score
from grader.execution.protocol.messages import Note, Place, Traced
from grader.grading.calls.proxy import Invocation, Program
from grader.grading.verdicts import Verdict


@dataclass(slots=True)
class CaseRecord:
    case: Case
    calls: list[Invocation | Program] = field(default_factory=list)
    last_reply: Any = None
    """Of a case that passed, kept only if it is small."""
    reply_bytes: int = 0
    printed: str = ""
    failure: CheckFailed | None = None
    score: Score | None = None
    trace: Traced | None = None
    after_others: bool = False
    """Its process had run other cases."""


@dataclass
class Habits:
    """What student code did that costs nothing by itself."""

    changed_arguments: dict[tuple[str, int], None] = field(default_factory=dict)
    """Each function and position of an argument that was changed in place."""
    liberties: dict[str, None] = field(default_factory=dict)
    """Answers that were accepted in another shape than the contract's."""
    notes: dict[Note, None] = field(default_factory=dict)
    near_time_limit: bool = False


@dataclass
class CheckRecord:
    question: str
    check: str
    hidden: bool
    verdict: Verdict
    reason: str = ""
    """Why it has that verdict, where no case says."""
    cases: CaseSet = field(default_factory=CaseSet)
    runs: list[CaseRecord] = field(default_factory=list)
    """Of the first so many of `cases`. They go on past a failure as far as the time for feedback lasts."""
    alone: CaseRecord | None = None
    """The first failing case again, in a fresh process, traced."""
    score: Score | None = None
    habits: Habits = field(default_factory=Habits)
    """Of all of the question's checks in this phase."""
    overwritten: dict[str, Place] = field(default_factory=dict)
    forgiven_for: list[str] = field(default_factory=list)
    """The helpers with whose correct versions it passed."""

    not_only_for: list[str] = field(default_factory=list)
    """The helpers with whose correct versions it failed too."""

    @property
    def first_failure(self) -> CaseRecord | None:
        return next((run for run in self.runs if run.failure), None)

    @property
    def needs_earlier_calls(self) -> bool:
        """Its first failing case passes in a fresh process, and not by the luck of the draws."""
        first = self.first_failure
        if not first or not first.failure or first.failure.is_statistical:
            return False
        return bool(first.after_others and self.alone and not self.alone.failure)

    @property
    def falls_short(self) -> bool:
        """Through the student's doing."""
        return self.verdict not in ("passed", "not_run", "grader_error")
