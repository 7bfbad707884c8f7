"""Grading every upload of an export that has no stored grade which still holds."""

from collections.abc import Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait

from tqdm import tqdm

from grader.classroom.batch.fingerprints import grade_fingerprint
from grader.classroom.batch.graders import Graders
from grader.classroom.batch.writing import BatchWriter
from grader.classroom.exports.uploads import StudentUpload
from grader.course.assignment import Assignment
from grader.grading.intake.reading import read_entries
from grader.grading.pool import ProcessDied
from grader.grading.submission import Submission
from grader.grading.verdicts import CheckResult, Failure, Grade


def grade_class(
    assignment: Assignment,
    rules: str,
    uploads: Sequence[StudentUpload],
    graders: Graders,
    writer: BatchWriter,
) -> int:
    """Returns how many were graded afresh. Only the uploads under way are held in memory."""
    under_way: dict[Future[Grade | None], tuple[StudentUpload, Submission, str]] = {}
    afresh = 0

    def keep(upload: StudentUpload, submission: Submission, fingerprint: str, grade: Grade) -> None:
        nonlocal afresh
        afresh += 1
        writer.store_grade(upload, submission, fingerprint, grade)
        writer.score(upload, submission, grade)
        progress.update()

    def collect(block: bool) -> None:
        for future in wait(under_way, None if block else 0, FIRST_COMPLETED).done:
            try:
                graded = future.result()
            except ProcessDied:
                graded = None
            keep(*under_way.pop(future), graded or _failed(assignment, "the grading process stopped twice"))

    with tqdm(total=len(uploads), unit=" submissions", disable=None, leave=False) as progress:
        for upload in uploads:
            if upload.absent:
                writer.score(upload, Submission({}), Grade(assignment.id, []))
                progress.update()
                continue
            try:
                submission = read_entries(upload.entries(), assignment.manifest.wanted(), assignment.stubs)
            except OSError:  # this machine's trouble, such as a full disk, and not one upload's
                raise
            except Exception as error:
                keep(upload, Submission({}), "", _failed(assignment, f"reading the upload: {error!a:.200}"))
                continue
            fingerprint = grade_fingerprint(rules, submission)
            if grade := writer.stored_grade(upload, fingerprint):
                writer.score(upload, submission, grade)
                progress.update()
            else:
                under_way[graders.submit(submission)] = upload, submission, fingerprint
            collect(block=len(under_way) >= graders.capacity)
        while under_way:
            collect(block=True)
    return afresh


def _failed(assignment: Assignment, cause: str) -> Grade:
    failure = Failure(f"The grader itself failed. This is not your fault: tell the course staff. ({cause})")
    checks = [
        CheckResult(name, check, hidden, "grader_error", 0, check, failure=failure)
        for name, question in assignment.manifest.questions.items()
        for hidden in (False, True)
        for check in question.points(hidden)
    ]
    return Grade(assignment.id, checks)
