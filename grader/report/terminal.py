"""The report in a terminal: a score table, then the first failure of each question."""

import itertools
import shutil
import textwrap

from termcolor import colored

from grader.course.manifest import Manifest
from grader.grading.verdicts import CheckResult, Grade
from grader.report.feedback import VERDICT_WORDS, details, file_notes, headline, labelled, notices
from grader.report.scoring import ScoredEntry, entries, failed, number, teaching_order, totals

_MAX_INPUT_LINES = 60
_SAID_ONCE = ("missing", "unimplemented")
_PROSE = ("", "Cause", "Hint", "Note")
_COLOURS = {"passed": "green", "not_run": None, "pending": "yellow"}


def report(manifest: Manifest, grade: Grade) -> str:
    scored = entries(manifest, grade)
    questions = [list(group) for _, group in itertools.groupby(scored, lambda entry: entry.question)]
    blocks = [_bold(f"{grade.assignment}: {manifest.title}"), _table(questions, scored, grade.partial)]
    blocks.append("\n".join(notices(scored, grade)))
    blocks.append("\n".join(map(_wrapped, file_notes(grade))))
    blocks += [_feedback(group) for group in questions if not _lacks_its_file(manifest, grade, group[0])]
    return "\n\n".join(filter(None, blocks))


def _lacks_its_file(manifest: Manifest, grade: Grade, entry: ScoredEntry) -> bool:
    """The notes have said so already."""
    return entry.verdict == "missing" and manifest.questions[entry.question].file not in grade.taken


def _table(questions: list[list[ScoredEntry]], scored: list[ScoredEntry], partial: bool) -> str:
    width = max(len(name) for name in ("Question", *(group[0].question for group in questions))) + 2

    def cells(group: list[ScoredEntry]) -> list[str]:
        phases = [
            _cell([entry for entry in group if entry.hidden == hidden], partial and hidden)
            for hidden in (False, True)
        ]
        return [*phases, "" if partial else _cell(group, False)]

    column = max(9, *(len(cell) + 2 for group in (*questions, scored) for cell in cells(group)))

    def line(name: str, texts: list[str]) -> str:
        return name.ljust(width) + "".join(text.rjust(column) for text in texts)

    def row(name: str, group: list[ScoredEntry]) -> str:
        return line(name, cells(group))

    lines = [_bold(line("Question", ["Public", "Hidden", "" if partial else "Total"]).rstrip())]
    for group in questions:
        verdicts = [str(entry.verdict) for entry in group if entry.verdict != "not_run"] or ["not_run"]
        verdict = next((each for each in verdicts if each != "passed"), "passed")
        words = colored(VERDICT_WORDS[verdict], _COLOURS.get(verdict, "red"))
        lines.append(f"{row(group[0].question, group).rstrip()}   {words}")
    return "\n".join([*lines, _bold(row("Total", scored).rstrip())])


def _cell(chosen: list[ScoredEntry], unknown: bool) -> str:
    """Pending points are left out of a sum, so that they never read as lost."""
    decided = [entry for entry in chosen if not entry.pending]
    score, maximum = totals(decided or chosen)
    unknown = unknown or not decided
    return f"{'?' if unknown else number(score)}/{number(maximum)}" if chosen else "-"


def _feedback(group: list[ScoredEntry]) -> str:
    """The failure that teaches most in full, the others by title, then the measures and notes."""
    checks = [(entry, check) for entry in group for check in entry.checks]
    failures = sorted((pair for pair in checks if failed(pair[1])), key=lambda pair: teaching_order(pair[1]))
    lines, said = [], list[tuple[str, str]]()
    if failures:
        lines = [colored(_title(*failures[0]), "red", attrs=["bold"])]
        said = details(failures[0][1], _MAX_INPUT_LINES)
        lines += [_piece(*piece) for piece in said]
    for entry, check in failures[1:]:
        if check.verdict not in _SAID_ONCE:
            lines.append(f"Also: {'(hidden) ' if entry.hidden else ''}{headline(entry, check)}")
            causes = [piece for piece in details(check) if piece[0] == "Cause" and piece not in said]
            lines += [_piece(*piece) for piece in causes]
            said += causes
    for _, check in checks:
        for label, text in details(check):
            if label in ("Note", "Measured") and (label, text) not in said:
                said.append((label, text))
                prefix = label if failures else f"{check.question}, {label.lower()}"
                lines.append(_wrapped(f"{prefix}: {text}"))
    return "\n".join(lines)


def _piece(label: str, text: str) -> str:
    piece = _wrapped(labelled(label, text)) if label in _PROSE else labelled(label, text)
    if label == "Cause":
        return colored(piece, "yellow", attrs=["bold"])
    return colored(piece, "cyan") if label == "Hint" else piece


def _title(entry: ScoredEntry, check: CheckResult) -> str:
    return f"{entry.name}: {headline(entry, check)}"


def _bold(text: str) -> str:
    return colored(text, attrs=["bold"])


def _wrapped(text: str) -> str:
    width = min(shutil.get_terminal_size().columns, 100)
    return textwrap.fill(text, width, subsequent_indent="  ", break_long_words=False, break_on_hyphens=False)
