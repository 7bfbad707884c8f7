"""Writing a batch folder so that a run can be stopped at any moment and taken up again."""

import contextlib
import errno
from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path

from filelock import FileLock, Timeout
from msgspec.structs import replace

from grader.classroom.batch import store, tables
from grader.classroom.batch.adjusting import apply_adjustments, with_bases
from grader.classroom.batch.adjustments import EVERYONE, read_adjustments
from grader.classroom.batch.applied import APPLIED, adjustments_lock, read_applied
from grader.classroom.batch.edited_scores import SCORES
from grader.classroom.batch.fingerprints import files_fingerprint
from grader.classroom.batch.scores import ClassScores, check_scores_file, grouped, score_class, score_student
from grader.classroom.batch.store import Batch, GradeRecord, ScoreRow
from grader.classroom.batch.student_results import (
    changes_digest,
    is_written,
    results_document,
    staff_changes,
    write_results,
)
from grader.classroom.exports.reading import Export
from grader.classroom.exports.uploads import StudentUpload
from grader.course.assignment import Assignment
from grader.course.manifest import Manifest, Question
from grader.errors import UsageError
from grader.files import write_atomically
from grader.grading.submission import Submission
from grader.grading.verdicts import Grade
from grader.report.scoring import entries, totals
from grader.spreadsheet import csv_bytes

_OURS = (store.RECORDS, store.RESULTS, SCORES, tables.STUDENTS, tables.CHANGES, "report.html")
_MOST_DATA_BYTES = 100_000
"""A larger file is kept with the grade only if it is Python."""


@contextlib.contextmanager
def open_writer(directory: Path, assignment: Assignment, export: Export) -> Iterator["BatchWriter"]:
    if directory.exists() and not directory.is_dir():
        raise UsageError(f"{directory} is a file; give -o a folder")
    directory.mkdir(mode=0o700, parents=True, exist_ok=True)
    try:
        lock = FileLock(directory / ".lock").acquire(timeout=0)
    except Timeout:
        raise UsageError(f"another batch is writing to {directory}; wait for it to end") from None
    with lock:
        try:
            yield BatchWriter(directory, assignment, export)
        except OSError as error:
            if error.errno not in (errno.ENOSPC, errno.EDQUOT):
                raise
            advice = f"Free some, and run this again: the grades in {directory} are kept"
            raise UsageError(f"{error.strerror}. {advice}") from None


class BatchWriter:
    def __init__(self, directory: Path, assignment: Assignment, export: Export) -> None:
        """A bad adjustment or an edited scores.csv stops the run here, before anything is graded."""
        self._directory, self._manifest = directory, _points_of(assignment.manifest)
        self._rows: dict[str, ScoreRow] = {}
        self._digests: dict[str, str] = {}
        self._begun = False
        maxima = {
            name: sum(points for hidden in (False, True) for points in question.points(hidden).values())
            for name, question in self._manifest.questions.items()
        }
        self._batch = Batch(
            assignment=assignment.id,
            title=self._manifest.title,
            export_kind=export.kind,
            maximum=float(sum(maxima.values())),
            questions={name: float(points) for name, points in maxima.items()},
            manifest=self._manifest,
            warnings=export.warnings,
        )
        self._before = _earlier_batch(directory, assignment.id) or self._batch
        with adjustments_lock(directory):
            uploads = [(upload.key, upload.students) for upload in export.uploads]
            adjustments = read_adjustments(directory, self._batch, uploads).decided()
            applied = read_applied(directory)
            check_scores_file(
                directory, applied, self._before, score_class(self._before, adjustments, applied)
            )
        self._adjustments = grouped(adjustments)

    def stored_grade(self, upload: StudentUpload, fingerprint: str) -> Grade | None:
        try:
            record = store.read_stored(store.record_path(self._directory, upload.students[0]), GradeRecord)
        except store.DamagedFile:
            return None
        return record.grade if record.fingerprint == fingerprint and not record.grade.grader_error else None

    def store_grade(
        self, upload: StudentUpload, submission: Submission, fingerprint: str, grade: Grade
    ) -> None:
        self._begin()
        sources = {
            name: content
            for name, content in submission.files.items()
            if name.endswith(".py") or (len(content) <= _MOST_DATA_BYTES and b"\0" not in content)
        }
        record = GradeRecord(fingerprint=fingerprint, grade=grade, sources=sources, cells=submission.cells)
        store.write_stored(store.record_path(self._directory, upload.students[0]), record)

    def score(self, upload: StudentUpload, submission: Submission, grade: Grade) -> None:
        """Points are applied here, on every run, which is why new point values need no grading."""
        row = self._rows[upload.students[0].label] = _row(self._manifest, upload, submission, grade)
        for_everyone = self._adjustments[EVERYONE]
        for student in upload.students:
            score = score_student(
                self._batch, row, student, self._adjustments[student.label], for_everyone, {}
            )
            changes = staff_changes(score, for_everyone)
            self._digests[student.label] = changes_digest(changes)
            document = results_document(self._manifest, score, grade, changes)
            if not is_written(self._directory, score, document):
                self._begin()
                write_results(self._directory, score, document)

    def finish(self) -> tuple[ClassScores, list[tables.ScoreChange]]:
        """The adjustments are read again, as staff may have been marking during the run."""
        self._begin()
        directory = self._directory
        batch = replace(self._batch, rows=[self._rows[key] for key in sorted(self._rows)])
        with adjustments_lock(directory):
            adjustments, applied = read_adjustments(directory, batch).decided(), read_applied(directory)
            before = score_class(self._before, adjustments, applied)
            check_scores_file(directory, applied, self._before, before)
            applied = with_bases(applied, adjustments, [*self._before.rows, *batch.rows])
            applied = with_bases(
                applied, adjustments, batch.rows
            )  # a row of format 1 has no digest of its files
            scores = apply_adjustments(directory, batch, adjustments, replace(applied, results=self._digests))
            changes = tables.changes_between(before, scores)
            for path in self._results_paths(self._before.rows) - self._results_paths(batch.rows):
                path.unlink(missing_ok=True)
            write_atomically(directory / tables.STUDENTS, csv_bytes(tables.student_table(batch)))
            if changes:
                write_atomically(directory / tables.CHANGES, csv_bytes(tables.change_table(changes)))
            store.write_stored(directory / store.INDEX, batch)
        return scores, changes

    def _results_paths(self, rows: list[ScoreRow]) -> set[Path]:
        return {store.results_path(self._directory, student) for row in rows for student in row.students}

    def _begin(self) -> None:
        """Before the first change, mark the folder unfinished. The old rows stay, to be compared with."""
        if self._begun:
            return
        with adjustments_lock(self._directory):
            for folder in (".", store.RECORDS, store.RESULTS):
                for torn in (self._directory / folder).glob(".*.json.*.partial"):
                    torn.unlink()
            if not (applied := read_applied(self._directory)).tables:
                written = score_class(self._before, {}, applied).table()
                store.write_stored(self._directory / APPLIED, replace(applied, tables=[written]))
            unfinished = replace(self._before, format=store.FORMAT, finished=False)
            store.write_stored(self._directory / store.INDEX, unfinished)
        self._begun = True


