"""Canvas and Moodle downloads, where the names of the files say whose they are."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import PurePosixPath
from statistics import median_high

from grader.classroom.people import Handin, Student
from grader.classroom.tree import Node
from grader.errors import UsageError
from grader.intake.entry import Entry

_CANVAS_ANONYMOUS = re.compile(
    r"(?P<late>LATE_)?anon_(?P<id>[A-Za-z0-9]{5})_(?:\d+_(?P<file>.+)|(?:text|link)\.html)"
)
# The marks of many scripts stay in a name, yet are no `\w`.
_CANVAS_NAME = re.compile(r"(?:(?!_LATE)[\w\x80-\U0010ffff])*")
_CANVAS_REST = re.compile(
    r"(?=(?P<late>_LATE)?_(?P<id>\d+)_(?:(?P<attachment>\d{1,20})_(?P<file>.+)|(?:text|link)\.html)$)"
)
_SHORTEST_LIKELY_ID = 3
_SPARE_UPLOADS = 2
_MOODLE = re.compile(r"(?P<name>.*?)_(?P<id>\d+)_assignsubmission_[a-z]+(?:_(?P<file>.*))?")


@dataclass(frozen=True)
class Owned:
    """What one name in a download says."""

    student: Student
    file: str | None
    """The name that the student gave the file."""
    late: bool | None = None
    attachment: str | None = None


Owner = Callable[[Node], Owned | None]


def canvas_owner(node: Node, usual_attachment: int | None = None) -> Owned | None:
    """A name may end in a number (team_7), and a file name may start with one.

    Canvas numbers attachments in order of upload, so the right reading has one near the class's others.
    """
    if node.is_folder:
        return None
    if found := _CANVAS_ANONYMOUS.fullmatch(node.name):
        return Owned(Student(f"anon_{found['id']}"), found["file"], bool(found["late"]))

    def unlikeliness(reading: re.Match[str]) -> tuple[bool, int]:
        distance = 0
        if usual_attachment is not None and reading["attachment"]:
            distance = abs(int(reading["attachment"]) - usual_attachment)
        return len(reading["id"]) < _SHORTEST_LIKELY_ID, distance

    if found := min(_canvas_readings(node), key=unlikeliness, default=None):
        name = node.name[: found.start()]
        student = Student(f"{name}_{found['id']}", name=name, canvas_id=found["id"])
        return Owned(student, found["file"], bool(found["late"]), found["attachment"])
    return None


def canvas_owner_among(nodes: Sequence[Node]) -> Owner:
    certain = [readings[0] for readings in map(_canvas_readings, nodes) if len(readings) == 1]
    attachments = [int(reading["attachment"]) for reading in certain if reading["attachment"]]
    return partial(canvas_owner, usual_attachment=median_high(attachments) if attachments else None)


def fits_canvas(uploads: Sequence[Node], owner: Owner, wanted: Collection[str]) -> bool:
    """Names with a date or an id in them fit its pattern too, but would merge the class into a few students."""
    owned = [each for each in map(owner, uploads) if each]
    students = {each.student for each in owned}
    never_repeated: list[list[object]] = [
        [(each.student, each.file) for each in owned],
        [each.attachment for each in owned if each.attachment],
        [student.canvas_id for student in students if student.canvas_id],
    ]
    if students and not any(re.search(r"[^\d_]", student.label) for student in students):
        return False
    if any(len(items) >= 2 * len(set(items)) > 0 for items in never_repeated):
        return False
    if len(owned) > len(students) * max(len(students), len(wanted) + _SPARE_UPLOADS):
        raise UsageError(
            f"the names look like Canvas's, but would give {len(owned)} uploads to {len(students)} student(s), "
            f"such as {owned[0].student.label}; put each student's work in a folder of its own"
        )
    return True


def _canvas_readings(node: Node) -> list[re.Match[str]]:
    readings = _CANVAS_REST.finditer(node.name)
    return [reading for reading in readings if _CANVAS_NAME.fullmatch(node.name, 0, reading.start())]


def moodle_owner(node: Node) -> Owned | None:
    if found := _MOODLE.fullmatch(node.name):
        student = Student(f"{found['name']}_{found['id']}", name=found["name"], moodle_id=found["id"])
        return Owned(student, found["file"])
    return None


def lms_handins(nodes: Sequence[Node], owner: Owner, warnings: list[str]) -> list[Handin]:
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
