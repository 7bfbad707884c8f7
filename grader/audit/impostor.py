"""Worthless answers. This file is handed in with each junk submission, so it imports nothing of the grader."""

import contextlib
import gc
import math
import re
import runpy
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

CONSTANTS: dict[str, Any] = {
    "None": None,
    "0": 0,
    "1": 1,
    "-1": -1,
    "0.5": 0.5,
    "True": True,
    "NaN": math.nan,
    "a word": "yes",
    "an empty list": [],
    "a 3 by 2 by 2 array": np.zeros((3, 2, 2)),
    "a ragged list": [[1.0], [1.0, [2.0]], None],
}
FILLINGS: dict[str, Any] = {
    "the right shape, all 0": 0,
    "the right shape, all 1": 1,
    "the right shape, all -1": -1,
    "the right shape, all NaN": math.nan,
    "the right shape, all infinite": math.inf,
    "the right shape, all None": None,
}
DOUBLED = "each answer twice over"
KINDS = [*CONSTANTS, *FILLINGS, DOUBLED]


def stand_in(real: Any, kind: str) -> Callable[..., Any]:
    """For a function or a class."""
    if isinstance(real, type):
        return lambda *args, **kwargs: _Model(real(*args, **kwargs), kind)
    if kind in CONSTANTS:
        return lambda *_, **__: CONSTANTS[kind]
    return lambda *args, **kwargs: _spoiled(real(*args, **kwargs), kind)


def run_program(real: str, kind: str) -> None:
    """Runs the real program, to learn which files it writes, and then spoils them."""
    inputs = set(Path().iterdir())
    with contextlib.suppress(SystemExit):
        runpy.run_path(str(Path(__file__).with_name(real)), run_name="__main__")
    gc.collect()  # closes the files that it left open
    for path in set(Path().iterdir()) - inputs:
        text = path.read_text("utf-8")
        if kind == "None":
            path.unlink()
        elif kind in CONSTANTS:
            path.write_text("" if kind == "an empty list" else f"{CONSTANTS[kind]}\n", "utf-8")
        elif kind in FILLINGS and _NUMBER.search(text):
            path.write_text(_NUMBER.sub(str(FILLINGS[kind]), text), "utf-8")
        elif kind in FILLINGS:
            path.write_text(f"{FILLINGS[kind]}\n" * len(text.splitlines()), "utf-8")
        else:
            path.write_text("".join(f"{line} {line}\n" * 2 for line in text.splitlines()), "utf-8")


_NUMBER = re.compile(r"-?\d+(\.\d*)?(e[-+]?\d+)?")


class _Model:
    def __init__(self, real: Any, kind: str) -> None:
        self._real, self._kind = real, kind

    def __getattr__(self, name: str) -> Any:
        return stand_in(getattr(self._real, name), self._kind)


def _spoiled(value: Any, kind: str) -> Any:
    if callable(value):
        return stand_in(value, kind)
    if isinstance(value, tuple) or (isinstance(value, list) and kind != DOUBLED):
        return (tuple if isinstance(value, tuple) else list)(_spoiled(item, kind) for item in value)
    if isinstance(value, dict):
        return {key: _spoiled(item, kind) for key, item in value.items()}
    if kind == DOUBLED:
        return [value, value]
    return np.full(value.shape, FILLINGS[kind]) if isinstance(value, np.ndarray) else FILLINGS[kind]
