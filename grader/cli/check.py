"""grader check"""

import argparse
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from grader.course.layout import PUBLISHED
from grader.course.published import student_folder
from grader.errors import UsageError
from grader.execution.sandbox.sandbox import Sandbox
from grader.files import write_atomically

if TYPE_CHECKING:
    from grader.student.checking import Checked


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("questions", metavar="QUESTION", nargs="*", help="default: all")
    parser.add_argument("--zip", type=Path, metavar="FILE", help="also write the zip to upload")
    parser.add_argument(
        "--json", action="store_true", help="print the public results as JSON, not the report"
    )


def run(args: argparse.Namespace) -> int:
    if not (folder := student_folder(Path.cwd().resolve())):
        raise UsageError(
            f"this is not an assignment's folder, as it has no {PUBLISHED}; "
            "go to the one from your kit, or make one with `grader start HW`"
        )
    if args.zip and args.zip.suffix.lower() != ".zip":
        raise UsageError(f"--zip would overwrite {args.zip}; give a name that ends in .zip, such as work.zip")
    with Sandbox(confined=False, filtered=True) as sandbox:  # the code is the user's own
        # Imported only now: the fork server warms up on another core meanwhile.
        from grader.course.assignment import Assignment
        from grader.report.results import results, to_json
        from grader.report.terminal import report
        from grader.student.checking import check_folder, chosen_questions, engine_note

        if note := engine_note(folder):
            print(note, file=sys.stderr)
        assignment = Assignment.published(folder)
        checked = check_folder(assignment, chosen_questions(assignment, args.questions), sandbox)
    if args.json:
        sys.stdout.buffer.write(to_json(results(assignment.manifest, checked.grade)))
    else:
        print(report(assignment.manifest, checked.grade))
        if checked.passed:
            print("\nNothing failed. Hidden checks and written answers are marked only after you hand in.")
    if args.zip:
        print(_write_upload(args.zip, checked, folder), file=sys.stderr if args.json else sys.stdout)
    return 2 if checked.grade.grader_error else int(not checked.passed)


def _write_upload(path: Path, checked: "Checked", folder: Path) -> str:
    from grader.student.archive import zipped
    from grader.student.checking import upload, upload_lines

    files = upload(checked, folder)
    write_atomically(path, zipped(files))
    return "\n".join(["", *upload_lines(str(path), files, checked)])
