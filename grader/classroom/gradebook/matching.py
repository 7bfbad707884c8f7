"""Placing other files' rows with the students of the roster. Whoever an unplaced row resembles is in doubt."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

from grader.classroom.csv_table import CsvRow, CsvTable
from grader.classroom.gradebook.roster import Person, Roster, Unmatched, people
from grader.classroom.gradebook.scores import PartScore, ScoreFile

Rows = list[tuple[CsvRow, Person]]


@dataclass
class StudentMatcher:
    roster: Roster
    unmatched: list[str] = field(default_factory=list)
    """In words."""

    def rows(self, table: CsvTable) -> tuple[Rows, Rows]:
        """The rows that match, each with its student; and the others, with each student whom they resemble."""
        matched, strays = [], []
        for row, person in people(table):
            if student := self._find(row.place, person):
                matched.append((row, student))
            else:
                strays += [(row, student) for student in self.roster.resembling(person)]
        return matched, strays

    def scores(self, source: ScoreFile, participants: Mapping[str, Person]) -> dict[Person, PartScore]:
        """One for every student. `participants` are Moodle's numbers."""
        self.unmatched += [f"{source.path}: {warning}" for warning in source.warnings]
        scores = dict.fromkeys(self.roster.students, PartScore("missing", 0, source.maximum))
        found = defaultdict(list)
        second_uploads: dict[Person, PartScore] = {}
        for place, person, score in sorted(source.scores, key=lambda each: each[0]):
            if student := self._find(place, person, participants.get(person.participant)):
                found[student].append((place, score))
            elif score.state != "missing":
                # With an id of its own, it is a namesake's if the student has a row too.
                doubts = scores if person.sid or person.email or person.canvas_id else second_uploads
                doubts.update(dict.fromkeys(self.roster.resembling(person), maybe_theirs(place)))
        for student, rows in found.items():
            places = " and ".join(place for place, _ in rows)
            scores[student] = (
                rows[0][1] if len(rows) == 1 else PartScore("ungraded", why=f"duplicated, in {places}")
            )
        return scores | second_uploads

    def _find(self, place: str, person: Person, namesake: Person | None = None) -> Person | None:
        """`namesake` decides between students of one name."""
        try:
            return self.roster.find(person)
        except Unmatched as reason:
            if namesake and namesake in self.roster.resembling(person):
                return namesake
            self.unmatched.append(f"{place}: {person} {reason}; not counted")
            return None


def maybe_theirs(place: str) -> PartScore:
    return PartScore("ungraded", why=f"{place} may be theirs, but could not be matched")
