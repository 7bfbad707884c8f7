"""Points for a Grade: one entry for each question's public checks, and one for its hidden checks."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from fractions import Fraction

from msgspec import structs

from grader.course.manifest import Manifest
from grader.grading.verdicts import CheckResult, Finding, Grade, Verdict


@dataclass(frozen=True)
class StaffChanges:
    """What people decided about one student's work."""

    points: dict[str, Fraction] = field(default_factory=dict)
    """The scores that replace those of these questions."""
    voided: tuple[tuple[str, str], ...] = ()
    """The question and name of each check that earns its points whatever its verdict."""
    total: Fraction | None = None
    excused: bool = False
    notes: dict[str, list[str]] = field(default_factory=dict)
    """By question: what was changed, and the staff's comments."""
    overall_notes: list[str] = field(default_factory=list)

    @property
    def settles_total(self) -> bool:
        return self.excused or self.total is not None


NO_CHANGES = StaffChanges()


@dataclass(frozen=True)
class ScoredEntry:
    question: str
    hidden: bool
    checks: list[CheckResult]
    points: dict[str, Fraction]
    visible: bool
    """Whether the student sees it before grades are published."""
    voided: tuple[str, ...] = ()
    adjusted: Fraction | None = None
    """Its part of the score that staff gave the question."""

    @property
    def name(self) -> str:
        return f"{self.question} ({'hidden' if self.hidden else 'public'})"

    def earned(self, check: CheckResult) -> Fraction:
        own = next(
            each for each in self.checks if each.check == check.check
        )  # `check` may be a censored copy
        points = self.points[own.check]
        if own.verdict == "passed" or own.check in self.voided:
            return points
        if own.verdict == "pending":
            return self.adjusted or Fraction()
        if own.verdict == "wrong" and own.measure:
            return points * Fraction(f"{own.measure.share:.6f}")
        return Fraction()

    @property
    def score(self) -> Fraction:
        return sum(map(self.earned, self.checks), Fraction()) if self.adjusted is None else self.adjusted

    @property
    def maximum(self) -> Fraction:
        return sum(self.points.values(), Fraction())

    @property
    def manual(self) -> bool:
        return any(each.verdict == "pending" for each in self.checks)

    @property
    def pending(self) -> bool:
        """A person has still to mark it."""
        return self.verdict == "pending"

    @property
    def verdict(self) -> Verdict:
        if self.manual and self.adjusted is not None:
            return "passed" if self.adjusted >= self.maximum else "wrong"
        counted = [each for each in self.checks if each.check not in self.voided]
        verdicts = [each.verdict for each in counted if each.verdict != "passed"]
        return "grader_error" if "grader_error" in verdicts else next(iter(verdicts), "passed")

    @property
    def mistake(self) -> str | None:
        return next((each.mistake for each in self.checks if each.mistake), None)

    @property
    def finding(self) -> Finding | None:
        """Of the failure that is shown first, and only if the student may see it."""
        first = first_failure([each for each in self.for_student() if finding_of(each)])
        return finding_of(first) if first and self.verdict != "passed" else None

    def for_student(self) -> list[CheckResult]:
        return list(map(without_cases, self.checks)) if self.hidden and self.visible else self.checks


def without_cases(check: CheckResult) -> CheckResult:
    """Its verdict and the teacher's words, and nothing that came from a case."""
    finding = check.finding if check.finding and check.finding.kind == "mistake" else None
    return structs.replace(check, failure=None, remarks=[], finding=finding, measure=None)


def finding_of(check: CheckResult) -> Finding | None:
    """A grade stored in format 1 has a mistake's advice, but no finding."""
    return check.finding or (Finding("mistake", check.advice) if check.advice else None)


def failed(check: CheckResult) -> bool:
    return check.verdict not in ("passed", "not_run", "pending")


def teaching_order(check: CheckResult) -> tuple[bool, ...]:
    """Sorts a question's failures so that the one to show in full comes first."""
    return check.verdict != "grader_error", check.hidden, not check.mistake, not check.finding


def first_failure(checks: Iterable[CheckResult]) -> CheckResult | None:
    return min(filter(failed, checks), key=teaching_order, default=None)


def entries(manifest: Manifest, grade: Grade, changes: StaffChanges = NO_CHANGES) -> list[ScoredEntry]:
    found = []
    for question, spec in manifest.questions.items():
        voided = tuple(check for owner, check in changes.voided if owner == question)
        own = []
        for hidden in (False, True):
            checks = [each for each in grade.checks if (each.question, each.hidden) == (question, hidden)]
            if checks:
                waits = checks[0].verdict == "pending" and question not in changes.points
                visible = not hidden or waits or (manifest.hidden_feedback == "hints" and spec.has_checks)
                own.append(ScoredEntry(question, hidden, checks, spec.points(hidden), visible, voided))
        found += _adjusted(own, changes.points[question]) if question in changes.points else own
    return found


def _adjusted(question: list[ScoredEntry], points: Fraction) -> list[ScoredEntry]:
    """The hidden entry takes as much of the change as it can hold, and the public one the rest."""
    change = points - totals(question)[0]
    adjusted = []
    for entry in reversed(question):
        score = min(max(entry.score + change, Fraction()), entry.maximum)
        change -= score - entry.score
        adjusted.append(replace(entry, adjusted=score))
    return adjusted[::-1]


def totals(chosen: Iterable[ScoredEntry]) -> tuple[Fraction, Fraction]:
    """The score and the maximum."""
    score = maximum = Fraction()
    for entry in chosen:
        score += entry.score
        maximum += entry.maximum
    return score, maximum


def pending_points(chosen: Iterable[ScoredEntry]) -> Fraction:
    return totals(entry for entry in chosen if entry.pending)[1]


def as_fraction(points: Fraction | float) -> Fraction:
    """The value that a float stands for: 1.005 and a third, not their nearest binary fractions."""
    return Fraction(points).limit_denominator(10**9)


def number(points: Fraction | float) -> str:
    """To two decimals, with a half rounded up."""
    hundredths = math.floor(as_fraction(points) * 100 + Fraction(1, 2))
    return f"{hundredths / 100:.2f}".rstrip("0").rstrip(".")
