"""Times every other command once, on small and large inputs, and prints a table of docs/measurements.md."""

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

import psutil
from timing import GRADER, ROOT, command, heading, row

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
    measure("`build --check`, the whole course", GRADER, "build", "--check")
    shutil.copytree(
        ROOT / "reference" / "hw3", course / "reference" / "hw3", ignore=shutil.ignore_patterns("*.bin")
    )
    measure("`build hw3`, from nothing", GRADER, "build", "hw3", cwd=course)
    checks = course / "reference" / "hw3" / "checks.py"
    checks.write_bytes(checks.read_bytes().replace(b"What number stands", b"Which number stands"))
    measure("`build hw3`, after an edit to a hint", GRADER, "build", "hw3", cwd=course)
    measure("`audit hw3 --question predict`", GRADER, "audit", "hw3", "--question", "predict", cwd=course)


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


SECTIONS = {section.__name__: section for section in (authoring, shipping, uploads, classes)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=f"of: {', '.join(SECTIONS)}")
    parser.add_argument(
        "--students", type=int, nargs="+", default=[50], metavar="N", help="the sizes of classes"
    )
    args = parser.parse_args()
    heading("Other commands", "", "Time", "Largest process")
    with tempfile.TemporaryDirectory() as scratch:
        for name in args.sections or SECTIONS:
            SECTIONS[name](Path(scratch), args)


if __name__ == "__main__":
    main()
