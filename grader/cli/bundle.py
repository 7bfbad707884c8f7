"""grader bundle"""

import argparse
from pathlib import Path

from grader.cli.options import add_course_option, require_course
from grader.files import write_atomically
from grader.release.bundle import bundle


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("assignment", metavar="HW")
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", required=True, help="the zip to write")
    add_course_option(parser)


def run(args: argparse.Namespace) -> int:
    write_atomically(args.output, bundle(require_course(args), args.assignment))
    print(
        f"Wrote {args.output}. Upload it to Gradescope as it is. It holds the solution: keep it from students."
    )
    return 0
