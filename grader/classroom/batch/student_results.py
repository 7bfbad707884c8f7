"""A student's results file, with what staff decided about their work."""

import hashlib
from collections import defaultdict
from pathlib import Path

from grader.classroom.batch import store
from grader.classroom.batch.adjustments import TOTAL, Adjustment
from grader.classroom.batch.scores import StudentScore, automatic, deciding
from grader.course.manifest import Manifest
from grader.files import write_atomically
from grader.grading.verdicts import Grade
from grader.report.results import results, to_json
from grader.report.scoring import NO_CHANGES, StaffChanges, as_fraction, number


def staff_changes(score: StudentScore, for_everyone: dict[str, Adjustment]) -> StaffChanges:
    rules = deciding(score.adjustments, for_everyone)
    notes = defaultdict[str, list[str]](list)
    for name, rule in rules.items():
        notes[name.partition(".")[0]].append(_sentence(score, rule))
        notes[name.partition(".")[0]] += [f"Earned: {item}" for item in rule.rubric]
    for name, each in [*for_everyone.items(), *score.adjustments.items()]:
        if each.comment:
            notes[name.partition(".")[0]].append(f"Comment from staff: {each.comment}")
    points = {name: as_fraction(rule.points) for name, rule in rules.items() if rule.points is not None}
    total, overall_notes = points.pop(TOTAL, None), notes.pop(TOTAL, [])
    voided = tuple(
        (name.partition(".")[0], name.partition(".")[2]) for name, rule in rules.items() if rule.voids
    )
    return StaffChanges(points, voided, total, score.excused, dict(notes), overall_notes)


def changes_digest(changes: StaffChanges) -> str:
    return "" if changes == NO_CHANGES else hashlib.sha256(ascii(changes).encode()).hexdigest()[:16]


def results_document(
    manifest: Manifest, score: StudentScore, grade: Grade, changes: StaffChanges
) -> bytes | None:
    """Work that was never seen has no results, until staff decide its total."""
    if score.row.absent and not changes.settles_total:
        return None
    return to_json(results(manifest, grade, changes=changes))


def is_written(directory: Path, score: StudentScore, document: bytes | None) -> bool:
    path = store.results_path(directory, score.student)
    return document == (path.read_bytes() if path.is_file() else None)


def write_results(directory: Path, score: StudentScore, document: bytes | None) -> None:
    path = store.results_path(directory, score.student)
    if document is None:
        path.unlink(missing_ok=True)
    else:
        write_atomically(path, document)


def _sentence(score: StudentScore, rule: Adjustment) -> str:
    if rule.excused:
        return "Staff excused you from this homework."
    if rule.points is None:
        return f"Staff voided the check `{rule.question.partition('.')[2]}`, so everyone earns its points."
    if rule.question == TOTAL:
        return f"Staff set your total to {number(rule.points)}."
    before = automatic(score.row, rule.question)
    if before is None or before == rule.points:
        return f"Staff gave this question {number(rule.points)}."
    return f"Staff changed this question's score from {number(before)} to {number(rule.points)}."
