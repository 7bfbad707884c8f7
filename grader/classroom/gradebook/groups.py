"""Who stands behind an upload that bears a team's name or an anonymous id."""

import unicodedata
from collections.abc import Mapping
from dataclasses import replace

from grader.classroom.gradebook.roster import Person
from grader.csv_table import heading

ANONYMOUS = "anon_"
"""Starts each name in Canvas's anonymous download."""


def group_key(name: str) -> str:
    """One spelling for a name that was typed once for each member."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split()).rstrip(".")


class Groups:
    def __init__(self, group_of: Mapping[Person, str] | None = None) -> None:
        self._group_of = dict(group_of or {})
        self._members: dict[str, list[Person]] = {}
        for student, group in self._group_of.items():
            self._members.setdefault(group, []).append(student)
        # Canvas and Moodle drop letter case, spaces or punctuation from a group's name.
        self._spelt: dict[str, list[str]] = {}
        for group in self._members:
            self._spelt.setdefault(heading(group.removeprefix(ANONYMOUS)), []).append(group)

    def __bool__(self) -> bool:
        return bool(self._members)

    def named(self, name: str) -> list[list[Person]]:
        """The members of each group that a download would call by this name."""
        bare = name.removeprefix(ANONYMOUS)
        alike = self._spelt.get(heading(group_key(bare)), [])
        exact = [group for group in alike if group in (name, bare)] or [
            each for each in alike if each == group_key(name)
        ]
        return [self._members[group] for group in exact or alike]

    def with_member(self, student: Person) -> list[Person]:
        return self._members[self._group_of[student]] if student in self._group_of else [student]

    def unprefixed(self, person: Person) -> Person:
        """Older versions of Moodle give each member a copy of the upload, named GROUP-FULL NAME."""
        for at in reversed(range(len(person.name))) if person.participant else ():
            if person.name[at] == "-" and self.named(person.name[:at]):
                return replace(person, name=person.name[at + 1 :])
        return person
