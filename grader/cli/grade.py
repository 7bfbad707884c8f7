"""grader grade"""

import argparse
import sys
from pathlib import Path

from grader.cli.options import add_confinement_option, add_course_option, course_root
from grader.course import layout
from grader.execution.sandbox.sandbox import Sandbox
from grader.files import write_atomically


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("assignment", metavar="HW")
    parser.add_argument("submission", metavar="PATH", type=Path, help="a folder, zip, file or notebook")
    parser.add_argument("--json", action="store_true", help="print the results instead of the report")
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="write the results")
    parser.add_argument("--html", type=Path, metavar="FILE", help="write the report as one page")
    parser.add_argument("--fresh", type=int, metavar="SEED", help="also search for new failing cases")
    add_course_option(parser)
    add_confinement_option(parser)


def run(args: argparse.Namespace) -> int:
    root = course_root(args, args.submission)
    secrets = [args.submission, *(layout.secrets(root) if root else [])]
    with Sandbox(not args.unconfined, secrets) as sandbox:
        # Imported only now: the fork server warms up on another core meanwhile.
        from grader.course.course import Course, installed_assignment
        from grader.grading.grade import Options, grade
        from grader.report.results import results, to_json
        from grader.report.terminal import report

        assignment = (
            Course(root).assignment(args.assignment) if root else installed_assignment(args.assignment)
        )
        options = Options(sandbox)
        if args.fresh is None:
            graded = grade(assignment, args.submission, options)
        else:
            from grader.authoring.fresh import grade_afresh  # Hypothesis is slow to import

            graded = grade_afresh(assignment, args.submission, options, args.fresh)
    document = to_json(results(assignment.manifest, graded))
    if args.output:
        write_atomically(args.output, document)
    if args.html:
        from grader.report.html import page

        write_atomically(args.html, page(assignment, graded).encode())
    if args.json:
        sys.stdout.buffer.write(document)
    else:
        print(report(assignment.manifest, graded))
    return int(graded.grader_error)
