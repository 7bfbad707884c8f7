"""Times the grader beside what it is compared with, and prints the tables of docs/measurements.md."""

import argparse
import contextlib
import functools
import itertools
import json
import platform
import random
import statistics
import subprocess
import sys
import tempfile
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

import jupytext
from submissions import Files, distinct_solution, with_an_optimiser, wrong_versions
from timing import GRADER, HERE, ROOT, Job, command, heading, median, row, seconds, times, write_folder

from grader.course.assignment import Assignment
from grader.course.course import Course
from grader.course.layout import notebook_of
from grader.grading.pool import usable_cores

Rows = Iterator[list[object]]

_CLASSES = ("hw3", "tiny")
"""With those that use torch. `tiny` is the tests' own."""
_ENDLESS_SECONDS = 30
_LEAST_TORCH_TEST = b"""import torch

def test_one_step():
    weight = torch.ones(1, requires_grad=True)
    weight.sum().backward()
    torch.optim.SGD([weight], lr=1).step()
    assert weight.item() == 0
"""


@dataclass(frozen=True)
class Effort:
    rounds: int
    mistakes: int
    """Of each assignment, in helpers and again elsewhere."""
    more_students: int
    students: int
    sample: int
    """Of a class, for live Hypothesis."""
    patience: float | None
    """The seconds after which live Hypothesis is stopped on one submission."""
    seconds: float
    """Where rounds, mistakes or more students would take longer than this, there are fewer."""


FULL = Effort(rounds=5, mistakes=8, more_students=20, students=500, sample=20, patience=None, seconds=120)
QUICK = Effort(rounds=3, mistakes=2, more_students=5, students=60, sample=6, patience=12, seconds=5)


class Timed(NamedTuple):
    label: str
    files: Files
    seconds: float


class Subject:
    """The measurements of one assignment. Each is made once, however many tables show it."""

    def __init__(self, course: Path, assignment: Assignment, effort: Effort, scratch: Path) -> None:
        self.course, self.assignment, self.effort, self.id = course, assignment, effort, assignment.id
        self.has_torch = "torch" in assignment.manifest.libraries
        self._folders = (scratch / f"{self.id}-{number}" for number in itertools.count())

    def folder(self) -> Path:
        return next(self._folders)

    def grader(self, name: str, *words: object, timeout: float | None = None) -> Job:
        return command(GRADER, name, self.id, *words, cwd=self.course, timeout=timeout)

    def plain(self, mode: str, files: Files, *options: object, **how: object) -> Job:
        staff = {name: path.read_bytes() for name, path in self.assignment.staff_files().items()}
        folder = write_folder(self.folder(), files | staff)
        return command(
            sys.executable, HERE / "plain.py", mode, self.course, self.id, *options, cwd=folder, **how
        )

    def batch(self, export: Path, jobs: int) -> float:
        self.prepare()
        return seconds(self.grader("batch", export, "-o", self.folder(), "--jobs", jobs))

    @functools.cache  # noqa: B019
    def prepare(self) -> None:
        """The first grading on a machine also tries the solution, and compiles the grader."""
        self.grader("grade", write_folder(self.folder(), {"notes.txt": b""}))()

    @functools.cached_property
    def correct(self) -> Timed:
        self.prepare()
        files = self.assignment.solution_files()
        job = self.grader("grade", write_folder(self.folder(), files))
        took = [seconds(job)]
        while len(took) < self.effort.rounds and sum(took) + took[0] < self.effort.seconds:
            took.append(seconds(job))
        return Timed("", files, statistics.median(took))

    def affordable(self, most: int) -> int:
        return max(1, min(most, int(self.effort.seconds / self.correct.seconds)))

    @functools.cache  # noqa: B019
    def wrong(self, in_helper: bool) -> list[Timed]:
        return list(itertools.islice(self._failing(in_helper), self.affordable(self.effort.mistakes)))

    def _failing(self, in_helper: bool) -> Iterator[Timed]:
        """Less those that pass a limit, whose time is that limit's."""
        timeout = self.effort.patience and max(self.effort.patience, 5 * self.correct.seconds)
        for label, files in wrong_versions(self.assignment, in_helper):
            folder = write_folder(self.folder(), files)
            output = folder.with_suffix(".json")
            if not (took := _seconds_if_it_ends(self.grader("grade", folder, "-o", output, timeout=timeout))):
                yield Timed(f"{label}, stopped unfinished", files, float(timeout))
                continue
            tests = json.loads(output.read_bytes())["tests"]
            verdicts = {test["extra_data"]["verdict"] for test in tests}
            if verdicts & {"wrong", "raised"} and not verdicts & {"timeout", "memory"}:
                yield Timed(label, files, took)

    def against_live(self, ours: Timed, exits: tuple[int, ...]) -> list[object]:
        patience = self.effort.patience
        try:
            theirs = seconds(self.plain("live", ours.files, exits=exits, timeout=patience))
        except subprocess.TimeoutExpired as stopped:
            return [ours.seconds, f"over {patience} s", f"over {int(stopped.timeout / ours.seconds)}x"]
        return [ours.seconds, theirs, times(theirs / ours.seconds)]

    def least_pytest(self) -> Job:
        folder = write_folder(self.folder(), {"test_least.py": _LEAST_TORCH_TEST})
        return command(
            sys.executable,
            "-m",
            "pytest",
            "-q",
            "--disable-plugin-autoload",
            "-p",
            "no:cacheprovider",
            cwd=folder,
        )


