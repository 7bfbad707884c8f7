"""Recognising a class export, and listing who handed in what."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path, PurePosixPath

import msgspec

from grader.classroom.gradescope import gradescope_handins
from grader.classroom.gradescope_metadata import METADATA
from grader.classroom.lms import Owner, canvas_owner, canvas_owner_among, lms_handins, moodle_owner
from grader.classroom.people import Handin, Student
from grader.classroom.tree import Node, open_tree
from grader.errors import UsageError
from grader.intake.limits import Refusal
from grader.intake.upload import Upload

_LONE_UPLOADS = (".zip", ".py", ".ipynb")
_WRAPPERS = 3
_SPARE_UPLOADS = 2
_SMALLEST_SECTION = 3


@dataclass(frozen=True)
class Export:
    kind: str
    handins: list[Handin]
    warnings: list[str]


@contextmanager
def open_export(path: Path, wanted: Collection[str] = ()) -> Iterator[Export]:
    """`wanted`, the assignment's file names, tells one student's folder from a folder of students."""
    with ExitStack() as stack:
        nodes = _unwrapped(open_tree(path, stack), wanted)
        if _is_one_submission(nodes, wanted):
            raise UsageError(f"{path} looks like one submission, not a class; use `grader grade` for it")
        warnings: list[str] = []
        kind, handins = _recognise(nodes, wanted, warnings)
        if not handins:
            raise UsageError(
                f"{path} holds no submissions; give a Gradescope export, a Canvas or Moodle download, "
                "or a folder with one folder for each student"
            )
        if kind == "folders" and all(_holds_a_class(handin, wanted) for handin in handins):
            raise UsageError(
                f"{path / handins[0].key} looks like a class, not one student's work; give it as the export"
            )
        yield Export(kind, _with_distinct_labels(handins, warnings), warnings)


def _unwrapped(root: Node, wanted: Collection[str]) -> Sequence[Node]:
    """Step into the one folder that zipping puts around a class, but not into a class of one."""
    nodes = root.children()
    inner = nodes
    for _ in range(_WRAPPERS):
        folders = [node for node in inner if _is_upload(node) or _is_from_platform(node)]
        if len(folders) != 1 or not folders[0].is_folder or _is_from_platform(folders[0]):
            break
        inner = folders[0].children()
        if _is_one_submission(inner, wanted):
            break
        if any(map(_is_from_platform, inner)) or sum(map(_is_upload, inner)) > 1:
            return inner
    return nodes


def _is_one_submission(nodes: Sequence[Node], wanted: Collection[str]) -> bool:
    """A stray copy of the starter file beside many students' folders does not count."""
    loose = any(node.name in wanted and not node.is_folder for node in nodes)
    holders = (node for node in nodes if node.is_folder and _holds(node, wanted))
    return loose and not any(map(_is_from_platform, nodes)) and len(list(islice(holders, 2))) < 2


def _holds(folder: Node, wanted: Collection[str]) -> bool:
    return any(child.name in wanted for child in folder.children())


def _is_upload(node: Node) -> bool:
    return node.is_folder or node.name.lower().endswith(_LONE_UPLOADS)


def _is_from_platform(node: Node) -> bool:
    return bool(node.name == METADATA or moodle_owner(node) or canvas_owner(node))


def _holds_a_class(handin: Handin, wanted: Collection[str]) -> bool:
    with ExitStack() as stack:
        try:
            paths = [entry.path for entry in Upload(handin.entries(), stack).entries]
        except Refusal:
            return False
    copies = Counter((name, len(path.parts)) for path in paths for name in wanted if path.name.endswith(name))
    return (
        any(path.name == METADATA for path in paths) or max(copies.values(), default=0) >= _SMALLEST_SECTION
    )


def _recognise(
    nodes: Sequence[Node], wanted: Collection[str], warnings: list[str]
) -> tuple[str, list[Handin]]:
    if any(node.name == METADATA for node in nodes):
        return "gradescope", gradescope_handins(nodes, warnings)
    if _mostly_owned(nodes, moodle_owner):
        return "moodle", lms_handins(nodes, moodle_owner, warnings)
    if _mostly_owned(nodes, canvas_owner) and _fits_canvas(nodes, owner := canvas_owner_among(nodes), wanted):
        return "canvas", lms_handins(nodes, owner, warnings)
    handins = []
    for node in nodes:
        if _is_upload(node):
            label = node.name if node.is_folder else PurePosixPath(node.name).stem
            handins.append(Handin(node.name, (Student(label),), node.entries))
        else:
            warnings.append(f"{node.name} was not graded: it is not a folder, zip, notebook or Python file")
    return "folders", handins


def _mostly_owned(nodes: Sequence[Node], owner: Owner) -> bool:
    owned = sum(owner(node) is not None for node in nodes)
    return owned > 0 and owned >= sum(owner(node) is None for node in filter(_is_upload, nodes))


def _fits_canvas(nodes: Sequence[Node], owner: Owner, wanted: Collection[str]) -> bool:
    """Names such as hw3_2027_10001_work.zip fit its pattern too, but would merge the class into one student."""
    uploads = [(owned.student, owned.file) for owned in map(owner, filter(_is_upload, nodes)) if owned]
    if len(uploads) >= 2 * len(set(uploads)) > 0:  # Canvas numbers a student's files of one name
        return False
    students = len({student for student, _ in uploads})
    if len(uploads) > students * max(students, len(wanted) + _SPARE_UPLOADS):
        raise UsageError(
            f"the names look like Canvas's, but would give {len(uploads)} uploads to {students} student(s), "
            f"such as {uploads[0][0].label}; put each student's work in a folder of its own"
        )
    return True


def _with_distinct_labels(handins: list[Handin], warnings: list[str]) -> list[Handin]:
    """Two uploads under one name both get a row: which of them counts is for a person to say."""
    labels = [student.label for handin in handins for student in handin.students]
    uses = Counter(map(str.casefold, labels))  # labels name files, and some disks ignore case
    repeated = [label for label in dict.fromkeys(labels) if uses[label.casefold()] > 1]
    warnings += [f"{label} appears more than once; each upload has its own row" for label in repeated]
    given: Counter[str] = Counter()

    def distinct(student: Student, key: str) -> Student:
        label = student.label if uses[student.label.casefold()] == 1 else f"{student.label} ({key})"
        given[label.casefold()] += 1
        count = given[label.casefold()]
        return msgspec.structs.replace(student, label=label if count == 1 else f"{label} {count}")

    return [replace(h, students=tuple(distinct(student, h.key) for student in h.students)) for h in handins]
