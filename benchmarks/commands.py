"""Every other command, on small and large inputs. Prints a Markdown table.

.venv/bin/python benchmarks/commands.py [--students N ...] [--table FILE.csv] [SECTION ...]
"""

import argparse
import json
import random
import shutil
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

import numpy as np
import psutil
from grader.grading.judge.bench import set_up
from timing import GRADER, ROOT, command, heading, medians, row

from grader.checking.checks import Case, CaseSet, Check
from grader.course.course import Course
from grader.execution.sandbox.limits import Allowance
from grader.execution.sandbox.sandbox import Sandbox
from grader.grading.judge.session import Session
from grader.grading.submission import Submission

SOLUTION = (ROOT / "reference" / "hw3" / "linear.py").read_bytes()


def measure(label: str, *words: object, cwd: Path = ROOT) -> None:
    """One run: its time, and the most memory that any one of its processes held."""
    start, peak = time.perf_counter(), 0
    process = psutil.Popen(list(map(str, words)), cwd=cwd, stdout=subprocess.DEVNULL)
    while True:
        try:
            status = process.wait(0.1)
            break
        except psutil.TimeoutExpired:
            peak = max([peak, *map(_memory, [process, *process.children(recursive=True)])])
    if status:
        raise RuntimeError(f"{words} exited {status}")
    row(label, time.perf_counter() - start, f"{peak >> 20} MB" if peak else "")


def _memory(process: psutil.Process) -> int:
    try:
        return int(process.memory_info().rss)
    except psutil.Error:
        return 0


def authoring(scratch: Path, args: argparse.Namespace) -> None:
    course = scratch / "course"
    course.mkdir()
    measure("`new`, in an empty folder", GRADER, "new", "first", cwd=course)
    measure("`audit` of that", GRADER, "audit", cwd=course)
    measure("`build --check`, five assignments", GRADER, "build", "--check")
    shutil.copytree(
        ROOT / "reference" / "hw3", course / "reference" / "hw3", ignore=shutil.ignore_patterns("*.bin")
    )
    measure("`build hw3`, from nothing", GRADER, "build", "hw3", cwd=course)
    measure("`build hw3`, keeping its cases", GRADER, "build", "hw3", cwd=course)


def shipping(scratch: Path, args: argparse.Namespace) -> None:
    measure("`kit hw3`", GRADER, "kit", "hw3", "-o", scratch / "kit.zip")
    measure("`bundle hw3`", GRADER, "bundle", "hw3", "-o", scratch / "bundle.zip")
    measure("`start hw3`", GRADER, "start", "hw3", folder := scratch / "student")
    for name in ("linear.py", "answers.yaml"):
        shutil.copy(ROOT / "reference" / "hw3" / name, folder)
    measure("`check`, all of hw3", GRADER, "check", cwd=folder)
    measure("`pytest`, all of hw3", sys.executable, "-m", "pytest", "-q", cwd=folder)


def uploads(scratch: Path, args: argparse.Namespace) -> None:
    example = ROOT / "examples" / "hw3-forgets-bias"
    measure("`grade` of the example", GRADER, "grade", "hw3", example)
    measure("The same with `--html`", GRADER, "grade", "hw3", example, "--html", scratch / "page.html")
    measure("The same with `--fresh`", GRADER, "grade", "hw3", example, "--fresh", 1)
    cells = [{"cell_type": "code", "source": source} for source in ("%matplotlib inline", SOLUTION.decode())]
    notebook = json.dumps({"nbformat": 4, "nbformat_minor": 5, "metadata": {}, "cells": cells})
    (scratch / "linear.ipynb").write_text(notebook)
    measure("`grade` of a notebook", GRADER, "grade", "hw3", scratch / "linear.ipynb")
    with zipfile.ZipFile(scratch / "big.zip", "w") as archive:
        archive.writestr("work/linear.py", SOLUTION)
        archive.writestr("work/.venv/pyvenv.cfg", "")
        for number in range(10_000):
            archive.writestr(f"work/.venv/lib/{number}.py", random.Random(number).randbytes(8000))
    measure("`grade` of an 80 MB zip with 10,000 stray files", GRADER, "grade", "hw3", scratch / "big.zip")


def arrays(scratch: Path, args: argparse.Namespace) -> None:
    tables = [np.random.default_rng(0).normal(size=(50_000, 64))]
    tables += [np.loadtxt(args.table, delimiter=",")] if args.table else []
    assignment = Course(ROOT).assignment("hw3")
    check = Check("flatten", None, lambda student, case: student.flatten(case.table), "", "")
    with (
        Sandbox() as sandbox,
        set_up(assignment, Submission({"linear.py": SOLUTION}), sandbox, ["flatten"]) as bench,
        Session(bench, "flatten", Allowance(10, 100, 400)) as session,
    ):
        for table in tables:
            cases = CaseSet([Case(table=table)])
            took = medians({"call": lambda cases=cases: _require_pass(session, check, cases)}, 9)["call"]
            row(f"A {len(table):,} x {table.shape[1]} array through the proxy and back", took, "")


def _require_pass(session: Session, check: Check, cases: CaseSet) -> None:
    if failure := next(session.outcomes(check, cases)):
        raise failure


def classes(scratch: Path, args: argparse.Namespace) -> None:
    """On hw3 up to 500 students. Beyond that on the tests' tiny course, to see how the rest grows."""
    for size in args.students:
        for id, course in (("hw3", ROOT), ("tiny", ROOT / "tests" / "tiny_course")):
            if (id == "hw3" and size > 500) or (id == "tiny" and size < 500):
                continue
            folder, label = scratch / f"{id}-{size}", f"{size:,} students of {id}"
            command(GRADER, "demo-class", id, "-o", folder, "-n", size, cwd=course)()
            batch = [GRADER, "batch", id, folder / "export", "-o", folder / "results"]
            measure(f"`batch`, {label}", *batch, cwd=course)
            measure("The same again: nothing to grade, and the report", *batch, cwd=course)
            measure(
                f"`similar`, {label}",
                GRADER,
                "similar",
                id,
                folder / "export",
                "-o",
                folder / "s.html",
                cwd=course,
            )
            if id == "hw3":
                inputs = [
                    folder / "results",
                    f"hw3.written={folder}/hw3.written.csv",
                    "--roster",
                    folder / "roster.csv",
                ]
                measure(f"`gradebook`, {label}", GRADER, "gradebook", *inputs, "-o", folder / "grades")


SECTIONS = {section.__name__: section for section in (authoring, shipping, uploads, arrays, classes)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=f"of: {', '.join(SECTIONS)}")
    parser.add_argument("--students", type=int, nargs="+", default=[50, 500, 5000])
    parser.add_argument("--table", type=Path, help="a CSV of numbers to send through the proxy")
    args = parser.parse_args()
    heading("Other commands", "", "Time", "Largest process")
    with tempfile.TemporaryDirectory() as scratch:
        for name in args.sections or SECTIONS:
            SECTIONS[name](Path(scratch), args)


if __name__ == "__main__":
    main()
