"""The public checks on a student's own folder: one run, whether for `grader check` or for pytest."""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from grader.course.assignment import Assignment
from grader.course.layout import ENGINE, INSTALLED_ENGINE, PUBLISHED
from grader.execution.sandbox.sandbox import Sandbox
from grader.grading.grade import Options, grade
from grader.grading.intake.folder import disk_entries
from grader.grading.intake.reading import read_entries
from grader.grading.submission import Submission
from grader.grading.verdicts import Grade
from grader.grading.written import marking as written


@dataclass(frozen=True)
class Checked:
    submission: Submission
    grade: Grade
    unready: dict[str, list[str]]
    """For each written question whose answers are missing, blank or unreadable, what is wrong."""

    @property
    def passed(self) -> bool:
        return not self.unready and all(each.hidden or each.verdict == "passed" for each in self.grade.checks)


def upload(checked: Checked, folder: Path) -> dict[str, bytes]:
    """What to hand in. A notebook goes as it is, so that feedback can name its cells."""
    submission = checked.submission
    files = {name: content for name, content in submission.files.items() if name not in submission.cells}
    for name in submission.cells:
        notebook = folder / submission.taken[name]
        files[notebook.name] = notebook.read_bytes()
    return files


def engine_note(folder: Path) -> str | None:
    """For a kit that was unpacked but not installed."""
    kit = folder / PUBLISHED / ENGINE
    if kit.is_file() and INSTALLED_ENGINE.is_file() and kit.read_bytes() != INSTALLED_ENGINE.read_bytes():
        return "This folder came with another version of the grader. Run `python install.py` here to get it."
    return None


def check_folder(assignment: Assignment, questions: Collection[str], sandbox: Sandbox) -> Checked:
    ours = {"install.py", *assignment.staff_files()}
    entries = (
        entry
        for entry in disk_entries(assignment.stub_folder)
        # An earlier upload must never stand in for the files as they are now.
        if entry.path.suffix.lower() != ".zip" and str(entry.path) not in ours
    )
    submission = read_entries(entries, assignment.manifest.wanted(), assignment.stubs)
    specs = assignment.manifest.questions
    unready = {}
    for name in questions:
        if specs[name].asks:
            missing = submission.problems.get(specs[name].file)
            if faults := [missing] if missing else written.readability(assignment, name, submission):
                unready[name] = faults
    return Checked(submission, grade(assignment, submission, Options(sandbox, questions)), unready)
