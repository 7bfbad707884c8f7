"""Options that several commands share. Light, so that a command can start its fork server first."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from grader.course.layout import COURSE
from grader.errors import UsageError

if TYPE_CHECKING:
    from grader.course.course import Course


def add_course_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--course", type=Path, metavar="DIR", help="the course's folder (default: the current one)"
    )


def add_confinement_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--unconfined",
        action="store_true",
        help="let student code do whatever you can; only for code you trust",
    )


def course_root(args: argparse.Namespace, submission: Path | None = None) -> Path | None:
    """A course is code, so one that lies inside what is being graded is never loaded."""
    root: Path = (args.course or Path()).resolve()
    root = root.parent if root.name == COURSE else root
    if not (root / COURSE).is_file():
        if args.course:
            raise UsageError(f"{args.course} has no {COURSE}; give --course the course's folder")
        return None
    if submission and root.is_relative_to(submission.resolve()):
        if args.course:
            raise UsageError(
                f"the course lies inside {submission}, so it may be a student's; move one of them"
            )
        return None
    return root


def require_course(args: argparse.Namespace, submission: Path | None = None) -> "Course":
    from grader.course.course import Course

    if not (root := course_root(args, submission)):
        raise UsageError(
            f"there is no {COURSE} here that can be used; run this in a course, or give --course DIR"
        )
    return Course(root)
