"""One submission's page: its failures beside its code."""

import os
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from grader.classroom.batch.store import Batch, GradeRecord, results_path
from grader.classroom.review.code import listings, place_to_show
from grader.classroom.review.findings import by_question, group_id
from grader.classroom.review.pages import Members, render
from grader.course.manifest import MANUAL, Manual, Question
from grader.grading.verdicts import CheckResult
from grader.report.feedback import details
from grader.report.scoring import failed, first_failure


@dataclass(frozen=True)
class Detail:
    """How much of a submission a page holds."""

    most_bytes: int
    """Of code, and again of figures."""
    characters: int
    """Of each piece of a failure."""
    rich: bool
    """With coloured code, and the student's figures."""
    served: bool = False
    """With forms, and every failure in full. Otherwise only the first of each question is."""


@dataclass(frozen=True)
class ShownCheck:
    result: CheckResult
    pieces: list[tuple[str, str]]
    place: tuple[str, int] | None
    group: str
    is_first: bool


def student_page(
    batch: Batch, members: Members, record: GradeRecord, concerns: list[str], detail: Detail
) -> str:
    questions = by_question(record.grade)
    specs = batch.manifest.questions if batch.manifest else {}
    shown = {name: _shown(record, checks, specs.get(name), detail) for name, checks in questions.items()}
    firsts = [check.result for checks in shown.values() for check in checks if check.is_first]
    pictured = [check for check in firsts if check.failure and check.failure.picture and detail.served]
    figures = [figure for check in record.grade.checks if check.work for figure in check.work.figures]
    manual = manual_questions(batch)
    adjusted = {question for member in members for question in member.adjustments}
    notable = [name for name in batch.questions if shown.get(name) or name in manual or name in adjusted]
    return render(
        "student.html",
        batch=batch,
        members=members,
        grade=record.grade,
        concerns=concerns,
        shown=shown,
        results=questions,
        manual=manual,
        adjusted=adjusted,
        notable=notable,
        all_passed=bool(questions) and not any(map(failed, record.grade.checks)),
        drawn=next(iter(pictured), None),
        listings=list(listings(record, detail.most_bytes, detail.rich)),
        link=quote(os.fsencode(results_path(Path(), members[0].student).as_posix())),
        with_figures=detail.served or (detail.rich and sum(map(len, figures)) <= detail.most_bytes),
        served=detail.served,
    )


def manual_questions(batch: Batch) -> dict[str, Manual]:
    questions = batch.manifest.questions if batch.manifest else {}
    return {name: question.manual for name, question in questions.items() if question.manual}


def _shown(
    record: GradeRecord, checks: list[CheckResult], spec: Question | None, detail: Detail
) -> list[ShownCheck]:
    first = first_failure(checks)
    shown = []
    for check in checks:
        if check.check != MANUAL and (check.verdict != "passed" or check.remarks):
            in_full = detail.served or check is first or not failed(check)
            pieces = (
                [(label, _clip(text, detail.characters)) for label, text in details(check)] if in_full else []
            )
            place = place_to_show(record, check, spec) if in_full else None
            shown.append(ShownCheck(check, pieces, place, group_id(check), check is first))
    return shown


def _clip(text: str, most: int) -> str:
    if len(text) <= most:
        return text
    return f"{text[: most // 2]}\n[... see the full results]\n{text[-most // 2 :]}"
