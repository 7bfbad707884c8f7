"""One student's score for one piece of work, and reading scores from Gradescope's grade CSVs."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path
from typing import Literal, NamedTuple

from grader.classroom.gradebook.roster import IDENTITY_COLUMNS, Person, people
from grader.classroom.gradebook.times import DateReader
from grader.csv_table import CsvTable, heading, read_table
from grader.errors import UsageError

_SCORE = ("Total Score", "Score", "Points", "Grade")
_MAXIMUM = ("Max Points", "Max Score", "Maximum Grade", "Out of")
SUBMITTED = ("Submitted", "Submission Time", "Submitted at", "Last modified (submission)", "Time")
_QUESTION = re.compile(r"[\d.]+:\s*(?P<title>.*?)\s*\((?P<points>\d+(\.\d+)?) pts?\)", re.IGNORECASE)
_AUTOGRADER_ZERO = "has 0 from the autograder, which Gradescope may also show for a run that failed; counted"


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
    handed_in: bool = True
    """False for a score that staff gave without a submission, which cannot be late."""
    where: str = ""
    """The rows behind `why`. It may name other students, so only staff see it."""
    notices: tuple[str, ...] = ()
    """For staff. Each completes a sentence about the student."""
    unmarked: tuple[str, ...] = ()
    """Manual questions that wait for a mark. `points` is the sum of the rest."""
    set_by_staff: tuple[str, ...] = ()
    """The questions, or `total`, whose points come from adjustments.csv."""
    this_part_only: bool = False
    """An excuse that is known not to cover the homework's other parts."""

    @property
    def needs_time(self) -> bool:
        return self.handed_in and self.state not in ("zeroed", "excused")


@dataclass(frozen=True)
class ScoreFile:
    """The scores in one file or folder, each with the place where it stands."""

    path: Path
    maximum: float
    scores: list[tuple[str, Person, PartScore]]
    warnings: Sequence[str] = ()
    manual_questions: Mapping[str, float] = field(default_factory=dict)
    """Of a batch, with their points."""


class QuestionColumn(NamedTuple):
    """A column of Gradescope's grades CSV such as `2: Style (5.0 pts)`."""

    column: int
    title: str
    maximum: float

    @property
    def is_autograder(self) -> bool:
        return heading(self.title) == "autograder"


def question_columns(table: CsvTable) -> list[QuestionColumn]:
    headings = enumerate(map(_QUESTION.fullmatch, table.header))
    return [
        QuestionColumn(column, found["title"], float(found["points"])) for column, found in headings if found
    ]


def waiting_for_marks(score: PartScore, questions: tuple[str, ...]) -> PartScore:
    return replace(score, state="ungraded", unmarked=questions, why=f"not marked yet: {', '.join(questions)}")


def is_excuse(cell: str) -> bool:
    return cell.casefold() in ("ex", "excused")


def says_no_submission(status: str) -> bool:
    """In Gradescope's word or in Moodle's, which may go on: "No submission - Graded"."""
    return heading(status) == "missing" or heading(status).startswith("nosubmission")


def read_grades(path: Path, title: str | None, dates: DateReader | None) -> ScoreFile:
    """`title` picks an assignment from a whole-course file. Without `dates`, times are not read."""
    table = read_table(path, (*_SCORE[:1], *_MAXIMUM[:1], *IDENTITY_COLUMNS, *_SCORE, *_MAXIMUM))
    column, maximum, submitted = _columns(table, title)
    status = table.column("Status")
    autograder = next((each.column for each in question_columns(table) if each.is_autograder), None)
    dates = dates and dates.of(table, submitted)
    maxima = {table.number(row, maximum) for row in table.rows if row[maximum]}
    if len(maxima) != 1 or min(maxima) <= 0:
        found = " and ".join(f"{points:g}" for points in sorted(maxima)[:3]) or "nothing"
        raise UsageError(f"{path}: `{table.header[maximum]}` holds {found}; it needs one number above 0")
    out_of = maxima.pop()
    scores = []
    for row, person in people(table):
        # A whole-course file has no status: there, missing work is work without a time.
        absent = submitted is not None and not row[submitted] if title else says_no_submission(row[status])
        when = dates.moment(row, submitted) if dates and not absent and row[submitted].strip("-") else None
        if is_excuse(row[column]):
            score = PartScore("excused")
        elif absent and not row[column].strip("-"):
            score = PartScore("missing", 0, out_of)
        elif heading(row[status]) == "ungraded" or not row[column].strip("-"):  # half graded has a score too
            score = PartScore("ungraded", 0, out_of, when, "not graded yet")
        else:
            points = table.number(row, column, out_of)
            notices = (
                (_AUTOGRADER_ZERO,) if autograder is not None and not row[autograder].strip("0.,") else ()
            )
            score = PartScore("graded", points, out_of, when, handed_in=not absent, notices=notices)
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
