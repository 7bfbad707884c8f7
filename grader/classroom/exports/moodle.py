"""Moodle's "Download all submissions": the names that it gives to files and folders."""

import re

from grader.classroom.exports.owners import OwnedFile
from grader.classroom.exports.tree import ExportNode
from grader.classroom.exports.uploads import Submitter

_MOODLE = re.compile(r"(?P<name>.*?)_(?P<id>\d+)_assignsubmission_[a-z]+(?:_(?P<file>.*))?")


def moodle_owner(node: ExportNode) -> OwnedFile | None:
    if found := _MOODLE.fullmatch(node.name):
        student = Submitter(f"{found['name']}_{found['id']}", name=found["name"], moodle_id=found["id"])
        return OwnedFile(student, found["file"])
    return None


def moodle_feedback_name(student: Submitter) -> str:
    """Moodle splits at underscores to find the participant. Before 4.1 it needs the last underscore too."""
    name = re.sub(r"[_\\/]", " ", student.name)
    return f"{name}_{student.moodle_id}_assignsubmission_file_/feedback.html"
