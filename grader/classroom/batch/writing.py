"""Writing a batch folder so that a run can be stopped at any moment and taken up again."""

import contextlib
import errno
from collections.abc import Iterator
from pathlib import Path

from filelock import FileLock, Timeout
from msgspec.structs import replace

from grader.classroom.batch import store, tables
from grader.classroom.batch.store import Batch, GradeRecord, ScoreRow
from grader.classroom.exports.uploads import StudentUpload
from grader.course.assignment import Assignment
from grader.errors import UsageError
from grader.files import write_atomically
from grader.judge.grade import Grade
from grader.report.results import results, to_json
from grader.report.scoring import entries, totals
from grader.spreadsheet import csv_bytes
from grader.submission import Submission

_OURS = (store.RECORDS, store.RESULTS, tables.SCORES, tables.STUDENTS, tables.CHANGES, "report.html")


@contextlib.contextmanager
def open_writer(directory: Path, assignment: Assignment, export_kind: str) -> Iterator["BatchWriter"]:
    if directory.exists() and not directory.is_dir():
        raise UsageError(f"{directory} is a file; give -o a folder")
    directory.mkdir(mode=0o700, parents=True, exist_ok=True)
    try:
        lock = FileLock(directory / ".lock").acquire(timeout=0)
    except Timeout:
        raise UsageError(f"another batch is writing to {directory}; wait for it to end") from None
    with lock:
        try:
            yield BatchWriter(directory, assignment, export_kind)
        except OSError as error:
            if error.errno not in (errno.ENOSPC, errno.EDQUOT):
                raise
            mend = f"Free some, and run this again: the grades in {directory} are kept"
            raise UsageError(f"{error.strerror}. {mend}") from None


class BatchWriter:
    def __init__(self, directory: Path, assignment: Assignment, export_kind: str) -> None:
        self._directory, self._manifest = directory, assignment.manifest
        self._before = _earlier_rows(directory, assignment.id)
        self._rows: dict[str, ScoreRow] = {}
        self._begun = False
        maxima = {
            name: sum(points for hidden in (False, True) for points in question.points(hidden).values())
            for name, question in self._manifest.questions.items()
        }
        self._batch = Batch(
            assignment=assignment.id,
            title=self._manifest.title,
            export_kind=export_kind,
            maximum=float(sum(maxima.values())),
            questions={name: float(points) for name, points in maxima.items()},
        )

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
        sources = {name: submission.files[name] for name in submission.taken if name.endswith(".py")}
        record = GradeRecord(fingerprint=fingerprint, grade=grade, sources=sources)
        store.write_stored(store.record_path(self._directory, upload.students[0]), record)

    def score(self, upload: StudentUpload, submission: Submission, grade: Grade) -> None:
        """Points are applied here, on every run, which is why new point values need no grading."""
        document = to_json(results(self._manifest, grade))
        for student in upload.students:
            path = store.results_path(self._directory, student)
            if not path.is_file() or path.read_bytes() != document:
                self._begin()
                write_atomically(path, document)
        scored = entries(self._manifest, grade)
        self._rows[upload.students[0].label] = ScoreRow(
            key=upload.key,
            students=upload.students,
            submitted=upload.submitted,
            late=upload.late,
            total=float(totals(scored)[0]),
            scores={
                name: float(totals([entry for entry in scored if entry.question == name])[0])
                for name in self._manifest.questions
            },
            partial=grade.partial,
            ungraded=list(dict.fromkeys(each.question for each in scored if each.verdict == "grader_error")),
            absent=upload.absent,
            collaborators=grade.collaborators,
            problems=submission.problems,
            passed_over=submission.passed_over,
        )

    def finish(self, warnings: list[str]) -> tuple[Batch, list[tables.ScoreChange]]:
        self._begin()
        batch = replace(self._batch, warnings=warnings, rows=[self._rows[key] for key in sorted(self._rows)])
        changes = tables.changes_between(self._before, batch.rows)
        for path in self._results_paths(self._before) - self._results_paths(batch.rows):
            path.unlink(missing_ok=True)
        write_atomically(self._directory / tables.SCORES, csv_bytes(tables.score_table(batch)))
        write_atomically(self._directory / tables.STUDENTS, csv_bytes(tables.student_table(batch)))
        if changes:
            write_atomically(self._directory / tables.CHANGES, csv_bytes(tables.change_table(changes)))
        store.write_stored(self._directory / store.INDEX, batch)
        return batch, changes

    def _results_paths(self, rows: list[ScoreRow]) -> set[Path]:
        return {store.results_path(self._directory, student) for row in rows for student in row.students}

    def _begin(self) -> None:
        """Before the first change, mark the folder unfinished. The old rows stay, to be compared with."""
        if self._begun:
            return
        for folder in (store.RECORDS, store.RESULTS):
            for torn in (self._directory / folder).glob(".*.partial"):
                torn.unlink()
        unfinished = replace(self._batch, finished=False, rows=self._before)
        store.write_stored(self._directory / store.INDEX, unfinished)
        self._begun = True


def _earlier_rows(directory: Path, assignment: str) -> list[ScoreRow]:
    if not (directory / store.INDEX).exists():
        if taken := [name for name in _OURS if (directory / name).exists()]:
            raise UsageError(f"{directory} already holds {taken[0]}, but no batch; give -o another folder")
        return []
    try:
        earlier = store.read_stored(directory / store.INDEX, Batch)
    except store.DamagedFile:
        return []
    if earlier.assignment != assignment:
        raise UsageError(f"{directory} holds the results of {earlier.assignment}; give -o another folder")
    return earlier.rows
