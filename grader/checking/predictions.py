"""Reading a table of predictions that a student hands in, as pandas, NumPy or a spreadsheet saved it."""

from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Any

from grader.checking.failing import CheckFailed, fail
from grader.checking.student import Student
from grader.csv_table import parse_table
from grader.errors import UsageError

_SHOWN = 5


def predictions_in(
    student: Student,
    ids: Sequence[Any],
    labels: Collection[Any] = (),
    *,
    key: str = "id",
    column: str = "label",
) -> dict[Any, Any]:
    """For each of `ids`, the one of `labels` that is predicted; without `labels`, a number.

    The file must have a row for each id, in any order, and no others. Other columns are ignored.
    """
    name, content = student.read_file()
    try:
        return _read(Path(name), content, ids, labels, key, column)
    except UsageError as error:
        raise CheckFailed(f"{error}.") from None


def _read(
    path: Path, content: bytes, ids: Sequence[Any], labels: Collection[Any], key: str, column: str
) -> dict[Any, Any]:
    table = parse_table(content, path, [key, column])
    key_at, column_at = table.require(key), table.require(column)
    if not table.rows:
        raise CheckFailed(f"{path} has no rows yet.", "unimplemented")
    known_ids, known_labels = ({_spelling(each): each for each in values} for values in (ids, labels))
    found: dict[Any, Any] = {}
    for row in table.rows:
        if (id := known_ids.get(_spelling(row[key_at]))) is None:
            raise row.error(f"no row to predict has the {key} {row[key_at][:40]!r}")
        value: Any
        if not labels:
            value = table.number(row, column_at)
        elif (value := known_labels.get(_spelling(row[column_at]))) is None:
            choices = ", ".join(map(str, list(labels)[:20]))
            raise row.error(f"the {column} {row[column_at][:40]!r} is not one of {choices}")
        if found.setdefault(id, value) != value:
            raise row.error(f"an earlier line gives the {key} {id} another {column}; keep one")
    if missing := [str(id) for id in ids if id not in found]:
        fail(
            f"{path} has no row for {len(missing)} of the {len(ids)} {key}s, such as {', '.join(missing[:_SHOWN])}."
        )
    return found


def _spelling(value: Any) -> float | str:
    """One for 7, 7.0 and 7.000e+00, for True and 1, and for Spam and spam."""
    text = str(value).casefold()
    text = {"true": "1", "false": "0"}.get(text, text)
    try:
        number = float(text.replace(",", "."))
    except ValueError:
        return text
    return number if abs(number) < 2**53 else text
