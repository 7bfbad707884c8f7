"""Readers for the files that a student's program writes. Numbers are read as numbers, in any notation."""

import math
from collections.abc import Sequence

from grader.checking.failing import fail
from grader.checking.student import ProgramRun

TOLERANCE = 1e-4


def labels_in(run: ProgramRun, name: str, count: int) -> list[int]:
    """The `count` whole numbers in the file `name`, one a line."""
    labels = []
    for place, line in _filled_lines(run, name):
        number = _number(line)
        if number is None or abs(number - round(number)) > TOLERANCE:
            fail(f"Line {place} of {name} should hold one label and nothing else.", got=line)
        labels.append(round(number))
    if len(labels) != count:
        fail(f"{name} should hold one label for each row of data.", expected=count, got=len(labels))
    return labels


def numbers_in(run: ProgramRun, name: str, keys: Sequence[str]) -> dict[str, float]:
    """The number for each key, from a file `name` with one line `key: number` for each, in any order."""
    form = " and ".join(f"`{key}: NUMBER`" for key in keys)
    numbers: dict[str, float] = {}
    for place, line in _filled_lines(run, name):
        label, _, value = line.partition(":")
        key, number = label.strip(), _number(value)
        if key not in keys or number is None:
            fail(f"Line {place} of {name} cannot be read. The lines should be {form}.", got=line)
        if key in numbers:
            fail(f"{name} has more than one line for `{key}`. The lines should be {form}.")
        numbers[key] = number
    for key in keys:
        if key not in numbers:
            fail(f"{name} has no line `{key}: NUMBER`.")
    return {key: numbers[key] for key in keys}


def _filled_lines(run: ProgramRun, name: str) -> list[tuple[int, str]]:
    return [(place, line) for place, line in enumerate(run.lines(name), start=1) if line]


def _number(text: str) -> float | None:
    try:
        number = float(text)
    except ValueError:
        return None
    return number if math.isfinite(number) else None