def cold(subject: Subject) -> Rows:
    if not subject.has_torch:
        cases = sum(
            subject.assignment.count(name, hidden)
            for question in subject.assignment.manifest.questions.values()
            for hidden, names in ((False, question.public), (True, question.hidden))
            for name in names
        )
        right, wrong = subject.correct, subject.wrong(False)[0]
        bare = median(subject.plain("stored", right.files), subject.affordable(subject.effort.rounds))
        yield [f"{cases:,}", bare, *subject.against_live(right, (0,)), *subject.against_live(wrong, (0, 1))]


def torch(subject: Subject) -> Rows:
    if subject.has_torch:
        theirs = median(subject.least_pytest(), subject.effort.rounds)
        yield ["the solution", subject.correct.seconds, theirs, times(subject.correct.seconds / theirs)]
        if files := with_an_optimiser(subject.assignment):
            ours = seconds(subject.grader("grade", write_folder(subject.folder(), files)))
            yield ["a variant with `torch.optim`", ours, theirs, times(ours / theirs)]


def mistakes(subject: Subject, in_helper: bool) -> Rows:
    if wrong := subject.wrong(in_helper):
        right, slowest = subject.correct.seconds, max(wrong, key=lambda each: each.seconds)
        middle = statistics.median(each.seconds for each in wrong)
        yield [right, len(wrong), times(middle / right), times(slowest.seconds / right), slowest.label]


def one_more(subject: Subject) -> Rows:
    more, took = max(2, subject.affordable(subject.effort.more_students)), []
    for size in (1, 1 + more):
        export = subject.folder()
        for student in range(size):
            write_folder(export / f"student-{student}", distinct_solution(subject.assignment, student))
        took.append(min(subject.batch(export, jobs=1) for _ in range(2)))
    ours, rounds = (took[1] - took[0]) / more, subject.affordable(subject.effort.rounds)
    warm, isolated = (
        float(str(subject.plain(mode, subject.assignment.solution_files(), "--rounds", rounds)()))
        for mode in ("warm", "isolated")
    )
    yield [ours, warm, times(ours / warm), isolated, times(ours / isolated)]


