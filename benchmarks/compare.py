"""The grader beside its peers and its floor. Prints Markdown tables.

.venv/bin/python benchmarks/compare.py [--rounds N] [--students N] [--classes DIR] [--only HW ...] [SECTION ...]
"""

import argparse
import itertools
import os
import random
import shutil
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TypeVar

import rivals
from rivals import Peers
from timing import GRADER, ROOT, Job, command, heading, medians, row, seconds, times, write_folder

from grader.course.assignment import Assignment
from grader.course.course import Course
from grader.course.mistakes import mistaken_files, read_mistakes

T = TypeVar("T")
_numbers = itertools.count()


@dataclass
class Run:
    assignments: list[Assignment]
    scratch: Path
    rounds: int
    students: int
    sample: int
    classes: Path | None

    def folder(self) -> Path:
        return self.scratch / str(next(_numbers))

    def export(self, assignment: Assignment) -> Path:
        if self.classes:
            return self.classes.resolve() / assignment.id
        demo = self.folder()
        command(GRADER, "demo-class", assignment.id, "-o", demo, "--students", self.students)()
        return demo / "export"

    def against_peers(
        self, assignment: Assignment, files: dict[str, bytes], exits: tuple[int, ...]
    ) -> list[object]:
        submission = write_folder(self.folder(), files)
        ours = command(GRADER, "grade", assignment.id, submission, "-o", self.scratch / "results.json")
        ours()
        peers = Peers(assignment, self.scratch).live(submission, exits)
        took = medians({"ours": ours, **peers}, self.rounds)
        return [*took.values(), times(min(took[name] for name in peers) / took["ours"])]


def correct(run: Run) -> None:
    heading(
        "One correct submission, cold (target 4x)",
        "",
        "Cases",
        "grader",
        "pytest",
        "gradescope-utils",
        "Ratio",
    )
    for assignment in run.assignments:
        cases = sum(
            assignment.count(name, hidden)
            for question in assignment.manifest.questions.values()
            for hidden, names in ((False, question.public), (True, question.hidden))
            for name in names
        )
        row(assignment.id, cases, *run.against_peers(assignment, assignment.solution_files(), (0,)))


def wrong(run: Run) -> None:
    heading(
        "One wrong submission, cold (target 4x)",
        "",
        "Mistake",
        "grader",
        "pytest",
        "gradescope-utils",
        "Ratio",
    )
    for assignment in run.assignments:
        mistakes = read_mistakes(assignment)
        # One with a signature: it ends, where an endless loop would hang the peers.
        ending = sorted({name for known in assignment.store.signatures.values() for name in known})
        name = random.Random(0).choice(ending)
        row(
            assignment.id,
            name,
            *run.against_peers(assignment, mistaken_files(assignment, mistakes[name]), (0, 1)),
        )


def fixed(run: Run) -> None:
    assignment = Course(ROOT).assignment("hw3")
    submission = write_folder(run.folder(), assignment.solution_files())
    jobs = {
        "grader": command(GRADER, "grade", "hw3", submission),
        **Peers(assignment, run.scratch).fixed_only(submission),
    }
    printed = {name: str(job()) for name, job in jobs.items()}
    if "All tests passed" not in printed["Otter"] or '"passed": true' not in printed["check50"]:
        raise RuntimeError(f"a peer did not pass the solution: {printed}")
    heading("For scale: hw3, with the peers on its fixed cases alone", "", *jobs)
    row("hw3", *medians(jobs, run.rounds).values())


def whole_class(run: Run) -> None:
    """The peer would need hours for the whole class, so it grades a random sample.

    The ceiling is the ratio that a grader would reach if only the students' code took time.
    """
    cores = os.cpu_count() or 1
    columns = ["Students", "grader, each", "Sample", "Peer, each", "Ratio", "Their code, each", "Ceiling"]
    heading(f"A class on {cores} workers (target 15x)", "", *columns)
    for assignment in run.assignments:
        export = run.export(assignment)
        size = sum(path.is_dir() for path in export.iterdir())
        batch = command(GRADER, "batch", assignment.id, export, "-o", run.folder(), "--jobs", cores)
        ours = seconds(batch) / size
        folders = sorted({path.parent for path in export.glob("*/*.py")})
        peers = Peers(assignment, run.scratch)
        sample = random.Random(0).sample(folders, min(len(folders), run.sample))
        jobs = [peers.live(folder, (0, 1))["gradescope-utils"] for folder in sample]
        theirs = _seconds_each(seconds, jobs, cores)
        calls = _seconds_each(partial(_calls_alone, assignment), folders, cores)
        row(
            assignment.id, size, ours, len(sample), theirs, times(theirs / ours), calls, times(theirs / calls)
        )


