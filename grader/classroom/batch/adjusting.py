"""Saving adjustments, and bringing scores.csv and the results into line with them."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from msgspec import structs

from grader.classroom.batch import store
from grader.classroom.batch.adjustments import ADJUSTMENTS, Adjustment, Key, checked, read_adjustments
from grader.classroom.batch.applied import APPLIED, Applied, Basis, adjustments_lock, read_applied
from grader.classroom.batch.edited_scores import SCORES
from grader.classroom.batch.scores import ClassScores, basis_of, check_scores_file, score_class
from grader.classroom.batch.store import Batch, ScoreRow
from grader.classroom.batch.student_results import (
    changes_digest,
    results_document,
    staff_changes,
    write_results,
)
from grader.errors import UsageError
from grader.files import write_atomically
from grader.spreadsheet import csv_bytes

_COMMENT_CHARACTERS = 20_000


class AdjustmentConflict(UsageError):
    def __init__(self, key: Key, current: Adjustment | None) -> None:
        who = current.by if current and current.by else "someone else"
        super().__init__(f"{who} has changed `{key[1]}` for {key[0]} meanwhile; look again before you save")
        self.current = current


def save_adjustments(
    directory: Path,
    adjustments: Sequence[Adjustment],
    by: str = "",
    seen: Mapping[Key, Adjustment | None] | None = None,
) -> ClassScores:
    """All or none. Each replaces the row of its student and question; one that decides nothing deletes it.

    `seen` is what the caller last read of those rows. With no adjustments, this applies the file as it is.
    """
    store.read_batch(directory, unfinished=True)  # no lock file is left in a folder that is not a batch
    if any(len(each.comment) > _COMMENT_CHARACTERS or "\0" in each.comment for each in adjustments):
        raise UsageError(f"a comment must be plain text of at most {_COMMENT_CHARACTERS:,} characters")
    when = datetime.now().astimezone().isoformat(timespec="seconds")
    with adjustments_lock(directory):
        batch, applied = store.read_batch(directory, unfinished=True), read_applied(directory)
        table = read_adjustments(directory, batch)
        current = table.decided()
        for key, old in (seen or {}).items():
            if _decision(old) != _decision(current.get(key)):
                raise AdjustmentConflict(key, current.get(key))
        check_scores_file(directory, applied, batch, score_class(batch, current, applied))
        saved = checked([replace(each, by=by, when=when) for each in adjustments], batch)
        for each in saved:
            table.rows[each.key] = each
            if not (each.changes_points or each.comment.strip() or each.key in table.other_cells):
                del table.rows[each.key]
        if saved:
            write_atomically(directory / ADJUSTMENTS, csv_bytes(table.cells()))
            current = read_adjustments(directory, batch).decided()
        applied = with_bases(applied, current, batch.rows, renewed={each.key for each in saved})
        if batch.finished:
            return apply_adjustments(directory, batch, current, applied)
        store.write_stored(directory / APPLIED, applied)  # the run applies them as it ends
        return score_class(batch, current, applied)


def with_bases(
    applied: Applied, adjustments: dict[Key, Adjustment], rows: list[ScoreRow], renewed: Collection[Key] = ()
) -> Applied:
    """A new or changed adjustment was made on these `rows`. Of two for one student, the first counts."""
    shown = {student.label: row for row in reversed(rows) for student in row.students}
    bases = defaultdict[str, dict[str, Basis]](dict)
    for (label, question), each in adjustments.items():
        if label in shown:
            basis = applied.bases.get(label, {}).get(question)
            if basis is None or basis.decision != each.decision or each.key in renewed:
                basis = basis_of(shown[label], each)
            bases[label][question] = structs.replace(basis, files=basis.files or shown[label].files)
    return structs.replace(applied, bases=dict(bases))


def apply_adjustments(
    directory: Path, batch: Batch, adjustments: dict[Key, Adjustment], applied: Applied
) -> ClassScores:
    """The caller holds the lock. A crash between any two writes leaves what the next call puts right."""
    scores = score_class(batch, adjustments, applied)
    table, digests, outdated = scores.table(), {}, []
    for score in scores.students if batch.manifest else ():  # format 1 holds too little to write results
        changes = staff_changes(score, scores.for_everyone)
        if digest := changes_digest(changes):
            digests[score.student.label] = digest
        if digest != applied.results.get(score.student.label, ""):
            outdated.append((score, changes))
    unknown = {score.student.label: "being written" for score, _ in outdated}
    before = applied.tables or [score_class(batch, {}, applied).table()]
    tables = [each for each in before if each != table] + [table]
    store.write_stored(
        directory / APPLIED, structs.replace(applied, tables=tables, results=digests | unknown)
    )
    for score, changes in outdated:
        assert batch.manifest
        grade = store.read_record(directory, score.row).grade
        write_results(directory, score, results_document(batch.manifest, score, grade, changes))
    write_atomically(directory / SCORES, csv_bytes(table))
    store.write_stored(directory / APPLIED, structs.replace(applied, tables=[table], results=digests))
    return scores


def _decision(adjustment: Adjustment | None) -> object:
    return adjustment and adjustment.decision
