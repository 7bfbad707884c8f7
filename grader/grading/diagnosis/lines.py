"""The student's own line that raised, never ended, or gave no answer."""

import difflib
import re

from grader.execution.protocol.messages import Frame
from grader.grading.calls.connection import CallFailed
from grader.grading.calls.proxy import Invocation
from grader.grading.diagnosis.sources import Sources
from grader.grading.judge.records import CaseRecord, CheckRecord
from grader.grading.verdicts import Finding

_EXCEPTION = re.compile(r"\b([A-Z]\w*(?:Error|Exception|Interrupt|Iteration))\b")
_DEFINITION = re.compile(r"^(\s*)(?:def|class) +(\w+)")


def find_line(sources: Sources, record: CheckRecord, first: CaseRecord) -> Finding | None:
    failure, spec = first.failure, sources.assignment.manifest.questions[record.question]
    assert failure
    frames = [each for each in getattr(failure, "frames", []) if sources.line(each.file, each.line)]
    for name in spec.defines:
        if name in record.overwritten and failure.verdict in ("raised", "missing") and not frames:
            text = f"{_place(sources, Frame(*record.overwritten[name]))} overwrites your `{name}`."
            return Finding("line", text, f"`{name}` is overwritten by a later line")
    if failure.verdict == "missing" and first.calls and isinstance(call := first.calls[-1], Invocation):
        return _misnamed(sources, spec.file, call.name or "", at_top=call.target.slot is None)
    if not frames or not isinstance(failure, CallFailed):
        return None
    if failure.verdict == "timeout":
        return _never_ended(sources, frames)
    frame = frames[-1]
    if failure.verdict == "forbidden":
        return Finding(
            "line", f"{_place(sources, frame)}: {failure.message}", failure.message.split(" on line")[0]
        )
    if failure.verdict not in ("raised", "memory"):
        return None
    if "calls itself forever" in failure.message:
        frame = next((each for each in reversed(frames) if _is_recursive(sources, each)), frame)
        return Finding(
            "line", f"{_place(sources, frame)} recurses forever{_with(frame)}.", "Recurses forever"
        )
    if failure.verdict == "memory":
        return Finding(
            "line", f"{_place(sources, frame)} runs out of memory{_with(frame)}.", "Runs out of memory"
        )
    kind = found[1] if (found := _EXCEPTION.search(failure.message)) else "an error"
    detail = failure.message.partition(f"{kind}: ")[2].partition("\n")[0].partition(". ")[0][:120].rstrip(".")
    text = f"{_place(sources, frame)} raises {kind}{f' ({detail})' if detail else ''}{_with(frame)}."
    return Finding("line", text, f"Raises {kind}")


def find_missing_return(sources: Sources, record: CheckRecord, first: CaseRecord) -> Finding | None:
    frame = record.alone.trace.returned if record.alone and record.alone.trace else None
    expects_more = first.failure and (first.failure.got is None or " is None" in first.failure.message)
    if not frame or first.last_reply is not None or not expects_more:
        return None
    if not (line := sources.line(frame.file, frame.line)):
        return None
    if re.search(r"\breturn\b", line):
        return Finding("line", f"{_place(sources, frame)} returns None{_with(frame)}.", "Returns None")
    text = f"The function ends after {sources.locate(frame.file, frame.line)} without meeting a `return`"
    return Finding("line", f"{text}{_with(frame)}, so it gives None.", "Ends without returning a value")


def _never_ended(sources: Sources, frames: list[Frame]) -> Finding:
    """The line that was running is a matter of chance, so the loop around it is named."""
    for keyword, order in (("while", reversed(frames)), ("for", iter(frames))):
        for frame in order:
            loops = [
                at
                for at in _enclosing(sources, frame)
                if re.match(rf"{keyword}\b", sources.line(frame.file, at))
            ]
            if loops:
                place = sources.locate(frame.file, loops[0] if keyword == "while" else loops[-1])
                return Finding(
                    "line",
                    f"The loop at {place} had not ended at the time limit{_with(frame)}.",
                    "A loop does not end in time",
                )
    return Finding(
        "line",
        f"{_place(sources, frames[-1])} had not ended at the time limit{_with(frames[-1])}.",
        "A call does not end in time",
    )


def _enclosing(sources: Sources, frame: Frame) -> list[int]:
    """The line, and the first lines of the blocks around it, innermost first."""
    found, indent = [], 1 << 30
    for at in range(frame.line, 0, -1):
        line = sources.lines(frame.file)[at - 1].expandtabs()
        if (
            line.strip()
            and not line.lstrip().startswith("#")
            and (own := len(line) - len(line.lstrip())) < indent
        ):
            found.append(at)
            indent = own
            if _DEFINITION.match(line):
                break
    return found


def _is_recursive(sources: Sources, frame: Frame) -> bool:
    around = _DEFINITION.match(sources.line(frame.file, _enclosing(sources, frame)[-1]))
    return bool(
        around
        and f"{around[2]}(" in sources.line(frame.file, frame.line)
        and around.string != sources.line(frame.file, frame.line)
    )


def _misnamed(sources: Sources, file: str, name: str, at_top: bool) -> Finding | None:
    wanted = {each for names in sources.assignment.manifest.wanted().values() for each in names} - {name}
    lines = sources.lines(file)
    defined = {
        found[2]: (at, found[1]) for at, line in enumerate(lines, 1) if (found := _DEFINITION.match(line))
    }
    if name in defined:
        if not at_top or not defined[name][1]:
            return None
        text = f"{_place(sources, Frame(file, defined[name][0]))} defines `{name}` inside something else."
        return Finding("line", text, f"`{name}` is indented too far")
    others = [each for each in defined if each not in wanted and bool(defined[each][1]) != at_top]
    for close in difflib.get_close_matches(name, others, n=1, cutoff=0.6):
        text = f"{_place(sources, Frame(file, defined[close][0]))} defines `{close}`, but it must be named `{name}`."
        return Finding("line", text, f"`{name}` is misnamed")
    return None


def _place(sources: Sources, frame: Frame) -> str:
    """To begin a sentence."""
    home, _, line = sources.locate(frame.file, frame.line).rpartition(", ")
    return f"{line.capitalize()} of {home}"


def _with(frame: Frame) -> str:
    values = [f"`{value}`" for value in frame.values]
    return f", with {' and '.join(filter(None, [', '.join(values[:-1]), values[-1]]))}" if values else ""
