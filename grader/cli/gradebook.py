"""grader gradebook"""

import argparse
import typing
from pathlib import Path

from grader.classroom.gradebook import output
from grader.classroom.gradebook.inputs import read_gradebook
from grader.classroom.gradebook.roster import Person, Unmatched
from grader.classroom.gradebook.times import DateOrder
from grader.cli.options import add_course_option, require_course
from grader.errors import UsageError
from grader.files import write_atomically
from grader.report.feedback import printable
from grader.spreadsheet import csv_bytes


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "scores",
        nargs="+",
        metavar="SCORES",
        help="a folder that `grader batch` wrote, or ITEM=FILE for a grade CSV, as in hw3.written=a.csv",
    )
    parser.add_argument("--roster", type=Path, required=True, metavar="FILE", help="a table of the students")
    parser.add_argument(
        "--extensions", type=Path, metavar="FILE", help="a table of `student`, `homework` and `due` or `days`"
    )
    parser.add_argument(
        "--times",
        action="append",
        default=[],
        metavar="ITEM=FILE",
        help="a table of `student` and `submitted`, for Canvas and Moodle downloads",
    )
    parser.add_argument("--dates", choices=typing.get_args(DateOrder), help="how to read 01/02/2027")
    parser.add_argument("--zero-missing", action="store_true", help="count work that was not handed in as 0")
    parser.add_argument("--explain", metavar="STUDENT", help="show one grade's working, by id, email or name")
    parser.add_argument("-o", "--output", type=Path, metavar="DIR", help="for gradebook.csv and canvas.csv")
    add_course_option(parser)


def run(args: argparse.Namespace) -> int:
    if not args.output and not args.explain:
        raise UsageError("add -o DIR to write the gradebook, or --explain STUDENT")
    policy = require_course(args).policy
    gradebook = read_gradebook(policy, args.roster, args.scores, args.times, args.extensions, args.dates)
    if args.zero_missing:
        gradebook.zero_missing()
    grades = {student: gradebook.course_grade(student) for student in gradebook.roster.students}
    if args.explain:
        try:
            student = gradebook.roster.find(Person(args.explain))
        except Unmatched as reason:
            raise UsageError(f"{args.explain} {reason}") from None
        working = output.explanation(student, grades[student])
        print(printable(f"{working}\n\n{output.caveats(gradebook, student)}".rstrip()))
    if args.output:
        table, canvas = args.output / "gradebook.csv", args.output / "canvas.csv"
        for path in (table, canvas):
            if path.exists() and any(map(path.samefile, gradebook.inputs)):
                raise UsageError(f"{path} is one of the inputs; choose another folder for -o")
        write_atomically(table, csv_bytes(output.gradebook_rows(gradebook, grades)))
        write_atomically(canvas, csv_bytes(output.canvas_rows(gradebook, grades)))
        print(printable(output.summary(gradebook, grades)), f"Wrote {table} and {canvas}.", sep="\n")
    return 0
