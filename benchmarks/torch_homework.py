"""Homework 7 against the least that pytest could take: importing torch, and one step of an optimiser. Linux only.

python benchmarks/torch_homework.py [ROUNDS] [STUDENTS]
"""

import contextlib
import ctypes
import os
import resource
import statistics
import sys
import tempfile
import threading
from pathlib import Path

import psutil
from timing import GRADER, ROOT, Job, command, heading, row, seconds, times

from grader.course.course import Course
from grader.course.mistakes import mistaken_files, read_mistakes

FLOOR = """import torch

def test_step():
    weight = torch.ones(1, requires_grad=True)
    optimiser = torch.optim.SGD([weight], lr=0.1)
    weight.sum().backward()
    optimiser.step()
"""
PR_SET_CHILD_SUBREAPER = 36


def wall_and_cpu(job: Job) -> tuple[float, float]:
    """The CPU time is that of every descendant, as orphans come to this process."""

    def spent() -> float:
        with contextlib.suppress(ChildProcessError):
            while True:
                os.wait()
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    before = spent()
    return seconds(job), spent() - before


def peak_megabytes(job: Job) -> int:
    """Of all its processes together, with each shared page counted once."""
    peak, thread = 0, threading.Thread(target=job)
    thread.start()
    while thread.is_alive():
        with contextlib.suppress(psutil.Error):
            peak = max(peak, sum(each.memory_full_info().pss for each in psutil.Process().children(True)))
        thread.join(0.1)
    return peak >> 20


def submissions(folder: Path, students: int) -> dict[str, Path]:
    """A class whose programs all differ: a third has one mistake, and the rest are correct in four styles."""
    assignment = Course(ROOT).assignment("hw7")
    solution, mistakes = assignment.solution_files(), read_mistakes(assignment)
    styles = {"correct": solution}
    for variant in sorted((assignment.folder / "variants").iterdir()):
        files = {path.relative_to(variant).as_posix(): path.read_bytes() for path in variant.glob("*/*.py")}
        styles[variant.name] = solution | files
    wrong = [mistaken_files(assignment, mistake) for mistake in list(mistakes.values())[::5]]
    works = {**styles, "wrong": mistaken_files(assignment, mistakes["scores-not-scaled"])}
    for at in range(students):
        files = wrong[at // 3 % len(wrong)] if at % 3 == 2 else list(styles.values())[at % len(styles)]
        mark = f"\nSTUDENT = {at}\n".encode()
        works[f"class/student{at}"] = {
            name: text + mark if name.endswith(".py") else text for name, text in files.items()
        }
    for place, files in works.items():
        for name, content in files.items():
            (folder / place / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / place / name).write_bytes(content)
    return {name: folder / name for name in ("correct", "library", "wrong", "class")}


def main(rounds: int = 3, students: int = 24) -> None:
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "test_floor.py").write_text(FLOOR)
        work = submissions(folder, students)
        no_plugins = {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
        jobs = {
            "pytest, one optimiser step": command(sys.executable, "-m", "pytest", cwd=folder, env=no_plugins),
            "Correct": command(GRADER, "grade", "hw7", work["correct"]),
            "Correct, with torch.optim": command(GRADER, "grade", "hw7", work["library"]),
            "A wrong helper, carried forward": command(GRADER, "grade", "hw7", work["wrong"]),
        }
        peaks = {name: peak_megabytes(job) for name, job in jobs.items()}
        runs = [{name: wall_and_cpu(job) for name, job in jobs.items()} for _ in range(rounds)]
        usual = {name: [statistics.median(run[name][at] for run in runs) for at in (0, 1)] for name in jobs}
        batch = command(GRADER, "batch", "hw7", work["class"], "-o", folder / "graded", "--jobs", 1)
        usual[f"Each of {students} in a batch, one process"] = [
            each / students for each in wall_and_cpu(batch)
        ]
        floor = usual["pytest, one optimiser step"]
        heading("Homework 7", "Run", "Wall", "Of pytest's", "CPU", "Of pytest's", "Peak memory")
        for name, (wall, cpu) in usual.items():
            peak = f"{peaks[name]} MB" if name in peaks else ""
            row(name, wall, times(wall / floor[0]), cpu, times(cpu / floor[1]), peak)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
