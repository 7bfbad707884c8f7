"""The one JSON format: Gradescope's results.json."""

import math
from collections.abc import Callable
from typing import Any

import msgspec

from grader.course.manifest import Manifest
from grader.grading.verdicts import Grade
from grader.report.feedback import entry_text, printable, summary
from grader.report.scoring import NO_CHANGES, ScoredEntry, StaffChanges, entries, pending_points, totals

MAX_OUTPUT = 100_000
"""Gradescope cuts the middle out of anything longer."""


def results(
    manifest: Manifest,
    grade: Grade,
    as_html: Callable[[ScoredEntry], str] | None = None,
    changes: StaffChanges = NO_CHANGES,
) -> dict[str, Any]:
    scored = entries(manifest, grade, changes)
    score, maximum = totals(scored)
    extra = {"assignment": grade.assignment, "max_score": float(maximum), "partial": grade.partial}
    if pending_points(scored) and not changes.settles_total:
        extra["pending_points"] = float(pending_points(scored))
    if changes.settles_total or changes.points or changes.voided:
        extra["automatic_score"] = float(totals(entries(manifest, grade))[0])
    if changes.excused:
        extra["excused"] = True
    last = {entry.question: entry for entry in scored}
    document = {
        "score": float(score if changes.total is None else changes.total),
        "output": "\n".join(summary(scored, grade, changes))[:MAX_OUTPUT],
        "output_format": "text",
        "stdout_visibility": "hidden",
        "extra_data": extra,
        "tests": [
            _test(
                entry, as_html, changes.notes.get(entry.question, []) if entry is last[entry.question] else []
            )
            for entry in scored
        ],
    }
    if leaderboard := _leaderboard(grade):
        document["leaderboard"] = leaderboard
    return document


def to_json(document: dict[str, Any]) -> bytes:
    return msgspec.json.format(msgspec.json.encode(document)) + b"\n"


def _test(
    entry: ScoredEntry, as_html: Callable[[ScoredEntry], str] | None, notes: list[str]
) -> dict[str, Any]:
    extra: dict[str, Any] = {
        "question": entry.question,
        "verdict": entry.verdict,
        "cases": sum(each.cases for each in entry.checks),
    }
    if entry.mistake:
        extra["mistake"] = entry.mistake
    if finding := entry.finding:
        extra["finding"] = {"kind": finding.kind, "text": printable(finding.text)}
    test: dict[str, Any] = {"name": entry.name}
    if entry.pending:  # Gradescope shows a score below the maximum as a failure, and has no third status
        extra["pending_points"] = float(entry.maximum)
    else:
        status = "passed" if entry.verdict == "passed" or entry.adjusted == entry.maximum else "failed"
        test |= {"score": float(entry.score), "max_score": float(entry.maximum), "status": status}
    html = as_html(entry) if as_html and not notes else ""
    fits = 0 < len(html) <= MAX_OUTPUT
    return test | {
        "output": html if fits else "\n\n".join([*map(printable, notes), entry_text(entry)])[:MAX_OUTPUT],
        "output_format": "html" if fits else "text",
        "visibility": "visible" if entry.visible else "after_published",
        "extra_data": extra,
    }


def _leaderboard(grade: Grade) -> list[dict[str, Any]]:
    """Of public checks only: the board shows at once, so a hidden measure would leak through it."""
    measured = [
        (check, check.measure)
        for check in grade.checks
        if check.measure and check.measure.leaderboard and not check.hidden
    ]
    names = [measure.name for _, measure in measured]
    board = []
    for check, measure in measured:
        name = measure.name if names.count(measure.name) == 1 else f"{measure.name} ({check.check})"
        if math.isfinite(measure.value):
            board.append({"name": name, "value": measure.value, "order": measure.leaderboard})
    return board
