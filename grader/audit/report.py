"""The audit's table, totals and gaps, as text and as JSON."""

import textwrap
from collections import Counter
from collections.abc import Sequence

import msgspec
from termcolor import colored

from grader.audit.equivalents import EQUIVALENT
from grader.audit.findings import FORMAT, Findings, Naming, WrongSolution, naming
from grader.audit.gaps import entries_to_paste, misnamed

_COLUMNS = [
    "Question",
    "Mistakes",
    "Mutants",
    "Wrong",
    "Crash",
    "Timeout",
    "Equiv.",
    "Alive",
    "Variants",
    "Fair",
    "Junk",
]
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
    named: int


class Totals(msgspec.Struct):
    named_mistakes: int
    mistakes: Tally
    mutants: Tally
    equivalent: int
    names: Naming
    held_out_names: Naming
    gaps: int


def totals(audits: list[Findings]) -> Totals:
    mistakes = [each for audit in audits for each in audit.mistakes]
    mutants = [each for audit in audits for each in audit.mutants]
    return Totals(
        named_mistakes=sum(not each.also for each in mistakes),
        mistakes=_tally(mistakes),
        mutants=_tally(mutants),
        equivalent=sum(bool(each.equivalent) for each in mutants),
        names=naming(mistakes, held_out=False),
        held_out_names=naming(mistakes, held_out=True),
        gaps=sum(len(audit.gaps) for audit in audits),
    )


def as_json(audits: list[Findings]) -> bytes:
    assignments = [{"totals": totals([audit]), **msgspec.structs.asdict(audit)} for audit in audits]
    document = {"format": FORMAT, "totals": totals(audits), "assignments": assignments}
    return msgspec.json.format(msgspec.json.encode(document)) + b"\n"


def as_text(audits: list[Findings]) -> str:
    blocks = []
    for audit in audits:
        blocks += [_bold(f"{audit.assignment}: {audit.title}"), _table(audit), _summary([audit])]
        if not any(gap.kind == "wrong names" for gap in audit.gaps):
            blocks.append("\n".join(f"Note: {line}" for line in misnamed(audit.mistakes)))
        for gap in audit.gaps:
            label = colored(f"{gap.kind.capitalize()}:", "red", attrs=["bold"])
            blocks.append(f"{label} {textwrap.indent(gap.message, '  ').lstrip()}")
        if entries := entries_to_paste(audit.mutants):
            advice = (
                "Widen a strategy to catch each survivor. If one changes nothing that the contract fixes,\n"
                f"add its line, with a reason, to reference/{audit.assignment}/{EQUIVALENT}:"
            )
            blocks += [advice, "\n".join(entries)]
    if len(audits) > 1:
        blocks += [_bold("All assignments"), _summary(audits)]
    count = totals(audits).gaps
    verdict = f"{count} gap{'s' * (count > 1)}." if count else "No gaps."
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
        named=sum(bool(each.names) for each in solutions),
    )


def _table(audit: Findings) -> str:
    questions = dict.fromkeys([*audit.variants, *(each.question for each in audit.mutants)])
    rows = [_COLUMNS, *(_row(audit, question) for question in questions)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ["  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]) for row in rows]
    return "\n".join([_bold(lines[0]), *lines[1:]])


def _row(audit: Findings, question: str) -> list[str]:
    mistakes = _tally([each for each in audit.mistakes if each.question == question])
    own = [each for each in audit.mutants if each.question == question]
    mutants, equivalent = _tally(own), sum(bool(each.equivalent) for each in own)
    fair = [not (run.failed or run.errors) for run in audit.correct if run.question == question]
    junk = [not (run.passed or run.errors) for run in audit.junk if run.question == question]
    counts = [mutants.total, mutants.wrong, mutants.crashed, mutants.timeout, equivalent]
    return [
        question,
        f"{mistakes.caught}/{mistakes.total}",
        *map(str, [*counts, mutants.survived - equivalent, audit.variants.get(question, "-")]),
        f"{sum(fair)}/{len(fair)}",
        f"{sum(junk)}/{len(junk)}",
    ]


def _summary(audits: list[Findings]) -> str:
    found = totals(audits)
    mistakes, mutants = found.mistakes, found.mutants
    lines = {
        "Mistakes": f"{mistakes.caught} of {mistakes.total} lose points ({_endings(mistakes)}): "
        f"{found.named_mistakes} named, and {found.held_out_names.versions} held-out `also`",
        "Mutants": f"{mutants.caught} of {mutants.total} lose points ({_endings(mutants)}); "
        f"{found.equivalent} listed as equivalent; {mutants.named} given a name",
        "Fixed cases": f"alone would catch {mistakes.caught_by_fixed} of those {mistakes.caught} mistakes "
        f"and {mutants.caught_by_fixed} of those {mutants.caught} mutants",
        "Names": f"held-out versions: {_names(found.held_out_names)}; originals: {_names(found.names)}",
        "Seeds": f"correct solutions ran on the stored cases and on {audits[0].seeds} other draws",
    }
    return "\n".join(
        textwrap.fill(f"{label + ':':<13}{text}", 110, subsequent_indent=" " * 13)
        for label, text in lines.items()
    )


def _endings(tally: Tally) -> str:
    return f"{tally.wrong} wrong, {tally.crashed} crash, {tally.timeout} time out"


def _names(names: Naming) -> str:
    return f"{names.given} of {names.versions} named, {names.right} rightly"


def _bold(text: str) -> str:
    return colored(text, attrs=["bold"])
