"""grader kit"""

import argparse
from pathlib import Path

from grader.cli.options import add_course_option, require_course
from grader.files import write_atomically
from grader.release.kit import kit


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("assignment", metavar="HW")
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", required=True, help="the zip to write")
    add_course_option(parser)


def run(args: argparse.Namespace) -> int:
    write_atomically(args.output, kit(require_course(args), args.assignment))
    print(f"Wrote {args.output}. Hand it to students: it holds no solution and no hidden case.")
    return 0
