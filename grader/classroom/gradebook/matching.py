"""Placing other files' rows with the students of the roster. Whoever an unplaced row resembles is in doubt."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from grader.classroom.gradebook.groups import ANONYMOUS, Groups, group_key
from grader.classroom.gradebook.roster import IDENTITY_COLUMNS, Person, Roster, Stranger, Unmatched, people
from grader.classroom.gradebook.scores import PartScore, ScoreFile
from grader.csv_table import CsvRow, CsvTable, heading, read_table

Rows = list[tuple[CsvRow, Person]]
_Placed = dict[Person, list[tuple[str, PartScore]]]
_GROUP = ("Group", "Group name", "Team", "Team name", "Anonymous ID")


@dataclass
class StudentMatcher:
    roster: Roster
    _warnings: list[str] = field(default_factory=list)
    _strangers: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))

    def unmatched(self) -> list[str]:
        """In words, and once for each person, however many files they are in."""
        return self._warnings + [
            f"{first}{f' and {len(more)} more' if more else ''}: {words}; not counted"
            for words, (first, *more) in self._strangers.items()
        ]

    def rows(self, table: CsvTable, groups: Groups) -> tuple[Rows, Rows]:
        """The rows that match, each with its student; and the others, with each student whom they resemble."""
        matched, strays = [], []
        for row, person in people(table):
            try:
                matched += [(row, each) for each in self._team(person, groups) or [self.roster.find(person)]]
            except Unmatched as reason:
                strays += [(row, student) for student in self._in_doubt(row.place, person, reason, groups)]
        return matched, strays

    def scores(
        self, source: ScoreFile, groups: Groups, participants: Mapping[str, Person]
    ) -> dict[Person, PartScore]:
        """One for every student. `participants` are by the `Identifier` of Moodle's worksheet."""
        self._warnings += [f"{source.path}: {warning}" for warning in source.warnings]
        missing = PartScore("missing", 0, source.maximum)
        if not groups and self._is_by_team_or_anonymous(source, participants):
            where = f"{source.path} names teams or is anonymous; pass --groups"
            missing = PartScore("ungraded", why="no upload could be matched to them", where=where)
        scores = dict.fromkeys(self.roster.students, missing)
        own: _Placed = defaultdict(list)
        from_teammates: _Placed = defaultdict(list)
        second_uploads: dict[Person, PartScore] = {}
        for place, person, score in sorted(source.scores, key=lambda each: each[0]):
            try:
                students = self._team(person, groups) or [self._find(groups.unprefixed(person), participants)]
            except Unmatched as reason:
                in_doubt = self._in_doubt(place, person, reason, groups)
                if score.state != "missing":
                    # With an id of its own, it is a namesake's if the student has a row too.
                    has_id = person.sid or person.email or person.canvas_id or _is_anonymous(person)
                    (scores if has_id else second_uploads).update(
                        dict.fromkeys(in_doubt, maybe_theirs(place))
                    )
                continue
            for student in students:
                own[student].append((place, score))
            if score.state not in ("missing", "excused"):
                for member in groups.with_member(students[0]):
                    from_teammates[member].append((place, score))
        for student, rows in own.items():
            scores[student] = _only(rows)
        for student, rows in from_teammates.items():
            if student not in own or scores[student].state == "missing":
                scores[student] = _only(list({score: (place, score) for place, score in rows}.values()))
        return scores | second_uploads

    def _team(self, person: Person, groups: Groups) -> list[Person]:
        """The members, if the row bears a group's name."""
        teams = groups.named(person.name)
        if len(teams) > 1:  # Canvas adds the id of one member
            teams = [team for team in teams if self.roster.resembling(replace(person, name="")) & set(team)]
            if len(teams) != 1:
                raise Unmatched("could be either of two groups")
        return teams[0] if teams else []

    def _find(self, person: Person, participants: Mapping[str, Person]) -> Person:
        try:
            return self.roster.find(person)
        except Unmatched:
            if person.participant:
                if revealed := participants.get(heading(person.name + person.participant)):
                    return revealed
                # A team's number is not a participant's, so the name must agree too.
                namesakes = self.roster.resembling(person)
                for identifier, student in participants.items():
                    if (
                        student in namesakes
                        and "".join(filter(str.isdigit, identifier)) == person.participant
                    ):
                        return student
            raise

    def _in_doubt(self, place: str, person: Person, reason: Unmatched, groups: Groups) -> set[Person]:
        if isinstance(reason, Stranger) and self.roster.leaves_out(person):
            return set()
        if _is_anonymous(person):
            option = "Moodle's worksheet as --times" if person.participant else "--groups"
            self._strangers[f"anonymous; pass {option} to say whose it is"].append(place)
            return set(self.roster.students)
        self._strangers[f"{person} {reason}"].append(place)
        students = self.roster.resembling(person).union(*groups.named(person.name))
        return students.union(*map(groups.with_member, students))

    def _is_by_team_or_anonymous(self, source: ScoreFile, participants: Mapping[str, Person]) -> bool:
        """Whether most uploads of a Canvas or Moodle download bear no student's name."""
        names = {_letters(student.name) for student in self.roster.students}
        nameless = [
            _letters(person.name) not in names
            and heading(person.name + person.participant) not in participants
            for _, person, _ in source.scores
            if person.name and (person.participant or person.canvas_id) and not (person.sid or person.email)
        ]
        return any(names) and 2 * sum(nameless) > len(nameless)


def read_groups(path: Path, matcher: StudentMatcher) -> Groups:
    table = read_table(path, ("Student", *_GROUP, *IDENTITY_COLUMNS))
    column = table.require(*_GROUP)
    rows, strays = matcher.rows(table, Groups())
    group_of: dict[Person, str] = {}
    for row, student in rows:
        # Letter case tells anonymous ids apart.
        group = row[column] if column == table.column("Anonymous ID") else group_key(row[column])
        if group and group_of.setdefault(student, group) != group:
            raise row.error(f"{student} is in `{group_of[student]}` too; keep one group")
    for row, student in strays:
        if row[column] and student not in group_of:
            raise row.error(f"this may be {student}, but matches no student; fix its id or email")
    return Groups(group_of)


def maybe_theirs(place: str) -> PartScore:
    return PartScore("ungraded", why="a row that could not be matched may be theirs", where=place)


def _only(rows: list[tuple[str, PartScore]]) -> PartScore:
    if len(rows) == 1:
        return rows[0][1]
    return PartScore("ungraded", why="duplicated", where=" and ".join(place for place, _ in rows))


def _is_anonymous(person: Person) -> bool:
    return person.name.startswith(ANONYMOUS) or (person.name == "Participant" and bool(person.participant))


def _letters(name: str) -> str:
    """Canvas writes a name as one word, surname first."""
    return "".join(sorted(heading(name)))
