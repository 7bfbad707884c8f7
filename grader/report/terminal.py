"""The report in a terminal: a score table, then the first failure of each question."""

import itertools
import shutil
import textwrap

from termcolor import colored

from grader.course.manifest import Manifest
from grader.judge.grade import CheckResult, Grade
from grader.report.feedback import (
    VERDICT_WORDS,
    details,
    file_notes,
    headline,
    labelled,
    partial_notice,
    teaching_order,
)
from grader.report.scoring import Entry, entries, number, totals

_MAX_INPUT_LINES = 60
_SAID_ONCE = ("missing", "unimplemented")
_PROSE = ("", "Hint", "Note")


def report(manifest: Manifest, grade: Grade) -> str:
    scored = entries(manifest, grade)
    questions = [list(group) for _, group in itertools.groupby(scored, lambda entry: entry.question)]
    blocks = [_bold(f"{grade.assignment}: {manifest.title}"), _table(questions, scored, grade.partial)]
    if grade.partial:
        blocks.append(partial_notice(scored))
    blocks.append("\n".join(map(_wrapped, file_notes(grade))))
    blocks += [_feedback(group) for group in questions if not _lacks_its_file(manifest, grade, group[0])]
    return "\n\n".join(filter(None, blocks))


def _lacks_its_file(manifest: Manifest, grade: Grade, entry: Entry) -> bool:
    """The notes have said so already."""
    return entry.verdict == "missing" and manifest.questions[entry.question].file not in grade.taken


def _table(questions: list[list[Entry]], scored: list[Entry], partial: bool) -> str:
    width = max(len(name) for name in ("Question", *(group[0].question for group in questions))) + 2

    def row(name: str, group: list[Entry]) -> str:
        cells = [
            _cell([entry for entry in group if entry.hidden == hidden], partial and hidden)
            for hidden in (False, True)
        ]
        return f"{name:<{width}}{cells[0]:>9}{cells[1]:>9}{'' if partial else _cell(group, False):>9}"

    lines = [
        _bold(f"{'Question':<{width}}{'Public':>9}{'Hidden':>9}{'' if partial else 'Total':>9}".rstrip())
    ]
    for group in questions:
        verdicts = [str(entry.verdict) for entry in group if entry.verdict != "not_run"] or ["not_run"]
        verdict = next((each for each in verdicts if each != "passed"), "passed")
        words = colored(VERDICT_WORDS[verdict], {"passed": "green", "not_run": None}.get(verdict, "red"))
        lines.append(f"{row(group[0].question, group).rstrip()}   {words}")
    return "\n".join([*lines, _bold(row("Total", scored).rstrip())])


def _cell(chosen: list[Entry], unknown: bool) -> str:
    score, maximum = totals(chosen)
    return f"{'?' if unknown else number(score)}/{number(maximum)}" if chosen else "-"


def _feedback(group: list[Entry]) -> str:
    """The failure that teaches most in full, the others by title, then the notes."""
    checks = [(entry, check) for entry in group for check in entry.checks]
    failed = [pair for pair in checks if pair[1].verdict not in ("passed", "not_run")]
    failed.sort(key=lambda pair: teaching_order(pair[1]))
    lines, said = [], list[str]()
    if failed:
        lines = [colored(_title(*failed[0]), "red", attrs=["bold"])]
        said = failed[0][1].remarks
        for label, text in details(failed[0][1], _MAX_INPUT_LINES):
            piece = _wrapped(labelled(label, text)) if label in _PROSE else labelled(label, text)
            lines.append(colored(piece, "cyan") if label == "Hint" else piece)
        others = [pair for pair in failed[1:] if pair[1].verdict not in _SAID_ONCE]
        lines += [f"Also: {'(hidden) ' * entry.hidden}{headline(entry, check)}" for entry, check in others]
    remarks = dict.fromkeys(text for _, check in checks for label, text in details(check) if label == "Note")
    prefix = "Note" if failed else f"{group[0].question}, note"
    return "\n".join(lines + [_wrapped(f"{prefix}: {remark}") for remark in remarks if remark not in said])


def _title(entry: Entry, check: CheckResult) -> str:
    return f"{entry.name}: {headline(entry, check)}"


def _bold(text: str) -> str:
    return colored(text, attrs=["bold"])


def _wrapped(text: str) -> str:
    width = min(shutil.get_terminal_size().columns, 100)
    return textwrap.fill(text, width, subsequent_indent="  ", break_long_words=False, break_on_hyphens=False)
