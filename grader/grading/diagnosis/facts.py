"""Simple facts about a case's inputs, each with the words for when it holds and for when it does not."""

import itertools
import operator
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np

from grader.execution.protocol.dataframes import is_a

ANSWER = "the right answer"
"""It may stand among the inputs."""
_MOST_ITEMS, _MOST_INPUTS = 600, 7


class Fact(NamedTuple):
    holds: str
    does_not: str
    rank: int = 1
    """0 for an edge that few inputs have, so that one case is evidence enough. 2 for the far-fetched."""


Facts = Iterator[tuple[Fact, bool]]


def facts_about(inputs: Mapping[str, Any]) -> Facts:
    """`inputs` are by the words that name them."""
    values = [(name, _simple(value)) for name, value in itertools.islice(inputs.items(), _MOST_INPUTS)]
    for name, value in values:
        if _is_number(value):
            yield from (each for each in _of_number(name, value) if name != ANSWER or each[0].rank == 0)
        elif isinstance(value, (list, tuple)):
            yield Fact(f"{name} is empty", f"{name} is not empty", 0), not value
            if isinstance(inputs[name], (list, tuple)):
                yield Fact(f"{name} is a tuple", f"{name} is a list"), isinstance(value, tuple)
            if len(value) <= _MOST_ITEMS:
                yield from _of_table(name, value) if _is_table(value) else _of_sequence(name, value)
        elif isinstance(value, (str, dict, set)):
            yield Fact(f"{name} is empty", f"{name} is not empty", 0), not value
            if isinstance(value, str) and 0 < len(value) < 20:
                yield Fact(f"{name} is {value!r}", f"{name} is not {value!r}"), True
        elif value is None or isinstance(value, bool):
            yield Fact(f"{name} is {value}", f"{name} is not {value}"), True
    for (name, value), (other_name, other) in itertools.permutations(
        [each for each in values if each[0] != ANSWER], 2
    ):
        if _is_number(value) and _is_number(other):
            yield Fact(f"{name} is less than {other_name}", f"{name} is at least {other_name}"), value < other
            if name < other_name:
                yield Fact(f"{name} equals {other_name}", f"{name} differs from {other_name}"), value == other
        elif isinstance(other, (list, tuple)) and len(other) <= _MOST_ITEMS:
            yield from _of_pair(name, value, other_name, other)


def sizes_of(inputs: Mapping[str, Any]) -> Iterator[tuple[str, float]]:
    """The numbers that a wrong factor, or a threshold, could be."""
    for name, value in itertools.islice(inputs.items(), _MOST_INPUTS):
        is_array = isinstance(value, np.ndarray) or is_a(value, "DataFrame", "Series")
        shape: tuple[int, ...] = value.shape if is_array else ()
        if len(shape) == 2 or (isinstance(value, (list, tuple)) and _is_table(value)):
            yield f"the number of rows of {name}", len(value)
            yield f"the number of columns of {name}", shape[1] if shape else len(value[0])
        elif len(shape) > 2:
            yield f"the length of the last axis of {name}", shape[-1]
        elif shape or isinstance(value, (list, tuple, dict, set)):
            yield f"the length of {name}", len(value)
        elif _is_number(number := _simple(value)):
            yield name, number


def _simple(value: Any) -> Any:
    if isinstance(value, (np.ndarray, np.generic)):
        return value.tolist() if value.size <= 4 * _MOST_ITEMS else object()
    return value


def _is_number(value: Any) -> bool:
    return isinstance(value, (int, float)) and not isinstance(value, bool)


def _is_table(rows: Any) -> bool:
    alike = all(isinstance(row, (list, tuple)) and len(row) == len(rows[0]) for row in rows)
    return bool(rows) and alike and _is_flat(rows[0])


def _is_flat(items: Any) -> bool:
    return set(map(type, items)) <= {int, float, bool, str}


def _all_numbers(items: Any) -> bool:
    return set(map(type, items)) <= {int, float}


