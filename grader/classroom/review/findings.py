"""What a class got wrong, added up one submission at a time."""

import hashlib
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from grader.course.manifest import MANUAL
from grader.grading.verdicts import CheckResult, Grade
from grader.report.scoring import failed, finding_of, first_failure

_NOT_ATTEMPTED = ("missing", "unimplemented")


@dataclass
class FailureGroup:
    """Submissions that fail alike: in one question, or by one named mistake in any."""

    id: str
    heading: str
    explained: bool
    """Whether they share a cause. If not, they only fail in the same way."""
    example: CheckResult
    rows: dict[int, list[str]] = field(default_factory=dict)
    """With the questions in which each fails this way."""

    @property
    def questions(self) -> list[str]:
        return list(dict.fromkeys(question for each in self.rows.values() for question in each))


@dataclass
class ClassFindings:
    count: int = 0
    """The submissions in the figures: all but those that could not be graded."""
    full_marks: Counter[str] = field(default_factory=Counter)
    not_attempted: Counter[str] = field(default_factory=Counter)
    passes: dict[str, Counter[tuple[str, str, bool]]] = field(default_factory=lambda: defaultdict(Counter))
    """By question, then by a check's name, title and whether it is hidden."""
    groups: dict[str, FailureGroup] = field(default_factory=dict)

    def add(self, row: int, grade: Grade) -> list[FailureGroup]:
        """Returns the groups that the submission joined."""
        if grade.grader_error or not grade.checks:
            return []
        self.count += 1
        joined = {}
        for question, checks in by_question(grade).items():
            automatic = [check for check in checks if check.check != MANUAL]
            for check in automatic:
                self.passes[question][check.check, check.title, check.hidden] += check.verdict == "passed"
            self.full_marks[question] += all(check.verdict == "passed" for check in automatic)
            self.not_attempted[question] += all(check.verdict in _NOT_ATTEMPTED for check in checks)
            for check in _explained(automatic) or _unexplained(automatic):
                group = self._join(row, check)
                joined[group.id] = group
        return list(joined.values())

    def largest_first(self, explained: bool) -> list[FailureGroup]:
        groups = [group for group in self.groups.values() if group.explained == explained]
        return sorted(groups, key=lambda group: -len(group.rows))

    def _join(self, row: int, check: CheckResult) -> FailureGroup:
        key = group_id(check)
        group = self.groups.setdefault(key, FailureGroup(key, _heading(check), bool(_cause(check)), check))
        if check.question not in group.rows.setdefault(row, []):
            group.rows[row].append(check.question)
        group.example = min(group.example, check, key=_size)
        return group


def by_question(grade: Grade) -> dict[str, list[CheckResult]]:
    questions = defaultdict(list)
    for check in grade.checks:
        questions[check.question].append(check)
    return questions


def group_id(check: CheckResult) -> str:
    if check.mistake and _cause(check) == check.mistake:
        return short_id(check.mistake)
    how = check.failure and (check.failure.behaviour or check.failure.message)
    return short_id(check.question, _cause(check) or (check.check, check.hidden, check.verdict, how))


def short_id(*parts: object) -> str:
    """For addresses: the same after a regrade, and it shows no name."""
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:12]


def _cause(check: CheckResult) -> str | None:
    if not (finding := finding_of(check)):
        return check.mistake
    if finding.kind == "mistake" and check.mistake:
        return check.mistake
    return finding.group or finding.text


def _heading(check: CheckResult) -> str:
    if cause := _cause(check):
        return check.advice if cause == check.mistake and check.advice else cause
    if check.failure and check.failure.got and len(check.failure.got) <= 40:
        return f"{check.title} (got {check.failure.got})"
    return check.title


def _size(check: CheckResult) -> tuple[bool, bool, int]:
    """The best example can be pasted, is public, and is short."""
    calls = check.failure.calls if check.failure else []
    return not calls, check.hidden, sum(map(len, calls))


def _explained(checks: list[CheckResult]) -> list[CheckResult]:
    """A named mistake is recognised from all of a question's failures, so it stands for them all."""
    return [check for check in checks if check.mistake] or [check for check in checks if _cause(check)]


def _unexplained(checks: list[CheckResult]) -> list[CheckResult]:
    """A question's first failure, as the later ones tend to share its cause. Written answers stand alone."""
    tried = [check for check in checks if failed(check) and check.verdict not in _NOT_ATTEMPTED]
    if all(check.hidden and check.failure and not check.failure.calls for check in tried):
        return [check for check in tried if check.verdict == "wrong"] or tried[:1]
    first = first_failure(tried)
    return [first] if first else []
