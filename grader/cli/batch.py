"""grader batch"""

import argparse
import sys
from contextlib import AbstractContextManager
from importlib.util import find_spec
from pathlib import Path

from grader.classroom.batch import tables
from grader.classroom.batch.adjustments import ADJUSTMENTS
from grader.classroom.batch.edited_scores import SCORES
from grader.classroom.batch.fingerprints import rules_fingerprint
from grader.classroom.batch.graders import Graders, GradingSetup, local_graders
from grader.classroom.batch.grading import grade_class
from grader.classroom.batch.scores import ClassScores, points_text
from grader.classroom.batch.writing import open_writer
from grader.classroom.exports.reading import open_export
from grader.classroom.review.report import write_report
from grader.cli.options import add_confinement_option, add_course_option, require_course
from grader.course import layout
from grader.course.assignment import Assignment
from grader.errors import UsageError
from grader.grading.pool import usable_cores
from grader.report.feedback import printable

_MOST_LISTED = 20
_EXPORT_KINDS = {
    "gradescope": "a Gradescope export",
    "canvas": "a Canvas download",
    "moodle": "a Moodle download",
    "folders": "one folder or file for each student",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("assignment", metavar="HW")
    parser.add_argument(
        "export",
        metavar="EXPORT",
        type=Path,
        help="a Gradescope export, a Canvas or Moodle download, or a folder of folders; zipped or not",
    )
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        metavar="DIR",
        required=True,
        help="for the results; reuse it to resume or regrade",
    )
    where = parser.add_mutually_exclusive_group()
    where.add_argument(
        "-j", "--jobs", type=int, metavar="N", help="grade N at a time (default: one per core)"
    )
    where.add_argument("--scheduler", metavar="ADDRESS", help="grade on this Dask cluster instead")
    add_course_option(parser)
    add_confinement_option(parser)


def run(args: argparse.Namespace) -> int:
    if args.jobs is not None and args.jobs < 1:
        raise UsageError("--jobs must be at least 1")
    if args.output.resolve().is_relative_to(args.export.resolve()):
        raise UsageError(f"{args.output} lies inside the export; give -o a folder outside it")
    course = require_course(args, args.export)
    assignment = course.assignment(args.assignment)
    assignment.store  # noqa: B018  # stale cases are refused before anything is written
    confined = not args.unconfined
    rules = rules_fingerprint(assignment, confined)
    secrets = (args.export.resolve(), args.output.resolve(), *layout.secrets(course.root))
    setup = GradingSetup(
        assignment.id, assignment.folder, assignment.stub_folder, assignment.seed, rules, confined, secrets
    )
    with (
        open_export(args.export, assignment.manifest.wanted()) as export,
        open_writer(args.output, assignment, export) as writer,
    ):
        for warning in export.warnings:
            print(f"grader: warning: {warning}", file=sys.stderr)
        with _graders(args, assignment, setup) as graders:
            graded = grade_class(assignment, rules, export.uploads, graders, writer)
        scores, changes = writer.finish()
        write_report(args.output)
    print(printable("\n".join(_summary(scores, graded, changes, args.output))))
    return int(any(each.no_score for each in scores.students))


def _graders(
    args: argparse.Namespace, assignment: Assignment, setup: GradingSetup
) -> AbstractContextManager[Graders]:
    if args.scheduler is None:
        return local_graders(setup, args.jobs or len(usable_cores()))
    if not find_spec("distributed"):
        raise UsageError("--scheduler needs Dask; in the grader's folder, run `pip install '.[cluster]'`")
    from grader.classroom.batch.cluster import cluster_graders

    return cluster_graders(assignment, setup, args.scheduler, args.output)


def _summary(
    scores: ClassScores, graded: int, changes: list[tables.ScoreChange], directory: Path
) -> list[str]:
    batch, people = scores.batch, {each.student.label: each for each in scores.students}
    unchanged = sum(not row.absent for row in batch.rows) - graded
    lines = [
        f"{batch.assignment}: {len(people)} in the class. Submissions: {graded} graded, {unchanged} unchanged.",
        f"Read as {_EXPORT_KINDS[batch.export_kind]}.",
    ]
    if adjusted := len(scores.for_everyone) + sum(len(each.adjustments) for each in scores.students):
        lines.append(f"Applied {adjusted} adjustment(s) from {directory / ADJUSTMENTS}.")
    lines += _listed(
        "Scores that moved",
        [f"{c.student}: {points_text(c.before)} -> {points_text(c.after)} ({c.reason})" for c in changes],
        directory / tables.CHANGES,
    )
    lines += _listed(
        "Adjustments that still apply, but need another look",
        [f"{label}, {name}: {flag}" for label, each in people.items() for name, flag in each.flags.items()],
        directory / "report.html",
    )
    lines += _listed(
        "Totals above the maximum",
        [
            f"{label}: {points_text(each.total)}"
            for label, each in people.items()
            if (each.total or 0) > batch.maximum
        ],
        directory / ADJUSTMENTS,
    )
    lines += _listed(
        "Files missing or refused",
        [f"{label}: {', '.join(each.row.problems)}" for label, each in people.items() if each.row.problems],
        directory / tables.STUDENTS,
    )
    lines += _listed(
        "No score",
        [f"{label}: {each.no_score}" for label, each in people.items() if each.no_score],
        directory / "report.html",
    )
    if waiting := sum(len(each.pending) for each in scores.students):
        lines.append(f"Pending: {waiting} answer(s) for a person to mark, with `grader review {directory}`.")
    return [*lines, f"Scores: {directory / SCORES}", f"Report: {directory / 'report.html'}"]


def _listed(heading: str, items: list[str], details: Path) -> list[str]:
    if not items:
        return []
    lines = [f"{heading} ({len(items)}; see {details}):", *(f"  {item}" for item in items[:_MOST_LISTED])]
    if len(items) > _MOST_LISTED:
        lines.append(f"  and {len(items) - _MOST_LISTED} more")
    return lines
