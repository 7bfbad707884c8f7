"""The audit's table, totals and gaps, as text and as JSON."""

import statistics
import textwrap
from collections import Counter
from collections.abc import Sequence

import msgspec
from termcolor import colored

from grader.authoring.audit.equivalents import EQUIVALENT
from grader.authoring.audit.gaps import entries_to_paste, misnamed
from grader.authoring.audit.outcomes import (
    FORMAT,
    AuditResult,
    MistakeOutcome,
    MutantOutcome,
    Naming,
    WrongSolution,
    naming,
)

_COLUMNS = [
    "Question",
    "Points",
    "Cost",
    "Mistakes",
    "Mutants",
    "Wrong",
    "Crash",
    "Timeout",
    "Equiv.",
    "Alive",
    "Variants",
    "Correct",
    "Junk",
]
_WIDTH = 110
_ENDINGS = {"wrong": "wrong", "forbidden": "wrong", "timeout": "timeout", "passed": "survived"}


class Tally(msgspec.Struct):
    """Of wrong solutions: how many there are, and how they ended."""

    total: int
    wrong: int
    crashed: int
    timeout: int
    survived: int
    caught: int
    caught_by_fixed: int
    median_cost: float
    """Of those that are caught, in points."""


class Totals(msgspec.Struct):
    named_mistakes: int
    mistakes: Tally
    mutants: Tally
    equivalent: int
    causes_given: int
    names: Naming
    held_out_names: Naming
    gaps: int


def totals(audits: list[AuditResult]) -> Totals:
    mistakes = [each for audit in audits for each in audit.mistakes]
    mutants = [each for audit in audits for each in audit.mutants]
    return Totals(
        named_mistakes=sum(each.is_named and not each.also for each in mistakes),
        mistakes=_tally(mistakes),
        mutants=_tally(mutants),
        equivalent=sum(bool(each.equivalent) for each in mutants),
        causes_given=sum(bool(each.cause or each.names) for each in mistakes),
        names=naming(mistakes, held_out=False),
        held_out_names=naming(mistakes, held_out=True),
        gaps=sum(len(audit.gaps) for audit in audits),
    )


def as_json(audits: list[AuditResult]) -> bytes:
    assignments = [{"totals": totals([audit]), **msgspec.structs.asdict(audit)} for audit in audits]
    document = {"format": FORMAT, "totals": totals(audits), "assignments": assignments}
    return msgspec.json.format(msgspec.json.encode(document)) + b"\n"


def as_text(audits: list[AuditResult]) -> str:
    blocks = []
    for audit in audits:
        blocks += [
            _bold(f"{audit.assignment}: {audit.title}"),
            _costs(audit),
            _table(audit),
            _summary([audit]),
        ]
        blocks += [textwrap.fill(f"Not proved: {note}", _WIDTH) for note in audit.unproved]
        if not any(gap.kind == "wrong names" for gap in audit.gaps):
            blocks.append("\n".join(f"Note: {line}" for line in misnamed(audit.mistakes)))
        for gap in audit.gaps:
            label = colored(f"{gap.kind.capitalize()}:", "red", attrs=["bold"])
            blocks.append(f"{label} {textwrap.indent(gap.message, '  ').lstrip()}")
        if entries := entries_to_paste(audit.mutants):
            advice = (
                "Widen the inputs to catch each survivor. If one changes nothing that the contract fixes,\n"
                f"add its line, with a reason, to reference/{audit.assignment}/{EQUIVALENT}:"
            )
            blocks += [advice, "\n".join(entries)]
    if len(audits) > 1:
        blocks += [_bold("All assignments"), _summary(audits)]
    count = totals(audits).gaps
    verdict = {0: "No gaps.", 1: "1 gap."}.get(count, f"{count} gaps.")
    return "\n\n".join([*filter(None, blocks), colored(verdict, "red" if count else "green")])


def _tally(solutions: Sequence[WrongSolution]) -> Tally:
    endings = Counter(
        _ENDINGS.get(each.verdict, "crashed") for each in solutions if each.verdict != "grader_error"
    )
    return Tally(
        total=len(solutions),
        **{ending: endings[ending] for ending in ("wrong", "crashed", "timeout", "survived")},
        caught=sum(each.caught for each in solutions),
        caught_by_fixed=sum(each.caught_by_fixed for each in solutions),
        median_cost=statistics.median([each.cost for each in solutions if each.caught] or [0]),
    )


