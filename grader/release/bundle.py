"""Gradescope's autograder.zip: the scripts, the engine, and a course cut down to one assignment."""

import shlex
from pathlib import Path

from grader.course.assignment import Assignment
from grader.course.course import Course
from grader.course.layout import COURSE, REQUIREMENTS
from grader.course.published import assignment_files
from grader.grading.verdicts import CheckResult, Grade
from grader.release.releasing import proven_assignment, requirements, script
from grader.release.wheel import engine_wheel
from grader.release.withholding import without_score
from grader.report.results import results, to_json
from grader.student.archive import zipped

_SCRIPTS = ("setup.sh", "run_autograder", "close_folders.sh", "grader.sh", "Dockerfile", "constraints.txt")
NOT_INSTALLED = ("flask", "jupytext", "nbformat", "wheel")
"""The dependencies of commands that have no use in the image."""


def bundle(course: Course, id: str) -> bytes:
    assignment = proven_assignment(course, id)
    wheel = engine_wheel(optional=NOT_INSTALLED)
    sources = {
        COURSE: course.root / COURSE,
        **{f"assignments/{id}/{name}": path for name, path in assignment_files(course.root, id).items()},
        **{path.relative_to(course.root).as_posix(): path for path in _staff_files(assignment)},
    }
    values = {"ID": shlex.quote(id), "WHEEL": wheel.name, "UNFINISHED": _unfinished(assignment)}
    return zipped(
        {
            **{name: script(name, **values) for name in _SCRIPTS},
            wheel.name: wheel.content,
            **{f"course/{name}": path.read_bytes() for name, path in sources.items()},
            f"course/reference/{id}/{REQUIREMENTS}": requirements(assignment.manifest),
        }
    )


def _staff_files(assignment: Assignment) -> list[Path]:
    return sorted(
        {
            *filter(Path.is_file, assignment.folder.glob("[!.]*")),
            *assignment.source_files(),
            *assignment.data_files(),
            *assignment.hidden_files(),
            *(assignment.array_folder / name for name in assignment.store.arrays),
        }
    )


def _unfinished(assignment: Assignment) -> str:
    """The results that stand until real ones replace them."""
    checks = [
        CheckResult(name, check, hidden, "grader_error", 0, check)
        for name, question in assignment.manifest.questions.items()
        for hidden in (False, True)
        for check in question.points(hidden)
    ]
    document = results(assignment.manifest, Grade(assignment.id, checks))
    return to_json(without_score(document)).decode().rstrip()
