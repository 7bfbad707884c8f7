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
