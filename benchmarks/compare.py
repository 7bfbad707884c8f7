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
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

import jupytext
from submissions import Files, distinct_solution, wrong_versions
from timing import GRADER, HERE, ROOT, Job, command, heading, median, row, seconds, times, write_folder

from grader.course.assignment import Assignment
from grader.course.course import Course
from grader.course.layout import notebook_of
from grader.grading.pool import usable_cores

_ENDLESS_SECONDS = 45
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


FULL = Effort(rounds=5, mistakes=8, more_students=20, students=500, sample=20, patience=None)
QUICK = Effort(rounds=3, mistakes=2, more_students=5, students=60, sample=6, patience=15)


class Timed(NamedTuple):
    label: str
    files: Files
    seconds: float


class Bench:
    """The measurements of one assignment. Each is made once, however many tables show it."""

    def __init__(self, course: Path, assignment: Assignment, effort: Effort, scratch: Path) -> None:
        self.course, self.assignment, self.effort, self.id = course, assignment, effort, assignment.id
        self.has_torch = "torch" in assignment.manifest.libraries
        self._folders = (scratch / f"{self.id}-{number}" for number in itertools.count())

    def folder(self) -> Path:
        return next(self._folders)

    def grader(self, name: str, *words: object) -> Job:
        return command(GRADER, name, self.id, *words, cwd=self.course)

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
        self.grader("grade", write_folder(self.folder(), self.assignment.solution_files()))()

    @functools.cached_property
    def correct(self) -> Timed:
        self.prepare()
        files = self.assignment.solution_files()
        job = self.grader("grade", write_folder(self.folder(), files))
        return Timed("", files, median(job, self.effort.rounds))

    @functools.cache  # noqa: B019
    def wrong(self, in_helper: bool) -> list[Timed]:
        self.prepare()
        return list(itertools.islice(self._failing(in_helper), self.effort.mistakes))

    def _failing(self, in_helper: bool) -> Iterator[Timed]:
        """Less those that pass a limit, whose time is that limit's."""
        for label, files in wrong_versions(self.assignment, in_helper):
            folder = write_folder(self.folder(), files)
            took = seconds(self.grader("grade", folder, "-o", output := folder.with_suffix(".json")))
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


def cold(benches: list[Bench]) -> None:
    sides = ["grader", "Live Hypothesis", "Ratio"]
    heading(
        "One submission, cold",
        "",
        "Cases",
        *(f"Correct: {each}" for each in sides),
        *(f"Wrong: {each}" for each in sides),
    )
    for bench in benches:
        if not bench.has_torch:
            cases = sum(
                bench.assignment.count(name, hidden)
                for question in bench.assignment.manifest.questions.values()
                for hidden, names in ((False, question.public), (True, question.hidden))
                for name in names
            )
            right, wrong = bench.correct, bench.wrong(in_helper=False)[0]
            row(bench.id, f"{cases:,}", *bench.against_live(right, (0,)), *bench.against_live(wrong, (0, 1)))


def mistakes(benches: list[Bench]) -> None:
    for in_helper, title in ((False, "A wrong submission"), (True, "A mistake in a helper, carried forward")):
        heading(f"{title}, against a correct one", "", "Correct", "Mistakes", "Median", "Slowest", "Which")
        for bench in benches:
            right = bench.correct.seconds
            if wrong := bench.wrong(in_helper):
                middle = statistics.median(each.seconds for each in wrong)
                slowest = max(wrong, key=lambda each: each.seconds)
                ratios = times(middle / right), times(slowest.seconds / right)
                row(bench.id, right, len(wrong), *ratios, slowest.label)


def one_more(benches: list[Bench]) -> None:
    heading("One more student in a batch", "", "grader", "One warm process", "Ratio")
    for bench in benches:
        more, took = bench.effort.more_students, []
        for size in (1, 1 + more):
            export = bench.folder()
            for student in range(size):
                write_folder(export / f"student-{student}", distinct_solution(bench.assignment, student))
            took.append(bench.batch(export, jobs=1))
        ours = (took[1] - took[0]) / more
        floor = bench.plain("floor", bench.assignment.solution_files(), "--rounds", bench.effort.rounds)
        theirs = float(str(floor()))
        row(bench.id, ours, theirs, times(ours / theirs))


