"""The words of the feedback, shared by the terminal, the results file and the pages."""

import re
import textwrap

from grader.judge.grade import CheckResult, Grade
from grader.report.scoring import Entry, number, totals

VERDICT_WORDS = {
    "passed": "passed",
    "wrong": "wrong answer",
    "unimplemented": "not written yet",
    "missing": "missing",
    "raised": "raised an error",
    "timeout": "ran out of time",
    "memory": "ran out of memory",
    "crashed": "crashed",
    "forbidden": "used something forbidden",
    "not_run": "not run",
    "pending": "to be marked by a person",
    "grader_error": "grader error, not your fault",
}
_UNPRINTABLE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """Students' text stays text: it can neither steer a terminal nor break a JSON upload."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def teaching_order(check: CheckResult) -> tuple[bool, ...]:
    """Sorts a question's failures so that the one to show in full comes first."""
    return check.verdict != "grader_error", check.hidden, not check.mistake


def headline(entry: Entry, check: CheckResult) -> str:
    points = entry.points[check.check]
    earned = f"{number(points) if check.verdict == 'passed' else 0}/{number(points)}"
    return f"{check.title} [{earned}, {VERDICT_WORDS[check.verdict]}]"


def details(check: CheckResult, max_input_lines: int | None = None) -> list[tuple[str, str]]:
    """Labelled pieces in reading order. The first of a failure has no label."""
    pieces = []
    if failure := check.failure:
        calls = failure.calls
        if max_input_lines and len(calls) > max_input_lines:
            cut = f"# ... {len(calls) - max_input_lines} more lines; --json or --html shows them all"
            calls = [*calls[: max_input_lines - 1], cut, calls[-1]]
        pieces += [
            ("", failure.message),
            ("Try it", "\n".join(calls)),
            ("Expected", failure.expected or ""),
            ("Got", failure.got or ""),
            ("Where", "\n".join(failure.where)),
            ("Printed", failure.printed.rstrip()),
        ]
    if check.verdict not in ("not_run", "grader_error", "missing"):
        pieces.append(("Hint", check.advice or check.hint))
    pieces += [("Note", remark) for remark in check.remarks]
    return [(label, printable(text)) for label, text in pieces if text]


def labelled(label: str, text: str) -> str:
    if not label:
        return text
    if label == "Try it":  # flush left, so that it can be pasted
        return f"{label}:\n\n{text}\n"
    return f"{label}:\n{textwrap.indent(text, '    ')}" if "\n" in text else f"{label}: {text}"


def entry_text(entry: Entry) -> str:
    return "\n\n".join(
        "\n".join([headline(entry, check), *(labelled(*piece) for piece in details(check))])
        for check in entry.for_student()
    )


def summary(entries: list[Entry], grade: Grade) -> list[str]:
    """What a student may read at once. Nothing in it depends on a check that is still hidden."""
    shown = [entry for entry in entries if entry.visible and not (grade.partial and entry.hidden)]
    score, maximum = totals(shown)
    lines = [f"Score so far: {number(score)} of {number(maximum)}."]
    if grade.partial:
        lines.append(partial_notice(entries))
    elif len(shown) < len(entries):
        pending = number(totals(entries)[1] - maximum)
        lines.append(f"{pending} more points are in hidden checks, which show once grades are published.")
    return lines + file_notes(grade)


def partial_notice(entries: list[Entry]) -> str:
    pending = number(totals([entry for entry in entries if entry.hidden])[1])
    return f"Partial result: {pending} more points are in hidden checks, which were not run."


def file_notes(grade: Grade) -> list[str]:
    taken = [name if path == name else f"{path} (as {name})" for name, path in grade.taken.items()]
    return [printable(line) for line in [f"Graded: {', '.join(taken)}"] * bool(taken) + grade.notes]
