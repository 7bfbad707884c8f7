"""Who is in the course, and which of them a row in some other file means."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from grader.csv_table import CsvRow, CsvTable, heading, read_table
from grader.errors import UsageError

_NAME = ("Name", "Full name", "Student name", "Student")
_SID = ("SID", "Student ID", "SIS User ID", "ID number", "Student number")
_EMAIL = ("Email", "Email address")
_FIRST, _LAST = ("First name", "Given name"), ("Last name", "Surname", "Family name")
IDENTITY_COLUMNS = (_NAME[0], _SID[0], _EMAIL[0], *_NAME[1:], *_SID[1:], *_EMAIL[1:], *_FIRST, *_LAST, "ID")
_LEFT = re.compile(r"drop|withdr|inactive|unenrol|notenrol|concluded|suspended|[dw]$")
_CANVAS_TEST_STUDENT = ("studenttest", "teststudent")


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


class Stranger(Unmatched):
    """Nobody on the roster is meant, rather than several."""


def is_canvas_gradebook(table: CsvTable) -> bool:
    if table.column("SIS User ID") is not None:
        return True
    named_as_canvas_does = table.header[0] == "LastName" or table.column("Student") is not None
    return named_as_canvas_does and table.column("Section") is not None and table.column(*_SID) is None


def is_test_student(person: Person) -> bool:
    """The account behind Canvas's Student View."""
    return heading(person.name) in _CANVAS_TEST_STUDENT and not person.sid


def people(table: CsvTable) -> Iterator[tuple[CsvRow, Person]]:
    """Each row with the person in it, but for the rows that Canvas puts under its header."""
    from_canvas = is_canvas_gradebook(table)
    from_canvas_groups = table.column("Canvas user ID") is not None
    name, first, last = table.column(*_NAME), table.column(*_FIRST), table.column(*_LAST)
    others = (
        table.column(*_SID, "User ID") if from_canvas or from_canvas_groups else table.column(*_SID, "ID"),
        table.column(*_EMAIL),
        table.column("Canvas ID", "ID") if from_canvas else table.column("Canvas ID", "Canvas user ID"),
        table.column("SIS Login ID", "Login ID", "Login"),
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
    def __init__(self, students: Iterable[Person], others: Collection[Person] = ()) -> None:
        """`others` get no grade: students who dropped the course, and staff."""
        self.students = sorted(students)
        self._others = Roster(_identified(other) for other in others) if others else None
        self._index: dict[tuple[str, str], list[Person]] = defaultdict(list)
        for student in self.students:
            for key in (*_identifiers(student), *_likenesses(student)):
                self._index[key].append(student)

    def find(self, person: Person) -> Person:
        """Identifiers decide. A name is trusted only in a row that has nothing else."""
        student = self._find(person)
        if self._others and not _identifiers(person):
            for other in self._others.resembling(person):
                if not set(_identifiers(other)) & set(_identifiers(student)) and heading(
                    other.name
                ) == heading(student.name):
                    raise Unmatched(f"could be {student} or {other}")
        return student

    def leaves_out(self, person: Person) -> bool:
        """Whether this stranger is known to need no grade."""
        try:
            return is_test_student(person) or bool(self._others and self._others.find(person))
        except Stranger:
            return False
        except Unmatched:
            return True

    def _find(self, person: Person) -> Person:
        if not _identifiers(person):
            anything = _as_anything(person.name)
            attempts = [_identifiers(anything), _likenesses(anything)]
        else:
            attempts = [_identifiers(person), _likenesses(Person(sid=person.sid))]
        for keys in attempts:
            found = sorted({student for key in keys for student in self._index.get(key, [])})
            if len(found) > 1:
                raise Unmatched(f"could be {' or '.join(map(str, found))}")
            if found:
                return found[0]
        if person.canvas_id and not person.email and not any(each.canvas_id for each in self.students):
            raise Stranger(
                "has a Canvas id alone, so pass --canvas, or add a `Canvas ID` column to the roster"
            )
        raise Stranger("is not on the roster")

    def resembling(self, person: Person) -> set[Person]:
        """All who share anything with a person that `find` could not place."""
        keys = [*_identifiers(person), *_likenesses(person)]
        if not _identifiers(person):  # a folder such as "007 (1)" or "007_again"
            words = [person.name, *re.findall(r"[^\W_]{3,}", person.name)]
            keys += [key for word in words for key in _identifiers(_as_anything(word))]
            keys += _likenesses(_as_anything(person.name))
        return {student for key in keys for student in self._index.get(key, [])}


def read_roster(path: Path, dropped: Path | None = None, canvas: Path | None = None) -> Roster:
    """`canvas` is Canvas's gradebook export, which adds each student's Canvas id."""
    table = read_table(path, IDENTITY_COLUMNS)
    role, status = table.column("Role"), table.column("Enrollment status", "Enrolment status", "Status")
    listed, others = [], []
    for row, person in people(table):
        enrolled = row[role].casefold() in ("", "student") and not _LEFT.match(heading(row[status]))
        if enrolled and not is_test_student(person):
            listed.append((row, person))
        else:
            others.append(person)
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
    roster = Roster(person for _, person in listed)
    students = {student: student for student in roster.students}
    for person, student in _on_roster(canvas, roster):
        if student:
            students[student] = replace(student, canvas_id=person.canvas_id, login=person.login)
    for person, student in _on_roster(dropped, roster):
        others.append(students.pop(student, student) if student else person)
    return Roster(students.values(), others)


def _on_roster(path: Path | None, roster: Roster) -> Iterator[tuple[Person, Person | None]]:
    for row, person in people(read_table(path, IDENTITY_COLUMNS)) if path else ():
        try:
            yield person, roster.find(person)
        except Stranger:
            yield person, None
        except Unmatched as reason:
            raise row.error(f"{person} {reason}") from None


def _identified(person: Person) -> Person:
    """A lone cell under `student` may hold an id or an email."""
    return person if _identifiers(person) else _as_anything(person.name)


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