def _points_of(manifest: Manifest) -> Manifest:
    """Without what only grading needs, such as inputs."""
    questions = {
        name: Question(
            file=spec.file,
            defines=spec.defines,
            public=spec.public,
            hidden=spec.hidden,
            asks=spec.asks,
            manual=spec.manual,
        )
        for name, spec in manifest.questions.items()
    }
    return Manifest(title=manifest.title, questions=questions, hidden_feedback=manifest.hidden_feedback)


def _row(manifest: Manifest, upload: StudentUpload, submission: Submission, grade: Grade) -> ScoreRow:
    scored = entries(manifest, grade)
    lost = defaultdict[str, Fraction](Fraction)
    for entry in scored:
        for check in entry.checks:
            lost[f"{entry.question}.{check.check}"] += entry.points[check.check] - entry.earned(check)
    failed = dict.fromkeys(entry.question for entry in scored if entry.verdict == "grader_error")
    faults = [
        check.failure.message for check in grade.checks if check.verdict == "grader_error" and check.failure
    ]
    return ScoreRow(
        key=upload.key,
        students=upload.students,
        submitted=upload.submitted,
        late=upload.late,
        attachment=upload.attachment,
        files=files_fingerprint(submission),
        total=float(totals(scored)[0]),
        scores={
            name: float(totals(entry for entry in scored if entry.question == name)[0])
            for name in manifest.questions
        },
        lost={name: float(points) for name, points in lost.items() if points},
        pending=[entry.question for entry in scored if entry.pending],
        partial=grade.partial,
        ungraded=list(manifest.questions if upload.absent else failed),
        fault=_cause(faults[0]) if faults else "",
        absent=upload.absent,
        collaborators=grade.collaborators,
        problems=submission.problems,
        passed_over=submission.other_versions,
    )


def _cause(message: str) -> str:
    """What a message to the student gives in brackets at its end, which is the part for staff."""
    return " ".join((message.partition("(")[2].removesuffix(")") or message).split())[:300]


def _earlier_batch(directory: Path, assignment: str) -> Batch | None:
    if not (directory / store.INDEX).exists():
        if taken := [name for name in _OURS if (directory / name).exists()]:
            raise UsageError(f"{directory} already holds {taken[0]}, but no batch; give -o another folder")
        return None
    try:
        earlier = store.read_stored(directory / store.INDEX, Batch)
    except store.DamagedFile:
        return None
    if earlier.assignment != assignment:
        raise UsageError(f"{directory} holds the results of {earlier.assignment}; give -o another folder")
    return earlier
