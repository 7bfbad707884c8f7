"""The class report: one page that says what to reteach, and who needs a person to look."""

import statistics
from dataclasses import dataclass
from pathlib import Path

from markupsafe import Markup

from grader.classroom.batch.scores import ClassScores, read_scores
from grader.classroom.batch.store import Batch, read_record
from grader.classroom.review.concerns import concerns
from grader.classroom.review.findings import ClassFindings, FailureGroup, short_id
from grader.classroom.review.pages import Members, render, submission_id, submissions
from grader.classroom.review.student import Detail, manual_questions, student_page
from grader.files import write_atomically

REPORT = "report.html"
_BINS = 20
_LARGE_CLASS = 250
"""Above this many submissions the file has no colours or figures, so that it is quick to write and to open."""
_CODE_BYTES = 30_000_000
"""For the whole class, in equal shares."""


@dataclass(frozen=True)
class TableRow:
    index: int
    id: str
    members: Members
    groups: list[FailureGroup]
    concerns: list[str]


class ClassReport:
    """Reads every stored grade once. Adjustments are given to each page, as they change more often."""

    def __init__(self, directory: Path, batch: Batch) -> None:
        self._directory, self._batch = directory, batch
        self._findings = ClassFindings()
        self._groups: dict[str, list[FailureGroup]] = {}
        self._concerns: dict[str, list[str]] = {}
        for index, row in enumerate(batch.rows):
            record, key = read_record(directory, row), submission_id(row)
            self._groups[key] = self._findings.add(index, record.grade)
            self._concerns[key] = concerns(batch, row, record)
        self._findings_html = Markup(render("findings.html", findings=self._findings))

    def write(self, scores: ClassScores) -> None:
        count = len(self._batch.rows)
        detail = Detail(min(_CODE_BYTES // max(count, 1), 200_000), 700, rich=count <= _LARGE_CLASS)
        pages = {key: self.student(members, detail) for key, members in submissions(scores).items()}
        write_atomically(self._directory / REPORT, self.page(scores, pages).encode())

    def student(self, members: Members, detail: Detail) -> str:
        row = members[0].row
        record = read_record(self._directory, row)
        return student_page(self._batch, members, record, self._concerns[submission_id(row)], detail)

    def page(self, scores: ClassScores, students: dict[str, str] | None = None, nonce: str = "") -> str:
        """Without the students' own pages, it is the served one, which fetches them."""
        batch = self._batch
        rows = [
            TableRow(index, key, members, self._groups[key], self._concerns[key] + _flags(members))
            for index, (key, members) in enumerate(submissions(scores).items())
        ]
        totals = [total for row in rows if (total := _total(row.members)) is not None]
        return render(
            "report.html",
            title=f"{batch.assignment}: {batch.title}",
            batch=batch,
            rows=rows,
            for_everyone=scores.for_everyone.values(),
            totals=totals,
            median=statistics.median(totals) if totals else None,
            mean=statistics.fmean(totals) if totals else None,
            histogram=_histogram(totals, batch.maximum),
            findings=self._findings_html,
            manual={
                name: (each, left_to_mark(scores, name)) for name, each in manual_questions(batch).items()
            },
            data={"students": list(map(_for_script, rows)), "groups": self._groups_for_script()},
            students=students or {},
            served=students is None,
            nonce=nonce,
        )

    def _groups_for_script(self) -> dict[str, object]:
        return {
            key: {"heading": group.heading, "questions": group.questions}
            for key, group in self._findings.groups.items()
        }


def write_report(directory: Path) -> None:
    scores = read_scores(directory)
    ClassReport(directory, scores.batch).write(scores)


def left_to_mark(scores: ClassScores, question: str) -> int:
    return len({each.row.students for each in scores.students if question in each.pending})


def _flags(members: Members) -> list[str]:
    flags = (
        f"Check the adjustment of `{name}`: {flag}." for each in members for name, flag in each.flags.items()
    )
    return list(dict.fromkeys(flags))


def _total(members: Members) -> float | None:
    """Manual questions count once they are marked."""
    for each in members:
        if each.total is not None:
            return each.total
        if not each.excused and not each.no_score:
            return each.so_far
    return None


def _for_script(row: TableRow) -> dict[str, object]:
    people = [each.student for each in row.members]
    return {
        "id": row.id,
        "people": [short_id(each.label) for each in people],
        "names": [each.name or each.label for each in people],
        "ids": [
            text for each in people for text in (each.label, each.sid, each.email, each.canvas_id) if text
        ],
        "total": _total(row.members),
        "groups": {group.id: group.rows[row.index] for group in row.groups},
    }


def _histogram(totals: list[float], maximum: float) -> list[int]:
    """Equal bins, and a last one for full marks alone."""
    counts = [0] * (_BINS + 1)
    for total in totals:
        counts[int(_BINS * total / maximum) if total < maximum else _BINS] += 1
    return counts
