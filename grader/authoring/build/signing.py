"""Recording each named mistake's wrong answers, by which grading knows it in a student's code."""

import functools
from pathlib import Path

from msgspec import structs

from grader import checking
from grader.authoring.build.digests import check_digests, digest, mistake_digest
from grader.authoring.build.searching import case_marks
from grader.course import staff_code
from grader.course.assignment import Assignment
from grader.course.cases import Marks, Store, phase
from grader.course.layout import CHECKS
from grader.course.mistakes import Mistake, mistaken_files
from grader.grading.diagnosis import named_mistakes
from grader.grading.pool import Pool, sandbox
from grader.grading.submission import Submission

_LEAST_PASSED = 0.1
"""Any typo raises on nearly every case, so a mistake that only raises must pass this share of them."""


def signed_store(assignment: Assignment, mistakes: dict[str, Mistake], previous: Store, pool: Pool) -> Store:
    """A mistake is run again only on a check whose code or cases have changed."""
    store, logic = assignment.store, check_digests(assignment)
    lists = {key: digest(stored.packed) for key, stored in store.lists.items()}
    named = {name: mistake for name, mistake in mistakes.items() if mistake.says}
    unsigned = {name: mistake for name, mistake in named.items() if not store.witnesses[name].is_costly}
    marks: dict[str, Marks] = {}
    signatures: dict[str, dict[str, dict[str, bytes]]] = {}

    def keys_of(mistake: Mistake, hidden: bool) -> dict[str, str]:
        # It shows in every question on its function or program, and must get the same name there.
        questions = assignment.manifest.on_the_same_code(mistake.question)
        checks = [name for each in questions for name in assignment.manifest.questions[each].points(hidden)]
        cases = {name: lists.get(f"{assignment.checks[name].cases}/{phase(hidden)}") for name in checks}
        return {
            name: digest([_engine(), mistake_digest(mistake), logic[name], cases[name]]) for name in checks
        }

    for hidden in (False, True):
        keys = {name: keys_of(mistake, hidden) for name, mistake in unsigned.items()}
        runs = {
            name: pool.submit(_run, assignment, unsigned[name], checks, hidden)
            for name, own in keys.items()
            if (checks := [check for check, key in own.items() if key not in previous.marks])
        }
        for name, own in keys.items():
            fresh = runs[name].result() if name in runs else {}
            by_question: dict[str, dict[str, Marks]] = {}
            for check, key in own.items():
                marks[key] = fresh[check] if check in fresh else previous.marks[key]
                by_question.setdefault(assignment.checks[check].question, {})[check] = marks[key]
            for question, observed in by_question.items():
                if signature := _signature(observed):
                    signatures.setdefault(f"{question}/{phase(hidden)}", {})[name] = signature
            # The public cases settle the name wherever they show the mistake at all.
            if any(any(marks[key].cases) or not marks[key].is_whole for key in own.values()):
                del unsigned[name]
    advice = {name: " ".join(mistake.says.split()) for name, mistake in named.items()}
    return structs.replace(store, advice=advice, signatures=signatures, marks=marks)


@functools.cache
def _engine() -> str:
    """Another grader may compare or mark answers otherwise."""
    paths = [*sorted(Path(checking.__file__).parent.glob("*.py")), Path(named_mistakes.__file__)]
    return digest([path.read_text("utf-8") for path in paths])


def _run(assignment: Assignment, mistake: Mistake, checks: list[str], hidden: bool) -> dict[str, Marks]:
    submission = Submission(mistaken_files(assignment, mistake))
    with staff_code.blamed_on(assignment.folder / CHECKS):
        return case_marks(assignment, submission, sandbox(), checks, hidden)


def _signature(observed: dict[str, Marks]) -> dict[str, bytes]:
    """Empty if it would not tell this mistake from many others."""
    every = b"".join(each.cases for each in observed.values())
    is_telling = any(each.any_wrong for each in observed.values()) or every.count(0) >= _LEAST_PASSED * len(
        every
    )
    if not is_telling or not all(each.is_whole for each in observed.values()):
        return {}
    return {check: each.cases for check, each in observed.items() if any(each.cases)}
