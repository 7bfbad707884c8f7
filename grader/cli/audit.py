"""grader audit"""

import argparse
import sys

from grader.authoring.audit.auditing import audit
from grader.authoring.audit.report import as_json, as_text
from grader.cli.jobs import add_jobs_option, jobs_of
from grader.cli.options import add_course_option, require_course
from grader.course.yamlfile import suggestion
from grader.errors import UsageError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("assignments", metavar="HW", nargs="*", help="default: all")
    parser.add_argument("--json", action="store_true", help="print every result instead of the table")
    parser.add_argument(
        "--seeds", type=int, default=2, metavar="N", help="other draws that correct solutions must pass (2)"
    )
    add_jobs_option(parser)
    parser.add_argument(
        "--question", nargs="+", action="extend", default=[], metavar="ID", help="audit only these questions"
    )
    add_course_option(parser)


def run(args: argparse.Namespace) -> int:
    jobs = jobs_of(args)
    if args.seeds < 0:
        raise UsageError("--seeds must be 0 or more")
    course = require_course(args)
    assignments = [course.assignment(id) for id in dict.fromkeys(args.assignments or course.ids())]
    if not assignments:
        raise UsageError(f"{course.root} has no assignment to audit; add one with `grader new`")
    known = [
        name for each in assignments for name, spec in each.manifest.questions.items() if spec.has_checks
    ]
    for name in args.question:
        if name not in known:
            raise UsageError(f"there is no coding question `{name}`; {suggestion(name, known)}")
    if args.question:
        assignments = [each for each in assignments if set(args.question) & set(each.manifest.questions)]
    audits = audit(assignments, args.question, args.seeds, jobs)
    if args.json:
        sys.stdout.buffer.write(as_json(audits))
    else:
        print(as_text(audits))
    return int(any(each.gaps for each in audits))
