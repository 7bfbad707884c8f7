"""Timing whole processes, and printing the figures."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
GRADER = Path(sys.executable).with_name("grader")

Job = Callable[[], object]


def command(
    *words: object, cwd: Path = ROOT, exits: Sequence[int] = (0,), timeout: float | None = None
) -> Callable[[], str]:
    """Bytecode is cached and BLAS has one thread, for the grader and for what it is compared with."""
    variables = {**os.environ, "OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1", "MPLBACKEND": "Agg"}
    variables.pop("PYTHONDONTWRITEBYTECODE", None)

    def run() -> str:
        done = subprocess.run(
            list(map(str, words)), cwd=cwd, env=variables, capture_output=True, text=True, timeout=timeout
        )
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


def median(job: Job, rounds: int) -> float:
    return statistics.median(seconds(job) for _ in range(rounds))


def heading(title: str, *columns: str) -> None:
    print(f"\n### {title}\n\n| {' | '.join(columns)} |\n|---|{'--:|' * (len(columns) - 1)}", flush=True)


def row(*cells: object) -> None:
    """A float is a time in seconds."""
    texts = [_time(cell) if isinstance(cell, float) else str(cell) for cell in cells]
    print(f"| {' | '.join(texts)} |", flush=True)


def _time(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds < 10 else f"{seconds:.0f} s"


def times(ratio: float) -> str:
    return f"{ratio:.1f}x" if ratio < 10 else f"{ratio:.0f}x"


def write_folder(folder: Path, files: Mapping[str, bytes]) -> Path:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder
