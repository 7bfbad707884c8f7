"""Canvas and Moodle downloads, where the names of the files say whose they are."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import PurePosixPath

from grader.classroom.people import Handin, Student
from grader.classroom.tree import Node
from grader.intake.entry import Entry

_CANVAS_ANONYMOUS = re.compile(
    r"(?P<late>LATE_)?anon_(?P<id>[A-Za-z0-9]{5})_(?:\d+_(?P<file>.+)|(?:text|link)\.html)"
)
# A name may end in a small number (team_7), and a file name may start with one.
_CANVAS = re.compile(
    r"(?P<name>\w*?(?:_\d{1,2}(?=(?:_LATE)?_\d+_\d+_))?)(?P<late>_LATE)?_(?P<id>\d+)_"
    r"(?:\d+_(?P<file>.+)|(?:text|link)\.html)"
)
_MOODLE = re.compile(r"(?P<name>.*?)_(?P<id>\d+)_assignsubmission_[a-z]+(?:_(?P<file>.*))?")


@dataclass(frozen=True)
class Owned:
    """What one name in a download says."""

    student: Student
    file: str | None
    """The name that the student gave the file."""
    late: bool | None = None


def canvas_owner(node: Node) -> Owned | None:
    if node.is_folder:
        return None
    if found := _CANVAS_ANONYMOUS.fullmatch(node.name):
        return Owned(Student(f"anon_{found['id']}"), found["file"], bool(found["late"]))
    if found := _CANVAS.fullmatch(node.name):
        student = Student(f"{found['name']}_{found['id']}", name=found["name"], canvas_id=found["id"])
        return Owned(student, found["file"], bool(found["late"]))
    return None


def moodle_owner(node: Node) -> Owned | None:
    if found := _MOODLE.fullmatch(node.name):
        student = Student(f"{found['name']}_{found['id']}", name=found["name"], moodle_id=found["id"])
        return Owned(student, found["file"])
    return None


def lms_handins(
    nodes: Sequence[Node], owner: Callable[[Node], Owned | None], warnings: list[str]
) -> list[Handin]:
    groups = defaultdict(list)
    for node in nodes:
        if owned := owner(node):
            groups[owned.student].append((node, owned))
        else:
            warnings.append(f"{node.name} was not graded: its name does not say whose it is")
    return [
        Handin(student.label, (student,), partial(_entries, files), late=files[-1][1].late)
        for student, files in groups.items()
    ]


def _entries(files: list[tuple[Node, Owned]]) -> Iterator[Entry]:
    for node, owned in files:
        for entry in node.entries():
            yield (
                replace(entry, path=PurePosixPath(owned.file)) if owned.file and not node.is_folder else entry
            )
