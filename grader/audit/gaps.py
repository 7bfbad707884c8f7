"""What an author has to mend, worked out from the findings."""

from collections.abc import Iterator

from grader.audit.equivalents import EQUIVALENT, Key, entry, key
from grader.audit.findings import Findings, Gap, MistakeFinding, MutantFinding, Run, naming

VARIANTS_NEEDED = 3
NAMES_RIGHT_PERCENT = 95


def gaps(findings: Findings) -> Iterator[Gap]:
    yield from _of_mistakes(findings.mistakes)
    yield from _of_names(findings.mistakes)
    yield from _of_mutants(findings.mutants)
    for question, count in findings.variants.items():
        if count < VARIANTS_NEEDED:
            yield Gap(
                "too few variants",
                f"`{question}` has {count} of {VARIANTS_NEEDED} that differ from the solution and from each other",
            )
    for run in findings.correct:
        for failure in run.failed:
            yield Gap("correct solution marked down", f"{_label(run)} fails {failure}")
    earners: dict[str, list[str]] = {}
    for run in findings.junk:
        for check in run.passed:
            earners.setdefault(f"{run.question}: {check}", []).append(run.solution)
    for check, kinds in earners.items():
        yield Gap("junk earns points", f"{check} passes {'; '.join(kinds)}")
    errors: dict[str, list[str]] = {}
    for run in [*findings.correct, *findings.junk]:
        for error in run.errors:
            errors.setdefault(error, []).append(_label(run))
    for error, labels in errors.items():
        yield Gap("grader error", f"{error}\non: {'; '.join(labels)}")


def stale_equivalents(listed: list[Key], mutants: list[MutantFinding]) -> Iterator[Gap]:
    for each in listed:
        same = [mutant for mutant in mutants if key(mutant) == each]
        if all(mutant.verdict != "passed" for mutant in same):
            cause = f"`{same[0].check}` catches it" if same else "the solution has no such mutant"
            file, old, new = each
            yield Gap("stale equivalent", f"{file}: {cause}; remove it from {EQUIVALENT}\n- {old}\n+ {new}")


def _of_mistakes(mistakes: list[MistakeFinding]) -> Iterator[Gap]:
    for each in mistakes:
        if each.verdict == "passed":
            yield Gap("uncaught mistake", f"{_version(each)} loses nothing on `{each.question}`")
        elif each.verdict == "grader_error":
            yield Gap("grader error", f"{each.check}: {each.message}\non: {_version(each)}")


def _of_names(mistakes: list[MistakeFinding]) -> Iterator[Gap]:
    for held_out in (False, True):
        names = naming(mistakes, held_out)
        if 100 * names.right < NAMES_RIGHT_PERCENT * names.given:
            lines = [f"{names.right} of {names.given} are right, which is under {NAMES_RIGHT_PERCENT}%"]
            lines += misnamed([each for each in mistakes if bool(each.also) == held_out])
            yield Gap("wrong names", "\n".join(lines))


def misnamed(mistakes: list[MistakeFinding]) -> list[str]:
    return [
        f"{_version(each)} is called {' and '.join(each.names)}"
        for each in mistakes
        if each.names not in ([], [each.mistake])
    ]


def _of_mutants(mutants: list[MutantFinding]) -> Iterator[Gap]:
    for each in mutants:
        diff = f"{each.file}, line {each.line}\n- {each.old}\n+ {each.new}"
        if each.verdict == "grader_error":
            yield Gap("grader error", f"{each.check}: {each.message}\non: {diff}")
        elif each.verdict == "passed" and not each.equivalent:
            yield Gap("surviving mutant", diff)


def entries_to_paste(mutants: list[MutantFinding]) -> list[str]:
    survivors = [each for each in mutants if each.verdict == "passed" and not each.equivalent]
    return list(dict.fromkeys(map(entry, survivors)))


def _version(mistake: MistakeFinding) -> str:
    return mistake.mistake + f" (also {mistake.also})" * bool(mistake.also)


def _label(run: Run) -> str:
    return run.solution + f" with seed {run.seed}" * bool(run.seed)