def whole_class(subject: Subject) -> Rows:
    if not (subject.has_torch or subject.id in _CLASSES):
        return
    cores, size = len(usable_cores()), subject.effort.students
    size = max(1, size // 3) if subject.has_torch else size
    subject.grader("demo-class", "-o", demo := subject.folder(), "--students", size)()
    ours = subject.batch(demo / "export", cores) / size
    if subject.has_torch:
        peer, jobs = "the least pytest run", [subject.least_pytest() for _ in range(cores)]
    else:
        wanted = subject.assignment.manifest.wanted()
        folders = sorted(demo.glob("export/*"))
        whole = [each for each in folders if all((each / name).is_file() for name in wanted)]
        chosen = random.Random(0).sample(whole, min(subject.effort.sample, len(whole)))
        uploads = [{name: (each / name).read_bytes() for name in wanted} for each in chosen]
        jobs = [subject.plain("live", files, exits=(0, 1), timeout=_ENDLESS_SECONDS) for files in uploads]
        peer = f"live Hypothesis, on {len(jobs)}"
    with ThreadPoolExecutor(cores) as pool:  # it is not charged for a core left idle at the end
        theirs = statistics.mean(filter(None, pool.map(_seconds_if_it_ends, jobs))) / cores
    yield [size, ours, peer, theirs, times(theirs / ours)]


def _seconds_if_it_ends(job: Job) -> float | None:
    with contextlib.suppress(subprocess.TimeoutExpired):
        return seconds(job)
    return None


def checking(subject: Subject) -> Rows:
    if not subject.assignment.manifest.notebook:
        subject.grader("start", folder := subject.folder())()
        write_folder(folder, subject.assignment.solution_files())
        question = next(iter(subject.assignment.manifest.questions))
        yield [f"`{question}`", median(command(GRADER, "check", question, cwd=folder), subject.effort.rounds)]


def notebook(subject: Subject) -> Rows:
    if master := (manifest := subject.assignment.manifest).notebook:
        subject.grader("start", folder := subject.folder())()
        jupytext.write(jupytext.read(subject.assignment.folder / master), folder / notebook_of(master))
        questions = [name for name, question in manifest.questions.items() if question.defines]
        cells = command(sys.executable, HERE / "cells.py", notebook_of(master), *questions, cwd=folder)
        took = json.loads(cells())
        slowest = max(took, key=took.get)
        yield [len(took), statistics.median(took.values()), took[slowest], f"`{slowest}`"]


class FigureTable(NamedTuple):
    title: str
    columns: str
    rows: Callable[[Subject], Rows]

    def measure(self, subjects: list[Subject]) -> bool:
        """False if a row could not be measured. The others are printed all the same."""
        is_whole, is_begun = True, False
        for subject in subjects:
            try:
                for cells in self.rows(subject):
                    if not is_begun:
                        heading(self.title, "", *self.columns.split(" | "))
                    is_begun = True
                    row(subject.id, *cells)
            except Exception:
                traceback.print_exc()
                is_whole = False
        return is_whole


_OF_MISTAKES = "Correct | Mistakes | Median | Slowest | Which"
TABLES = {
    "cold": FigureTable(
        "One submission, cold",
        "Cases | No grader | Correct | Live Hypothesis | Ratio | Wrong | Live Hypothesis | Ratio",
        cold,
    ),
    "torch": FigureTable(
        "One submission with torch, cold", "Work | grader | The least pytest run | Ratio", torch
    ),
    "wrong": FigureTable("A wrong submission", _OF_MISTAKES, functools.partial(mistakes, in_helper=False)),
    "helper": FigureTable(
        "A mistake in a helper, carried forward", _OF_MISTAKES, functools.partial(mistakes, in_helper=True)
    ),
    "one-more": FigureTable(
        "One more student in a batch",
        "grader | One warm process | Ratio | The same, isolated | Ratio",
        one_more,
    ),
    "class": FigureTable(
        "A class", "Students | grader, each | Compared with | That, each | Ratio", whole_class
    ),
    "check": FigureTable("A student checks one question", "Question | `grader check`", checking),
    "notebook": FigureTable(
        "One question from a notebook cell, the second time", "Questions | Median | Slowest | Which", notebook
    ),
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", metavar="TABLE", help=f"of: {', '.join(TABLES)}")
    parser.add_argument("--quick", action="store_true", help="fewer rounds, mistakes and students")
    parser.add_argument("--only", nargs="+", metavar="HW")
    parser.add_argument("--students", type=int, metavar="N", help="the size of a class")
    parser.add_argument("--course", type=Path, default=ROOT, metavar="DIR")
    args = parser.parse_args()
    if unknown := set(args.tables) - set(TABLES):
        parser.error(f"no table {min(unknown)}; choose from {', '.join(TABLES)}")
    effort = QUICK if args.quick else FULL
    effort = replace(effort, students=args.students or effort.students)
    course = Course(root := args.course.resolve())
    print(
        f"`python benchmarks/compare.py {' '.join(sys.argv[1:])}`: {platform.system()}, {len(usable_cores())} cores, "
        f"Python {platform.python_version()}, NumPy {version('numpy')}, Hypothesis {version('hypothesis')}."
    )
    with tempfile.TemporaryDirectory() as scratch:
        subjects = [
            Subject(root, course.assignment(id), effort, Path(scratch)) for id in args.only or course.ids()
        ]
        measured = [TABLES[name].measure(subjects) for name in args.tables or TABLES]
    return int(not all(measured))


if __name__ == "__main__":
    sys.exit(main())
