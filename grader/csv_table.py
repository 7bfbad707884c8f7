"""Reading a table as a spreadsheet saves it: any separator, title rows, blank rows, any letter case."""

import csv
import io
import math
import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from pathlib import Path

from grader.errors import UsageError
from grader.text import as_text

_SEPARATORS = ",;\t|"
_MOST_TITLE_ROWS = 30


def heading(text: str) -> str:
    """One spelling for `Total Score`, `total_score` and `TotalScore`."""
    return re.sub(r"[\W_]", "", text.casefold())


@dataclass(frozen=True)
class CsvRow:
    place: str
    cells: list[str]

    def __getitem__(self, column: int | None) -> str:
        return "" if column is None or column >= len(self.cells) else self.cells[column]

    def error(self, message: str) -> UsageError:
        return UsageError(f"{self.place}: {' '.join(message.split())}")


@dataclass(frozen=True)
class CsvTable:
    path: Path
    header: list[str]
    rows: list[CsvRow]
    separator: str

    def column(self, *names: str) -> int | None:
        """The column with the first of these names that the table has."""
        headings = [heading(title) for title in self.header]
        for name in names:
            if headings.count(heading(name)) > 1:
                raise UsageError(f"{self.path}: two columns are called `{name}`; rename or delete one")
            if heading(name) in headings:
                return headings.index(heading(name))
        return None

    def require(self, *names: str) -> int:
        if (column := self.column(*names)) is None:
            found = ", ".join(title for title in self.header if title)[:200]
            raise UsageError(f"{self.path}: add a column `{names[0]}`; it has {found}")
        return column

    def number(self, row: CsvRow, column: int | None, plausible: float = math.inf) -> float:
        """1,250 is a fraction if 1250 would be far above what is `plausible`."""
        cell = row[column].replace("\N{MINUS SIGN}", "-")
        if not re.fullmatch(r"[+-]?(\d{1,9}([.,]\d*)?|[.,]\d+)([eE][+-]?0?\d)?", cell):
            raise row.error(f"`{self.header[column or 0]}` is {row[column][:40]!r}; write a plain number")
        grouping = "." if self.separator == ";" else ","
        if re.fullmatch(rf"[+-]?[1-9]\d{{0,2}}[{grouping}]\d{{3}}", cell):
            whole = cell.replace(grouping, "")
            if int(whole) <= 2 * plausible:
                raise row.error(f"{cell} may be a fraction or thousands; write {cell}0 or {whole}")
        return float(cell.replace(",", "."))


def read_table(path: Path, landmarks: Collection[str]) -> CsvTable:
    try:
        return parse_table(path.read_bytes(), path, landmarks)
    except OSError as error:
        raise UsageError(f"{path}: {error.strerror}") from None


def parse_table(content: bytes, path: Path, landmarks: Collection[str]) -> CsvTable:
    """The header is the row near the top that holds the most of the `landmarks`. `path` is for messages."""
    try:
        text = as_text(content)
    except UnicodeDecodeError:
        raise UsageError(f"{path}: this is not UTF-8 text; save it as `CSV UTF-8`") from None
    wanted = set(map(heading, landmarks))
    separator, start = _find_header(text, lambda cells: len(wanted.intersection(map(heading, cells))))
    if start is None:
        examples = ", ".join(f"`{name}`" for name in list(landmarks)[:4])
        raise UsageError(f"{path}: found no header row; the table needs columns such as {examples}")
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    try:
        rows = [CsvRow(f"{path}, line {reader.line_num}", list(map(_clean, cells))) for cells in reader]
    except csv.Error as error:
        raise UsageError(f"{path}, line {reader.line_num}: {error}; look for an unclosed quote") from None
    header = rows[start].cells
    body = [row for row in rows[start + 1 :] if any(row.cells) and row.cells != header]
    for row in body:
        if any(row.cells[len(header) :]):
            raise row.error(f"more cells than the header has; put quotes around any that holds {separator!r}")
        if len(row.cells) < len(header) and "\n" in row.cells[-1]:
            raise row.error("a quote that opens above this line is not closed; close or delete it")
    return CsvTable(path, header, body, separator)


def _find_header(text: str, likeness: Callable[[list[str]], int]) -> tuple[str, int | None]:
    best: tuple[int, str, int | None] = (0, ",", None)
    for separator in _SEPARATORS:
        top = csv.reader(
            io.StringIO(text[:100_000], newline=None), delimiter=separator, skipinitialspace=True
        )
        for index, cells in zip(range(_MOST_TITLE_ROWS), top, strict=False):
            if likeness(cells) > best[0]:
                best = (likeness(cells), separator, index)
    return best[1:]


def _clean(cell: str) -> str:
    """Without padding, or the marks that make a spreadsheet keep a cell as text: '007 and ="007"."""
    cell = cell.replace("\N{NO-BREAK SPACE}", " ").replace("\N{ZERO WIDTH SPACE}", "").strip()
    return re.sub(r"""^'(?=[\d=+@-])|^="(.*)"$""", r"\1", cell)
