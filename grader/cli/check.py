"""grader check"""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from grader.course.layout import PUBLISHED
from grader.course.published import student_folder
from grader.errors import UsageError
from grader.files import write_atomically
from grader.sandbox.sandbox import Sandbox

if TYPE_CHECKING:
    from grader.submission import Submission


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("questions", metavar="QUESTION", nargs="*", help="default: all")
    parser.add_argument("--zip", type=Path, metavar="FILE", help="also write the zip to upload")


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
        from grader.course.yamlfile import suggestion
        from grader.report.terminal import report
        from grader.student.checking import check_folder

        assignment = Assignment.published(folder)
        known = list(assignment.manifest.questions)
        for name in args.questions:
            if name not in known:
                raise UsageError(f"{assignment.id} has no question `{name}`; {suggestion(name, known)}")
        checked = check_folder(assignment, args.questions or known, sandbox)
    print(report(assignment.manifest, checked.grade))
    if checked.passed:
        print("\nNothing failed. Hidden checks and written answers are marked only after you hand in.")
    if args.zip:
        _write_upload(args.zip, checked.submission)
    return int(not checked.passed)


def _write_upload(path: Path, submission: "Submission") -> None:
    from grader.student.archive import zipped

    write_atomically(path, zipped(submission.files))
    print(f"\nWrote {path}, to upload: {', '.join(sorted(submission.files)) or 'no files'}")
    for name in submission.problems:
        print(f"Warning: it has no {name}, so that file's questions will score 0.")
