"""A student's folder as it begins."""

from pathlib import Path

from grader.course.assignment import Assignment
from grader.course.layout import PUBLISHED
from grader.course.published import assignment_files, published_ids
from grader.course.yamlfile import suggestion
from grader.errors import UsageError
from grader.files import write_atomically
from grader.student.handout import handout_page

HANDOUT = "handout.html"


def starter_files(root: Path, id: str) -> dict[str, bytes]:
    """`root` is a course, or the part of one that came with this grader."""
    if id not in (ids := published_ids(root)):
        advice = suggestion(id, ids) if ids else "run `grader build` in a course first"
        raise UsageError(f"there is no assignment `{id}` to start; {advice}")
    files = {name: path.read_bytes() for name, path in assignment_files(root, id).items()}
    if (handout := root / "handouts" / f"{id}.md").is_file():
        manifest = Assignment.published(root / "assignments" / id).manifest
        questions = {name: question.file for name, question in manifest.questions.items()}
        files[HANDOUT] = handout_page(handout, f"{id}: {manifest.title}", questions)
    return files


def lay_out(files: dict[str, bytes], folder: Path) -> list[str]:
    """Returns the files that were left as they were. The checks and the handout are nobody's work."""
    marker = f"{PUBLISHED}/id"
    if (folder / marker).is_file() and (folder / marker).read_bytes().strip() != files[marker].strip():
        raise UsageError(f"{folder} holds another assignment; name another folder")
    kept = []
    for name, content in files.items():
        path = folder / name
        if name == HANDOUT or name.startswith(f"{PUBLISHED}/") or not path.exists():
            write_atomically(path, content)
        elif path.read_bytes() != content:
            kept.append(name)
    return kept
