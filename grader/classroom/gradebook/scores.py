"""One student's score for one piece of work, and reading scores from Gradescope's grade CSVs."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Literal

from grader.classroom.csv_table import CsvTable, heading, read_table
from grader.classroom.gradebook.roster import IDENTITY_COLUMNS, Person, people
from grader.classroom.gradebook.times import DateReader
from grader.errors import UsageError

_SCORE = ("Total Score", "Score", "Points", "Grade")
_MAXIMUM = ("Max Points", "Max Score", "Maximum Grade", "Out of")
SUBMITTED = ("Submitted", "Submission Time", "Submitted at", "Last modified (submission)", "Time")


@dataclass(frozen=True)
class PartScore:
    state: Literal["graded", "ungraded", "missing", "zeroed", "excused"]
    """`missing` is open, like `ungraded`, until staff decide to count it as 0: then it is `zeroed`."""
    points: float = 0
    maximum: float = 0
    submitted: datetime | None = None
    why: str = ""
    """What keeps an ungraded score from counting."""
    marked_late: bool = False
    """By Canvas, which gives no time."""
    files_not_graded: tuple[str, ...] = ()

    @property
    def needs_time(self) -> bool:
        return self.state not in ("zeroed", "excused")


@dataclass(frozen=True)
class ScoreFile:
    """The scores in one file or folder, each with the place where it stands."""

    path: Path
    maximum: float
    scores: list[tuple[str, Person, PartScore]]
    warnings: Sequence[str] = ()


def read_grades(path: Path, title: str | None, dates: DateReader | None) -> ScoreFile:
    """`title` picks an assignment from a whole-course file. Without a `dates`, times are not read."""
    table = read_table(path, (*_SCORE[:1], *_MAXIMUM[:1], *IDENTITY_COLUMNS, *_SCORE, *_MAXIMUM))
    column, maximum, submitted = _columns(table, title)
    status = table.column("Status")
    dates = dates and dates.of(table, submitted)
    maxima = {table.number(row, maximum) for row in table.rows if row[maximum]}
    if len(maxima) != 1 or min(maxima) <= 0:
        found = " and ".join(f"{points:g}" for points in sorted(maxima)[:3]) or "nothing"
        raise UsageError(f"{path}: `{table.header[maximum]}` holds {found}; it needs one number above 0")
    out_of = maxima.pop()
    scores = []
    for row, person in people(table):
        when = dates.moment(row, submitted) if dates and row[submitted].strip("-") else None
        # A whole-course file has no status: there, missing work is work without a time.
        absent = submitted is not None and not row[submitted] if title else heading(row[status]) == "missing"
        if row[column].casefold() in ("ex", "excused"):
            score = PartScore("excused")
        elif absent and not row[column]:
            score = PartScore("missing", 0, out_of)
        elif heading(row[status]) == "ungraded" or not row[column]:  # a half-graded paper has a score too
            score = PartScore("ungraded", 0, out_of, when, "not graded yet")
        else:
            score = PartScore("graded", table.number(row, column, out_of), out_of, when)
        scores.append((row.place, person, score))
    return ScoreFile(path, out_of, scores)


def _columns(table: CsvTable, title: str | None) -> tuple[int, int, int | None]:
    if title is not None:
        maximum = table.require(f"{title} - Max Points")
        return table.require(title), maximum, table.column(f"{title} - Submission Time")
    titles = [name.removesuffix(" - Max Points") for name in table.header if name.endswith(" - Max Points")]
    if titles:
        raise UsageError(
            f"{table.path} holds a whole course; pick one of {', '.join(titles)}, "
            f'as in "{table.path}#{titles[0]}"'
        )
    if table.path.name == "scores.csv" and table.column(*_SCORE) is None:
        raise UsageError(f"{table.path}: pass the folder that `grader batch` wrote, not this file in it")
    return table.require(*_SCORE), table.require(*_MAXIMUM), table.column(*SUBMITTED)
