"""Who is in the course, and which of them a row in some other file means."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from grader.classroom.csv_table import CsvRow, CsvTable, read_table
from grader.errors import UsageError

_NAME = ("Name", "Full name", "Student name", "Student")
_SID = ("SID", "Student ID", "SIS User ID", "ID number", "Student number")
_EMAIL = ("Email", "Email address")
_FIRST, _LAST = ("First name", "Given name"), ("Last name", "Surname", "Family name")
IDENTITY_COLUMNS = (_NAME[0], _SID[0], _EMAIL[0], *_NAME[1:], *_SID[1:], *_EMAIL[1:], *_FIRST, *_LAST, "ID")


@dataclass(frozen=True, order=True)
class Person:
    name: str = ""
    """Alone, it may be anything that identifies a student: a folder's name, or what a TA typed."""
    sid: str = ""
    email: str = ""
    canvas_id: str = ""
    login: str = ""
    section: str = ""
    participant: str = ""
    """Moodle's number, which holds for one assignment only."""

    def __str__(self) -> str:
        identifier = self.sid or self.email or self.canvas_id or self.login
        return f"{self.name} ({identifier})" if self.name and identifier else self.name or identifier


class Unmatched(Exception):
    """The message completes a sentence about the person: "... is not on the roster"."""


def people(table: CsvTable) -> Iterator[tuple[CsvRow, Person]]:
    """Each row with the person in it, but for the rows that Canvas puts under its header."""
    from_canvas = table.column("Student") is not None and table.column("Section", "SIS User ID") is not None
    from_canvas = from_canvas and (table.column("SIS User ID") is not None or table.column(*_SID) is None)
    name, first, last = table.column(*_NAME), table.column(*_FIRST), table.column(*_LAST)
    others = (
        table.column(*_SID) if from_canvas else table.column(*_SID, "ID"),
        table.column(*_EMAIL),
        table.column("Canvas ID", "ID") if from_canvas else table.column("Canvas ID"),
        table.column("SIS Login ID", "Login"),
        table.column("Section", "Sections", "Section name"),
    )
    for row in table.rows:
        full_name = " ".join((row[name] or f"{row[first]} {row[last]}").split())
        person = Person(full_name, *(row[column] for column in others))
        if from_canvas and str(person).casefold() in ("", "points possible"):
            continue
        if not str(person):
            raise row.error("this row names no student; add a name, an id or an email, or delete it")
        if re.fullmatch(r"\d([.,]\d+)?E\+\d+", id := person.sid or person.name):
            raise row.error(f"a spreadsheet has rounded the id to {id}; format that column as text")
        yield row, person


class Roster:
    def __init__(self, students: Iterable[Person]) -> None:
        self.students = sorted(students)
        self._index: dict[tuple[str, str], list[Person]] = defaultdict(list)
        for student in self.students:
            for key in (*_identifiers(student), *_likenesses(student)):
                self._index[key].append(student)

    def find(self, person: Person) -> Person:
        """Identifiers decide. A name is trusted only in a row that has nothing else."""
        if not _identifiers(person):
            person = _as_anything(person.name)
            attempts = [_identifiers(person), _likenesses(person)]
        else:
            attempts = [_identifiers(person), _likenesses(Person(sid=person.sid))]
        for keys in attempts:
            found = sorted({student for key in keys for student in self._index.get(key, [])})
            if len(found) > 1:
                raise Unmatched(f"could be {' or '.join(map(str, found))}")
            if found:
                return found[0]
        if person.canvas_id and not person.email and not any(each.canvas_id for each in self.students):
            raise Unmatched("has a Canvas id alone, so the roster needs a `Canvas ID` column")
        raise Unmatched("is not on the roster")

    def resembling(self, person: Person) -> set[Person]:
        """All who share anything with a person that `find` could not place."""
        keys = [*_identifiers(person), *_likenesses(person)]
        if not _identifiers(person):  # a folder such as "007 (1)" or "007_again"
            words = [person.name, *re.findall(r"[^\W_]{3,}", person.name)]
            keys += [key for word in words for key in _identifiers(_as_anything(word))]
            keys += _likenesses(_as_anything(person.name))
        return {student for key in keys for student in self._index.get(key, [])}


def read_roster(path: Path) -> Roster:
    table = read_table(path, IDENTITY_COLUMNS)
    role = table.column("Role")
    listed = [(row, person) for row, person in people(table) if row[role].casefold() in ("", "student")]
    if not listed:
        raise UsageError(f"{path}: the roster lists no students")
    has_identifiers = any(_identifiers(person) for _, person in listed)
    seen: dict[tuple[str, str], CsvRow] = {}
    for row, person in listed:
        if has_identifiers and not _identifiers(person):
            raise row.error(f"{person} has no id or email; add one, or delete the row")
        for key in _identifiers(person) or _likenesses(person):
            if seen.setdefault(key, row) is not row:
                raise row.error(f"{person} has the same {key[0]} as {seen[key].place}; keep one row")
    return Roster(person for _, person in listed)


def _as_anything(text: str) -> Person:
    return Person(name=text, sid=text, email=text, canvas_id=text, login=text)


def _identifiers(person: Person) -> list[tuple[str, str]]:
    # Canvas's login is often the email address, so the two are looked up together.
    keys = [
        ("id", person.sid),
        ("Canvas id", person.canvas_id),
        ("email", person.email),
        ("email", person.login),
    ]
    return [(kind, value.strip().casefold()) for kind, value in keys if value.strip()]


def _likenesses(person: Person) -> list[tuple[str, str]]:
    """Weaker keys: an id that a spreadsheet has read as a number, and a name's words in any order."""
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", person.name).casefold())
    sid = unicodedata.normalize("NFKC", person.sid)
    ungrouped = re.sub(r"\D", "", sid) if re.fullmatch(r"[1-9]\d{0,2}([., ]\d{3})+", sid) else ""
    keys = [
        ("number", re.sub(r"^0+|[.,]0+$", "", sid)),
        ("number", ungrouped),
        ("name", " ".join(sorted(words))),
    ]
    return [key for key in keys if key[1]]
