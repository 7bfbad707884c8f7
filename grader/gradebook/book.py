"""Joining every source to the roster, and naming whoever does not fit."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta, timezone
from pathlib import Path

from grader.course.policy import Policy, days_late
from grader.course.yamlfile import suggestion
from grader.errors import UsageError
from grader.gradebook.marks import SUBMITTED, Mark, Source
from grader.gradebook.roster import IDENTITY_COLUMNS, Person, Roster, Unmatched, people
from grader.gradebook.standing import Piece, Standing, pieces, standing
from grader.gradebook.table import Row, Table, heading, read_table
from grader.gradebook.times import Calendar

_HOMEWORK = ("Homework", "Assignment", "HW")
_DUE = ("Due", "Due date", "New due date", "Deadline", "Until")
_DAYS = ("Days", "Extra days")


@dataclass
class Book:
    policy: Policy
    roster: Roster
    calendar: Calendar
    inputs: list[Path] = field(default_factory=list)
    notices: list[tuple[Person | None, str]] = field(default_factory=list)
    """What a person should look at, apart from the open grades. A row that matches no student is nobody's."""
    marks: dict[Piece, dict[Person, Mark]] = field(default_factory=dict)
    extensions: dict[Person, dict[str, datetime]] = field(default_factory=lambda: defaultdict(dict))

    def add_marks(self, piece: Piece, source: Source, times: Path | None) -> None:
        timed = list(self._read_times(times)) if times else []
        marks = self._matched(source, {number: student for student, number, _ in timed if number})
        graded = [mark for _, _, mark in source.marks if mark.state == "graded"]
        if not times and piece.part and graded and not any(mark.submitted for mark in graded):
            raise UsageError(
                f"{source.path} does not say when work was handed in; "
                f"add --times {piece}=FILE, a table with the columns `student` and `submitted`"
            )
        for student, _, time in timed:
            if time and marks[student].state == "missing":
                marks[student] = Mark("ungraded", why=f"has a time in {times} but no score")
            if time:
                marks[student] = replace(marks[student], submitted=time)
        self.marks[piece] = marks
        for student, mark in marks.items():
            self.notices += [
                (student, f"{piece}: {student} {oddity}") for oddity in self._oddities(piece, mark)
            ]

    def _matched(self, source: Source, participants: Mapping[str, Person]) -> dict[Person, Mark]:
        marks = dict.fromkeys(self.roster.students, Mark("missing", 0, source.maximum))
        found = defaultdict(list)
        for place, person, mark in sorted(source.marks, key=lambda each: each[0]):
            if student := self._find(place, person, participants.get(person.participant)):
                found[student].append((place, mark))
            elif mark.state != "missing":  # so that `zero_missing` spares whoever it may be
                maybe = Mark("ungraded", why=f"{place} may be theirs, but could not be matched")
                marks |= dict.fromkeys(self.roster.resembling(person), maybe)
        for student, rows in found.items():
            places = " and ".join(place for place, _ in rows)
            marks[student] = (
                rows[0][1] if len(rows) == 1 else Mark("ungraded", why=f"duplicated, in {places}")
            )
        return marks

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
        for row, _, student in self._students(table):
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

    def zero_missing(self) -> None:
        """Count work that was not handed in as 0, unless an extension leaves time to hand it in."""
        now = datetime.now(timezone.utc)
        for piece, marks in self.marks.items():
            for student, mark in marks.items():
                due = self.extensions[student].get(piece.item)
                has_time = due and days_late(due, now, self.policy.timezone) <= self.policy.cutoff_days
                if mark.state == "missing" and not has_time:
                    marks[student] = replace(mark, state="zeroed")
                    self.notices.append((student, f"{piece}: {student} handed in nothing; counted as 0"))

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

    def _read_times(self, path: Path) -> Iterator[tuple[Person, str, datetime | None]]:
        """Moodle's grading worksheet also gives the participant number that its download uses."""
        table = read_table(path, ("Student", *SUBMITTED, *IDENTITY_COLUMNS))
        column = table.require(*SUBMITTED)
        calendar, seen = self.calendar.of(table, column), set()
        for row, person, student in self._students(table):
            if student in seen:
                raise row.error(f"a second time for {student}; keep that of the work that was graded")
            seen.add(student)
            handed_in = row[column].strip("-")  # Moodle's sign for no submission
            yield student, person.participant, calendar.moment(row, column) if handed_in else None

    def _students(self, table: Table) -> Iterator[tuple[Row, Person, Person]]:
        """Each row that matches, with the person as it gives them and as the roster does."""
        for row, person in people(table):
            if student := self._find(row.place, person):
                yield row, person, student

    def _find(self, place: str, person: Person, namesake: Person | None = None) -> Person | None:
        """`namesake` decides between students of one name."""
        try:
            return self.roster.find(person)
        except Unmatched as reason:
            if namesake in self.roster.resembling(person):
                return namesake
            self.notices.append((None, f"{place}: {person} {reason}; not counted"))
            return None
