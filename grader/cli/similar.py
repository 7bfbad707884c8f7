"""grader similar"""

import argparse
import sys
from importlib.util import find_spec
from pathlib import Path

from grader.cli.options import add_course_option, require_course
from grader.errors import UsageError
from grader.files import write_atomically
from grader.report.feedback import printable

_MOST_LISTED = 10


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("assignment", metavar="HW")
    parser.add_argument("export", metavar="EXPORT", type=Path, help="any export that `grader batch` takes")
    parser.add_argument(
        "--earlier",
        type=Path,
        action="append",
        default=[],
        metavar="EXPORT",
        help="an earlier term's export; repeat it for several",
    )
    parser.add_argument("--top", type=int, default=30, metavar="N", help="pairs on the page (default: 30)")
    parser.add_argument(
        "-o", "--output", type=Path, metavar="FILE", help="write the pairs side by side, as HTML"
    )
    add_course_option(parser)


def run(args: argparse.Namespace) -> int:
    if not find_spec("copydetect"):
        raise UsageError("this needs copydetect; in the grader's folder, run `pip install '.[similar]'`")
    if args.top < 1:
        raise UsageError("--top must be at least 1")
    from grader.classroom.similarity import page as similar
    from grader.classroom.similarity.ranking import rank

    assignment = require_course(args, args.export).assignment(args.assignment)
    starter = similar.starter_code(assignment)
    warnings: list[str] = []
    exports = [(args.export, False), *((path, True) for path in args.earlier)]
    works = [
        work for path, earlier in exports for work in similar.read_works(assignment, path, earlier, warnings)
    ]
    for warning in warnings:
        print(printable(f"grader: warning: {warning}"), file=sys.stderr)
    ranking = rank(works, starter, args.top)
    pairs = ranking.pairs
    for pair in pairs[:_MOST_LISTED] if args.output else pairs:
        term = f" in {pair.second.earlier_term}" if pair.second.earlier_term else ""
        print(printable(f"{pair.score:.2f}  {pair.first.label} and {pair.second.label}{term}"))
    print(similar.usual(ranking) if pairs else "No two submissions share code beyond the starter code.")
    if args.output:
        write_atomically(args.output, similar.page(assignment, ranking, len(works)).encode())
        print(f"Side by side: {args.output}")
    return 0
