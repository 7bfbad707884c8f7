"""Timing whole processes, and printing the figures."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
GRADER = Path(sys.executable).with_name("grader")

Job = Callable[[], object]


def command(
    *words: object, cwd: Path = ROOT, env: Mapping[str, str] = {}, exits: Sequence[int] = (0,)
) -> Job:
    """Bytecode is cached and BLAS has one thread, for us and the peers alike."""
    variables = {**os.environ, "OPENBLAS_NUM_THREADS": "1", **env}
    variables.pop("PYTHONDONTWRITEBYTECODE", None)

    def run() -> str:
        done = subprocess.run(list(map(str, words)), cwd=cwd, env=variables, capture_output=True, text=True)
        if done.returncode not in exits:
            raise RuntimeError(
                f"{words} exited {done.returncode}:\n{done.stdout[-2000:]}{done.stderr[-2000:]}"
            )
        return done.stdout

    return run


def seconds(job: Job) -> float:
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def medians(jobs: Mapping[str, Job], rounds: int) -> dict[str, float]:
    """The jobs take turns, so that a change in the machine's mood falls on all of them."""
    times = [{name: seconds(job) for name, job in jobs.items()} for _ in range(rounds)]
    return {name: statistics.median(each[name] for each in times) for name in jobs}


def heading(title: str, *columns: str) -> None:
    print(f"\n### {title}\n\n| {' | '.join(columns)} |\n|---|{'--:|' * (len(columns) - 1)}", flush=True)


def row(*cells: object) -> None:
    texts = [
        f"{cell:.3g} s"
        if isinstance(cell, float) and cell < 100
        else f"{cell:.0f} s"
        if isinstance(cell, float)
        else str(cell)
        for cell in cells
    ]
    print(f"| {' | '.join(texts)} |", flush=True)


def times(ratio: float) -> str:
    return f"{ratio:.2f}x" if ratio < 3 else f"{ratio:.1f}x"


def write_folder(folder: Path, files: Mapping[str, bytes]) -> Path:
    folder.mkdir(parents=True)
    for name, content in files.items():
        (folder / name).write_bytes(content)
    return folder
