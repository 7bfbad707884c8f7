"""Each student's feedback page, in the zip that their platform takes back."""

import io
from dataclasses import dataclass, field
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from tqdm import tqdm

from grader.classroom.batch import store
from grader.classroom.batch.scores import ClassScores, StudentScore
from grader.classroom.batch.student_results import staff_changes
from grader.classroom.exports.canvas import canvas_feedback_name
from grader.classroom.exports.moodle import moodle_feedback_name
from grader.errors import UsageError
from grader.report.html import student_page

_CANVAS_NOTE = "<!-- Your feedback is a web page: end this file's name in .html, and open it. -->\n"
"""Canvas shows a returned file under the name of the file that the student handed in."""


@dataclass
class FeedbackZip:
    content: bytes = b""
    pages: int = 0
    left_out: dict[str, str] = field(default_factory=dict)
    """By student, why they have no page."""


def feedback_zip(directory: Path, scores: ClassScores, hidden_inputs: bool) -> FeedbackZip:
    batch, made, stream = scores.batch, FeedbackZip(), io.BytesIO()
    if not batch.manifest:
        raise UsageError(f"an older grader made {directory}; run the same `grader batch` again first")
    note = _CANVAS_NOTE if batch.export_kind == "canvas" else ""
    with ZipFile(stream, "w", ZIP_DEFLATED) as archive:
        for score in tqdm(scores.students, unit=" pages", disable=None, leave=False):
            student, name = score.student, _name(batch, score)
            if score.no_score or not name:
                made.left_out[student.label] = score.no_score or "Canvas returns files only for a file upload"
                continue
            grade = store.read_record(directory, score.row).grade
            changes = staff_changes(score, scores.for_everyone)
            page = student_page(batch.manifest, grade, hidden_inputs, changes, student.name or student.label)
            archive.writestr(name, note + page)
            made.pages += 1
    made.content = stream.getvalue()
    return made


def _name(batch: store.Batch, score: StudentScore) -> str | None:
    if batch.export_kind == "canvas":
        return score.row.attachment and canvas_feedback_name(
            score.student, score.row.attachment, bool(score.row.late)
        )
    if batch.export_kind == "moodle":
        return moodle_feedback_name(score.student)
    return f"{store.file_stem(score.student)}.html"
