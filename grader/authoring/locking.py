"""Working out an assignment's stored cases, witnesses and signatures, keeping whatever still holds."""

import hashlib
import itertools

from msgspec import structs
from tqdm import tqdm

from grader.authoring.digests import recipe_digests
from grader.authoring.drawing import case_list, draw_lists, without_witnesses
from grader.authoring.searching import search
from grader.authoring.sources import CaseSource, read_case_sets
from grader.course import cases, staff_code
from grader.course.assignment import Assignment
from grader.course.cases import CaseList, Store, Witness, pack, phase, unpack
from grader.course.layout import CASES, CHECKS
from grader.course.mistakes import Mistake, mistaken_files, read_mistakes
from grader.errors import UsageError
from grader.judge.bench import set_up
from grader.judge.grading import grade_submission
from grader.judge.session import Session
from grader.judge.signatures import record_signature
from grader.sandbox.limits import Allowance
from grader.sandbox.sandbox import Sandbox
from grader.submission import Submission

_WITNESS_TRIES = 600


def drawn_store(assignment: Assignment, seed: str = "", previous: Store | None = None) -> Store:
    """Fixed and drawn cases alone. Those of `previous` are kept, so that a new hint changes no student's inputs."""
    lists: dict[str, CaseList] = {}
    sets = read_case_sets(assignment)
    for name in tqdm(sets, f"{assignment.id}: drawing", leave=False, disable=None if previous else True):
        keys = [f"{name}/{phase(hidden)}" for each, hidden in assignment.needed_lists() if each == name]
        if previous and all(key in previous.lists for key in keys):
            lists |= {key: case_list(without_witnesses(previous.lists[key])) for key in keys}
        else:
            lists |= draw_lists(assignment, name, sets[name], f"{assignment.id}/{seed}")
    recipes = recipe_digests(assignment)
    return Store(
        drawn_from=assignment.drawn_from, judged_by=assignment.judged_by, lists=lists, recipes=recipes
    )


def previous_store(assignment: Assignment) -> Store:
    """What is stored, less the sets that would be drawn from something else today."""
    try:
        stored = cases.read(assignment.folder / CASES, "")
    except UsageError:
        return Store()
    kept = {name for name, digest in recipe_digests(assignment).items() if stored.recipes.get(name) == digest}
    if stored.drawn_from == assignment.drawn_from:  # all that an older cases.bin can tell
        kept |= assignment.recipes.keys() - stored.recipes.keys()
    return Store(
        lists={key: each for key, each in stored.lists.items() if key.partition("/")[0] in kept},
        witnesses={name: each for name, each in stored.witnesses.items() if each.cases in kept},
    )


def with_mistakes(assignment: Assignment, previous: Store, sandbox: Sandbox) -> Store:
    """Adds to `assignment.store` a witness, a signature and the advice for each named mistake."""
    mistakes, sets = read_mistakes(assignment), read_case_sets(assignment)
    witnesses = {}
    for name, mistake in tqdm(mistakes.items(), f"{assignment.id}: shrinking", leave=False, disable=None):
        digest = hashlib.sha256(repr((mistake.question, mistake.edits, mistake.code)).encode()).hexdigest()[
            :16
        ]
        known = previous.witnesses.get(name)
        fresh = known and known.digest == digest and known.cases in sets
        witnesses[name] = known if known and fresh else _witness(assignment, mistake, digest, sets, sandbox)
    lists = {}
    for key, stored in assignment.store.lists.items():
        own = [
            case
            for each in witnesses.values()
            if each.cases == key.partition("/")[0]
            for case in unpack(each.packed)
        ]
        lists[key] = case_list(without_witnesses(stored) + [(case, "witness") for case in own])
    advice = {name: " ".join(mistake.says.split()) for name, mistake in mistakes.items()}
    store = structs.replace(assignment.store, lists=lists, witnesses=witnesses, advice=advice)
    return structs.replace(store, signatures=_signatures(assignment.with_store(store), mistakes, sandbox))


def _witness(
    assignment: Assignment, mistake: Mistake, digest: str, sets: dict[str, CaseSource], sandbox: Sandbox
) -> Witness:
    submission = Submission(mistaken_files(assignment, mistake))
    spec = assignment.manifest.questions[mistake.question]
    grade = grade_submission(assignment, submission, sandbox, [mistake.question], explain=False)
    failing = [result.check for result in grade.checks if result.verdict != "passed"]
    with set_up(assignment, submission, sandbox, [mistake.question]) as bench:
        for check in dict.fromkeys(failing or [*spec.public, *spec.hidden]):
            name = assignment.checks[check].cases
            if name and (strategy := sets[name].strategy) is not None:
                with staff_code.blamed_on(assignment.folder / CHECKS):
                    if case := search(bench, check, strategy, assignment.id, _WITNESS_TRIES):
                        return Witness(digest, name, pack([case]))
    return Witness(digest, next(iter(sets), ""), pack([]))


def _signatures(
    assignment: Assignment, mistakes: dict[str, Mistake], sandbox: Sandbox
) -> dict[str, dict[str, dict[str, bytes]]]:
    signatures: dict[str, dict[str, dict[str, bytes]]] = {}
    for name, mistake in tqdm(mistakes.items(), f"{assignment.id}: signing", leave=False, disable=None):
        submission = Submission(mistaken_files(assignment, mistake))
        with set_up(assignment, submission, sandbox, [mistake.question]) as bench:
            for question, hidden in itertools.product(_on_the_same_code(assignment, mistake), (False, True)):
                session = Session(bench, question, Allowance(*assignment.manifest.limits_of(question)))
                with session, staff_code.blamed_on(assignment.folder / CHECKS):
                    signature = record_signature(session, hidden)
                if signature:
                    signatures.setdefault(f"{question}/{phase(hidden)}", {})[name] = signature
    return signatures


def _on_the_same_code(assignment: Assignment, mistake: Mistake) -> list[str]:
    """A mistake shows in every question on its function or program, and must get the same name there."""
    questions = assignment.manifest.questions
    own = questions[mistake.question]
    return [name for name, each in questions.items() if (each.file, each.defines) == (own.file, own.defines)]
