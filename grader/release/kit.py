"""The zip for students: their folder, with the grader and its installer inside."""

from grader.course.course import Course
from grader.course.layout import PUBLISHED
from grader.course.published import package_files
from grader.release.releasing import proven_assignment, script
from grader.release.wheel import engine_wheel
from grader.student.archive import zipped
from grader.student.starting import starter_files


def kit(course: Course, id: str) -> bytes:
    manifest = proven_assignment(course, id).manifest
    wheel, content = engine_wheel(package_files(course.root, id), manifest.libraries)
    files = {
        "README.md": script("README.md", TITLE=manifest.title, FILES="`, `".join(manifest.wanted())),
        "install.py": script("install.py", WHEEL=f"{PUBLISHED}/{wheel}"),
        f"{PUBLISHED}/{wheel}": content,
        **starter_files(course.root, id),
    }
    return zipped({f"{id}/{name}": content for name, content in files.items()})
