"""The --jobs option of `build` and `audit`."""

import argparse

from grader.errors import UsageError
from grader.grading.pool import usable_cores

_MAX_JOBS = 256


def add_jobs_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--jobs", type=int, metavar="N", help="processes (default: one for each core)")


def jobs_of(args: argparse.Namespace) -> int:
    jobs = len(usable_cores()) if args.jobs is None else int(args.jobs)
    if not 1 <= jobs <= _MAX_JOBS:
        raise UsageError(f"--jobs must be from 1 to {_MAX_JOBS}")
    return jobs
