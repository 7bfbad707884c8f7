"""Scores from the folder that `grader batch` wrote."""

from dataclasses import replace
from pathlib import Path

from grader.classroom.batch import store
from grader.classroom.batch.adjustments import TOTAL
from grader.classroom.batch.scores import StudentScore, read_scores
from grader.classroom.gradebook.groups import ANONYMOUS
from grader.classroom.gradebook.roster import Person
from grader.classroom.gradebook.scores import PartScore, ScoreFile, waiting_for_marks
from grader.course.policy import localised
from grader.errors import UsageError


def homework_of(directory: Path) -> str:
    return store.read_batch(directory).assignment


def read_batch(directory: Path, timezone: str) -> ScoreFile:
    final = read_scores(directory)
    batch = final.batch
    if any(row.partial for row in batch.rows):
        raise UsageError(
            f"{directory} holds partial results, without the hidden checks; run `grader batch` again"
        )
    if not batch.maximum:
        raise UsageError(f"{directory}: {batch.assignment} is worth no points, so it has no percentage")
    scores = [
        (f"{directory}, {each.row.key}", _person(each), _score(each, batch.maximum, timezone))
        for each in final.students
    ]
    questions = batch.manifest.questions if batch.manifest else {}
    manual = {name: batch.questions[name] for name, question in questions.items() if question.manual}
    return ScoreFile(directory, batch.maximum, scores, batch.warnings, manual)


def _score(final: StudentScore, maximum: float, timezone: str) -> PartScore:
    if final.excused:
        return PartScore("excused")
    row = final.row
    set_by_staff = tuple(name for name, each in final.adjustments.items() if each.points is not None)
    notices = [f"has an adjustment of {name} to look at again: {why}" for name, why in final.flags.items()]
    if row.problems and TOTAL not in set_by_staff:
        notices.append(f"has no points for {', '.join(row.problems)}, missing or refused; counted")
    score = PartScore(
        "graded",
        final.so_far if final.total is None else final.total,
        maximum,
        row.submitted and localised(row.submitted, timezone),
        marked_late=bool(row.late),
        notices=tuple(notices),
        set_by_staff=set_by_staff,
    )
    if final.total is not None:
        return score
    if final.no_score:
        return replace(score, state="ungraded", why=final.no_score)
    return waiting_for_marks(score, tuple(final.pending))


def _person(final: StudentScore) -> Person:
    student = final.student
    # Anonymous ids that differ only in letter case have numbered labels.
    name = final.row.key if final.row.key.startswith(ANONYMOUS) else student.name or student.label
    return Person(name, student.sid, student.email, student.canvas_id, participant=student.moodle_id)
