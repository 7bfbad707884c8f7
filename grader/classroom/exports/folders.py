"""A class that came from no platform: a folder, zip, notebook or Python file for each student."""

from collections import Counter
from collections.abc import Collection, Sequence
from contextlib import ExitStack
from functools import partial

from grader.classroom.exports.gradescope_metadata import METADATA
from grader.classroom.exports.owners import OwnedFile, uploads_by_owner
from grader.classroom.exports.tree import ExportNode
from grader.classroom.exports.uploads import StudentUpload, Submitter
from grader.errors import UsageError
from grader.grading.intake.limits import Refusal
from grader.grading.intake.upload import Upload

# Archives that are not opened count too, so that their owners get a row that says so.
_LONE_UPLOADS = (".zip", ".py", ".ipynb", ".tar.gz", ".tar", ".tgz", ".rar", ".7z")
_LOOKED_INTO = 30
_SMALLEST_NESTED_CLASS = 4


def is_upload(node: ExportNode) -> bool:
    return node.is_folder or node.name.lower().endswith(_LONE_UPLOADS)


def folder_uploads(
    nodes: Sequence[ExportNode], wanted: Collection[str], warnings: list[str]
) -> list[StudentUpload]:
    owner = partial(_prefix_owner, wanted=wanted)
    files = Counter(owned.student for owned in map(owner, nodes) if owned)
    several = max(files.values(), default=0) > 1  # 007_linear.py beside 007_answers.yaml
    uploads = uploads_by_owner([node for node in nodes if owner(node)], owner, warnings) if several else []
    for node in nodes:
        if several and owner(node):
            continue
        if is_upload(node):
            uploads.append(StudentUpload(node.name, (Submitter(_label(node)),), node.entries))
        else:
            warnings.append(f"{node.name} was not graded: it is not a folder, zip, notebook or Python file")
    _refuse_sections(uploads[:_LOOKED_INTO], wanted)
    return uploads


def _label(node: ExportNode) -> str:
    if node.is_folder:
        return node.name
    return next(node.name[: -len(ending)] for ending in _LONE_UPLOADS if node.name.lower().endswith(ending))


def _prefix_owner(node: ExportNode, wanted: Collection[str]) -> OwnedFile | None:
    for name in () if node.is_folder else wanted:
        prefix = node.name.removesuffix(name)
        if prefix != node.name and prefix[1:].endswith(("_", "-", " ", ".")):
            return OwnedFile(Submitter(prefix[:-1]), name)
    return None


def _refuse_sections(uploads: list[StudentUpload], wanted: Collection[str]) -> None:
    """A folder for each section or day would be graded as one student."""
    sizes = [_works_in(upload, wanted) for upload in uploads]
    nested = sum(size for size in sizes if size > 1)
    if nested >= _SMALLEST_NESTED_CLASS and nested > 2 * sizes.count(1):
        raise UsageError(
            f"{uploads[sizes.index(max(sizes))].key} looks like a class, not one student's work; "
            "give it as the export, or put all the students' folders side by side"
        )


def _works_in(upload: StudentUpload, wanted: Collection[str]) -> int:
    with ExitStack() as stack:
        try:
            paths = [entry.path for entry in Upload(upload.entries(), stack).entries]
        except Refusal:
            return 1
    if any(path.name == METADATA for path in paths):
        return max(_SMALLEST_NESTED_CLASS, len({path.parent for path in paths}))
    copies = Counter((name, len(path.parts)) for path in paths for name in wanted if path.name.endswith(name))
    return max(copies.values(), default=1)
