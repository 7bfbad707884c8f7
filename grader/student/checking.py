"""The public checks on a student's own folder: one run, whether for `grader check` or for pytest."""

import itertools
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from grader.course.assignment import Assignment
from grader.course.layout import ENGINE, INSTALLED_ENGINE, PUBLISHED
from grader.course.yamlfile import suggestion
from grader.errors import UsageError
from grader.execution.sandbox.sandbox import Sandbox
from grader.grading.grade import Options, grade
from grader.grading.intake.entry import Entry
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
    live: Mapping[str, bytes] = field(default_factory=dict)
    """The open notebook, which may differ from its file."""

    @property
    def passed(self) -> bool:
        return not self.unready and all(each.hidden or each.verdict == "passed" for each in self.grade.checks)


def upload(checked: Checked, folder: Path) -> dict[str, bytes]:
    """What to hand in. A notebook goes as it is, so that feedback can name its cells."""
    submission = checked.submission
    files = {name: content for name, content in submission.files.items() if name not in submission.cells}
    for name in submission.cells:
        notebook = folder / submission.taken[name]
        files[notebook.name] = checked.live.get(notebook.name) or notebook.read_bytes()
    return files


def upload_lines(name: str, files: Collection[str], checked: Checked) -> list[str]:
    lines = [f"Wrote {name}, to upload: {', '.join(sorted(files)) or 'no files'}"]
    for file in sorted(checked.submission.problems.keys() - checked.grade.taken.keys()):
        lines.append(f"Warning: it has no {file}, so that file's questions will score 0.")
    return lines


def chosen_questions(assignment: Assignment, names: Sequence[str]) -> Sequence[str]:
    known = list(assignment.manifest.questions)
    for name in names:
        if name not in known:
            raise UsageError(f"{assignment.id} has no question `{name}`; {suggestion(str(name), known)}")
    return names or known


def engine_note(folder: Path) -> str | None:
    """For a kit that was unpacked but not installed."""
    kit = folder / PUBLISHED / ENGINE
    if kit.is_file() and INSTALLED_ENGINE.is_file() and kit.read_bytes() != INSTALLED_ENGINE.read_bytes():
        return "This folder came with another version of the grader. Run `python install.py` here to get it."
    return None


def check_folder(
    assignment: Assignment,
    questions: Collection[str],
    sandbox: Sandbox,
    live: Mapping[str, bytes] | None = None,
) -> Checked:
    """A `live` notebook, by its name, takes the place of the saved ones and of the module that it stands for."""
    # An earlier upload must never stand in for the files as they are now.
    endings, names = {".zip"}, {"install.py", *assignment.staff_files()}
    if live:
        endings.add(".ipynb")
        names.add(assignment.manifest.notebook)
    entries = itertools.chain(
        (_in_memory(name, content) for name, content in (live or {}).items()),
        (
            entry
            for entry in disk_entries(assignment.stub_folder)
            if entry.path.suffix.lower() not in endings and str(entry.path) not in names
        ),
    )
    submission = read_entries(entries, assignment.manifest.wanted(), assignment.stubs)
    specs = assignment.manifest.questions
    unready = {}
    for name in questions:
        if specs[name].asks:
            missing = submission.problems.get(specs[name].file)
            if faults := [missing] if missing else written.readability(assignment, name, submission):
                unready[name] = faults
    return Checked(
        submission, grade(assignment, submission, Options(sandbox, questions)), unready, live or {}
    )


def _in_memory(name: str, content: bytes) -> Entry:
    return Entry(PurePosixPath(name), len(content), lambda: iter([content]))
