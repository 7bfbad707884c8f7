"""What an author has to fix, worked out from an audit's result."""

from collections.abc import Iterable, Iterator

from grader.authoring.audit.equivalents import EQUIVALENT, Key, entry, key
from grader.authoring.audit.outcomes import AuditResult, AuditRun, Gap, MistakeOutcome, MutantOutcome, naming
from grader.course.layout import MISTAKES
from grader.course.manifest import Question, exact

VARIANTS_WANTED = 3
NAMES_RIGHT_PERCENT = 95


def gaps(result: AuditResult) -> Iterator[Gap]:
    yield from _of_mistakes(result.mistakes)
    yield from _of_names(result.mistakes)
    yield from _of_mutants(result.mutants)
    for each in result.wrong_solutions:
        cost, points = each.costs.get(each.question, 0), result.points[each.question]
        if each.corners and 3 * cost > points + 1e-9:
            corners = " and ".join(f"`{name}`" for name in each.corners)
            words = (
                f"costs {cost:g} of the {points:g} points of `{each.question}`, and fails only in {corners}"
            )
            yield Gap("costly corner", _described(each, f" {words}"))
    for run in result.correct:
        for failure in run.failed:
            yield Gap("correct solution marked down", f"{_label(run)} fails {failure}")
    earners: dict[str, list[str]] = {}
    for run in result.junk:
        for check in run.passed:
            earners.setdefault(f"{run.question}: {check}", []).append(run.solution)
    for check, kinds in earners.items():
        yield Gap("junk earns points", f"{check} passes {'; '.join(kinds)}")
    errors: dict[str, list[str]] = {}
    for run in [*result.correct, *result.junk]:
        for error in run.errors:
            errors.setdefault(error, []).append(_label(run))
    for error, labels in errors.items():
        yield Gap("grader error", f"{error}\non: {'; '.join(labels)}")


def hidden_rules(questions: dict[str, Question]) -> Iterator[Gap]:
    for name, spec in questions.items():
        for check in spec.hidden:
            if exact(spec.hidden[check]) and check not in spec.public:
                words = (
                    "costs points, but students cannot run it; list it under `public` too, even for 0 points"
                )
                yield Gap("no public check", f"`{check}` of `{name}` {words}")


def unproved(result: AuditResult) -> list[str]:
    def listed(names: Iterable[str]) -> str:
        return ", ".join(f"`{name}`" for name in names)

    notes = []
    if names := listed(name for name, count in result.variants.items() if count < VARIANTS_WANTED):
        notes.append(
            f"that other correct solutions pass {names}. Add variants, up to {VARIANTS_WANTED} that differ."
        )
    tried = {each.question for each in result.mistakes}
    if names := listed(name for name in result.variants if name not in tried):
        notes.append(
            f"that larger mistakes than mutants lose points in {names}. List likely mistakes in {MISTAKES}."
        )
    return notes


def stale_equivalents(listed: list[Key], mutants: list[MutantOutcome]) -> Iterator[Gap]:
    for each in listed:
        same = [mutant for mutant in mutants if key(mutant) == each]
        if all(mutant.verdict != "passed" for mutant in same):
            cause = f"`{same[0].check}` catches it" if same else "the solution has no such mutant"
            file, old, new = each
            yield Gap("stale equivalent", f"{file}: {cause}; remove it from {EQUIVALENT}\n- {old}\n+ {new}")


def _of_mistakes(mistakes: list[MistakeOutcome]) -> Iterator[Gap]:
    for each in mistakes:
        if each.verdict == "passed":
            yield Gap("uncaught mistake", f"{each.label} loses nothing on `{each.question}`")
        elif each.verdict == "grader_error":
            yield Gap("grader error", f"{each.check}: {each.message}\non: {each.label}")
        elif not each.caught_in_public:
            yield Gap(
                "no public check", f"{each.label} passes every public check, and then fails `{each.check}`"
            )


def _of_names(mistakes: list[MistakeOutcome]) -> Iterator[Gap]:
    for held_out in (False, True):
        names = naming(mistakes, held_out)
        if 100 * names.right < NAMES_RIGHT_PERCENT * names.given:
            lines = [f"{names.right} of {names.given} are right, which is under {NAMES_RIGHT_PERCENT}%"]
            lines += misnamed([each for each in mistakes if bool(each.also) == held_out])
            yield Gap("wrong names", "\n".join(lines))


def misnamed(mistakes: list[MistakeOutcome]) -> list[str]:
    return [
        f"{each.label} is called {' and '.join(each.names)}"
        for each in mistakes
        if each.is_named and each.names not in ([], [each.mistake])
    ]


def _of_mutants(mutants: list[MutantOutcome]) -> Iterator[Gap]:
    for each in mutants:
        diff = _described(each)
        if each.verdict == "grader_error":
            yield Gap("grader error", f"{each.check}: {each.message}\non: {diff}")
        elif each.verdict == "passed" and not each.equivalent:
            yield Gap("surviving mutant", diff)


def entries_to_paste(mutants: list[MutantOutcome]) -> list[str]:
    survivors = [each for each in mutants if each.verdict == "passed" and not each.equivalent]
    return list(dict.fromkeys(map(entry, survivors)))


def _described(wrong: MistakeOutcome | MutantOutcome, words: str = "") -> str:
    if isinstance(wrong, MistakeOutcome):
        return wrong.label + words
    return f"{wrong.file}, line {wrong.line}{words}\n- {wrong.old}\n+ {wrong.new}"


def _label(run: AuditRun) -> str:
    return f"{run.solution} with seed {run.seed}" if run.seed else run.solution
