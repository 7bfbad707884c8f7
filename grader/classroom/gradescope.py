"""Gradescope's "Export Submissions": a folder for each upload, and one YAML file that says whose it is."""

from collections.abc import Sequence

from grader.classroom.gradescope_metadata import METADATA, Submitter, read_metadata
from grader.classroom.people import Handin, Student
from grader.classroom.tree import Node
from grader.intake.entry import printable


def gradescope_handins(nodes: Sequence[Node], warnings: list[str]) -> list[Handin]:
    uploads = {node.name: node for node in nodes}
    handins = []
    for key, details in read_metadata(uploads.pop(METADATA)).items():
        node = uploads.pop(key, None)
        if node is None:
            warnings.append(f"{key} is listed in {METADATA}, but the export holds no such folder")
        students = tuple(_student(submitter, key) for submitter in details.submitters or [Submitter()])
        if any(student.label == key for student in students):
            warnings.append(f"{key} has a submitter with no name, id or email, listed as {key}")
        entries = node.entries if node else tuple
        handins.append(Handin(key, students, entries, details.created_at, absent=node is None))
    for key, node in uploads.items():
        if node.is_folder:
            warnings.append(f"{key} is not in {METADATA}; it is listed under that name")
            handins.append(Handin(key, (Student(key),), node.entries))
    return handins


def _student(submitter: Submitter, key: str) -> Student:
    name, sid, email = (
        printable((text or "").strip()) for text in (submitter.name, submitter.sid, submitter.email)
    )
    return Student(sid or email or name or key, name=name, sid=sid, email=email)
