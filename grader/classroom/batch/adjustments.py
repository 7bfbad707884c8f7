"""adjustments.csv, the one record of what people decided: reading, checking and writing it."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path

from grader.classroom.batch.store import Batch
from grader.classroom.exports.uploads import Submitter
from grader.course.yamlfile import suggestion
from grader.csv_table import CsvRow, CsvTable, heading, read_table
from grader.report.scoring import number
from grader.spreadsheet import Cell

ADJUSTMENTS = "adjustments.csv"
TOTAL = "total"
EVERYONE = "*"
_REQUIRED = ("student", "question", "points")
_COLUMNS = (*_REQUIRED, "comment", "rubric", "by", "when")
_EXCUSED, _VOID = "EX", "void"
ROUNDING = 0.00501
"""How far points that are written to two decimals may be from their value."""

Key = tuple[str, str]
"""A student's label and a question."""
Uploads = Iterable[tuple[str, tuple[Submitter, ...]]]
"""The name of each upload, and who handed it in."""


@dataclass(frozen=True)
class Adjustment:
    student: str
    """A label in scores.csv, or EVERYONE."""
    question: str
    """A question or TOTAL. For EVERYONE, `question.check` voids that check."""
    points: float | None = None
    comment: str = ""
    excused: bool = False
    rubric: tuple[str, ...] = ()
    """The items of a manual question's rubric that were earned."""
    by: str = ""
    when: str = ""

    @property
    def key(self) -> Key:
        return self.student, self.question

    @property
    def voids(self) -> bool:
        return "." in self.question

    @property
    def changes_points(self) -> bool:
        return self.points is not None or self.excused or self.voids

    @property
    def decision(self) -> tuple[float | None, bool, str]:
        return self.points, self.excused, self.comment

    def cells(self) -> list[Cell]:
        points: Cell = self.points
        if self.excused:
            points = _EXCUSED
        elif self.points is None and self.voids:
            points = _VOID
        elif self.points is not None and float(self.points).is_integer():
            points = int(self.points)
        return [self.student, self.question, points, self.comment, "\n".join(self.rubric), self.by, self.when]


@dataclass
class AdjustmentTable:
    rows: dict[Key, Adjustment] = field(default_factory=dict)
    """With those that decide nothing yet, such as a list of students to mark."""
    other_columns: list[str] = field(default_factory=list)
    """The staff's own, which are kept when the file is written."""
    other_cells: dict[Key, list[str]] = field(default_factory=dict)

    def decided(self) -> dict[Key, Adjustment]:
        return {key: each for key, each in self.rows.items() if each.changes_points or each.comment}

    def cells(self) -> list[list[Cell]]:
        body = [[*each.cells(), *self.other_cells.get(key, [])] for key, each in self.rows.items()]
        return [[*_COLUMNS, *self.other_columns], *body]


def read_adjustments(directory: Path, batch: Batch, uploads: Uploads | None = None) -> AdjustmentTable:
    """`uploads` are the batch's own, unless a run has yet to grade them."""
    path = directory / ADJUSTMENTS
    if not path.exists() or not path.read_bytes().strip(b"\xef\xbb\xbf \r\n"):
        return AdjustmentTable()
    return _parsed(read_table(path, _COLUMNS), batch, uploads)


def checked(adjustments: Iterable[Adjustment], batch: Batch) -> list[Adjustment]:
    """As they would be read back from the file, which refuses what a typed row may not say."""
    rows = [
        CsvRow(
            f"the adjustment of {each.question} for {each.student}",
            ["" if cell is None else str(cell) for cell in each.cells()],
        )
        for each in adjustments
    ]
    return list(_parsed(CsvTable(Path(ADJUSTMENTS), list(_COLUMNS), rows, ","), batch, None).rows.values())


def plain_id(text: str) -> str:
    """The same however a person types it, and after a spreadsheet has dropped its leading zeros."""
    text = " ".join(unicodedata.normalize("NFC", text).casefold().split())
    return (text.lstrip("0") or "0") if text.isdecimal() else text


def _parsed(table: CsvTable, batch: Batch, uploads: Uploads | None) -> AdjustmentTable:
    student, question, points = map(table.require, _REQUIRED)
    comment, rubric, by, when = table.column("comment", "comments"), *map(table.column, _COLUMNS[-3:])
    ours = (student, question, points, comment, rubric, by, when)
    others = [place for place in range(len(table.header)) if place not in ours]
    found = AdjustmentTable(other_columns=[table.header[place] for place in others])
    people = _People(((row.key, row.students) for row in batch.rows) if uploads is None else uploads)
    places: dict[Key, str] = {}
    for row in table.rows:
        labels = people.named(row, row[student])
        name = _question(row, row[question] or ("" if row[points] else TOTAL), labels == [EVERYONE], batch)
        value, excused = _points(table, row, points, name, batch)
        items = tuple(filter(None, row[rubric].splitlines()))
        for label in labels:
            new = Adjustment(label, name, value, row[comment], excused, items, row[by], row[when])
            if old := found.rows.get(new.key):
                new = _merged(old, new, row, places[new.key])
            found.rows[new.key] = new
            places.setdefault(new.key, row.place.rpartition(", ")[2])
            if any(row[place] for place in others):
                found.other_cells[new.key] = [row[place] for place in others]
    return found


