"""`grader new`: a small working assignment for an author to edit."""

import re
from pathlib import Path

from grader.course import yamlfile
from grader.course.course import Course
from grader.course.layout import COURSE
from grader.errors import UsageError
from grader.files import write_atomically

_TEMPLATE = Path(__file__).with_name("new_assignment.yaml")
_NEW_COURSE = "name: Machine Learning\n"
_ID = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,39}")


def add_assignment(root: Path, id: str) -> list[str]:
    """Returns the paths that it wrote, within `root`. If any is taken, it writes none."""
    if not _ID.fullmatch(id):
        raise UsageError(f"{id[:60]!r} cannot name an assignment; use up to 40 letters, digits, - and _")
    template = yamlfile.load(_TEMPLATE, dict[str, str])
    files = {path.replace("$id", id): text for path, text in template.items()}
    if (root / COURSE).exists():
        Course(root)  # a faulty course is refused before anything is added to it
    else:
        files = {COURSE: _NEW_COURSE, **files}
    for folder, name in (("reference", id), ("assignments", id), ("handouts", f"{id}.md")):
        for path in (root / folder).glob("*"):
            if path.name.casefold() == name.casefold():  # one name, on Windows and macOS
                raise UsageError(f"{path} exists already; choose another id, or move it away")
    for name, text in files.items():
        write_atomically(root / name, text.encode())
    return list(files)
