"""Recognising a class export, and listing who handed in what."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

import msgspec

from grader.classroom.exports.canvas import canvas_owner, canvas_owner_among, fits_canvas
from grader.classroom.exports.folders import folder_uploads, is_upload
from grader.classroom.exports.gradescope import gradescope_uploads
from grader.classroom.exports.gradescope_metadata import METADATA
from grader.classroom.exports.moodle import moodle_owner
from grader.classroom.exports.owners import Owner, uploads_by_owner
from grader.classroom.exports.tree import ExportNode, open_tree
from grader.classroom.exports.uploads import StudentUpload, Submitter
from grader.errors import UsageError

_WRAPPERS = 3


@dataclass(frozen=True)
class Export:
    kind: str
    uploads: list[StudentUpload]
    warnings: list[str]


@contextmanager
def open_export(path: Path, wanted: Collection[str] = ()) -> Iterator[Export]:
    """`wanted`, the assignment's file names, tells one student's folder from a folder of students."""
    with ExitStack() as stack:
        nodes = _unwrapped(open_tree(path, stack), wanted)
        if _is_one_submission(nodes, wanted):
            raise UsageError(f"{path} looks like one submission, not a class; use `grader grade` for it")
        warnings: list[str] = []
        kind, uploads = _recognise(nodes, wanted, warnings)
        if not uploads:
            raise UsageError(
                f"{path} holds no submissions; give a Gradescope export, a Canvas or Moodle download, "
                "or a folder with one folder for each student"
            )
        yield Export(kind, _with_distinct_labels(uploads, warnings), warnings)


def _unwrapped(root: ExportNode, wanted: Collection[str]) -> Sequence[ExportNode]:
    """Step into the one folder that zipping puts around a class, but not into a class of one."""
    nodes = root.children()
    inner = nodes
    for _ in range(_WRAPPERS):
        folders = [node for node in inner if is_upload(node) or _is_from_platform(node)]
        if len(folders) != 1 or not folders[0].is_folder or _is_from_platform(folders[0]):
            break
        inner = folders[0].children()
        if _is_one_submission(inner, wanted):
            break
        if any(map(_is_from_platform, inner)) or sum(map(is_upload, inner)) > 1:
            return inner
    return nodes


def _is_one_submission(nodes: Sequence[ExportNode], wanted: Collection[str]) -> bool:
    """A stray copy of the starter file beside many students' folders does not count."""
    loose = any(node.name in wanted and not node.is_folder for node in nodes)
    holders = (node for node in nodes if node.is_folder and _holds(node, wanted))
    return loose and not any(map(_is_from_platform, nodes)) and len(list(islice(holders, 2))) < 2


def _holds(folder: ExportNode, wanted: Collection[str]) -> bool:
    return any(child.name in wanted for child in folder.children())


def _is_from_platform(node: ExportNode) -> bool:
    return bool(node.name == METADATA or moodle_owner(node) or canvas_owner(node))


def _recognise(
    nodes: Sequence[ExportNode], wanted: Collection[str], warnings: list[str]
) -> tuple[str, list[StudentUpload]]:
    if any(node.name == METADATA for node in nodes):
        return "gradescope", gradescope_uploads(nodes, warnings)
    if _mostly_owned(nodes, moodle_owner):
        return "moodle", uploads_by_owner(nodes, moodle_owner, warnings)
    owner = canvas_owner_among(nodes)
    if _mostly_owned(nodes, owner) and fits_canvas(list(filter(is_upload, nodes)), owner, wanted):
        return "canvas", uploads_by_owner(nodes, owner, warnings)
    return "folders", folder_uploads(nodes, wanted, warnings)


def _mostly_owned(nodes: Sequence[ExportNode], owner: Owner) -> bool:
    owned = sum(owner(node) is not None for node in nodes)
    return owned > 0 and owned >= sum(owner(node) is None for node in filter(is_upload, nodes))


def _with_distinct_labels(uploads: list[StudentUpload], warnings: list[str]) -> list[StudentUpload]:
    """Two uploads under one name both get a row: which of them counts is for a person to say."""
    labels = [student.label for upload in uploads for student in upload.students]
    uses = Counter(map(str.casefold, labels))  # labels name files, and some disks ignore case
    repeated = [label for label in dict.fromkeys(labels) if uses[label.casefold()] > 1]
    warnings += [f"{label} appears more than once; each upload has its own row" for label in repeated]
    given: Counter[str] = Counter()

    def distinct(student: Submitter, key: str) -> Submitter:
        label = student.label if uses[student.label.casefold()] == 1 else f"{student.label} ({key})"
        given[label.casefold()] += 1
        count = given[label.casefold()]
        return msgspec.structs.replace(student, label=label if count == 1 else f"{label} {count}")

    return [replace(h, students=tuple(distinct(student, h.key) for student in h.students)) for h in uploads]
