"""grader new"""

import argparse
import shlex
from pathlib import Path

from grader.authoring.build.building import build
from grader.authoring.new import add_assignment
from grader.cli.options import add_course_option
from grader.course.course import Course
from grader.course.layout import COURSE
from grader.errors import UsageError
from grader.grading.pool import Pool


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("assignment", metavar="ID", help="such as hw6")
    add_course_option(parser)


def run(args: argparse.Namespace) -> int:
    root, id = _root(args.course), args.assignment
    written = add_assignment(root, id)
    print(f"Wrote, in {root}:", *written, sep="\n  ")
    course = Course(root)
    with Pool(1) as pool:
        print(build(course, course.assignment(id), pool))
    option = f" --course {shlex.quote(str(args.course))}" if args.course else ""
    print(f"Edit reference/{id}, then run `grader build {id}{option}` and `grader audit {id}{option}`.")
    return 0


def _root(chosen: Path | None) -> Path:
    root = (chosen or Path()).resolve()
    if root.name == COURSE:
        return root.parent
    outer = next((folder for folder in root.parents if (folder / COURSE).is_file()), None)
    if outer and not chosen and not (root / COURSE).exists():
        raise UsageError(f"this folder is inside the course at {outer}; run this there, or give --course DIR")
    return root
