"""The templates of the class report, and the values that several of its pages show."""

import base64
import threading
from datetime import datetime
from functools import cache
from typing import Any

import jinja2
import msgspec

from grader.classroom.batch.adjustments import TOTAL, Adjustment
from grader.classroom.batch.scores import ClassScores, StudentScore
from grader.classroom.batch.store import ScoreRow
from grader.classroom.review.edits import form_fields
from grader.classroom.review.findings import short_id
from grader.report.html import templates
from grader.report.scoring import number

Members = list[StudentScore]
"""Those who share one submission."""
_RENDERING = threading.Lock()
"""A template may draw a picture, and Matplotlib is for one thread at a time."""


def render(template: str, **values: Any) -> str:
    with _RENDERING:
        return _environment().get_template(template).render(**values)


def submissions(scores: ClassScores) -> dict[str, Members]:
    """By `submission_id`, in the order of the batch's rows."""
    found: dict[str, Members] = {}
    for each in scores.students:
        found.setdefault(submission_id(each.row), []).append(each)
    return found


def submission_id(row: ScoreRow) -> str:
    return short_id(row.students[0].label)


def score_text(score: StudentScore, question: str = TOTAL) -> str:
    if question != TOTAL:
        points = score.scores[question]
        return "\N{EN DASH}" if points is None else number(points)
    if score.excused:
        return "excused"
    if score.total is not None:
        return number(score.total)
    return "none" if score.no_score else f"{number(score.so_far)} so far"


def signature(adjustment: Adjustment | None) -> str:
    """Who and when. A row that was typed into the file may have neither."""
    if not adjustment:
        return ""
    try:
        when = f"{datetime.fromisoformat(adjustment.when):%d %b %H:%M}"
    except ValueError:
        when = adjustment.when
    return ", ".join(filter(None, [adjustment.by, when]))


def _sharing_a_form(members: Members, question: str) -> list[Members]:
    """A group's members are changed together while they agree, but each has a total of their own."""
    fields = {form_fields(each.adjustments.get(question)) for each in members}
    return [members] if len(fields) == 1 and question != TOTAL else [[each] for each in members]


@cache
def _environment() -> jinja2.Environment:
    environment = templates("grader.classroom.review")
    environment.filters.update(
        short_id=short_id,
        score_text=score_text,
        signature=signature,
        sharing_a_form=_sharing_a_form,
        fields=lambda adjustment: msgspec.to_builtins(form_fields(adjustment)),
        # Whatever the bytes are, a browser shows nothing but a bitmap under this type.
        bitmap=lambda data: f"data:image/png;base64,{base64.b64encode(data).decode()}",
    )
    return environment
