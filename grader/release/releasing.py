"""What the kit and the bundle share: the proof that an assignment is fit to go out, and the scripts."""

from pathlib import Path

from grader.authoring.building import require_full_marks, stale_files
from grader.course.assignment import Assignment
from grader.course.course import Course
from grader.errors import UsageError
from grader.sandbox.sandbox import Sandbox


def proven_assignment(course: Course, id: str) -> Assignment:
    assignment = course.assignment(id)
    if stale := stale_files(course, assignment):
        raise UsageError(f"{id} is stale ({', '.join(stale)}); run `grader build {id}`")
    with Sandbox(confined=False) as sandbox:  # only the staff's own code runs
        require_full_marks(assignment, sandbox)
    return assignment


def script(name: str, **values: str) -> bytes:
    """With each @NAME@ filled in, and LF line ends however git checked it out."""
    text = (Path(__file__).parent / "scripts" / name).read_text("utf-8")
    for key, value in values.items():
        text = text.replace(f"@{key}@", value)
    return text.encode()
