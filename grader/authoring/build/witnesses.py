"""Cases that the build adds: a small one that exposes a mistake, and ordinary ones that junk fails in a corner."""

from concurrent.futures import Future

from grader.authoring.build.digests import check_digests, digest, mistake_digest
from grader.authoring.build.examples import Plain
from grader.authoring.build.searching import smallest_failure
from grader.authoring.build.storing import case_sets
from grader.authoring.junk.submissions import KINDS, STUB, junk_files
from grader.authoring.trials import earns_points, falls_short, graded, with_checks
from grader.course import staff_code
from grader.course.assignment import Assignment
from grader.course.cases import Store, Witness, pack
from grader.course.declared import ORDINARY
from grader.course.large_arrays import encode_apart
from grader.course.layout import CHECKS
from grader.course.mistakes import Mistake, mistaken_files
from grader.grading.pool import Pool, sandbox
from grader.grading.submission import Submission
from grader.grading.verdicts import CheckResult

_TRIES = 600
_SMALL_ENOUGH = 10
"""A mistake that fails one of this many simplest cases needs no smaller one."""


def find_witnesses(
    assignment: Assignment, mistakes: dict[str, Mistake], previous: Store, pool: Pool
) -> dict[str, Witness]:
    searches: dict[str, Future[Witness]] = {}
    known = {}
    for name, mistake in mistakes.items():
        key = mistake_digest(mistake)
        if (earlier := previous.witnesses.get(name)) and earlier.digest == key:
            known[name] = earlier
        else:
            searches[name] = pool.submit(_of_mistake, assignment, mistake)
    known |= _of_corners(assignment, previous, pool)
    return dict(sorted((known | {name: search.result() for name, search in searches.items()}).items()))


def _of_mistake(assignment: Assignment, mistake: Mistake) -> Witness:
    files, key = mistaken_files(assignment, mistake), mistake_digest(mistake)
    spec = assignment.manifest.questions[mistake.question]
    grade = graded(assignment, files, [mistake.question], stop_early=True)
    first = next(filter(falls_short, grade.checks), None)
    checks = list(dict.fromkeys([*spec.public, *spec.hidden]))
    if first:
        checks, at = [first.check], first.failure.case if first.failure else None
        name = assignment.checks[first.check].cases or ""
        is_costly = first.verdict in (
            "timeout",
            "memory",
            "crashed",
        )  # shrinking would pay for it at each step
        if not first.hidden and (at is None or at < _SMALL_ENOUGH or is_costly or not mistake.says):
            return Witness(key, name, pack([]), is_costly)
    for check in checks:
        name = assignment.checks[check].cases or ""
        if name and (strategy := case_sets(assignment)[name].strategy) is not None:
            with staff_code.blamed_on(assignment.folder / CHECKS):
                found = smallest_failure(
                    assignment, Submission(files), sandbox(), check, strategy, assignment.id, _TRIES
                )
            if found:
                return Witness(key, name, pack([found], assignment.array_folder))
    return Witness(key, name, pack([]))


def _of_corners(assignment: Assignment, previous: Store, pool: Pool) -> dict[str, Witness]:
    """Where a corner's answer is always 0, say, `return 0` would earn its points."""
    logic, recipes = check_digests(assignment), assignment.store.recipes
    found, missing, keys = {}, {}, {}
    for question, spec in assignment.manifest.questions.items():
        for label, corner in spec.corners.items():
            if base := assignment.checks.get(corner.of):
                name = f"{question}_{label}"
                keys[name] = digest([logic[name], recipes.get(str(base.cases))])
                if (earlier := previous.witnesses.get(f"corner {name}")) and earlier.digest == keys[name]:
                    found[f"corner {name}"] = earlier
                else:
                    missing[name] = corner.of
    kinds = [kind for kind in KINDS if kind != STUB] if missing else []
    trials = [pool.submit(_against_junk, assignment, kind, missing) for kind in kinds]
    for name in missing:
        cases = [trial.result()[name] for trial in trials if name in trial.result()]
        distinct = {encode_apart(case)[0]: case for case in cases}
        found[f"corner {name}"] = Witness(
            keys[name],
            str(assignment.checks[name].cases),
            pack([*distinct.values()], assignment.array_folder),
        )
    return found


def _against_junk(assignment: Assignment, kind: str, bases: dict[str, str]) -> dict[str, Plain]:
    """For each corner that this junk passes, the simplest ordinary case that it fails."""
    files = junk_files(assignment, kind)

    def results(checks: set[str]) -> list[CheckResult]:
        questions = {assignment.checks[name].question for name in checks}
        chosen = with_checks(assignment, lambda name, hidden: name in checks)
        return graded(chosen, files, questions).checks if checks else []

    passed = {result.check for result in results(set(bases)) if earns_points(result)}
    cases: dict[str, Plain] = {}
    for result in results({bases[name] for name in passed}):
        if result.failure and result.failure.case is not None:
            case = assignment.cases(result.check, result.hidden)[result.failure.case]
            cases.setdefault(result.check, {**vars(case), ORDINARY: True})
    return {name: cases[bases[name]] for name in passed if bases[name] in cases}
