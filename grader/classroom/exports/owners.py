"""Downloads in which the names of the files say whose they are."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import PurePosixPath

from grader.classroom.exports.tree import ExportNode
from grader.classroom.exports.uploads import StudentUpload, Submitter
from grader.grading.intake.entry import Entry


@dataclass(frozen=True)
class OwnedFile:
    """What one name in a download says."""

    student: Submitter
    file: str | None
    """The name that the student gave the file."""
    late: bool | None = None
    attachment: str | None = None


Owner = Callable[[ExportNode], OwnedFile | None]


def uploads_by_owner(nodes: Sequence[ExportNode], owner: Owner, warnings: list[str]) -> list[StudentUpload]:
    groups = defaultdict(list)
    for node in nodes:
        if owned := owner(node):
            groups[owned.student].append((node, owned))
        else:
            warnings.append(f"{node.name} was not graded: its name does not say whose it is")
    uploads = []
    for student, files in groups.items():
        attachment = next((owned.attachment for _, owned in files if owned.attachment), None)
        entries, late = partial(_entries, files), files[-1][1].late
        uploads.append(StudentUpload(student.label, (student,), entries, late=late, attachment=attachment))
    return uploads


def _entries(files: list[tuple[ExportNode, OwnedFile]]) -> Iterator[Entry]:
    for node, owned in files:
        for entry in node.entries():
            yield (
                replace(entry, path=PurePosixPath(owned.file)) if owned.file and not node.is_folder else entry
            )
