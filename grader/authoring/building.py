"""`grader build`: store the cases, prove that the solution and the stub score as they should, and publish."""

from pathlib import Path

from grader.authoring.handouts import filled_handout
from grader.authoring.publishing import public_store, published_files
from grader.course import cases
from grader.course.assignment import Assignment
from grader.course.course import Course
from grader.course.layout import CASES, PUBLISHED
from grader.errors import UsageError
from grader.files import write_atomically
from grader.judge.grade import Failure
from grader.judge.grading import grade_submission
from grader.sandbox.sandbox import Sandbox
from grader.submission import Submission


def build(course: Course, assignment: Assignment, sandbox: Sandbox) -> str:
    """Nothing is written unless all is well. Returns a line that sums it up."""
    from grader.authoring import locking  # Hypothesis is slow to import, and `--check` has no use for it

    previous = locking.previous_store(assignment)
    assignment = assignment.with_store(locking.drawn_store(assignment, previous=previous))
    files = _generated_files(course, assignment)  # before the slow part, so that its errors come at once
    require_full_marks(assignment, sandbox)
    assignment = assignment.with_store(locking.with_mistakes(assignment, previous, sandbox))
    require_full_marks(assignment, sandbox)
    stubs = {name: files[assignment.stub_folder / name] for name in assignment.manifest.wanted()}
    for result in grade_submission(assignment, Submission(stubs), sandbox, explain=False).checks:
        if result.verdict in ("passed", "grader_error"):
            raise UsageError(
                f"{assignment.id}: the stub gets `{result.verdict}` on `{result.check}`; it must fail"
            )
    stored = cases.dump(assignment.store)
    files = {assignment.folder / CASES: stored, **_generated_files(course, assignment)}
    for path in _strays(assignment, files):
        path.unlink()
    for path, content in files.items():
        if not path.is_file() or path.read_bytes() != content:
            write_atomically(path, content)
    count = sum(len(each.origins) for each in assignment.store.lists.values())
    mistakes = len(assignment.store.advice)
    return f"{assignment.id}: {count} cases in {len(stored) / 1000:.0f} KB, {mistakes} named mistakes"


def require_full_marks(assignment: Assignment, sandbox: Sandbox) -> None:
    grade = grade_submission(assignment, Submission(assignment.solution_files()), sandbox, stop_early=True)
    for result in grade.checks:
        if failure := result.failure:
            cause = " | ".join(" ".join(fact.split()) for fact in facts_of(failure))
            raise UsageError(f"{assignment.id}: the solution fails `{result.check}`: {cause}")


def facts_of(failure: Failure) -> list[str]:
    """What an author needs to see when a correct solution fails."""
    facts = [failure.message, *failure.where[-1:], "; ".join(failure.calls)[-400:]]
    facts += [f"expected {failure.expected}, got {failure.got}"[:400]] * bool(failure.expected)
    return list(filter(None, facts))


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
            stale += [path] * (cases.read(path, f"run `grader build {assignment.id}`") != store)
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
    earlier = [*folder.glob("data/**/*"), *folder.glob(f"{PUBLISHED}/*")]
    if (folder / PUBLISHED / "id").is_file():
        earlier += [folder / name for name in Assignment.published(folder).manifest.wanted()]
    return [path for path in earlier if path.is_file() and path not in files]
