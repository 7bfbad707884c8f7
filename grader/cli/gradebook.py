"""grader gradebook"""

import argparse
import sys
import typing
from dataclasses import fields
from pathlib import Path

from grader.classroom.gradebook import output
from grader.classroom.gradebook.canvas import canvas_columns, canvas_files, canvas_summary, item_file
from grader.classroom.gradebook.course_grade import pieces
from grader.classroom.gradebook.gradebook import Gradebook
from grader.classroom.gradebook.inputs import GradebookInputs, read_gradebook
from grader.classroom.gradebook.roster import Person, Unmatched
from grader.classroom.gradebook.times import DateOrder
from grader.cli.options import add_course_option, require_course
from grader.errors import UsageError
from grader.files import write_atomically
from grader.report.feedback import printable
from grader.spreadsheet import Cell, csv_bytes


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "scores",
        nargs="+",
        metavar="SCORES",
        help="a folder that `grader batch` wrote, or ITEM=FILE for a grade CSV, as in exam1=a.csv or hw3.PART=b.csv",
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
    parser.add_argument(
        "--groups",
        action="append",
        default=[],
        metavar="ITEM=FILE",
        help="a table of `student` and `group`, for team or anonymous downloads",
    )
    parser.add_argument(
        "--manual",
        action="append",
        default=[],
        metavar="ITEM=FILE",
        help="Gradescope's grades CSV, for the points that people gave there",
    )
    parser.add_argument(
        "--dropped", type=Path, metavar="FILE", help="a table of students who left the course"
    )
    parser.add_argument(
        "--canvas", type=Path, metavar="FILE", help="Canvas's gradebook export, unless that is the roster"
    )
    parser.add_argument("--dates", choices=typing.get_args(DateOrder), help="how to read 01/02/2027")
    parser.add_argument("--zero-missing", action="store_true", help="count work that was not handed in as 0")
    parser.add_argument(
        "--explain", metavar="STUDENT", help="show how one grade was calculated, by id, email or name"
    )
    parser.add_argument("-o", "--output", type=Path, metavar="DIR", help="for gradebook.csv and canvas.csv")
    add_course_option(parser)


def run(args: argparse.Namespace) -> int:
    if not args.output and not args.explain:
        raise UsageError("add -o DIR to write the gradebook, or --explain STUDENT")
    policy = require_course(args).policy
    given = GradebookInputs(**{each.name: getattr(args, each.name) for each in fields(GradebookInputs)})
    gradebook = read_gradebook(policy, given)
    if args.zero_missing:
        gradebook.zero_missing()
    grades = {student: gradebook.course_grade(student) for student in gradebook.roster.students}
    if args.explain:
        try:
            student = gradebook.roster.find(Person(args.explain))
        except Unmatched as reason:
            raise UsageError(f"{args.explain} {reason}") from None
        print(printable(output.explanation(policy, student, grades[student])))
        if caveats := output.caveats(gradebook, student):
            print(printable(f"\n{caveats}"), file=sys.stderr)
    if args.output:
        columns = canvas_columns(policy, args.canvas, args.roster)
        for_canvas = canvas_files(columns, grades)
        _write(
            args.output,
            {"gradebook.csv": list(output.gradebook_rows(gradebook, grades))} | for_canvas,
            gradebook,
        )
        if not args.explain:  # the summary names other students
            print(printable(output.summary(gradebook, grades)))
            print(f"Wrote {args.output / 'gradebook.csv'} and {args.output / 'canvas.csv'}.")
            for line in canvas_summary(columns, for_canvas):
                print(printable(line))
    return 0


def _write(folder: Path, tables: dict[str, list[list[Cell]]], gradebook: Gradebook) -> None:
    # Left from an earlier run, one of these would put old grades back into Canvas.
    outdated = [name for name in map(item_file, pieces(gradebook.policy)) if name not in tables]
    for path in (folder / name for name in [*tables, *outdated]):
        if path.exists() and any(map(path.samefile, gradebook.inputs)):
            raise UsageError(f"{path} is one of the inputs; choose another folder for -o")
    for name in outdated:
        (folder / name).unlink(missing_ok=True)
    for name, rows in tables.items():
        write_atomically(folder / name, csv_bytes(rows))
