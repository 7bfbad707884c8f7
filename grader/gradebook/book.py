"""Every student's marks, times and extensions, with whatever about them needs a person."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta, timezone
from pathlib import Path

from grader.course.policy import Policy, days_late
from grader.course.yamlfile import suggestion
from grader.errors import UsageError
from grader.gradebook.marks import SUBMITTED, Mark, Source
from grader.gradebook.matching import Matcher, maybe_theirs
from grader.gradebook.roster import IDENTITY_COLUMNS, Person, Roster
from grader.gradebook.standing import Piece, Standing, pieces, standing
from grader.gradebook.table import heading, read_table
from grader.gradebook.times import Calendar

_HOMEWORK = ("Homework", "Assignment", "HW")
_DUE = ("Due", "Due date", "New due date", "Deadline", "Until")
_DAYS = ("Days", "Extra days")
_MOST_FROM_DUE = timedelta(days=300)


@dataclass
class Book:
    policy: Policy
    roster: Roster
    calendar: Calendar
    inputs: list[Path] = field(default_factory=list)
    notices: dict[Person, list[str]] = field(default_factory=lambda: defaultdict(list))
    """What staff should look at, apart from the open grades and the rows that match nobody."""
    marks: dict[Piece, dict[Person, Mark]] = field(default_factory=dict)
    extensions: dict[Person, dict[str, datetime]] = field(default_factory=lambda: defaultdict(dict))

    def __post_init__(self) -> None:
        self.matcher = Matcher(self.roster)

    def add_marks(self, piece: Piece, source: Source, times: Path | None) -> None:
        graded = [mark for _, _, mark in source.marks if mark.state == "graded"]
        if not times and piece.part and graded and not any(mark.submitted for mark in graded):
            raise UsageError(
                f"{source.path} does not say when work was handed in; "
                f"add --times {piece}=FILE, a table with the columns `student` and `submitted`"
            )
        marks = self.marks[piece] = self._timed(source, times) if times else self.matcher.marks(source, {})
        for student, mark in marks.items():
            self.notices[student] += [f"{piece}: {student} {words}" for words in self._oddities(piece, mark)]

    def _timed(self, source: Source, path: Path) -> dict[Person, Mark]:
        table = read_table(path, ("Student", *SUBMITTED, *IDENTITY_COLUMNS))
        column = table.require(*SUBMITTED)
        identifier = table.column("Identifier")  # in Moodle's worksheet: "Participant 105"
        calendar = self.calendar.of(table, column)
        rows, strays = self.matcher.rows(table)
        numbers = {number: student for row, student in rows if (number := re.sub(r"\D", "", row[identifier]))}
        marks, seen = self.matcher.marks(source, numbers), set()
        for row, student in rows:
            if student in seen:
                raise row.error(f"a second time for {student}; keep that of the work that was graded")
            seen.add(student)
            if row[column].strip("-"):  # Moodle's sign for no submission
                if marks[student].state == "missing":
                    marks[student] = Mark("ungraded", why=f"has a time in {path} but no score")
                marks[student] = replace(marks[student], submitted=calendar.moment(row, column))
        return marks | {student: maybe_theirs(row.place) for row, student in strays if student not in seen}

    def _oddities(self, piece: Piece, mark: Mark) -> Iterator[str]:
        if not 0 <= mark.points <= mark.maximum:
            yield f"has {mark.points:g} of {mark.maximum:g}; counted"
        if mark.files_not_graded:
            yield f"has no points for {', '.join(mark.files_not_graded)}, missing or refused; counted"
        if (
            mark.marked_late
            and mark.submitted
            and piece.part
            and mark.submitted <= self.policy.due(piece.item)
        ):
            yield "is marked LATE by Canvas, but has a time before the due date; counted as on time"

    def add_extensions(self, path: Path) -> None:
        table = read_table(
            path, ("Student", _HOMEWORK[0], _DUE[0], *_DAYS, *IDENTITY_COLUMNS, *_HOMEWORK, *_DUE)
        )
        homework, days = table.require(*_HOMEWORK), table.column(*_DAYS)
        date = table.require(*_DUE) if days is None else table.column(*_DUE)
        calendar = self.calendar.of(table, date)
        names = {heading(name): name for name in self.policy.homework}
        rows, strays = self.matcher.rows(table)
        for row, student in rows:
            if (name := names.get(heading(row[homework]))) is None:
                hint = suggestion(row[homework], list(self.policy.homework))
                raise row.error(f"course.yaml has no homework `{row[homework]}`; {hint}")
            if name in self.extensions[student]:
                raise row.error(f"a second extension for {student} on {name}; keep one")
            if bool(row[date]) == bool(row[days]):
                raise row.error("give either a new `due` date or a number of `days`")
            usual = self.policy.due(name)
            if row[date]:
                due = calendar.moment(row, date, usual.time())
            else:
                due = usual + timedelta(days=max(-1, min(table.number(row, days), 3650)))
            if due < usual:
                raise row.error(f"this is before the usual due date of {name}, {usual:%Y-%m-%d %H:%M}")
            self.extensions[student][name] = due
        for row, student in strays:
            name = names.get(heading(row[homework]))
            for piece, marks in self.marks.items():
                if piece.item == name and name not in self.extensions[student]:
                    marks[student] = maybe_theirs(row.place)

    def hold_unlikely_times(self) -> None:
        """26-11-13 is read as 2013, and a due date may be last year's. Neither may decide a grade."""
        for piece, marks in self.marks.items():
            for student, mark in marks.items() if piece.item in self.policy.homework else ():
                usual = self.policy.due(piece.item)
                due = self.extensions[student].get(piece.item, usual)
                if mark.submitted and max(usual - mark.submitted, mark.submitted - due) > _MOST_FROM_DUE:
                    dates = f"handed in on {mark.submitted:%Y-%m-%d} but due on {due:%Y-%m-%d}"
                    marks[student] = Mark("ungraded", why=f"{dates}; is one of those dates wrong?")

    def zero_missing(self) -> None:
        """Count work that was not handed in as 0, unless an extension leaves time to hand it in."""
        now = datetime.now(timezone.utc)
        for piece, marks in self.marks.items():
            for student, mark in marks.items():
                due = self.extensions[student].get(piece.item)
                has_time = due and days_late(due, now, self.policy.timezone) <= self.policy.cutoff_days
                if mark.state == "missing" and not has_time:
                    marks[student] = replace(mark, state="zeroed")
                    self.notices[student].append(f"{piece}: {student} handed in nothing; counted as 0")

    def gaps(self) -> list[str]:
        """What was left out for the whole class, where that bears on the homework that was given."""
        gaps, skipped = [], []
        for item, parts in pieces(self.policy).items():
            absent = [piece for piece in parts if piece not in self.marks]
            if absent == parts:
                skipped.append(item)
            elif item in self.policy.homework:
                gaps += [
                    f"{item} stays open until you add {piece}=FILE or change its `parts`" for piece in absent
                ]
                if skipped and self.policy.grace_days:
                    gaps.append(
                        f"no scores for {', '.join(skipped)}: any grace days spent there are not counted"
                    )
                skipped = []
        return gaps

    def standing(self, student: Person) -> Standing:
        marks = {piece: marks[student] for piece, marks in self.marks.items()}
        return standing(self.policy, marks, self.extensions[student])
