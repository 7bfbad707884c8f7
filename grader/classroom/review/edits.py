"""Changes made on a page. Each says what it replaces, field by field, so that two tabs lose nothing."""

import math
import re
from dataclasses import dataclass, replace
from pathlib import Path

import msgspec
from msgspec import structs

from grader.classroom.batch.adjusting import save_adjustments
from grader.classroom.batch.adjustments import ROUNDING, TOTAL, Adjustment
from grader.classroom.batch.scores import ClassScores, StudentScore, read_scores, score_student
from grader.classroom.review.findings import short_id
from grader.errors import UsageError
from grader.report.scoring import number

_EXCUSED = "EX"
_POINTS = re.compile(r"([+-]?) *(\d{1,6}(?:[.,]\d*)?|[.,]\d+)")


class FormFields(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """An adjustment as its form holds it. A field that is None is left as it is."""

    points: str | None = None
    comment: str | None = None
    rubric: tuple[str, ...] | None = None

    def given(self) -> dict[str, object]:
        return {name: value for name, value in structs.asdict(self).items() if value is not None}


class FormEdit(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    student: str
    """The `short_id` of the label."""
    question: str
    new: FormFields
    was: FormFields


@dataclass(frozen=True)
class EditOutcome:
    score: StudentScore
    before: FormFields
    saved: bool
    """If not, someone else had changed one of its fields."""


def form_fields(adjustment: Adjustment | None) -> FormFields:
    if not adjustment:
        return FormFields("", "", ())
    points = _EXCUSED if adjustment.excused else _as_text(adjustment.points)
    return FormFields(points, adjustment.comment, tuple(adjustment.rubric))


def apply_edits(directory: Path, edits: list[FormEdit], by: str) -> tuple[ClassScores, list[EditOutcome]]:
    """Saves all that conflict with nothing, or nothing if one is not valid."""
    scores = read_scores(directory, unfinished=True)
    people = _by_id(scores)
    changes, seen, verdicts = [], {}, []
    for edit in edits:
        if not (person := people.get(edit.student)) or edit.question not in (*scores.batch.questions, TOTAL):
            raise UsageError("this student or question is no longer in the batch; reload the page")
        current = person.adjustments.get(edit.question)
        change = _changed(scores, person, edit)
        before, after = form_fields(current), form_fields(change)
        saved = all(
            getattr(before, name) in (getattr(edit.was, name), getattr(after, name))
            for name in edit.new.given()
        )
        if saved:
            changes.append(change)
            seen[change.student, change.question] = current
        verdicts.append((before, saved))
    if changes:
        scores = save_adjustments(directory, changes, by=by, seen=seen)
    people = _by_id(scores)
    return scores, [
        EditOutcome(people[edit.student], *each) for edit, each in zip(edits, verdicts, strict=True)
    ]


def _by_id(scores: ClassScores) -> dict[str, StudentScore]:
    return {short_id(each.student.label): each for each in scores.students}


def _changed(scores: ClassScores, person: StudentScore, edit: FormEdit) -> Adjustment:
    change = person.adjustments.get(edit.question) or Adjustment(person.student.label, edit.question)
    if edit.new.points is not None:
        typed = edit.new.points.strip().upper().replace("\N{MINUS SIGN}", "-")
        points = None if typed in ("", _EXCUSED) else _points(typed, scores, person, edit.question)
        change = replace(change, points=points, excused=typed == _EXCUSED)
    if edit.new.comment is not None:
        change = replace(change, comment=edit.new.comment.strip())
    if edit.new.rubric is not None:
        change = replace(change, rubric=edit.new.rubric)
    return change


def _points(typed: str, scores: ClassScores, person: StudentScore, question: str) -> float:
    """A signed number counts from the unadjusted score, so that saving it twice changes nothing."""
    if not (found := _POINTS.fullmatch(typed)):
        raise UsageError(f"{typed[:20]!r} is no number of points; write one such as 7.5, +2 or -1")
    points = float(found[1] + found[2].replace(",", "."))
    maximum = (
        math.inf if question == TOTAL else scores.batch.questions[question]
    )  # a total takes extra credit
    if found[1]:
        others = {name: each for name, each in person.adjustments.items() if name != question}
        plain = score_student(scores.batch, person.row, person.student, others, scores.for_everyone, {})
        start = plain.so_far if question == TOTAL else plain.scores[question]
        if start is None or (question == TOTAL and plain.total is None):
            raise UsageError(f"there is no score yet to count {typed} from; write the points themselves")
        return round(min(max(start + points, 0), maximum), 6)
    if points > maximum + ROUNDING:  # said here, as the file's own message would give a hidden name away
        raise UsageError(f"{typed} is more than the {number(maximum)} points of `{question}`")
    return min(points, maximum)


def _as_text(points: float | None) -> str:
    return "" if points is None else f"{points:.10g}"
