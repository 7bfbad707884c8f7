"""students.csv and changes.csv."""

from dataclasses import dataclass

from grader.classroom.batch.scores import ClassScores, StudentScore, cell
from grader.classroom.batch.store import Batch
from grader.spreadsheet import Cell

STUDENTS = "students.csv"
CHANGES = "changes.csv"


@dataclass(frozen=True)
class ScoreChange:
    student: str
    before: float | None
    after: float | None
    reason: str


def student_table(batch: Batch) -> list[list[Cell]]:
    table: list[list[Cell]] = [["student", "name", "sid", "email", "upload", "submitted", "problems"]]
    for row in batch.rows:
        problems = [f"No score: {row.no_score}."] if row.no_score else []
        problems += dict.fromkeys([*row.problems.values(), *row.passed_over])
        upload = [row.key, row.submitted.isoformat() if row.submitted else None, " ".join(problems)]
        table += [[each.label, each.name, each.sid, each.email, *upload] for each in row.students]
    return table


def change_table(changes: list[ScoreChange]) -> list[list[Cell]]:
    rows = [[each.student, cell(each.before), cell(each.after), each.reason] for each in changes]
    return [["student", "before", "after", "what moved"], *rows]


def changes_between(before: ClassScores, after: ClassScores) -> list[ScoreChange]:
    """A student who is new has no score that could move."""
    now = {each.student.label: each for each in after.students}
    plain = {label.partition(f" ({each.row.key})")[0] for label, each in now.items()}
    changes = []
    for old in before.students:
        label = old.student.label
        if not (new := now.get(label)):
            reason = "now appears more than once" if label in plain else "no longer in the export"
            changes.append(ScoreChange(label, _points(old), None, reason))
        elif moved := _moved(old, new):
            changes.append(ScoreChange(label, _points(old), _points(new), ", ".join(moved)))
    return changes


def _moved(old: StudentScore, new: StudentScore) -> list[str]:
    if bool(old.no_score) != bool(new.no_score):
        return [new.no_score or "had no score before"]
    names = old.scores | new.scores
    return [name for name in names if (old.scores.get(name) or 0) != (new.scores.get(name) or 0)]


def _points(score: StudentScore) -> float | None:
    return None if score.no_score or score.excused else score.so_far
