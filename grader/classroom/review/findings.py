"""What a class got wrong, added up one submission at a time."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from grader.classroom.batch.store import ScoreRow
from grader.judge.grade import CheckResult, Grade
from grader.report.feedback import VERDICT_WORDS
from grader.report.html import lesson

_NOT_ATTEMPTED = ("missing", "unimplemented")


@dataclass
class Group:
    """Submissions that fail alike. Its example is kept as a place, so that memory does not grow with it."""

    rows: list[int] = field(default_factory=list)
    smallest: tuple[tuple[bool, bool, int], int, int] | None = None
    """The example's size, row, and place among that row's checks."""

    def add(self, row: int, place: int, check: CheckResult) -> None:
        if self.rows[-1:] != [row]:
            self.rows.append(row)
        calls = check.failure.calls if check.failure else []
        example = ((not calls, check.hidden, sum(map(len, calls))), row, place)
        self.smallest = min(example, self.smallest or example)


@dataclass
class ClassFindings:
    count: int = 0
    """The submissions in the figures: all but those on which the grader failed."""
    full_marks: Counter[str] = field(default_factory=Counter)
    not_attempted: Counter[str] = field(default_factory=Counter)
    passes: dict[str, Counter[tuple[str, str, bool]]] = field(default_factory=lambda: defaultdict(Counter))
    """By question, then by a check's name, title and whether it is hidden."""
    mistakes: dict[str, Group] = field(default_factory=lambda: defaultdict(Group))
    unnamed: dict[tuple[object, ...], Group] = field(default_factory=lambda: defaultdict(Group))

    def add(self, row: int, grade: Grade) -> None:
        if grade.grader_error:
            return
        self.count += 1
        for place, check in enumerate(grade.checks):
            self.passes[check.question][check.check, check.title, check.hidden] += check.verdict == "passed"
            if check.mistake:
                self.mistakes[check.mistake].add(row, place, check)
        for question, checks in by_question(grade).items():
            self.full_marks[question] += all(check.verdict == "passed" for check in checks)
            self.not_attempted[question] += all(check.verdict in _NOT_ATTEMPTED for check in checks)
            for check in _unexplained(checks):
                how = check.failure and (check.failure.behaviour or check.failure.message)
                key = (question, check.check, check.hidden, check.verdict, how)
                self.unnamed[key].add(row, grade.checks.index(check), check)


def by_question(grade: Grade) -> dict[str, list[CheckResult]]:
    questions = defaultdict(list)
    for check in grade.checks:
        questions[check.question].append(check)
    return questions


def concerns(row: ScoreRow, grade: Grade) -> list[str]:
    """Reasons to think that the score may not be what the work deserves."""
    if grade.grader_error:
        return [f"No score: {row.why_ungraded}."]
    reasons = list(dict.fromkeys(row.problems.values()))
    if any(check.verdict != "passed" for check in grade.checks):
        reasons += row.passed_over
    for question, checks in by_question(grade).items():
        named = any(check.mistake for check in checks)
        for verdict in ("forbidden", "crashed", "timeout", "memory"):
            if not named and any(check.verdict == verdict for check in checks):
                reasons.append(f"`{question}` {VERDICT_WORDS[verdict]}.")
    if not reasons and all(check.verdict != "passed" for check in grade.checks if not check.hidden):
        reasons.append("No public check passed. Is this the right file, and does it load?")
    return reasons


def _unexplained(checks: list[CheckResult]) -> list[CheckResult]:
    """A question's first failure, as the later ones tend to share its cause. Written answers stand alone."""
    if any(check.mistake for check in checks):
        return []
    failed = [check for check in checks if check.verdict not in ("passed", "not_run", *_NOT_ATTEMPTED)]
    if all(check.hidden and check.failure and not check.failure.calls for check in failed):
        return [check for check in failed if check.verdict == "wrong"] or failed[:1]
    first = lesson(failed)
    return [first] if first else []
