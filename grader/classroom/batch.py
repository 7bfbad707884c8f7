"""Grading every upload of an export that has no stored grade which still holds."""

from collections.abc import Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait

from tqdm import tqdm

from grader.classroom.fingerprints import grade_fingerprint
from grader.classroom.ledger import Ledger
from grader.classroom.people import Handin
from grader.classroom.pool import Graders
from grader.course.assignment import Assignment
from grader.intake.reading import read_entries
from grader.judge.grade import CheckResult, Failure, Grade
from grader.submission import Submission


def grade_class(
    assignment: Assignment, rules: str, handins: Sequence[Handin], graders: Graders, ledger: Ledger
) -> int:
    """Returns how many were graded afresh. Only the uploads under way are held in memory."""
    under_way: dict[Future[Grade | None], tuple[Handin, Submission, str]] = {}
    reused = 0

    def keep(handin: Handin, submission: Submission, fingerprint: str, grade: Grade) -> None:
        ledger.store_grade(handin, submission, fingerprint, grade)
        ledger.score(handin, submission, grade)
        progress.update()

    def collect(block: bool) -> None:
        for future in wait(under_way, None if block else 0, FIRST_COMPLETED).done:
            grade = future.result() or _failed(assignment, "the grading process stopped twice")
            keep(*under_way.pop(future), grade)

    with tqdm(total=len(handins), unit=" submissions", disable=None, leave=False) as progress:
        for handin in handins:
            if handin.absent:
                keep(handin, Submission({}), "", _failed(assignment, "the export does not hold this upload"))
                continue
            try:
                submission = read_entries(handin.entries(), assignment.manifest.wanted(), assignment.stubs)
            except OSError:  # this machine's trouble, such as a full disk, and not one upload's
                raise
            except Exception as error:
                keep(handin, Submission({}), "", _failed(assignment, f"reading the upload: {error!a:.200}"))
                continue
            fingerprint = grade_fingerprint(rules, submission)
            if grade := ledger.stored_grade(handin, fingerprint):
                ledger.score(handin, submission, grade)
                progress.update()
                reused += 1
            else:
                under_way[graders.submit(submission)] = handin, submission, fingerprint
            collect(block=len(under_way) >= graders.capacity)
        while under_way:
            collect(block=True)
    return len(handins) - reused


def _failed(assignment: Assignment, cause: str) -> Grade:
    failure = Failure(f"The grader itself failed. This is not your fault: tell the course staff. ({cause})")
    checks = [
        CheckResult(name, check, hidden, "grader_error", 0, check, failure=failure)
        for name, question in assignment.manifest.questions.items()
        for hidden in (False, True)
        for check in question.points(hidden)
    ]
    return Grade(assignment.id, checks)
