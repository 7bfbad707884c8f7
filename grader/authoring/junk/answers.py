"""Worthless answers. This file is handed in with each junk submission, so it imports nothing of the grader."""

import copy
import math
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


def stand_in(real: Any, kind: str) -> Any:
    """For a function, a class or a variable. Its real answers give the shapes."""
    if isinstance(real, type):
        return lambda *args, **kwargs: _Model(real(*args, **kwargs), kind)
    if not callable(real):
        return _spoiled(real, kind)
    if kind in CONSTANTS:
        return lambda *_, **__: CONSTANTS[kind]
    return lambda *args, **kwargs: _spoiled(real(*map(_copied, args), **kwargs), kind)


class _Model:
    def __init__(self, real: Any, kind: str) -> None:
        self._real, self._kind = real, kind

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return stand_in(self._real, self._kind)(*args, **kwargs)

    def __getattr__(self, name: str) -> Any:
        member = getattr(self._real, name)
        if name in ("fit", "train", "eval", "to", "double", "float") and callable(member):
            return lambda *args, **kwargs: (member(*args, **kwargs), self)[1]  # calls are chained on these
        return stand_in(member, self._kind)


def _copied(argument: Any) -> Any:
    """So that a change in place, which may be the answer, does not happen."""
    package = type(argument).__module__.partition(".")[0]
    return argument if package == "grader" else copy.deepcopy(argument)


def _spoiled(value: Any, kind: str) -> Any:
    if kind in CONSTANTS:
        return CONSTANTS[kind]
    if callable(value):
        return stand_in(value, kind)
    if isinstance(value, tuple) or (isinstance(value, list) and kind != DOUBLED):
        return (tuple if isinstance(value, tuple) else list)(_spoiled(item, kind) for item in value)
    if isinstance(value, dict):
        return {key: _spoiled(item, kind) for key, item in value.items()}
    if kind == DOUBLED:
        return [value, value]
    package, filling = type(value).__module__.partition(".")[0], FILLINGS[kind]
    if package == "pandas":
        return value.map(lambda _: filling)
    if package == "torch" and filling is not None:
        return value * 0 + filling
    return np.full(value.shape, filling) if isinstance(value, np.ndarray) else filling