def _seconds_each(measure: Callable[[T], float], items: list[T], workers: int) -> float:
    with ThreadPoolExecutor(workers) as pool:  # not charged for a worker left idle at the end
        return sum(pool.map(measure, items)) / len(items) / workers


def _floor(assignment: Assignment, submission: Path, rounds: int) -> list[float]:
    script = ROOT / "benchmarks" / "floor.py"
    return list(map(float, str(command(sys.executable, script, assignment.id, submission, rounds)()).split()))


def _calls_alone(assignment: Assignment, submission: Path) -> float:
    return _floor(assignment, submission, 1)[1]


def programs(run: Run) -> None:
    heading("Program questions (target 20x)", "", "grader", "A new interpreter per case", "Ratio")
    for assignment in run.assignments:
        if any(question.program for question in assignment.manifest.questions.values()):
            for label, prefix in (("", b""), (", importing NumPy", b"import numpy\n")):
                script = ROOT / "benchmarks" / "programs.py"
                files = {
                    name: prefix * name.endswith(".py") + data
                    for name, data in assignment.solution_files().items()
                }
                printed = str(
                    command(sys.executable, script, assignment.id, write_folder(run.folder(), files))()
                )
                ours, theirs = map(float, printed.split())
                row(
                    assignment.id + label,
                    f"{ours * 1000:.2f} ms",
                    f"{theirs * 1000:.1f} ms",
                    times(theirs / ours),
                )


def floor(run: Run) -> None:
    few, many = 2, 22
    heading("One more correct submission in a batch, one worker (target 2x)", "", "grader", "Floor", "Ratio")
    for assignment in run.assignments:
        took = medians({str(size): _batch_of(run, assignment, size) for size in (few, many)}, run.rounds)
        ours = (took[str(many)] - took[str(few)]) / (many - few)
        bare = _floor(assignment, assignment.folder, 5)[0]
        row(assignment.id, ours, bare, times(ours / bare))


def _batch_of(run: Run, assignment: Assignment, size: int) -> Job:
    export = run.folder()
    for student in range(size):
        files = {
            name: data + f"\n# {student}\n".encode() for name, data in assignment.solution_files().items()
        }
        write_folder(export / f"student-{student}", files)
    return lambda: command(GRADER, "batch", assignment.id, export, "-o", run.folder(), "--jobs", 1)()


def start_up(run: Run) -> None:
    folder = run.folder()
    command(GRADER, "start", "hw3", folder)()
    shutil.copy(ROOT / "reference" / "hw3" / "linear.py", folder)
    jobs = {
        '`python -c "import numpy"`': command(sys.executable, "-c", "import numpy"),
        "`grader check predict` (target 2x)": command(GRADER, "check", "predict", cwd=folder),
        "`grader --help` (target 0.5x)": command(GRADER, "--help"),
    }
    took = medians(jobs, 10 * run.rounds)
    heading("Start-up", "", "Time", "Ratio")
    for name, value in took.items():
        row(name, value, times(value / next(iter(took.values()))))


SECTIONS = {
    section.__name__: section for section in (correct, wrong, fixed, whole_class, programs, floor, start_up)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "sections", nargs="*", metavar="SECTION", help=f"of: {', '.join(SECTIONS)}; default: all"
    )
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--students", type=int, default=500)
    parser.add_argument("--sample", type=int, default=20, help="how many of a class the peer grades")
    parser.add_argument(
        "--classes", type=Path, metavar="DIR", help="use DIR/HW/STUDENT/; the peer runs that code unconfined"
    )
    parser.add_argument("--only", nargs="+", metavar="HW")
    args = parser.parse_args()
    course = Course(ROOT)
    print(f"Python {sys.version.split()[0]}, {os.cpu_count()} cores. Peers: {rivals.install()}")
    with tempfile.TemporaryDirectory() as scratch:
        run = Run(
            [course.assignment(id) for id in args.only or course.ids()],
            Path(scratch),
            args.rounds,
            args.students,
            args.sample,
            args.classes,
        )
        for name in args.sections or SECTIONS:
            SECTIONS[name](run)


if __name__ == "__main__":
    main()
