"""grader demo-class"""

import argparse
import shlex
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

from grader.classroom.demo.downloads import EXPORT, EXTENSIONS, ROSTER, graded_elsewhere, write_class
from grader.classroom.demo.students import synthetic_class
from grader.cli.options import add_confinement_option, add_course_option, require_course
from grader.course.policy import Policy
from grader.errors import UsageError

_MOST_STUDENTS = 100_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("assignment", metavar="HW")
    parser.add_argument("-o", "--output", type=Path, metavar="DIR", required=True, help="a new folder")
    parser.add_argument("-n", "--students", type=int, default=60, metavar="N", help="how many (default: 60)")
    parser.add_argument("--seed", type=int, default=0, help="the same seed gives the same class")
    parser.add_argument(
        "--run", dest="run_all", action="store_true", help="also run batch, gradebook and similar on it"
    )
    add_course_option(parser)
    add_confinement_option(parser)


def run(args: argparse.Namespace) -> int:
    if not 1 <= args.students <= _MOST_STUDENTS:
        raise UsageError(f"--students must be from 1 to {_MOST_STUDENTS}")
    if args.output.exists() and any(args.output.iterdir()):
        raise UsageError(f"{args.output} is not empty; give -o a new folder")
    course = require_course(args)
    assignment = course.assignment(args.assignment)
    students = synthetic_class(assignment, args.students, args.seed, course.policy.cutoff_days + 1)
    write_class(args.output, students, assignment.id, course.policy, args.seed)
    print(f"Wrote a synthetic class of {len(students)} to {args.output}; planted.json says what is in it.")
    for command in _commands(args, course.policy):
        print(f"\n$ grader {shlex.join(command)}", flush=True)
        if args.run_all and command[0] == "similar" and not find_spec("copydetect"):
            print("Skipped: it needs `pip install '.[similar]'`.")
        elif args.run_all and (status := subprocess.call([sys.executable, "-m", "grader", *command])):
            return status
    return 0


def _commands(args: argparse.Namespace, policy: Policy) -> list[list[str]]:
    folder, homework = args.output, args.assignment
    unconfined = ["--unconfined"] if args.unconfined else []
    commands = [["batch", homework, folder / EXPORT, "-o", folder / "results", *unconfined]]
    if homework in policy.homework:
        scores = [f"{item}={folder / item}.csv" for item in graded_elsewhere(policy, homework)]
        tables = ["--roster", folder / ROSTER, "--extensions", folder / EXTENSIONS]
        commands.append(["gradebook", folder / "results", *scores, *tables, "-o", folder / "grades"])
    commands.append(["similar", homework, folder / EXPORT, "-o", folder / "similar.html"])
    course = ["--course", args.course] if args.course else []
    return [[str(word) for word in (*command, *course)] for command in commands]