def _merged(old: Adjustment, new: Adjustment, row: CsvRow, earlier: str) -> Adjustment:
    """Comments add up. Which of two scores is meant is for a person to say."""
    if old.changes_points and new.changes_points and old.decision[:2] != new.decision[:2]:
        raise row.error(
            f"{earlier} gives {new.student} other points for `{new.question}`; delete one of them"
        )
    comment = "\n".join(dict.fromkeys(filter(None, (old.comment, new.comment))))
    return replace(old if old.changes_points else new, comment=comment)


class _People:
    def __init__(self, uploads: Uploads) -> None:
        self._labels = {EVERYONE}
        self._groups: dict[str, list[str]] = {}
        self._by_id: dict[str, set[str]] = defaultdict(set)
        for key, students in uploads:
            self._groups[key] = [student.label for student in students]
            for each in students:
                self._labels.add(each.label)
                for text in filter(None, (each.label, each.sid, each.email, each.name, each.canvas_id)):
                    self._by_id[plain_id(text)].add(each.label)

    def named(self, row: CsvRow, text: str) -> list[str]:
        if text in self._labels:
            return [text]
        if text in self._groups:
            return self._groups[text]
        labels = sorted(self._by_id.get(plain_id(text), ()))
        if len(labels) > 1:
            raise row.error(f"{text!r} could be {' or '.join(labels[:4])}; write one of those")
        if not text:
            raise row.error(
                f"`student` is empty; write one from scores.csv, or {EVERYONE} for the whole class"
            )
        if not labels:
            raise row.error(f"{text[:80]!r} matches no student in this batch; write one from scores.csv")
        return labels


def _question(row: CsvRow, text: str, for_everyone: bool, batch: Batch) -> str:
    questions = [*batch.questions, TOTAL]
    checks = [
        f"{name}.{check}"
        for name, spec in (batch.manifest.questions.items() if batch.manifest else ())
        for check in spec.points(False) | spec.points(True)
        if not spec.manual
    ]
    if text in questions or (for_everyone and text in checks):
        return text
    alike = [name for name in questions if heading(name) == heading(text)]
    alike = alike or [
        name for name in checks if heading(text) in map(heading, (name, name.partition(".")[2]))
    ]
    if len(alike) == 1 and (for_everyone or alike[0] in questions):
        return alike[0]
    if alike and not for_everyone:
        raise row.error(f"`{text}` is a check; name its question, or void it for the student {EVERYONE}")
    if for_everyone and "." in text and not batch.manifest:
        raise row.error("an older grader made this batch; run `grader batch` again to void a check")
    if not text:
        raise row.error(f"`question` is empty; write a question, or `{TOTAL}`")
    known = checks if for_everyone and "." in text else questions
    raise row.error(f"{batch.assignment} has no `{text[:80]}`; {suggestion(text, alike or known)}")


def _points(
    table: CsvTable, row: CsvRow, column: int, question: str, batch: Batch
) -> tuple[float | None, bool]:
    """The points, and whether the student is excused."""
    cell = row[column].casefold()
    if "." in question:
        if cell not in ("", _VOID):
            raise row.error(f"a check can only be voided; write `{_VOID}` under `points`")
        return None, False
    if not cell:
        return None, False
    if cell in (_EXCUSED.casefold(), "excused"):
        if question != TOTAL:
            raise row.error(f"only the question `{TOTAL}` takes {_EXCUSED}; give `{question}` a number")
        return None, True
    if cell == _VOID:
        raise row.error(f"to void a check, write the student {EVERYONE} and the question QUESTION.CHECK")
    most = batch.maximum if question == TOTAL else batch.questions[question]
    points = table.number(row, column, most)
    if points < 0 or cell.startswith("+"):
        raise row.error(f"`points` replaces the score, so write the new score and not the change ({cell})")
    if question == TOTAL:
        return points, False
    if points > most + ROUNDING:
        raise row.error(
            f"`{question}` is worth {number(most)}, not {cell}; give extra credit under `{TOTAL}`"
        )
    return min(points, most), False
