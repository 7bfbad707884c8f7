"""The CSV files of a batch."""

from dataclasses import dataclass

from grader.classroom.batch.store import Batch, ScoreRow
from grader.spreadsheet import Cell

SCORES = "scores.csv"
STUDENTS = "students.csv"
CHANGES = "changes.csv"


@dataclass(frozen=True)
class ScoreChange:
    student: str
    before: float | None
    after: float | None
    reason: str


def score_table(batch: Batch) -> list[list[Cell]]:
    """A fault of the grader's leaves its cell and the total empty, so that no low score is copied."""
    table: list[list[Cell]] = [["student", "total", *batch.questions]]
    for row in batch.rows:
        cells = [None if name in row.ungraded else _cell(row.scores[name]) for name in batch.questions]
        table += [[student.label, _cell(_total(row)), *cells] for student in row.students]
    return table


def student_table(batch: Batch) -> list[list[Cell]]:
    table: list[list[Cell]] = [["student", "name", "sid", "email", "upload", "submitted", "problems"]]
    for row in batch.rows:
        problems = [f"No score: {row.why_ungraded}."] * row.grader_error
        problems += dict.fromkeys([*row.problems.values(), *row.passed_over])
        upload = [row.key, row.submitted.isoformat() if row.submitted else None, " ".join(problems)]
        table += [[each.label, each.name, each.sid, each.email, *upload] for each in row.students]
    return table


def change_table(changes: list[ScoreChange]) -> list[list[Cell]]:
    rows = [[each.student, _cell(each.before), _cell(each.after), each.reason] for each in changes]
    return [["student", "before", "after", "what moved"], *rows]


def changes_between(before: list[ScoreRow], after: list[ScoreRow]) -> list[ScoreChange]:
    """A student who is new has no score that could move."""
    now = {student.label: row for row in after for student in row.students}
    plain = {label.partition(f" ({row.key})")[0] for label, row in now.items()}
    changes = []
    for old in before:
        for student in old.students:
            if not (new := now.get(student.label)):
                reason = "now appears more than once" if student.label in plain else "no longer in the export"
                changes.append(ScoreChange(student.label, _total(old), None, reason))
            elif moved := _moved(old, new):
                changes.append(ScoreChange(student.label, _total(old), _total(new), ", ".join(moved)))
    return changes


def _moved(old: ScoreRow, new: ScoreRow) -> list[str]:
    if old.grader_error != new.grader_error:
        return [new.why_ungraded if new.grader_error else "had no score before"]
    return [name for name in old.scores | new.scores if old.scores.get(name, 0) != new.scores.get(name, 0)]


def _total(row: ScoreRow) -> float | None:
    return None if row.grader_error else row.total


def _cell(points: float | None) -> Cell:
    return int(points) if points is not None and points.is_integer() else points
