"""Worthless answers. This file is handed in with each junk submission, so it imports nothing of the grader."""

import math
from collections.abc import Callable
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


def constant(name: str, kind: str) -> Callable[..., Any]:
    """For a function, or for a class if `name` is capitalised."""
    if name[0].isupper():
        return lambda *_, **__: _ConstantModel(kind)
    return lambda *_, **__: CONSTANTS[kind]


def stand_in(real: Any, kind: str) -> Callable[..., Any]:
    """For a function or a class, whose real answers give the shapes."""
    if isinstance(real, type):
        return lambda *args, **kwargs: _Model(real(*args, **kwargs), kind)
    return lambda *args, **kwargs: _spoiled(real(*args, **kwargs), kind)


class _ConstantModel:
    def __init__(self, kind: str) -> None:
        self._kind = kind

    def __getattr__(self, name: str) -> Any:
        return constant(name, self._kind)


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
