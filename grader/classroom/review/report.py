"""The class report: one page that says what to reteach."""

import os
import statistics
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from grader.classroom.batch.store import Batch, ScoreRow, read_batch, read_record, results_path
from grader.classroom.review.findings import ClassFindings, Group, by_question, concerns
from grader.files import write_atomically
from grader.judge.grade import CheckResult, Grade
from grader.report.feedback import details
from grader.report.html import lesson, templates

_BINS = 20
_MOST_PICTURES = 6
_MOST_UNNAMED = 15
_PIECE_CHARACTERS = 700
_FEEDBACK_CHARACTERS = 15_000_000
"""Past this, a student's row shows verdicts alone and links to the rest, so that the page still opens."""


@dataclass(frozen=True)
class StudentLine:
    """A row of the students' table."""

    row: ScoreRow
    link: str
    mistakes: list[str]
    concerns: list[str]
    cards: list[int]


class _Cards:
    """Feedback on one question, as HTML. Students who fail alike share a card."""

    def __init__(self) -> None:
        self.numbers: dict[str, int] = {}
        self._size = 0
        self._template = templates("grader.classroom.review").get_template("card.html")

    def of(self, grade: Grade) -> list[int]:
        cards = (
            [self._card("Files", [], None, [("Note", note) for note in grade.notes])] if grade.notes else []
        )
        for question, checks in by_question(grade).items():
            failed, first = [check for check in checks if check.verdict != "passed"], lesson(checks)
            pieces = details(first) if first else []
            remarks = dict.fromkeys(("Note", remark) for check in checks for remark in check.remarks)
            if failed or remarks:
                cards.append(self._card(question, failed, first, list(dict.fromkeys(pieces) | remarks)))
        return cards

    def _card(
        self, title: str, failed: list[CheckResult], first: CheckResult | None, pieces: list[tuple[str, str]]
    ) -> int:
        clipped = [(label, _clip(text)) for label, text in pieces[:12] if self._size < _FEEDBACK_CHARACTERS]
        card = self._template.render(title=title, failed=failed, first=first, pieces=clipped)
        self._size += 0 if card in self.numbers else len(card)
        return self.numbers.setdefault(card, len(self.numbers))


def write_report(directory: Path) -> None:
    batch = read_batch(directory)
    findings, cards, lines = ClassFindings(), _Cards(), []
    for index, row in enumerate(batch.rows):
        grade = read_record(directory, row).grade
        findings.add(index, grade)
        link = quote(os.fsencode(results_path(Path(), row.students[0]).as_posix()))
        mistakes = list(dict.fromkeys(check.mistake for check in grade.checks if check.mistake))
        lines.append(StudentLine(row, link, mistakes, concerns(row, grade), cards.of(grade)))
    scores = [row.total for row in batch.rows if not row.grader_error]
    page = templates("grader.classroom.review").get_template("report.html")
    html = page.render(
        title=f"{batch.assignment}: {batch.title}",
        batch=batch,
        findings=findings,
        lines=lines,
        cards=cards.numbers,
        median=statistics.median(scores) if scores else None,
        mean=statistics.fmean(scores) if scores else None,
        perfect=sum(score >= batch.maximum for score in scores),
        histogram=_histogram(scores, batch.maximum),
        mistakes=_with_examples(directory, batch, findings.mistakes.values(), len(findings.mistakes)),
        unnamed=_with_examples(directory, batch, findings.unnamed.values(), _MOST_UNNAMED),
        most_pictures=_MOST_PICTURES,
    )
    write_atomically(directory / "report.html", html.encode())


def _with_examples(
    directory: Path, batch: Batch, groups: Iterable[Group], count: int
) -> list[tuple[list[int], CheckResult]]:
    """The largest groups' rows, each with its smallest example."""
    return [
        (group.rows, read_record(directory, batch.rows[group.smallest[1]]).grade.checks[group.smallest[2]])
        for group in sorted(groups, key=lambda group: -len(group.rows))[:count]
        if group.smallest
    ]


def _histogram(scores: list[float], maximum: float) -> list[int]:
    """Equal bins, and a last one for full marks alone."""
    counts = [0] * (_BINS + 1)
    for score in scores:
        counts[int(_BINS * score / maximum) if score < maximum else _BINS] += 1
    return counts


def _clip(text: str) -> str:
    half = _PIECE_CHARACTERS // 2
    return (
        text
        if len(text) <= _PIECE_CHARACTERS
        else f"{text[:half]}\n[... see the full results]\n{text[-half:]}"
    )
