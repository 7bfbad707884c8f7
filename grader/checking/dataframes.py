"""Comparing DataFrames and Series by their labels and values. Their types may differ: 1, 1.0 and True agree."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable
from typing import Any

import numpy as np

from grader.checking.failing import show
from grader.checking.reading import Reading
from grader.execution.protocol.dataframes import is_a

_SHOWN_DIFFERENCES = 5
_MISSING = object()


def compare(
    reading: Reading, expected: Any, agree: Callable[[Any, Any], bool], any_order: bool | str
) -> None:
    """`any_order` is true, false, "rows" or "columns"."""
    import pandas as pd

    got, is_series = reading._value, is_a(expected, "Series")
    if is_series:
        if isinstance(got, dict):
            got, any_order = pd.Series(list(got.values()), list(got), dtype=object), True
        if not is_a(got, "Series"):
            reading._wrong_kind("a Series")
        got, expected = got.to_frame(0), expected.to_frame(0)
    else:
        reading.dataframe()
    columns = _positions(reading, "column", got.columns, expected.columns, any_order in (True, "columns"))
    rows = _positions(reading, "row", got.index, expected.index, any_order in (True, "rows"))
    differences = []
    own = [column for _, column in got.items()]
    for at, (_, wanted) in enumerate(expected.items()):
        values = _cells(own[columns[at]])
        differences += [
            (row, at, values[rows[row]], right)
            for row, right in enumerate(_cells(wanted))
            if not _same(values[rows[row]], right, agree)
        ]
    if differences:
        reading._fail(_report(sorted(differences, key=lambda each: each[:2]), expected, is_series))


def _positions(reading: Reading, axis: str, got: Any, expected: Any, any_order: bool) -> list[int]:
    """Where each expected label is among the student's."""
    labels, wanted = list(map(_key, _cells(got))), list(map(_key, _cells(expected)))
    if labels == wanted:
        return list(range(len(labels)))
    have, need = Counter(labels), Counter(wanted)
    missing, extra = list(need - have), list(have - need)
    if missing and not have[missing[0]]:
        instead = f" It has {_listed(extra)} instead." if extra else ""
        reading._fail(f"has no {axis} labelled {_listed(missing)}.{instead}")
    for label in (*missing, *extra):
        if not need[label]:
            reading._fail(f"has a {axis} labelled {_shown(label)}, which does not belong.")
        reading._fail(f"has {have[label]} {axis}(s) labelled {_shown(label)}, and should have {need[label]}.")
    if not any_order:
        at = next(at for at, label in enumerate(labels) if label != wanted[at])
        reading._fail(
            f"has its {axis}s out of order: {_shown(wanted[at])} should be before {_shown(labels[at])}."
        )
    places = defaultdict(list)
    for at, label in reversed(list(enumerate(labels))):
        places[label].append(at)
    return [places[label].pop() for label in wanted]


def _cells(column: Any) -> list[Any]:
    if is_a(column, "MultiIndex"):
        return list(zip(*(_cells(column.get_level_values(at)) for at in range(column.nlevels)), strict=True))
    missing = np.asarray(column.array.isna())
    return [_MISSING if gone else cell for cell, gone in zip(column.tolist(), missing, strict=True)]


def _key(label: Any) -> Hashable:
    try:
        hash(label)
    except TypeError:
        return show(label)
    return label  # type: ignore[no-any-return]


def _same(value: Any, right: Any, agree: Callable[[Any, Any], bool]) -> bool:
    if value is _MISSING or right is _MISSING:
        return value is right
    return (
        type(value) in (int, float, str, bool) and type(right) is type(value) and value == right
    ) or agree(value, right)


def _report(differences: list[tuple[int, int, Any, Any]], expected: Any, is_series: bool) -> str:
    lines = [["row", "column", "yours", "expected"]]
    for row, column, value, right in differences[:_SHOWN_DIFFERENCES]:
        lines.append([_shown(each) for each in (expected.index[row], expected.columns[column], value, right)])
    place = f"row {lines[1][0]}" if is_series else f"row {lines[1][0]}, column {lines[1][1]}"
    if is_series:
        lines = [[row, *values] for row, _, *values in lines]
    widths = [max(map(len, cells)) for cells in zip(*lines, strict=True)]
    table = "\n".join(" | ".join(map(str.ljust, line, widths)).rstrip() for line in lines)
    return f"differs in {len(differences)} of {expected.size} values, first at {place}.\n{table}"


def _listed(labels: list[Hashable]) -> str:
    return ", ".join(map(_shown, labels[:4])) + (", ..." if len(labels) > 4 else "")


def _shown(cell: Any) -> str:
    return "(missing)" if cell is _MISSING else " ".join(show(cell).split())[:60]
