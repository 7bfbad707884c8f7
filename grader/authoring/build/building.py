"""`grader build`: store the cases, prove that the solution and the stub score as they should, and publish."""

from pathlib import Path

from grader.authoring.build.handouts import filled_handout
from grader.authoring.build.publishing import public_store, published_files
from grader.authoring.junk.submissions import STUB, junk_files
from grader.authoring.trials import earns_points, facts_of, falls_short, graded
from grader.course import cases
from grader.course.assignment import Assignment
from grader.course.course import Course
from grader.course.layout import ARRAYS, CASES, PUBLISHED, UNTOUCHED
from grader.course.mistakes import read_mistakes
from grader.errors import UsageError
from grader.execution.sandbox.sandbox import Sandbox
from grader.files import write_atomically
from grader.grading.pool import Pool


def build(course: Course, assignment: Assignment, pool: Pool) -> str:
    """Nothing is written unless all is well. Returns a line that sums it up."""
    # Hypothesis is slow to import, and `--check` has no use for it.
    from grader.authoring.build.signing import signed_store
    from grader.authoring.build.storing import (
        drawn_store,
        previous_store,
        remove_unused_arrays,
        with_witnesses,
    )
    from grader.authoring.build.witnesses import find_witnesses

    previous, mistakes = previous_store(assignment), read_mistakes(assignment)
    assignment = assignment.with_store(drawn_store(assignment, previous, pool))
    _generated_files(course, assignment)  # before the slow part, so that its errors come at once
    known = with_witnesses(assignment, previous.witnesses)
    _prove(assignment.with_store(known), pool)
    store = with_witnesses(assignment, find_witnesses(assignment, mistakes, previous, pool))
    assignment = assignment.with_store(store)
    if store.lists != known.lists:
        _prove(assignment, pool)
    assignment = assignment.with_store(signed_store(assignment, mistakes, previous, pool))

    stored = cases.dump(assignment.store)
    files = {assignment.folder / CASES: stored, **_generated_files(course, assignment)}
    for path in _strays(assignment, files):
        path.unlink()
    for path, content in files.items():
        if not path.is_file() or path.read_bytes() != content:
            write_atomically(path, content)
    remove_unused_arrays(assignment)
    count = sum(len(each.origins) for each in assignment.store.lists.values())
    named = len(assignment.store.advice)
    return f"{assignment.id}: {count} cases in {len(stored) / 1000:.0f} KB, {named} named mistakes"


def _prove(assignment: Assignment, pool: Pool) -> None:
    for proof in [
        pool.submit(require_full_marks, assignment),
        pool.submit(_require_stub_to_fail, assignment),
    ]:
        proof.result()


def require_full_marks(assignment: Assignment, sandbox: Sandbox | None = None) -> None:
    grade = graded(assignment, assignment.solution_files(), explain=True, stop_early=True, sandbox=sandbox)
    for result in filter(falls_short, grade.checks):
        cause = " | ".join(" ".join(fact.split()) for fact in facts_of(result))
        raise UsageError(f"{assignment.id}: the solution fails `{result.check}`: {cause}")


def _require_stub_to_fail(assignment: Assignment) -> None:
    for result in graded(assignment, junk_files(assignment, STUB)).checks:
        if earns_points(result) or result.verdict == "grader_error":
            raise UsageError(
                f"{assignment.id}: the stub gets `{result.verdict}` on `{result.check}`; it must fail"
            )


def stale_files(course: Course, assignment: Assignment) -> list[str]:
    assignment.checks  # noqa: B018  # a faulty course is an error, not a stale file
    try:
        store = public_store(assignment)
    except UsageError:
        return [(assignment.folder / CASES).relative_to(course.root).as_posix()]
    files = _generated_files(course, assignment)
    stale = _strays(assignment, files)
    for path, content in files.items():
        if not path.is_file():
            stale.append(path)
        elif path.name == CASES:  # zlib's bytes differ between its builds
            if cases.read(path, f"run `grader build {assignment.id}`") != store:
                stale.append(path)
        elif path.read_bytes().replace(b"\r\n", b"\n") != content.replace(b"\r\n", b"\n"):
            stale.append(path)
    return [path.relative_to(course.root).as_posix() for path in stale]


def _generated_files(course: Course, assignment: Assignment) -> dict[Path, bytes]:
    files = {assignment.stub_folder / name: content for name, content in published_files(assignment).items()}
    if (handout := course.handout(assignment.id)).is_file():
        files[handout] = filled_handout(course, assignment).encode()
    return files


def _strays(assignment: Assignment, files: dict[Path, bytes]) -> list[Path]:
    """What an earlier build wrote and this one would not. Anything else there is somebody's, and is left."""
    folder = assignment.stub_folder
    earlier = [
        *folder.glob("data/**/*"),
        *folder.glob(f"{PUBLISHED}/*"),
        *folder.glob(f"{PUBLISHED}/{ARRAYS}/*"),
    ]
    if (folder / PUBLISHED / "id").is_file():
        manifest = Assignment.published(folder).manifest
        for name in (*manifest.starters(), *manifest.support):
            earlier += [folder / name, folder / PUBLISHED / name, folder / PUBLISHED / f"{name}{UNTOUCHED}"]
    return [path for path in dict.fromkeys(earlier) if path.is_file() and path not in files]