def _of_number(name: str, value: float) -> Facts:
    yield Fact(f"{name} is 0", f"{name} is not 0", 0), value == 0
    yield Fact(f"{name} is negative", f"{name} is 0 or more"), value < 0
    yield Fact(f"{name} is positive", f"{name} is 0 or less"), value > 0
    yield Fact(f"{name} is 1", f"{name} is not 1"), value == 1
    yield Fact(f"{name} is more than 1", f"{name} is at most 1"), value > 1
    yield Fact(f"{name} is not a whole number", f"{name} is a whole number"), value % 1 != 0
    yield Fact(f"{name} lies strictly between -1 and 1", f"{name} is at least 1 in size", 2), abs(value) < 1
    if isinstance(value, int):
        yield Fact(f"{name} is odd", f"{name} is even", 2), value % 2 == 1


def _of_sequence(name: str, items: Any) -> Facts:
    yield Fact(f"{name} has one item", f"{name} does not have exactly one item", 0), len(items) == 1
    yield Fact(f"{name} has more than one item", f"{name} has at most one item"), len(items) > 1
    yield Fact(f"{name} has an odd length", f"{name} has an even length", 2), len(items) % 2 == 1
    if not items or not _is_flat(items):
        return
    counts = Counter(items)
    often = sorted(counts.values(), reverse=True)
    runs = [value for value, _ in itertools.groupby(items)]
    yield Fact(f"{name} has repeats", f"{name} has no repeats"), often[0] > 1
    yield Fact(f"{name} holds one value only", f"{name} does not hold just one value"), len(often) == 1
    yield (
        Fact(f"{name} holds more than two different values", f"{name} holds at most two different values"),
        len(often) > 2,
    )
    yield (
        Fact(f"a value occurs three times or more in {name}", f"no value occurs more than twice in {name}"),
        often[0] > 2,
    )
    yield (
        Fact(f"several values are repeated in {name}", f"at most one value is repeated in {name}"),
        often[1:2] > [1],
    )
    yield (
        Fact(f"{name} has equal items side by side", f"{name} has no equal items side by side"),
        len(runs) < len(items),
    )
    yield (
        Fact(f"{name} has repeats with other values between them", f"any repeats in {name} are side by side"),
        len(runs) > len(often),
    )
    yield (
        Fact(f"values tie for most common in {name}", f"one value is the most common in {name}"),
        often[:1] == often[1:2],
    )
    yield (
        Fact(f"the first item of {name} occurs again", f"the first item of {name} does not occur again", 2),
        counts[items[0]] > 1,
    )
    yield (
        Fact(f"the last item of {name} occurs earlier too", f"the last item of {name} is new", 2),
        counts[items[-1]] > 1,
    )
    if _all_numbers(items):
        yield from _of_numbers(name, items)
        largest = max(items)
        yield (
            Fact(f"{name} is not in rising order", f"{name} is in rising order"),
            any(map(operator.gt, items, items[1:])),
        )
        yield (
            Fact(f"{name} is not in falling order", f"{name} is in falling order"),
            any(map(operator.lt, items, items[1:])),
        )
        yield (
            Fact(f"the largest value of {name} is repeated", f"the largest value of {name} occurs once"),
            counts[largest] > 1,
        )
        yield (
            Fact(f"the smallest value of {name} is repeated", f"the smallest value of {name} occurs once", 2),
            counts[min(items)] > 1,
        )
        yield (
            Fact(
                f"the largest item of {name} is not its first", f"the largest item of {name} is its first", 2
            ),
            items[0] != largest,
        )
        yield (
            Fact(f"the largest item of {name} is not its last", f"the largest item of {name} is its last", 2),
            items[-1] != largest,
        )


def _of_numbers(name: str, items: Any) -> Facts:
    yield Fact(f"{name} has a negative value", f"{name} has no negative value"), min(items) < 0
    yield Fact(f"all of {name} is negative", f"{name} has a value of 0 or more"), max(items) < 0
    yield Fact(f"{name} has a 0", f"{name} has no 0"), 0 in items
    yield Fact(f"{name} is all zeros", f"{name} is not all zeros"), not any(items)
    yield Fact(f"{name} has a fraction", f"{name} has only whole numbers"), any(item % 1 for item in items)


