"""Every student's scores, times and extensions, with whatever about them needs a person."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta, timezone
from pathlib import Path

from grader.classroom.csv_table import heading, read_table
from grader.classroom.gradebook.course_grade import CourseGrade, GradedPart, course_grade, pieces
from grader.classroom.gradebook.matching import StudentMatcher, maybe_theirs
from grader.classroom.gradebook.roster import IDENTITY_COLUMNS, Person, Roster
from grader.classroom.gradebook.scores import SUBMITTED, PartScore, ScoreFile
from grader.classroom.gradebook.times import DateReader
from grader.course.policy import Policy, days_late
from grader.course.yamlfile import suggestion
from grader.errors import UsageError

_HOMEWORK = ("Homework", "Assignment", "HW")
_DUE = ("Due", "Due date", "New due date", "Deadline", "Until")
_DAYS = ("Days", "Extra days")
_MOST_FROM_DUE = timedelta(days=300)


@dataclass
class Gradebook:
    policy: Policy
    roster: Roster
    dates: DateReader
    inputs: list[Path] = field(default_factory=list)
    notices: dict[Person, list[str]] = field(default_factory=lambda: defaultdict(list))
    """What staff should look at, apart from the open grades and the rows that match nobody."""
    scores: dict[GradedPart, dict[Person, PartScore]] = field(default_factory=dict)
    extensions: dict[Person, dict[str, datetime]] = field(default_factory=lambda: defaultdict(dict))

    def __post_init__(self) -> None:
        self.matcher = StudentMatcher(self.roster)

    def add_scores(self, piece: GradedPart, source: ScoreFile, times: Path | None) -> None:
        graded = [score for _, _, score in source.scores if score.state == "graded"]
        if not times and piece.part and graded and not any(score.submitted for score in graded):
            raise UsageError(
                f"{source.path} does not say when work was handed in; "
                f"add --times {piece}=FILE, a table with the columns `student` and `submitted`"
            )
        scores = self.scores[piece] = self._timed(source, times) if times else self.matcher.scores(source, {})
        for student, score in scores.items():
            self.notices[student] += [f"{piece}: {student} {words}" for words in self._oddities(piece, score)]

    def _timed(self, source: ScoreFile, path: Path) -> dict[Person, PartScore]:
        table = read_table(path, ("Student", *SUBMITTED, *IDENTITY_COLUMNS))
        column = table.require(*SUBMITTED)
        identifier = table.column("Identifier")  # in Moodle's worksheet: "Participant 105"
        dates = self.dates.of(table, column)
        rows, strays = self.matcher.rows(table)
        numbers = {number: student for row, student in rows if (number := re.sub(r"\D", "", row[identifier]))}
        scores, seen = self.matcher.scores(source, numbers), set()
        for row, student in rows:
            if student in seen:
                raise row.error(f"a second time for {student}; keep that of the work that was graded")
            seen.add(student)
            if row[column].strip("-"):  # Moodle's sign for no submission
                if scores[student].state == "missing":
                    scores[student] = PartScore("ungraded", why=f"has a time in {path} but no score")
                scores[student] = replace(scores[student], submitted=dates.moment(row, column))
        return scores | {student: maybe_theirs(row.place) for row, student in strays if student not in seen}

    def _oddities(self, piece: GradedPart, score: PartScore) -> Iterator[str]:
        if not 0 <= score.points <= score.maximum:
            yield f"has {score.points:g} of {score.maximum:g}; counted"
        if score.files_not_graded:
            yield f"has no points for {', '.join(score.files_not_graded)}, missing or refused; counted"
        if (
            score.marked_late
            and score.submitted
            and piece.part
            and score.submitted <= self.policy.due(piece.item)
        ):
            yield "is marked LATE by Canvas, but has a time before the due date; counted as on time"

    def add_extensions(self, path: Path) -> None:
        table = read_table(
            path, ("Student", _HOMEWORK[0], _DUE[0], *_DAYS, *IDENTITY_COLUMNS, *_HOMEWORK, *_DUE)
        )
        homework, days = table.require(*_HOMEWORK), table.column(*_DAYS)
        date = table.require(*_DUE) if days is None else table.column(*_DUE)
        dates = self.dates.of(table, date)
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
                due = dates.moment(row, date, usual.time())
            else:
                due = usual + timedelta(days=max(-1, min(table.number(row, days), 3650)))
            if due < usual:
                raise row.error(f"this is before the usual due date of {name}, {usual:%Y-%m-%d %H:%M}")
            self.extensions[student][name] = due
        for row, student in strays:
            name = names.get(heading(row[homework]))
            for piece, scores in self.scores.items():
                if piece.item == name and name not in self.extensions[student]:
                    scores[student] = maybe_theirs(row.place)

    def hold_unlikely_times(self) -> None:
        """26-11-13 is read as 2013, and a due date may be last year's. Neither may decide a grade."""
        for piece, scores in self.scores.items():
            for student, score in scores.items() if piece.item in self.policy.homework else ():
                usual = self.policy.due(piece.item)
                due = self.extensions[student].get(piece.item, usual)
                if score.submitted and max(usual - score.submitted, score.submitted - due) > _MOST_FROM_DUE:
                    dates = f"handed in on {score.submitted:%Y-%m-%d} but due on {due:%Y-%m-%d}"
                    scores[student] = PartScore("ungraded", why=f"{dates}; is one of those dates wrong?")

    def zero_missing(self) -> None:
        """Count work that was not handed in as 0, unless an extension leaves time to hand it in."""
        now = datetime.now(timezone.utc)
        for piece, scores in self.scores.items():
            for student, score in scores.items():
                due = self.extensions[student].get(piece.item)
                has_time = due and days_late(due, now, self.policy.timezone) <= self.policy.cutoff_days
                if score.state == "missing" and not has_time:
                    scores[student] = replace(score, state="zeroed")
                    self.notices[student].append(f"{piece}: {student} handed in nothing; counted as 0")

    def gaps(self) -> list[str]:
        """What was left out for the whole class, where that bears on the homework that was given."""
        gaps, skipped = [], []
        for item, parts in pieces(self.policy).items():
            absent = [piece for piece in parts if piece not in self.scores]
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

    def course_grade(self, student: Person) -> CourseGrade:
        scores = {piece: scores[student] for piece, scores in self.scores.items()}
        return course_grade(self.policy, scores, self.extensions[student])