def _costs(audit: AuditResult) -> str:
    """Every wrong solution that loses points, the most costly of each question first."""
    lines = []
    for question, points in audit.points.items():
        own = [each for each in audit.wrong_solutions if each.question == question and each.caught]
        if own:
            lines.append(f"What mistakes in `{question}` cost, of its {points:g} points:")
        for each in sorted(own, key=lambda each: -each.cost):
            remarks = [f"{cost:.3g} in `{name}`" for name, cost in each.costs.items() if name != question]
            remarks += [f"corner `{name}`" for name in each.corners]
            what = (
                each.label
                if isinstance(each, MistakeOutcome)
                else f"{each.file}:{each.line}  {_change(each)}"
            )
            lines.append(f"{each.cost:6.3g}  {what}" + (f"  ({', '.join(remarks)})" if remarks else ""))
    return "\n".join(lines)


def _change(mutant: MutantOutcome) -> str:
    return textwrap.shorten(f"without {mutant.old}" if mutant.new == "pass" else mutant.new, _WIDTH - 20)


def _table(audit: AuditResult) -> str:
    questions = dict.fromkeys([*audit.variants, *(each.question for each in audit.mutants)])
    rows = [_COLUMNS, *(_row(audit, question) for question in questions)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ["  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]) for row in rows]
    return "\n".join([_bold(lines[0]), *lines[1:]])


def _row(audit: AuditResult, question: str) -> list[str]:
    listed = [each for each in audit.mistakes if each.question == question]
    mistakes = _tally(listed)
    own = [each for each in audit.mutants if each.question == question]
    mutants, equivalent = _tally(own), sum(bool(each.equivalent) for each in own)
    correct = [not (run.failed or run.errors) for run in audit.correct if run.question == question]
    junk = [not (run.passed or run.errors) for run in audit.junk if run.question == question]
    counts = [mutants.total, mutants.wrong, mutants.crashed, mutants.timeout, equivalent]
    return [
        question,
        f"{audit.points[question]:g}",
        f"{_tally([*listed, *own]).median_cost:.3g}",
        f"{mistakes.caught}/{mistakes.total}",
        *map(str, [*counts, mutants.survived - equivalent, audit.variants.get(question, "-")]),
        f"{sum(correct)}/{len(correct)}",
        f"{sum(junk)}/{len(junk)}",
    ]


def _summary(audits: list[AuditResult]) -> str:
    found = totals(audits)
    mistakes, mutants = found.mistakes, found.mutants
    lines = {
        "Mistakes": f"{mistakes.caught} of {mistakes.total} lose points ({_endings(mistakes)}), with a median "
        f"of {mistakes.median_cost:.3g}; the feedback gives a cause for {found.causes_given}",
        "Mutants": f"{mutants.caught} of {mutants.total} lose points ({_endings(mutants)}), with a median "
        f"of {mutants.median_cost:.3g}; {found.equivalent} listed as equivalent",
        "Fixed cases": "alone would catch "
        + (f"{mistakes.caught_by_fixed} of those {mistakes.caught} mistakes and " if mistakes.total else "")
        + f"{mutants.caught_by_fixed} of those {mutants.caught} mutants",
        "Names": f"held-out versions: {_names(found.held_out_names)}; originals: {_names(found.names)}",
        "Seeds": f"correct solutions ran on the stored cases and on {audits[0].seeds} other draws",
    }
    if not mistakes.total:
        del lines["Mistakes"]
    if not found.named_mistakes:
        del lines["Names"]
    return "\n".join(
        textwrap.fill(f"{label + ':':<13}{text}", _WIDTH, subsequent_indent=" " * 13)
        for label, text in lines.items()
    )


def _endings(tally: Tally) -> str:
    return f"{tally.wrong} wrong, {tally.crashed} crash, {tally.timeout} time out"


def _names(names: Naming) -> str:
    return f"{names.given} of {names.versions} named, {names.right} correctly"


def _bold(text: str) -> str:
    return colored(text, attrs=["bold"])
