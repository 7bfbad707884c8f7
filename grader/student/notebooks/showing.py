"""A report as a cell's output."""

import base64
from dataclasses import dataclass

from grader.course.manifest import Manifest
from grader.report import feedback, terminal
from grader.report.html import image_url, templates
from grader.report.scoring import entries, failed, first_failure, teaching_order
from grader.student.checking import Checked


@dataclass(frozen=True)
class UploadZip:
    name: str
    content: bytes
    lines: list[str]
    """What to tell the student of it."""


def cell_report(
    manifest: Manifest, checked: Checked, warnings: list[str], upload: UploadZip | None = None
) -> dict[str, str]:
    """By media type."""
    grade = checked.grade
    shown = [entry for entry in entries(manifest, grade) if not entry.hidden or entry.manual]
    told = {fault for faults in checked.unready.values() for fault in faults}
    files = {manifest.questions[check.question].file for check in grade.checks}
    elsewhere = {text for file, text in checked.submission.problems.items() if file not in files}
    html = (
        templates(__package__)
        .get_template("cell.html")
        .render(
            warnings=warnings,
            entries=shown,
            checks={
                entry.question: sorted(
                    entry.checks, key=lambda each: (not failed(each), teaching_order(each))
                )
                for entry in shown
            },
            first={entry.question: first_failure(entry.checks) for entry in shown},
            written={
                check.question: checked.unready.get(check.question, [])
                for check in grade.checks
                if manifest.questions[check.question].asks
            },
            notes=[note for note in grade.notes if note not in told | elsewhere],
            outcome=feedback.outcome,
            figure_url=lambda png: image_url("png", png),
            upload=upload,
            upload_url=upload and f"data:application/zip;base64,{base64.b64encode(upload.content).decode()}",
        )
    )
    text = [*(f"Warning: {each}" for each in warnings), terminal.report(manifest, grade)]
    return {"text/html": html, "text/plain": "\n\n".join([*text, *(upload.lines if upload else ())])}
