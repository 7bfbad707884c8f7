"""grader install"""

import argparse
import json
import sys
from pathlib import Path

from grader.cli.options import add_course_option, require_course
from grader.course.assignment import Assignment
from grader.course.installing import install
from grader.course.layout import REQUIREMENTS
from grader.course.libraries import import_names, package_of
from grader.course.published import student_folder


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "assignments", metavar="HW", nargs="*", help="default: this folder's, or the whole course"
    )
    add_course_option(parser)


def run(args: argparse.Namespace) -> int:
    if not args.assignments and not args.course and (folder := student_folder(Path.cwd().resolve())):
        assignments = [Assignment.published(folder)]
    else:
        course = require_course(args)
        assignments = [course.assignment(id) for id in args.assignments or course.ids()]
    missing = {}
    for assignment in assignments:
        path = assignment.folder / REQUIREMENTS
        released = json.loads(path.read_bytes()) if path.is_file() else {}
        for library in assignment.manifest.libraries:
            if not import_names(library):
                missing[library] = released.get(library) or package_of(library)
    if missing:
        print(f"Installing {', '.join(missing)} (once; this can take a few minutes) ...", file=sys.stderr)
        install(list(missing.values()))
    return 0
