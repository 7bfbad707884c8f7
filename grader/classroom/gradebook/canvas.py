"""Files for Canvas's gradebook import. It reads a bare number as points, and an empty cell clears a grade."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from grader.classroom.gradebook.course_grade import CourseGrade, pieces, rounded
from grader.classroom.gradebook.roster import IDENTITY_COLUMNS, Person, is_canvas_gradebook
from grader.course.policy import Policy
from grader.csv_table import CsvTable, heading, read_table
from grader.errors import UsageError
from grader.spreadsheet import Cell

CanvasFiles = dict[str, list[list[Cell]]]
_MAIN_FILE = "canvas.csv"
_IDENTITY = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"]
_ASSIGNMENT = re.compile(r"(?P<title>.*) \((?P<id>\d+)\)")


@dataclass(frozen=True)
class CanvasColumn:
    header: str
    points: Cell = 100
    exists: bool = False
    """Whether Canvas's export has it."""


def item_file(item: str) -> str:
    return "canvas-" + re.sub(r"[^\w-]", "_", item) + ".csv"


def canvas_columns(policy: Policy, export: Path | None, roster: Path) -> dict[str, CanvasColumn]:
    """Each item's column, from Canvas's own export where there is one."""
    table = read_table(export or roster, IDENTITY_COLUMNS)
    if export and not is_canvas_gradebook(table):
        raise UsageError(f"{export} is not Canvas's gradebook; in Canvas choose Grades, then Export")
    existing = dict(_assignments(table)) if is_canvas_gradebook(table) else {}
    columns: dict[str, CanvasColumn] = {}
    for item, parts in pieces(policy).items():
        if chosen := str(policy.canvas_columns.get(item, "")):
            found = [
                each
                for match, each in existing.items()
                if heading(chosen) in map(heading, match.group(0, 1, 2))
            ]
            if existing and len(found) != 1:
                titles = ", ".join(each.header for each in found or existing.values())
                raise UsageError(
                    f"course.yaml: `canvas_columns.{item}` must name one of {table.path}'s {titles}"
                )
        else:
            found = [
                each
                for match, each in existing.items()
                if _is_title_of(item, [p.part for p in parts], match[1])
            ]
        unknown = f"{item} ({chosen})" if chosen.isdecimal() else chosen or item
        column = found[0] if len(found) == 1 else CanvasColumn(unknown)
        if column in columns.values():
            raise UsageError(
                f"two items would go to Canvas's `{column.header}`; set `canvas_columns` in course.yaml"
            )
        columns[item] = column
    return columns


def _assignments(table: CsvTable) -> Iterator[tuple[re.Match[str], CanvasColumn]]:
    points = next((row for row in table.rows if "pointspossible" in map(heading, row.cells)), None)
    for column, header in enumerate(table.header):
        if match := _ASSIGNMENT.fullmatch(header):
            yield match, CanvasColumn(header, points[column] if points else None, exists=True)


def _is_title_of(item: str, parts: list[str], title: str) -> bool:
    """hw3 is "HW 3" or "Homework 03: Perceptron", but not "HW3: Written", which is one of its parts."""

    def short(name: str) -> str:
        return re.sub(r"(?<!\d)0+(?=\d)", "", heading(name).replace("homework", "hw"))

    start, _, rest = re.sub(r" [-\N{EN DASH}] ", ":", title).partition(":")
    names_a_part = len(parts) > 1 and any(heading(part) in heading(rest) for part in parts)
    return short(item) in (short(title), short(start)) and not names_a_part


def canvas_files(columns: Mapping[str, CanvasColumn], grades: Mapping[Person, CourseGrade]) -> CanvasFiles:
    """No file has an empty cell: a student with an open grade has the rest in one file for each item."""
    cells = {student: dict(_cells(grade)) for student, grade in grades.items()}
    usual = Counter(tuple(own) for own in cells.values() if own).most_common(1)
    shared = list(usual[0][0]) if usual else []
    complete = {student: own for student, own in cells.items() if own and own.keys() >= set(shared)}

    def table(items: list[str], students: Mapping[Person, Mapping[str, str]]) -> list[list[Cell]]:
        rows: list[list[Cell]] = [
            [*_IDENTITY, *(columns[item].header for item in items)],
            ["Points Possible", None, None, None, None, *(columns[item].points for item in items)],
        ]
        for each, own in students.items():
            identity = [each.name, each.canvas_id, each.sid, each.login or each.email, each.section]
            rows.append([*identity, *(own[item] for item in items)])
        return rows

    files = {_MAIN_FILE: table(shared, complete)}
    for item in columns:
        done = complete if item in shared else {}
        if rest := {student: own for student, own in cells.items() if item in own and student not in done}:
            files[item_file(item)] = table([item], rest)
    return files


def _cells(grade: CourseGrade) -> Iterator[tuple[str, str]]:
    for outcome in grade.outcomes:
        if outcome.excused:
            yield outcome.item, "EX"
        elif outcome.percent is not None:
            yield outcome.item, f"{rounded(outcome.percent):g}%"


def canvas_summary(columns: Mapping[str, CanvasColumn], files: CanvasFiles) -> Iterator[str]:
    written = {
        item: each for item, each in columns.items() if any(each.header in rows[0] for rows in files.values())
    }
    if more := [name for name in files if name != _MAIN_FILE]:
        yield f"Import {', '.join(more)} too: they hold the other grades of students who have an open one."
    if known := [f"{item} to {each.header}" for item, each in written.items() if each.exists]:
        yield f"On Canvas: {', '.join(known)}."
    new = [item for item, each in written.items() if not each.exists]
    if new and any(each.exists for each in columns.values()):
        yield f"Canvas will offer to create {', '.join(new)}; to use its own assignments, set `canvas_columns`."
