"""A class that came from no platform: a folder, zip, notebook or Python file for each student."""

from collections import Counter
from collections.abc import Collection, Sequence
from contextlib import ExitStack
from functools import partial

from grader.classroom.gradescope_metadata import METADATA
from grader.classroom.lms import Owned, lms_handins
from grader.classroom.people import Handin, Student
from grader.classroom.tree import Node
from grader.errors import UsageError
from grader.intake.limits import Refusal
from grader.intake.upload import Upload

# Archives that are not opened count too, so that their owners get a row that says so.
_LONE_UPLOADS = (".zip", ".py", ".ipynb", ".tar.gz", ".tar", ".tgz", ".rar", ".7z")
_LOOKED_INTO = 30
_SMALLEST_NESTED_CLASS = 4


def is_upload(node: Node) -> bool:
    return node.is_folder or node.name.lower().endswith(_LONE_UPLOADS)


def plain_handins(nodes: Sequence[Node], wanted: Collection[str], warnings: list[str]) -> list[Handin]:
    owner = partial(_prefix_owner, wanted=wanted)
    files = Counter(owned.student for owned in map(owner, nodes) if owned)
    several = max(files.values(), default=0) > 1  # 007_linear.py beside 007_answers.yaml
    handins = lms_handins([node for node in nodes if owner(node)], owner, warnings) if several else []
    for node in nodes:
        if several and owner(node):
            continue
        if is_upload(node):
            handins.append(Handin(node.name, (Student(_label(node)),), node.entries))
        else:
            warnings.append(f"{node.name} was not graded: it is not a folder, zip, notebook or Python file")
    _refuse_sections(handins[:_LOOKED_INTO], wanted)
    return handins


def _label(node: Node) -> str:
    if node.is_folder:
        return node.name
    return next(node.name[: -len(ending)] for ending in _LONE_UPLOADS if node.name.lower().endswith(ending))


def _prefix_owner(node: Node, wanted: Collection[str]) -> Owned | None:
    for name in () if node.is_folder else wanted:
        prefix = node.name.removesuffix(name)
        if prefix != node.name and prefix[1:].endswith(("_", "-", " ", ".")):
            return Owned(Student(prefix[:-1]), name)
    return None


def _refuse_sections(handins: list[Handin], wanted: Collection[str]) -> None:
    """A folder for each section or day would be graded as one student."""
    sizes = [_works_in(handin, wanted) for handin in handins]
    nested = sum(size for size in sizes if size > 1)
    if nested >= _SMALLEST_NESTED_CLASS and nested > 2 * sizes.count(1):
        raise UsageError(
            f"{handins[sizes.index(max(sizes))].key} looks like a class, not one student's work; "
            "give it as the export, or put all the students' folders side by side"
        )


def _works_in(handin: Handin, wanted: Collection[str]) -> int:
    with ExitStack() as stack:
        try:
            paths = [entry.path for entry in Upload(handin.entries(), stack).entries]
        except Refusal:
            return 1
    if any(path.name == METADATA for path in paths):
        return max(_SMALLEST_NESTED_CLASS, len({path.parent for path in paths}))
    copies = Counter((name, len(path.parts)) for path in paths for name in wanted if path.name.endswith(name))
    return max(copies.values(), default=1)
