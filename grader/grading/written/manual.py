"""A question that a person marks: finding what the student wrote and plotted for it."""

import re
from dataclasses import dataclass

from grader.course.assignment import Assignment
from grader.course.layout import ANSWER_HEADING
from grader.course.manifest import MANUAL
from grader.grading.submission import Submission
from grader.grading.verdicts import CheckResult, Work
from grader.text import as_text

_MOST_CHARACTERS = 20_000
_END = 1 << 30
_ANSWER = re.compile(rf"[\W_]*{ANSWER_HEADING}\W*(\w+)[`*_:.\s]*(.*)", re.IGNORECASE)
# A script's text: its comments and bare strings at the left margin, as notebooks are exported.
_TEXT = re.compile(r"""^#(?! ?%%| In ?\[) ?(.*)|^r?("{3}|'{3})((?s:.*?))(?:\2|\Z)""", re.MULTILINE)


@dataclass(frozen=True)
class AnswerSection:
    text: str
    lines: range
    """Of the code that lies in it."""


def find_section(assignment: Assignment, question: str, submission: Submission) -> AnswerSection:
    """From the answer's heading to the next heading of the staff's, less the staff's own text."""
    file = assignment.manifest.questions[question].file
    given = _given_lines(assignment, file)
    lines = _text_lines(submission, file)
    answers = {at: found for at, (_, line) in enumerate(lines) if (found := _ANSWER.fullmatch(line))}
    starts = [at for at, found in answers.items() if found[1].lower() == question.lower()]
    title = re.compile(rf"#.*\b{question}\b|\W*{question}\W*$", re.IGNORECASE)
    starts = starts or [at for at, (_, line) in enumerate(lines) if title.match(line)]
    text, code = "", range(0)
    if starts:
        start = starts[0]
        headings = [at for at, (_, line) in enumerate(lines) if line.startswith("#") and line in given]
        end = min((at for at in (*answers, *headings) if at > start and at not in starts), default=len(lines))
        own = [answers[at][2] if at in answers else lines[at][1] for at in range(start, end)]
        text = _without(own, given)
        code = range(lines[start][0], lines[end][0] if end < len(lines) else _END)
    if not text and file in submission.texts:  # the marker can judge a paragraph that is in the wrong place
        text = _without([line for _, line in lines], given)
    return AnswerSection(text[:_MOST_CHARACTERS], code)


def pending(assignment: Assignment, question: str, work: Work | None) -> CheckResult:
    spec, remarks = assignment.manifest.questions[question], []
    assert spec.manual
    if work is not None and not work.text:
        place = f"in comments under the line `# {ANSWER_HEADING} {question}`"
        if spec.file == assignment.manifest.notebook:
            place = f"in a text cell under “{ANSWER_HEADING} {question}”, and save the notebook"
        remarks.append(f"No text of yours was found. Write it {place}.")
    return CheckResult(question, MANUAL, True, "pending", 1, spec.manual.prompt, remarks=remarks, work=work)


def _text_lines(submission: Submission, file: str) -> list[tuple[int, str]]:
    """Each with the line of the file at which it stands."""
    if file in submission.texts:
        return [
            (at, line.rstrip()) for at, text in submission.texts[file] for line in f"{text}\n".split("\n")
        ]
    source = as_text(submission.files.get(file, b""), "replace")
    lines, at, counted = [], 1, 0
    for found in _TEXT.finditer(source):
        at, counted = at + source.count("\n", counted, found.start()), found.start()
        lines += [(at, line.rstrip()) for line in (found[1] or found[3] or "").split("\n")]
    return lines


def _given_lines(assignment: Assignment, file: str) -> set[str]:
    if file != assignment.manifest.notebook or not (starter := assignment.starter_notebook()):
        return set()
    from grader.grading.intake.notebook import read_notebook

    notebook = read_notebook(starter)
    as_notebook, as_script = (
        Submission({file: notebook.code}, texts=each) for each in ({file: notebook.texts}, {})
    )
    return {line for each in (as_notebook, as_script) for _, line in _text_lines(each, file)} - {""}


def _without(lines: list[str], given: set[str]) -> str:
    return re.sub(r"\n{3,}", "\n\n", "\n".join(line for line in lines if line not in given)).strip()
