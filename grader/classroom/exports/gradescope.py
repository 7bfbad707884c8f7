"""Gradescope's "Export Submissions": a folder for each upload, and one YAML file that says whose it is."""

from collections.abc import Sequence

from grader.classroom.exports.gradescope_metadata import METADATA, ListedSubmitter, read_metadata
from grader.classroom.exports.tree import ExportNode
from grader.classroom.exports.uploads import StudentUpload, Submitter
from grader.grading.intake.entry import printable


def gradescope_uploads(nodes: Sequence[ExportNode], warnings: list[str]) -> list[StudentUpload]:
    folders = {node.name: node for node in nodes}
    uploads = []
    for key, details in read_metadata(folders.pop(METADATA)).items():
        node = folders.pop(key, None)
        if node is None:
            warnings.append(f"{key} is listed in {METADATA}, but the export holds no such folder")
        students = tuple(_submitter(user, key) for user in details.submitters or [ListedSubmitter()])
        if any(student.label == key for student in students):
            warnings.append(f"{key} has a submitter with no name, id or email, listed as {key}")
        entries = node.entries if node else tuple
        uploads.append(StudentUpload(key, students, entries, details.created_at, absent=node is None))
    for key, node in folders.items():
        if node.is_folder:
            warnings.append(f"{key} is not in {METADATA}; it is listed under that name")
            uploads.append(StudentUpload(key, (Submitter(key),), node.entries))
    return uploads


def _submitter(user: ListedSubmitter, key: str) -> Submitter:
    name, sid, email = (printable((text or "").strip()) for text in (user.name, user.sid, user.email))
    return Submitter(sid or email or name or key, name=name, sid=sid, email=email)
