"""What the bundle's scripts run: `python -m grader.release.gradescope prove|grade ROOT HW`."""

import sys
from pathlib import Path

from grader.authoring.build.building import require_full_marks
from grader.course import layout
from grader.course.course import Course
from grader.errors import UsageError
from grader.execution.sandbox.sandbox import Sandbox
from grader.files import write_atomically
from grader.grading.grade import Options, grade
from grader.grading.intake.reading import read_submission
from grader.release.metadata import read_metadata
from grader.release.withholding import as_shown
from grader.report.html import entry_html
from grader.report.results import results, to_json

_COURSE, _SUBMISSION, _METADATA = "source/course", "submission", "submission_metadata.json"
_RESULTS = "results/results.json"


def prove(root: Path, id: str) -> int:
    import matplotlib.font_manager  # noqa: F401  # builds its font cache now, not once for each submission

    with _sandbox(root) as sandbox:
        require_full_marks(Course(root / _COURSE).assignment(id), sandbox)
    print(f"{id}: the solution earns full marks here, confined.")
    return 0


def grade_upload(root: Path, id: str) -> int:
    with _sandbox(root) as sandbox:
        course = Course(root / _COURSE)
        assignment = course.assignment(id)
        submission = read_submission(root / _SUBMISSION, assignment.manifest.wanted(), assignment.stubs)
        graded = grade(assignment, submission, Options(sandbox))
    manifest, metadata = assignment.manifest, read_metadata(root / _METADATA)
    # Every worker has ended by now. The score is saved first, so that no picture can cost it.
    for as_html in (None, entry_html):
        document = results(manifest, graded, as_html=as_html)
        write_atomically(
            root / _RESULTS, to_json(as_shown(document, graded, manifest, metadata, course.policy))
        )
    return int(graded.grader_error)


def _sandbox(root: Path) -> Sandbox:
    private = [root / name for name in ("source", _SUBMISSION, _METADATA, _RESULTS)]
    return Sandbox(secrets=[*private, *layout.secrets(root / _COURSE)])


if __name__ == "__main__":
    action, folder, assignment_id = sys.argv[1:]
    try:
        sys.exit({"prove": prove, "grade": grade_upload}[action](Path(folder), assignment_id))
    except UsageError as error:
        sys.exit(f"grader: {error}")
