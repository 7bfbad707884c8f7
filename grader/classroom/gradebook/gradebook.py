"""Every student's scores, times and extensions, with whatever about them needs a person."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta, timezone
from pathlib import Path

from grader.classroom.gradebook.course_grade import CourseGrade, GradedPart, course_grade, pieces
from grader.classroom.gradebook.groups import Groups
from grader.classroom.gradebook.matching import StudentMatcher, maybe_theirs
from grader.classroom.gradebook.roster import IDENTITY_COLUMNS, Person, Roster
from grader.classroom.gradebook.scores import SUBMITTED, PartScore, ScoreFile, is_excuse, says_no_submission
from grader.classroom.gradebook.times import DateReader
from grader.course.policy import Policy
from grader.course.yamlfile import suggestion
from grader.csv_table import CsvRow, heading, read_table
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
    excuses: dict[Person, set[GradedPart]] = field(default_factory=lambda: defaultdict(set))
    """From the table of extensions. They hold even for a part that has no scores yet."""

    def __post_init__(self) -> None:
        self.matcher = StudentMatcher(self.roster)

    def add_scores(self, piece: GradedPart, source: ScoreFile, times: Path | None, groups: Groups) -> None:
        graded = [score for _, _, score in source.scores if score.state == "graded" and score.needs_time]
        if not times and piece.part and graded and not any(score.submitted for score in graded):
            raise UsageError(
                f"{source.path} does not say when work was handed in; "
                f"add --times {piece}=FILE, a table with the columns `student` and `submitted`"
            )
        self.scores[piece] = (
            self._timed(source, times, groups) if times else self.matcher.scores(source, groups, {})
        )

    def _timed(self, source: ScoreFile, path: Path, groups: Groups) -> dict[Person, PartScore]:
        table = read_table(path, ("Student", *SUBMITTED, *IDENTITY_COLUMNS))
        column, status = table.require(*SUBMITTED), table.column("Status")
        identifier = table.column("Identifier")  # in Moodle's worksheet: "Participant 105"
        dates = self.dates.of(table, column)
        rows, strays = self.matcher.rows(table, groups)
        participants = {heading(row[identifier]): student for row, student in rows if row[identifier]}
        scores, seen, times = self.matcher.scores(source, groups, participants), set(), {}
        for row, student in rows:
            if student in seen:
                raise row.error(f"a second time for {student}; keep that of the work that was graded")
            seen.add(student)
            # Moodle writes a dash for no submission, or the time when the student opened the page.
            if row[column].strip("-") and not says_no_submission(row[status]):
                times[student] = dates.moment(row, column)
        for student, score in scores.items():
            of_group = (times[member] for member in groups.with_member(student) if member in times)
            if time := times.get(student) or max(of_group, default=None):
                if score.state == "missing":
                    score = PartScore(
                        "ungraded", why="has a time of submission but no score", where=str(path)
                    )
                scores[student] = replace(score, submitted=time, handed_in=True)
        return scores | {student: maybe_theirs(row.place) for row, student in strays if student not in seen}

    def note_oddities(self) -> None:
        for piece, scores in self.scores.items():
            for student, score in scores.items():
                self.notices[student] += [
                    f"{piece}: {student} {words}" for words in self._oddities(piece, score)
                ]

    def _oddities(self, piece: GradedPart, score: PartScore) -> Iterator[str]:
        yield from score.notices
        if score.state == "graded" and not 0 <= score.points <= score.maximum:
            yield f"has {score.points:g} of {score.maximum:g}; counted"
        in_time = piece.part and score.submitted and score.submitted <= self.policy.due(piece.item)
        if score.marked_late and in_time:
            yield "is marked LATE by Canvas, but has a time before the due date; counted as on time"

    def add_extensions(self, path: Path) -> None:
        table = read_table(
            path, ("Student", _HOMEWORK[0], _DUE[0], *_DAYS, *IDENTITY_COLUMNS, *_HOMEWORK, *_DUE)
        )
        homework, days = table.require(*_HOMEWORK), table.column(*_DAYS)
        date = table.require(*_DUE) if days is None else table.column(*_DUE)
        dates = self.dates.of(table, date)
        names = {heading(name): name for name in self.policy.homework}
        rows, strays = self.matcher.rows(table, Groups())
        for row, student in rows:
            if is_excuse(row[date]) or is_excuse(row[days]):
                self._excuse(student, row, row[homework])
                continue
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
            for piece, scores in self.scores.items():
                meant = heading(row[homework]) in (heading(piece.item), heading(str(piece)))
                if meant and piece.item not in self.extensions[student]:
                    scores[student] = maybe_theirs(row.place)

    def _excuse(self, student: Person, row: CsvRow, name: str) -> None:
        every = [piece for parts in pieces(self.policy).values() for piece in parts]
        meant = [piece for piece in every if heading(name) in (heading(piece.item), heading(str(piece)))]
        if not meant:
            raise row.error(f"course.yaml has no `{name}`; {suggestion(name, list(pieces(self.policy)))}")
        self.excuses[student].update(meant)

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
                has_time = due and self.policy.days_late(due, now) <= self.policy.cutoff_days
                if score.state != "missing" or has_time or piece in self.excuses[student]:
                    continue
                if excused := self._sole_excuse(student, piece.item):
                    scores[student] = PartScore("excused")
                    result = f"excused, as {excused} is. For a 0, excuse only {excused} in --extensions"
                else:
                    scores[student], result = replace(score, state="zeroed"), "counted as 0"
                self.notices[student].append(f"{piece}: {student} handed in nothing; {result}")

    def _sole_excuse(self, student: Person, item: str) -> GradedPart | None:
        """A part with EX among its scores, if the student did no other. There was no row for an EX in those."""
        own = {piece: score for piece, score in self._scores_of(student).items() if piece.item == item}
        if any(score.state not in ("missing", "excused") or score.this_part_only for score in own.values()):
            return None
        return next((piece for piece, score in own.items() if score.state == "excused"), None)

    def _scores_of(self, student: Person) -> dict[GradedPart, PartScore]:
        excuses = dict.fromkeys(self.excuses[student], PartScore("excused", this_part_only=True))
        return {piece: scores[student] for piece, scores in self.scores.items()} | excuses

    def gaps(self) -> list[str]:
        """What was left out for the whole class, where that bears on the homework that was given."""
        gaps, skipped = [], []
        for item, parts in pieces(self.policy).items():
            absent = [piece for piece in parts if piece not in self.scores]
            if absent == parts:
                skipped.append(item)
            elif item in self.policy.homework:
                gaps += [_lacking(piece) for piece in absent]
                if skipped and self.policy.grace_days:
                    gaps.append(
                        f"no scores for {', '.join(skipped)}: any grace days spent there are not counted"
                    )
                skipped = []
        return gaps

    def course_grade(self, student: Person) -> CourseGrade:
        return course_grade(self.policy, self._scores_of(student), self.extensions[student])


def _lacking(piece: GradedPart) -> str:
    words = (
        f"{piece.item} stays open until you add its {piece.part} part as {piece}=FILE, or change its `parts`"
    )
    if piece.part == "written":
        words += (
            ". This part is marked outside the grader; the question `written`, in answers.yaml, is not it"
        )
    return words
