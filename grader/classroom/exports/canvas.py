"""Canvas's "Download Submissions": the names that it gives to files."""

import re
from collections.abc import Collection, Sequence
from functools import partial
from statistics import median_high

from grader.classroom.exports.owners import OwnedFile, Owner
from grader.classroom.exports.tree import ExportNode
from grader.classroom.exports.uploads import Submitter
from grader.errors import UsageError

_CANVAS_ANONYMOUS = re.compile(
    r"(?P<late>LATE_)?anon_(?P<id>[A-Za-z0-9]{5})_(?:(?P<attachment>\d+)_(?P<file>.+)|(?:text|link)\.html)"
)
# The marks of many scripts stay in a name, yet are no `\w`.
_CANVAS_NAME = re.compile(r"(?:(?!_LATE)[\w\x80-\U0010ffff])*")
_CANVAS_REST = re.compile(
    r"(?=(?P<late>_LATE)?_(?P<id>\d+)_(?:(?P<attachment>\d{1,20})_(?P<file>.+)|(?:text|link)\.html)$)"
)
_SHORTEST_LIKELY_ID = 3
_SPARE_UPLOADS = 2


def canvas_owner(node: ExportNode, usual_attachment: int | None = None) -> OwnedFile | None:
    """A name may end in a number (team_7), and a file name may start with one.

    Canvas numbers attachments in order of upload, so the right reading has one near the class's others.
    """
    if node.is_folder:
        return None
    if found := _CANVAS_ANONYMOUS.fullmatch(node.name):
        return OwnedFile(
            Submitter(f"anon_{found['id']}"), found["file"], bool(found["late"]), found["attachment"]
        )

    def unlikeliness(reading: re.Match[str]) -> tuple[bool, int]:
        distance = 0
        if usual_attachment is not None and reading["attachment"]:
            distance = abs(int(reading["attachment"]) - usual_attachment)
        return len(reading["id"]) < _SHORTEST_LIKELY_ID, distance

    if found := min(_canvas_readings(node), key=unlikeliness, default=None):
        name = node.name[: found.start()]
        student = Submitter(f"{name}_{found['id']}", name=name, canvas_id=found["id"])
        return OwnedFile(student, found["file"], bool(found["late"]), found["attachment"])
    return None


def canvas_owner_among(nodes: Sequence[ExportNode]) -> Owner:
    certain = [readings[0] for readings in map(_canvas_readings, nodes) if len(readings) == 1]
    attachments = [int(reading["attachment"]) for reading in certain if reading["attachment"]]
    return partial(canvas_owner, usual_attachment=median_high(attachments) if attachments else None)


def fits_canvas(uploads: Sequence[ExportNode], owner: Owner, wanted: Collection[str]) -> bool:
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


def canvas_feedback_name(student: Submitter, attachment: str, late: bool) -> str:
    """Canvas takes the first two numbers between underscores for the student and one of their attachments.

    It ignores a file that names no real attachment. A name that starts with `anon` holds an anonymous id.
    """
    mark = "LATE_" if late else ""
    if not student.canvas_id:
        return f"{mark}{student.label}_{attachment}_feedback.html"
    name, words = student.name, student.name.split("_")
    if words[0] == "anon" or any(word.isdigit() for word in words):
        name = "-".join(["for", *words])
    return f"{name}_{mark}{student.canvas_id}_{attachment}_feedback.html"


def _canvas_readings(node: ExportNode) -> list[re.Match[str]]:
    readings = _CANVAS_REST.finditer(node.name)
    return [reading for reading in readings if _CANVAS_NAME.fullmatch(node.name, 0, reading.start())]
