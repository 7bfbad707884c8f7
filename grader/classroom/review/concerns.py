"""Reasons to think that a score is not what the work deserves."""

from collections.abc import Iterator

from grader.classroom.batch.store import Batch, GradeRecord, ScoreRow
from grader.classroom.review.findings import by_question
from grader.grading.verdicts import CheckResult
from grader.grading.written.answers import AnswerSheet, Unreadable
from grader.report.feedback import VERDICT_WORDS
from grader.report.scoring import failed

_STOPPED = ("forbidden", "crashed", "timeout", "memory")


def concerns(batch: Batch, row: ScoreRow, record: GradeRecord) -> list[str]:
    if row.no_score:
        return [f"No score: {row.no_score}."]
    grade = record.grade
    reasons = list(row.problems.values())
    if any(map(failed, grade.checks)):
        reasons += row.passed_over
    for question, checks in by_question(grade).items():
        reasons += _about_question(question, checks)
    public = [check for check in grade.checks if not check.hidden and check.verdict != "pending"]
    if not reasons and public and all(check.verdict != "passed" for check in public):
        reasons.append("No public check passed. Is this the right file, and does it load?")
    return list(dict.fromkeys([*reasons, *_unreadable_answers(batch, record)]))


def _about_question(question: str, checks: list[CheckResult]) -> Iterator[str]:
    # A misnamed function's message names it. A missing file's repeats one of the row's problems.
    yield from (check.failure.message for check in checks if check.verdict == "missing" and check.failure)
    if not any(check.mistake for check in checks):
        verdicts = {check.verdict for check in checks}
        yield from (f"`{question}` {VERDICT_WORDS[each]}." for each in _STOPPED if each in verdicts)


def _unreadable_answers(batch: Batch, record: GradeRecord) -> Iterator[str]:
    for question in batch.manifest.questions.values() if batch.manifest else ():
        if not question.asks or question.file not in record.sources:
            continue
        sheet = AnswerSheet(record.sources[question.file])
        if sheet.problem:
            yield f"{question.file} {sheet.problem}."
        for name, ask in question.asks.items():
            try:
                sheet.answer(name, ask)
            except Unreadable as error:
                yield f"The answer to `{name}` could not be read: it {error}."
