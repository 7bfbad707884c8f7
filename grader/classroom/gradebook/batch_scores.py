"""Scores from the folder that `grader batch` wrote."""

from pathlib import Path

from grader.classroom.batch import store
from grader.classroom.exports.uploads import Submitter
from grader.classroom.gradebook.roster import Person
from grader.classroom.gradebook.scores import PartScore, ScoreFile
from grader.course.policy import localised
from grader.errors import UsageError


def homework_of(directory: Path) -> str:
    return store.read_batch(directory).assignment


def read_batch(directory: Path, timezone: str) -> ScoreFile:
    batch = store.read_batch(directory)
    if any(row.partial for row in batch.rows):
        raise UsageError(
            f"{directory} holds partial results, without the hidden checks; run `grader batch` again"
        )
    if not batch.maximum:
        raise UsageError(f"{directory}: {batch.assignment} is worth no points, so it has no percentage")
    scores = []
    for row in batch.rows:
        submitted = row.submitted and localised(row.submitted, timezone)
        score = PartScore(
            "graded",
            row.total,
            batch.maximum,
            submitted,
            marked_late=bool(row.late),
            files_not_graded=tuple(row.problems),
        )
        if row.grader_error:
            score = PartScore("ungraded", 0, batch.maximum, submitted, row.why_ungraded)
        scores += [(f"{directory}, {row.key}", _person(student), score) for student in row.students]
    return ScoreFile(directory, batch.maximum, scores, batch.warnings)


def _person(student: Submitter) -> Person:
    name = student.name or student.label
    return Person(name, student.sid, student.email, student.canvas_id, participant=student.moodle_id)
