"""grader feedback"""

import argparse
from pathlib import Path

from grader.classroom.batch.feedback import feedback_zip
from grader.classroom.batch.scores import read_scores
from grader.errors import UsageError
from grader.files import write_atomically
from grader.report.feedback import printable

_NEXT_STEPS = {
    "canvas": 'In Canvas, open the assignment and give it to "Re-Upload Submissions".',
    "moodle": 'In Moodle, give it to "Upload multiple feedback files in a zip".',
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("batch", metavar="DIR", type=Path, help="a folder that `grader batch` wrote")
    parser.add_argument("-o", "--output", type=Path, metavar="ZIP", help="default: DIR/feedback.zip")
    parser.add_argument(
        "--hidden-inputs", action="store_true", help="also show the inputs and answers of hidden checks"
    )


def run(args: argparse.Namespace) -> int:
    output = args.output or args.batch / "feedback.zip"
    if output.suffix.lower() != ".zip":
        raise UsageError(f"-o would overwrite {output}; give a name that ends in .zip")
    scores = read_scores(args.batch)
    made = feedback_zip(args.batch, scores, args.hidden_inputs)
    write_atomically(output, made.content)
    print(f"Wrote {output}: {made.pages} of {len(scores.students)} students have a page.")
    for label, reason in made.left_out.items():
        print(printable(f"  No page for {label}: {reason}"))
    if waiting := sum(bool(each.pending) for each in scores.students):
        print(f"{waiting} of them still show points as pending; `grader review {args.batch}` marks them.")
    if flagged := sum(len(each.flags) for each in scores.students):
        print(
            f"{flagged} adjustment(s) were made before the work or its score changed; see the class report."
        )
    if args.hidden_inputs:
        print("The pages show the hidden checks' inputs, so send them only when nobody is still working.")
    print(_NEXT_STEPS.get(scores.batch.export_kind, "Each page is named after its student."))
    return int(any(each.no_score for each in scores.students))
