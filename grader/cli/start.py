"""grader start"""

import argparse
from pathlib import Path

from grader.cli.options import add_course_option, course_root
from grader.course.layout import installed_root
from grader.student.starting import HANDOUT, lay_out, starter_files


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("assignment", metavar="HW")
    parser.add_argument("folder", metavar="DIR", type=Path, nargs="?", help="default: a folder named HW")
    add_course_option(parser)


def run(args: argparse.Namespace) -> int:
    files = starter_files(course_root(args) or installed_root(), args.assignment)
    folder = args.folder or Path(args.assignment)
    if kept := lay_out(files, folder):
        print(f"Kept your {', '.join(kept)}.")
    reading = f"Read {folder / HANDOUT} in a browser. " if HANDOUT in files else ""
    print(f"{args.assignment} is in {folder}. {reading}Run `grader check` in that folder.")
    return 0