def _of_table(name: str, rows: Any) -> Facts:
    height, width = len(rows), len(rows[0])
    yield Fact(f"{name} has one row", f"{name} has more than one row", 0), height == 1
    yield Fact(f"{name} has one column", f"{name} does not have exactly one column", 0), width == 1
    yield Fact(f"{name} has more than two columns", f"{name} has at most two columns"), width > 2
    yield Fact(f"{name} is not square", f"{name} is square"), height != width
    yield (
        Fact(f"{name} has several rows and several columns", f"{name} has one row or one column"),
        min(height, width) > 1,
    )
    yield Fact(f"{name} has more rows than columns", f"{name} has no more rows than columns"), height > width
    yield Fact(f"{name} has more columns than rows", f"{name} has no more columns than rows"), height < width
    cells = [cell for row in rows for cell in row]
    if cells and _is_flat(cells):
        columns = [set(column) for column in zip(*rows, strict=True)]
        yield Fact(f"{name} has equal rows", f"{name} has no equal rows"), len(set(map(tuple, rows))) < height
        yield (
            Fact(f"a column of {name} holds one value only", f"no column of {name} holds just one value"),
            min(map(len, columns)) == 1,
        )
        yield (
            Fact(
                f"the last column of {name} holds one value only",
                f"the last column of {name} holds several values",
            ),
            len(columns[-1]) == 1,
        )
        if _all_numbers(cells):
            yield from _of_numbers(name, cells)


def _of_pair(name: str, value: Any, other_name: str, items: Any) -> Facts:
    if isinstance(value, int):
        length = f"the length of {other_name}"
        yield Fact(f"{name} equals {length}", f"{name} differs from {length}"), value == len(items)
        yield Fact(f"{name} is more than {length}", f"{name} is at most {length}"), value > len(items)
        yield Fact(f"{name} is less than {length}", f"{name} is at least {length}"), value < len(items)
        yield (
            Fact(f"{name} is more than half of {length}", f"{name} is at most half of {length}", 2),
            2 * value > len(items),
        )
    if isinstance(value, (int, float, str)) and _is_flat(items):
        yield Fact(f"{name} is in {other_name}", f"{name} is not in {other_name}"), value in items
        yield (
            Fact(f"{name} is in {other_name} more than once", f"{name} is in {other_name} at most once"),
            items.count(value) > 1,
        )
        yield (
            Fact(
                f"{name} equals the first item of {other_name}",
                f"{name} is not the first item of {other_name}",
            ),
            value in items[:1],
        )
        yield (
            Fact(
                f"{name} equals the last item of {other_name}", f"{name} is not the last item of {other_name}"
            ),
            value in items[-1:],
        )
        if items and _is_number(value) and _all_numbers(items):
            least, most, every = min(items), max(items), f"every item of {other_name}"
            yield Fact(f"{name} is larger than {every}", f"{name} is not larger than {every}"), value > most
            yield (
                Fact(f"{name} is smaller than {every}", f"{name} is not smaller than {every}"),
                value < least,
            )
            yield (
                Fact(
                    f"{name} is at least as large as {every}",
                    f"{other_name} is empty or has an item above {name}",
                ),
                value >= most,
            )
            yield (
                Fact(
                    f"{name} is no larger than {every}", f"{other_name} is empty or has an item below {name}"
                ),
                value <= least,
            )
            between = f"between the smallest and the largest item of {other_name}"
            yield (
                Fact(f"{name} lies strictly {between}", f"{name} does not lie strictly {between}"),
                least < value < most,
            )
    elif isinstance(value, (list, tuple)) and len(value) <= _MOST_ITEMS:
        if name < other_name:
            lengths = f"{name} and {other_name}"
            yield (
                Fact(f"{lengths} differ in length", f"{lengths} have the same length"),
                len(value) != len(items),
            )
        if _is_table(value) and _is_table(items):
            unseen = any(row not in items for row in value[:50])
            yield (
                Fact(
                    f"{name} has a row that {other_name} lacks", f"every row of {name} is in {other_name}", 2
                ),
                unseen,
            )
        elif _is_flat(value) and _is_flat(items):
            unseen = not set(value) <= set(items)
            yield (
                Fact(
                    f"{name} has a value that {other_name} lacks",
                    f"every value of {name} is in {other_name}",
                    2,
                ),
                unseen,
            )
