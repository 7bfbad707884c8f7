"""Writing CSV files in which users' text stays text."""

import csv
import io
from collections.abc import Iterable

Cell = str | int | float | None


def as_text(cell: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def csv_bytes(rows: Iterable[Iterable[Cell]]) -> bytes:
    """Numbers stay numbers and None is an empty cell. The byte-order mark makes Excel read UTF-8."""
    stream = io.StringIO()
    writer = csv.writer(stream)
    for row in rows:
        writer.writerow(as_text(cell) if isinstance(cell, str) else cell for cell in row)
    return stream.getvalue().encode("utf-8-sig" if not stream.getvalue().isascii() else "utf-8", "replace")
