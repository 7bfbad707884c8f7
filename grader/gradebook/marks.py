"""One student's mark for one piece of work, and reading marks from Gradescope's grade CSVs."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Literal

from grader.errors import UsageError
from grader.gradebook.roster import IDENTITY_COLUMNS, Person, people
from grader.gradebook.table import Table, heading, read_table
from grader.gradebook.times import Calendar

_SCORE = ("Total Score", "Score", "Points", "Grade")
_MAXIMUM = ("Max Points", "Max Score", "Maximum Grade", "Out of")
SUBMITTED = ("Submitted", "Submission Time", "Submitted at", "Last modified (submission)", "Time")


@dataclass(frozen=True)
class Mark:
    state: Literal["graded", "ungraded", "missing", "zeroed", "excused"]
    """`missing` is open, like `ungraded`, until staff decide to count it as 0: then it is `zeroed`."""
    points: float = 0
    maximum: float = 0
    submitted: datetime | None = None
    why: str = ""
    """What keeps an ungraded mark from counting."""
    marked_late: bool = False
    """By Canvas, which gives no time."""
    files_not_graded: tuple[str, ...] = ()

    @property
    def needs_time(self) -> bool:
        return self.state not in ("zeroed", "excused")


@dataclass(frozen=True)
class Source:
    """The marks in one file or folder, each with the place where it stands."""

    path: Path
    maximum: float
    marks: list[tuple[str, Person, Mark]]
    warnings: Sequence[str] = ()


def read_grades(path: Path, title: str | None, calendar: Calendar | None) -> Source:
    """`title` picks an assignment from a whole-course file. Without a `calendar`, times are not read."""
    table = read_table(path, (*_SCORE[:1], *_MAXIMUM[:1], *IDENTITY_COLUMNS, *_SCORE, *_MAXIMUM))
    score, maximum, submitted = _columns(table, title)
    status = table.column("Status")
    calendar = calendar and calendar.of(table, submitted)
    maxima = {table.number(row, maximum) for row in table.rows if row[maximum]}
    if len(maxima) != 1 or min(maxima) <= 0:
        found = " and ".join(f"{points:g}" for points in sorted(maxima)[:3]) or "nothing"
        raise UsageError(f"{path}: `{table.header[maximum]}` holds {found}; it needs one number above 0")
    out_of = maxima.pop()
    marks = []
    for row, person in people(table):
        when = calendar.moment(row, submitted) if calendar and row[submitted].strip("-") else None
        # A whole-course file has no status: there, missing work is work without a time.
        absent = submitted is not None and not row[submitted] if title else heading(row[status]) == "missing"
        if row[score].casefold() in ("ex", "excused"):
            mark = Mark("excused")
        elif absent and not row[score]:
            mark = Mark("missing", 0, out_of)
        elif heading(row[status]) == "ungraded" or not row[score]:  # a half-graded paper has a score too
            mark = Mark("ungraded", 0, out_of, when, "not graded yet")
        else:
            mark = Mark("graded", table.number(row, score, out_of), out_of, when)
        marks.append((row.place, person, mark))
    return Source(path, out_of, marks)


def _columns(table: Table, title: str | None) -> tuple[int, int, int | None]:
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
