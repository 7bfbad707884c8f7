"""The verdicts on a question with `asks`."""

from grader.course.assignment import Assignment
from grader.course.manifest import Ask
from grader.errors import UsageError
from grader.grading.submission import Submission
from grader.grading.verdicts import CheckResult, Failure, Verdict
from grader.grading.written.answers import Answer, AnswerSheet, Unreadable, form_of, is_right


def readability(assignment: Assignment, question: str, submission: Submission) -> list[str]:
    """All that a student may learn before publication: which answers are blank or unreadable."""
    spec = assignment.manifest.questions[question]
    if spec.file not in submission.files:
        return []
    sheet = AnswerSheet(submission.files[spec.file])
    if sheet.problem:
        return [f"{spec.file} {sheet.problem}."]
    notes, blank = [], []
    for name, ask in spec.asks.items():
        try:
            if sheet.answer(name, ask) is None:
                blank.append(name)
        except Unreadable as error:
            notes.append(f"{spec.file}, {name}: your answer {error}.")
    if blank:
        notes.append(f"{spec.file} has no answer yet for: {', '.join(blank)}.")
    return notes


def mark(assignment: Assignment, question: str, submission: Submission) -> list[CheckResult]:
    spec = assignment.manifest.questions[question]
    if not assignment.staff:
        return [
            CheckResult(question, name, True, "not_run", 1, ask.prompt) for name, ask in spec.asks.items()
        ]
    solutions = _solutions(assignment, question)
    sheet = AnswerSheet(submission.files[spec.file]) if spec.file in submission.files else None
    results = []
    for name, ask in spec.asks.items():
        verdict: Verdict
        if sheet is None:
            verdict, failure = (
                "missing",
                Failure(submission.problems.get(spec.file, f"{spec.file} is missing.")),
            )
            results.append(CheckResult(question, name, True, verdict, 1, ask.prompt, failure=failure))
        else:
            verdict, reason = _judge(sheet, name, ask, solutions[name])
            results.append(CheckResult(question, name, True, verdict, 1, ask.prompt, failure=reason))
    return results


def _judge(sheet: AnswerSheet, name: str, ask: Ask, solution: Answer) -> tuple[Verdict, Failure | None]:
    try:
        answer = sheet.answer(name, ask)
    except Unreadable as error:
        return "wrong", Failure(f"Your answer {error}.")
    if answer is None:
        return "unimplemented", Failure(
            f"The file {sheet.problem}." if sheet.problem else "This is not answered."
        )
    if is_right(answer, solution, ask):
        return "passed", None
    got = _words(answer)
    return "wrong", Failure("This is not the answer.", expected=_words(solution), got=got, behaviour=got)


def _solutions(assignment: Assignment, question: str) -> dict[str, Answer]:
    spec = assignment.manifest.questions[question]
    sheet = AnswerSheet(assignment.solution_files()[spec.file])
    solutions = {}
    for name, ask in spec.asks.items():
        try:
            if (solution := sheet.answer(name, ask)) is None:
                raise Unreadable(f"is missing; give {form_of(ask)}")
        except Unreadable as error:
            raise UsageError(f"{assignment.folder / spec.file}: at `{name}`: the answer {error}") from None
        solutions[name] = solution
    return solutions


def _words(answer: Answer) -> str:
    if isinstance(answer, bool):
        return "yes" if answer else "no"
    return answer if isinstance(answer, str) else f"{float(answer):g}"
