"""The one JSON format: Gradescope's results.json."""

from collections.abc import Callable
from typing import Any

import msgspec

from grader.course.manifest import Manifest
from grader.judge.grade import Grade
from grader.report.feedback import entry_text, summary
from grader.report.scoring import Entry, entries, totals

MAX_OUTPUT = 100_000
"""Gradescope cuts the middle out of anything longer."""


def results(
    manifest: Manifest, grade: Grade, as_html: Callable[[Entry], str] | None = None
) -> dict[str, Any]:
    scored = entries(manifest, grade)
    score, maximum = totals(scored)
    return {
        "score": float(score),
        "output": "\n".join(summary(scored, grade))[:MAX_OUTPUT],
        "output_format": "text",
        "stdout_visibility": "hidden",
        "extra_data": {"assignment": grade.assignment, "max_score": float(maximum), "partial": grade.partial},
        "tests": [_test(entry, as_html) for entry in scored],
    }


def to_json(document: dict[str, Any]) -> bytes:
    return msgspec.json.format(msgspec.json.encode(document)) + b"\n"


def _test(entry: Entry, as_html: Callable[[Entry], str] | None) -> dict[str, Any]:
    extra = {
        "question": entry.question,
        "verdict": entry.verdict,
        "cases": sum(each.cases for each in entry.checks),
    }
    html = as_html(entry) if as_html else ""
    fits = 0 < len(html) <= MAX_OUTPUT
    return {
        "name": entry.name,
        "score": float(entry.score),
        "max_score": float(entry.maximum),
        "status": "passed" if entry.verdict == "passed" else "failed",
        "output": html if fits else entry_text(entry)[:MAX_OUTPUT],
        "output_format": "html" if fits else "text",
        "visibility": "visible" if entry.visible else "after_published",
        "extra_data": extra | ({"mistake": entry.mistake} if entry.mistake else {}),
    }
