"""The words of the feedback, shared by the terminal, the results file and the pages."""

import re
import textwrap
from collections.abc import Collection

from grader.grading.verdicts import CheckResult, Grade
from grader.report.scoring import (
    NO_CHANGES,
    ScoredEntry,
    StaffChanges,
    failed,
    finding_of,
    number,
    pending_points,
    teaching_order,
    totals,
)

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
    "pending": "pending",
    "grader_error": "grader error, not your fault",
}
PENDING_NOTE = "A person will mark this. Its points are not in your score yet."
_UNPRINTABLE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """Students' text stays text: it can neither steer a terminal nor break a JSON upload."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def outcome(entry: ScoredEntry, check: CheckResult) -> str:
    if check.check in entry.voided:
        return "voided by staff"
    if entry.manual and not entry.pending:
        return "marked by staff"
    if check.verdict == "wrong" and entry.earned(check):
        return "part of the points"
    return VERDICT_WORDS[check.verdict]


def headline(entry: ScoredEntry, check: CheckResult) -> str:
    earned = "?" if entry.pending else number(entry.earned(check))
    return f"{check.title} [{earned}/{number(entry.points[check.check])}, {outcome(entry, check)}]"


def details(
    check: CheckResult, max_input_lines: int | None = None, said: Collection[tuple[str, str]] = ()
) -> list[tuple[str, str]]:
    """Labelled pieces in reading order, less a cause that was `said` before. A failure's own message has no label."""
    finding = finding_of(check)
    cause = finding.text if finding and ("Cause", printable(finding.text)) not in said else ""
    pieces = [("Cause", cause)]
    if failure := check.failure:
        calls = failure.calls
        if max_input_lines and len(calls) > max_input_lines:
            cut = f"# ... {len(calls) - max_input_lines} more lines; --json or --html shows them all"
            calls = [*calls[: max_input_lines - 1], cut, calls[-1]]
        message, _, table = failure.message.partition("\n")
        pieces += [
            ("", "" if message in cause else message.removeprefix(cause).lstrip()),
            ("Details", table.strip("\n")),
            ("Try it", "\n".join(calls)),
            ("Expected", failure.expected or ""),
            ("Got", failure.got or ""),
            ("Where", "\n".join(failure.where)),
            ("Printed", failure.printed.rstrip()),
        ]
    if check.measure:
        pieces.append(("Measured", f"{check.measure.name} = {check.measure.value:.6g}"))
    if check.work:
        pieces.append(("Your text", check.work.text.strip()))
    if failed(check) and not finding and check.verdict not in ("grader_error", "missing"):
        pieces.append(("Hint", check.hint))
    pieces += [("Note", remark) for remark in check.remarks]
    return [(label, printable(text)) for label, text in pieces if text]


def details_of_each(checks: list[CheckResult]) -> dict[tuple[str, bool], list[tuple[str, str]]]:
    """By each check's name and whether it is hidden. A cause that several share is given once."""
    said: set[tuple[str, str]] = set()
    found = {}
    for check in sorted(checks, key=teaching_order):
        pieces = found[check.check, check.hidden] = details(check, said=said)
        said.update(piece for piece in pieces if piece[0] == "Cause")
    return found


def labelled(label: str, text: str) -> str:
    if not label:
        return text
    if label == "Try it":  # flush left, so that it can be pasted
        return f"{label}:\n\n{text}\n"
    return f"{label}:\n{textwrap.indent(text, '    ')}" if "\n" in text else f"{label}: {text}"


def entry_text(entry: ScoredEntry) -> str:
    checks = entry.for_student()
    pieces = details_of_each(checks)
    blocks = [
        "\n".join(
            [headline(entry, check), *(labelled(*piece) for piece in pieces[check.check, check.hidden])]
        )
        for check in checks
    ]
    if entry.pending:
        blocks.append(PENDING_NOTE)
    return "\n\n".join(blocks)


def summary(entries: list[ScoredEntry], grade: Grade, changes: StaffChanges = NO_CHANGES) -> list[str]:
    """What a student may read at once. Nothing in it depends on a check that is still hidden."""
    decided = [entry for entry in entries if not entry.pending]
    shown = [entry for entry in decided if entry.visible and not (grade.partial and entry.hidden)]
    score, maximum = totals(shown)
    lines = [f"Score so far: {number(score)} of {number(maximum)}."]
    if len(shown) < len(decided) and not grade.partial:
        hidden = number(totals(decided)[1] - maximum)
        lines.append(f"{hidden} more points are in hidden checks, which show once grades are published.")
    lines += notices(entries, grade)
    if changes.settles_total:
        lines = []
    return [*map(printable, changes.overall_notes), *lines, *file_notes(grade)]


def notices(entries: list[ScoredEntry], grade: Grade) -> list[str]:
    """Why the score is not yet the whole score."""
    lines = []
    if grade.partial:
        hidden = number(totals(entry for entry in entries if entry.hidden and not entry.pending)[1])
        lines.append(f"Partial result: {hidden} more points are in hidden checks, which were not run.")
    if waiting := [entry.question for entry in entries if entry.pending]:
        points = number(pending_points(entries))
        lines.append(f"{points} more points are pending: a person will mark {', '.join(waiting)}.")
    return lines


def file_notes(grade: Grade) -> list[str]:
    taken = [name if path == name else f"{path} (as {name})" for name, path in grade.taken.items()]
    lines = [f"Graded: {', '.join(taken)}"] if taken else []
    return [printable(line) for line in lines + grade.notes]