def whole_class(benches: list[Bench]) -> None:
    cores = len(usable_cores())
    columns = ["Students", "grader, each", "Compared with", "That, each", "Ratio"]
    heading(f"A class on {cores} cores", "", *columns)
    for bench in [each for each in benches if each.id == "hw3" or each.has_torch] or benches:
        size, sample = bench.effort.students, bench.effort.sample
        bench.grader("demo-class", "-o", demo := bench.folder(), "--students", size)()
        ours = bench.batch(demo / "export", cores) / size
        if bench.has_torch:
            peer, jobs = "the least pytest run", [bench.least_pytest() for _ in range(cores)]
        else:
            wanted = bench.assignment.manifest.wanted()
            whole = [
                each
                for each in sorted(demo.glob("export/*"))
                if all((each / name).is_file() for name in wanted)
            ]
            chosen = random.Random(0).sample(whole, min(sample, len(whole)))
            uploads = [{name: (each / name).read_bytes() for name in wanted} for each in chosen]
            jobs = [bench.plain("live", files, exits=(0, 1), timeout=_ENDLESS_SECONDS) for files in uploads]
            peer = f"live Hypothesis, on {len(jobs)}"
        with ThreadPoolExecutor(cores) as pool:  # it is not charged for a core left idle at the end
            theirs = statistics.mean(filter(None, pool.map(_seconds_if_it_ends, jobs))) / cores
        row(bench.id, size, ours, peer, theirs, times(theirs / ours))


def _seconds_if_it_ends(job: Job) -> float | None:
    with contextlib.suppress(subprocess.TimeoutExpired):
        return seconds(job)
    return None


def torch(benches: list[Bench]) -> None:
    heading("One submission with torch, cold", "", "grader", "The least pytest run", "Ratio")
    for bench in benches:
        if bench.has_torch:
            ours, theirs = bench.correct.seconds, median(bench.least_pytest(), bench.effort.rounds)
            row(bench.id, ours, theirs, times(ours / theirs))


def checking(benches: list[Bench]) -> None:
    heading("A student checks the first question", "", "Question", "`grader check`")
    for bench in benches:
        bench.grader("start", folder := bench.folder())()
        write_folder(folder, bench.assignment.solution_files())
        question = next(iter(bench.assignment.manifest.questions))
        row(
            bench.id,
            f"`{question}`",
            median(command(GRADER, "check", question, cwd=folder), bench.effort.rounds),
        )


def notebook(benches: list[Bench]) -> None:
    heading(
        "One question from a notebook cell, the second time", "", "Questions", "Median", "Slowest", "Which"
    )
    for bench in benches:
        if master := (manifest := bench.assignment.manifest).notebook:
            bench.grader("start", folder := bench.folder())()
            jupytext.write(jupytext.read(bench.assignment.folder / master), folder / notebook_of(master))
            questions = [name for name, question in manifest.questions.items() if question.defines]
            cells = command(sys.executable, HERE / "cells.py", notebook_of(master), *questions, cwd=folder)
            took = json.loads(cells())
            slowest = max(took, key=took.get)
            row(bench.id, len(took), statistics.median(took.values()), took[slowest], f"`{slowest}`")


SECTIONS = {
    each.__name__: each for each in (cold, torch, mistakes, one_more, whole_class, checking, notebook)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=f"of: {', '.join(SECTIONS)}")
    parser.add_argument("--quick", action="store_true", help="fewer rounds, mistakes and students")
    parser.add_argument("--only", nargs="+", metavar="HW")
    parser.add_argument("--students", type=int, metavar="N", help="the size of a class")
    parser.add_argument("--course", type=Path, default=ROOT, metavar="DIR")
    args = parser.parse_args()
    if unknown := set(args.sections) - set(SECTIONS):
        parser.error(f"no section {min(unknown)}; choose from {', '.join(SECTIONS)}")
    effort = QUICK if args.quick else FULL
    effort = replace(effort, students=args.students or effort.students)
    course = Course(root := args.course.resolve())
    print(
        f"`python benchmarks/compare.py {' '.join(sys.argv[1:])}`: {platform.system()}, {len(usable_cores())} cores, "
        f"Python {platform.python_version()}, NumPy {version('numpy')}, Hypothesis {version('hypothesis')}."
    )
    with tempfile.TemporaryDirectory() as scratch:
        benches = [
            Bench(root, course.assignment(id), effort, Path(scratch)) for id in args.only or course.ids()
        ]
        for name in args.sections or SECTIONS:
            SECTIONS[name](benches)


if __name__ == "__main__":
    main()
