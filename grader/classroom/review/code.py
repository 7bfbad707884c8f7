"""A student's files as numbered lines, with those that a failure names marked."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from markupsafe import Markup, escape
from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexers.python import PythonLexer

from grader.classroom.batch.store import GradeRecord
from grader.course.manifest import Question
from grader.grading.verdicts import CheckResult
from grader.report.feedback import printable
from grader.text import as_text

_MOST_COLOURED = 100_000
"""Characters. Some odd texts take a lexer time that grows with the square of their length."""
_MOST_LINES = 10_000
_MOST_DATA_BYTES = 5_000
"""Of a file that is not Python."""
_LEXER = PythonLexer(stripnl=False)
_FORMATTER = HtmlFormatter(nowrap=True, classprefix="py-")


@dataclass(frozen=True)
class Listing:
    name: str
    title: str
    blocks: list[tuple[str, Markup]]
    """Each block's heading and `<li>` lines. A notebook has a block for each cell, and any other file has one."""
    cut: bool


def listings(record: GradeRecord, most_bytes: int, coloured: bool) -> Iterator[Listing]:
    """Python first, and among that the files which were asked for. `most_bytes` is for all of them."""
    taken = record.grade.taken
    marked = {place for check in record.grade.checks if check.failure for place in check.failure.places}
    for name in sorted(record.sources, key=lambda name: (not name.endswith(".py"), name not in taken)):
        source, room = record.sources[name], max(most_bytes, 0)
        if not name.endswith(".py"):
            room = min(room, _MOST_DATA_BYTES)
        most_bytes -= min(len(source), room)
        lines = _lines(source[:room], coloured and name.endswith(".py"))
        items = [
            f"<li class=marked>{line}</li>" if (name, number) in marked else f"<li>{line}</li>"
            for number, line in enumerate(lines[:_MOST_LINES], 1)
        ]
        headings = {1: ""} | {start: f"Cell {cell}" for start, cell in record.cells.get(name, [])}
        ends = [*list(headings)[1:], len(items) + 1]
        blocks = [
            (heading, Markup("".join(items[start - 1 : end - 1])))
            for (start, heading), end in zip(headings.items(), ends, strict=True)
            if start <= len(items)
        ]
        title = name if taken.get(name, name) == name else f"{taken[name]} (as {name})"
        yield Listing(name, title, blocks, len(source) > room or len(lines) > _MOST_LINES)


def place_to_show(
    record: GradeRecord, check: CheckResult, question: Question | None
) -> tuple[str, int] | None:
    """The last line that the failure names, or else the question's first definition."""
    if check.failure and check.failure.places:
        return check.failure.places[-1]
    if not question or question.file not in record.sources:
        return None
    text, names = as_text(record.sources[question.file], "replace"), map(re.escape, question.defines)
    found = re.search(rf"^(?:def |class )?(?:{'|'.join(names)})\b", text, re.MULTILINE)
    return question.file, text.count("\n", 0, found.start()) + 1 if found else 1


def _lines(source: bytes, coloured: bool) -> list[str]:
    """As HTML. Only a newline ends a line, as when Python counts them."""
    text = printable(as_text(source, "replace"))
    html = highlight(text, _LEXER, _FORMATTER) if coloured and len(text) <= _MOST_COLOURED else escape(text)
    return str(html).removesuffix("\n").split("\n")
