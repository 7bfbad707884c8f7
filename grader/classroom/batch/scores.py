"""Each student's score: the automatic one, with the adjustments applied."""

import math
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from grader.classroom.batch.adjustments import EVERYONE, TOTAL, Adjustment, Key, read_adjustments
from grader.classroom.batch.applied import Applied, Basis, adjustments_lock, read_applied
from grader.classroom.batch.edited_scores import ScoresEdited, refuse_edited_scores
from grader.classroom.batch.store import Batch, ScoreRow, read_batch
from grader.classroom.exports.uploads import Submitter
from grader.report.scoring import as_fraction, number
from grader.spreadsheet import Cell


@dataclass(frozen=True)
class StudentScore:
    student: Submitter
    row: ScoreRow
    scores: dict[str, float | None]
    """None for a question that is pending, or that could not be graded."""
    so_far: float
    """The total that staff set, or else the sum of the scores that are known."""
    excused: bool
    pending: list[str]
    """The questions that a person has still to mark."""
    no_score: str
    """Why there is none, or empty."""
    adjustments: dict[str, Adjustment]
    """The student's own, by question."""
    flags: dict[str, str]
    """By question, what has changed since its adjustment was made."""

    @property
    def total(self) -> float | None:
        return None if self.excused or self.pending or self.no_score else self.so_far


@dataclass(frozen=True)
class ClassScores:
    batch: Batch
    students: list[StudentScore]
    for_everyone: dict[str, Adjustment]

    @property
    def voided(self) -> list[Adjustment]:
        return [each for each in self.for_everyone.values() if each.voids]

    def table(self) -> list[list[Cell]]:
        """scores.csv. A total that is not known is no number, so that no low score is copied."""
        waiting = any(each.pending for each in self.students)
        table: list[list[Cell]] = [
            ["student", TOTAL, *self.batch.questions, *(["so far"] if waiting else [])]
        ]
        for each in self.students:
            cells = [each.student.label, _total_cell(each)]
            for name, points in each.scores.items():
                cells.append("pending" if points is None and name in each.row.pending else cell(points))
            if waiting:
                cells.append(None if each.excused or each.no_score else cell(each.so_far))
            table.append(cells)
        return table


def read_scores(directory: Path, unfinished: bool = False) -> ClassScores:
    """With `unfinished`, a batch that is being run again gives the scores of its last whole run."""
    try:
        return read_scores_once(directory, unfinished)
    except ScoresEdited:
        with adjustments_lock(directory):  # another process may have been between two of its writes
            return read_scores_once(directory, unfinished)


def read_scores_once(directory: Path, unfinished: bool) -> ClassScores:
    batch, applied = read_batch(directory, unfinished), read_applied(directory)
    scores = score_class(batch, read_adjustments(directory, batch).decided(), applied)
    check_scores_file(directory, applied, batch, scores)
    return scores


def check_scores_file(directory: Path, applied: Applied, last_run: Batch, due: ClassScores) -> None:
    written = applied.tables or [score_class(last_run, {}, applied).table()]  # format 1 keeps no copy
    refuse_edited_scores(directory, written, due.table())


def score_class(batch: Batch, adjustments: dict[Key, Adjustment], applied: Applied) -> ClassScores:
    by_student = grouped(adjustments)
    shared = by_student[EVERYONE]
    students = [
        score_student(
            batch, row, student, by_student[student.label], shared, applied.bases.get(student.label, {})
        )
        for row in batch.rows
        for student in row.students
    ]
    return ClassScores(batch, students, shared)


def grouped(adjustments: dict[Key, Adjustment]) -> defaultdict[str, dict[str, Adjustment]]:
    by_student = defaultdict[str, dict[str, Adjustment]](dict)
    for (label, question), adjustment in adjustments.items():
        by_student[label][question] = adjustment
    return by_student


def score_student(
    batch: Batch,
    row: ScoreRow,
    student: Submitter,
    own: dict[str, Adjustment],
    for_everyone: dict[str, Adjustment],
    bases: dict[str, Basis],
) -> StudentScore:
    rules = deciding(own, for_everyone)
    scores = {name: automatic(row, name) for name in batch.questions}
    for name, rule in rules.items():
        question = name.partition(".")[0]
        if rule.voids and (points := scores.get(question)) is not None:
            scores[question] = _sum([points, row.lost.get(name, 0)])
    scores |= {name: rules[name].points for name in scores if name in rules}
    overall = rules.get(TOTAL)
    unknown = [name for name, points in scores.items() if points is None and not overall]
    so_far = _sum([points or 0 for points in scores.values()]) if rules else row.total
    flags = {name: _flag(row, each, bases.get(name)) for name, each in own.items()}
    return StudentScore(
        student=student,
        row=row,
        scores=scores,
        so_far=overall.points if overall and overall.points is not None else so_far,
        excused=bool(overall and overall.excused),
        pending=[name for name in unknown if name in row.pending],
        no_score=row.no_score if any(name not in row.pending for name in unknown) else "",
        adjustments=own,
        flags={name: flag for name, flag in flags.items() if flag},
    )


def deciding(own: dict[str, Adjustment], for_everyone: dict[str, Adjustment]) -> dict[str, Adjustment]:
    """Those that change a student's points. Their own come before the class's."""
    return {name: each for name, each in [*for_everyone.items(), *own.items()] if each.changes_points}


def automatic(row: ScoreRow, question: str) -> float | None:
    if question == TOTAL:
        return None if row.no_score else row.total
    return None if question in row.ungraded or question in row.pending else row.scores.get(question, 0)


def basis_of(row: ScoreRow, adjustment: Adjustment) -> Basis:
    return Basis(adjustment.decision, row.files, automatic(row, adjustment.question))


def cell(points: float | None) -> Cell:
    return int(points) if points is not None and float(points).is_integer() else points


def points_text(points: float | None) -> str:
    return "none" if points is None else number(points)


def _flag(row: ScoreRow, adjustment: Adjustment, then: Basis | None) -> str:
    if then is None or then.decision != adjustment.decision:
        return ""
    now, changes = basis_of(row, adjustment), []
    if then.files and then.files != now.files:
        changes.append("the files have changed")
    if then.automatic != now.automatic:
        changes.append(
            f"the automatic score went from {points_text(then.automatic)} to {points_text(now.automatic)}"
        )
    return f"{' and '.join(changes)} since this was decided" if changes else ""


def _total_cell(score: StudentScore) -> Cell:
    if score.excused:
        return "EX"
    return "pending" if score.pending and not score.no_score else cell(score.total)


def _sum(points: list[float]) -> float:
    return float(as_fraction(math.fsum(points)))
