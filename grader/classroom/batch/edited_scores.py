"""Noticing that someone typed into scores.csv, so that the edit is neither ignored nor overwritten."""

from collections.abc import Iterator
from pathlib import Path

from grader.classroom.batch.adjustments import ADJUSTMENTS, ROUNDING, plain_id
from grader.csv_table import CsvTable, heading, read_table
from grader.errors import UsageError
from grader.spreadsheet import Cell, csv_bytes

SCORES = "scores.csv"
_MOST_LISTED = 5


class ScoresEdited(UsageError):
    pass


def refuse_edited_scores(directory: Path, written: list[list[list[Cell]]], due: list[list[Cell]]) -> None:
    """`written` is what we may have left there, and `due` what we would write now.

    Saving or sorting the file is no edit. Nor is a cell that the adjustments now agree with.
    """
    path = directory / SCORES
    if not path.is_file() or path.read_bytes() in map(csv_bytes, written):
        return
    try:
        table = read_table(path, ("student", "total"))
        edits = min((list(_edits(table, each, due)) for each in written), key=len)
    except UsageError as error:
        edits = [str(error).removeprefix(str(path)).lstrip(":, ")]
    if edits:
        listed = "; ".join(edits[:_MOST_LISTED])
        if len(edits) > _MOST_LISTED:
            listed += f"; and {len(edits) - _MOST_LISTED} more"
        raise ScoresEdited(
            f"{path} was edited ({listed}). Scores are changed in {directory / ADJUSTMENTS}, with the columns "
            f"student,question,points,comment. Put the changes there, or rename {SCORES} to go on without them"
        )


def _edits(table: CsvTable, written: list[list[Cell]], due: list[list[Cell]]) -> Iterator[str]:
    student = table.require("student")
    before, after = _by_student(written), _by_student(due)
    unseen = dict.fromkeys(before)
    loosely: dict[str, list[str]] = {}
    for label in before:
        loosely.setdefault(plain_id(label), []).append(label)
    for row in table.rows:
        fits = [row[student]] if row[student] in unseen else loosely.get(plain_id(row[student]), [])
        label = next((each for each in fits if each in unseen), "")
        if not label:
            yield f"the row of {row[student]!r} was added"
            continue
        del unseen[label]
        for column, title in enumerate(table.header):
            old, new = (each.get(label, {}).get(heading(title)) for each in (before, after))
            if column != student and not _same(row[column], old) and not _same(row[column], new):
                yield f"`{title}` of {label} is {row[column][:40]!r}, was {'empty' if old is None else old}"
    yield from (f"the row of {label} was deleted" for label in unseen)


def _by_student(table: list[list[Cell]]) -> dict[str, dict[str, Cell]]:
    headings = [heading(str(title)) for title in table[0]]
    return {str(row[0]): dict(zip(headings, row, strict=True)) for row in table[1:]}


def _same(cell: str, value: Cell) -> bool:
    if value is None or isinstance(value, str):
        return cell == (value or "")
    try:
        return abs(float(cell.replace(",", ".")) - value) <= ROUNDING
    except ValueError:
        return False
