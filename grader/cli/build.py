"""grader build"""

import argparse

from grader.authoring.build.building import build, stale_files
from grader.cli.jobs import add_jobs_option, jobs_of
from grader.cli.options import add_course_option, require_course
from grader.grading.pool import Pool


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("assignments", metavar="HW", nargs="*", help="default: all")
    parser.add_argument("--check", action="store_true", help="only report what is stale")
    add_jobs_option(parser)
    add_course_option(parser)


def run(args: argparse.Namespace) -> int:
    course = require_course(args)
    assignments = [course.assignment(id) for id in args.assignments or course.ids()]
    if args.check:
        stale = {assignment.id: stale_files(course, assignment) for assignment in assignments}
        for id, paths in stale.items():
            print(
                f"{id}: stale: {', '.join(paths)}; run `grader build {id}`" if paths else f"{id}: up to date"
            )
        return int(any(stale.values()))
    with Pool(jobs_of(args), progress="building") as pool:
        for assignment in assignments:
            print(build(course, assignment, pool))
    return 0
