"""Worthless output files. Like answers.py, this is handed in, so it imports nothing of the grader."""

import contextlib
import gc
import re
import runpy
from pathlib import Path
from typing import Any

_NUMBER = re.compile(r"-?\d+(\.\d*)?(e[-+]?\d+)?")


def run(real: str, kind: str, constants: dict[str, Any], fillings: dict[str, Any]) -> None:
    """Runs the real program, to learn which files it writes, and then spoils them."""
    before = _files()
    with contextlib.suppress(SystemExit):
        runpy.run_path(str(Path(__file__).with_name(real)), run_name="__main__")
    gc.collect()  # closes the files that it left open
    for path, _ in _files() - before:
        text = path.read_text("utf-8")
        if kind == "None":
            path.unlink()
        elif kind in constants:
            path.write_text("" if kind == "an empty list" else f"{constants[kind]}\n", "utf-8")
        elif kind in fillings and _NUMBER.search(text):
            path.write_text(_NUMBER.sub(str(fillings[kind]), text), "utf-8")
        elif kind in fillings:
            path.write_text(f"{fillings[kind]}\n" * len(text.splitlines()), "utf-8")
        else:
            path.write_text("".join(f"{line} {line}\n" * 2 for line in text.splitlines()), "utf-8")


def _files() -> set[tuple[Path, bytes]]:
    return {(path, path.read_bytes()) for path in Path().iterdir() if path.is_file()}
