"""A submission that is ready to be called."""

import contextlib
import functools
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from pathlib import Path

from grader.course.assignment import Assignment
from grader.course.libraries import offered
from grader.course.manifest import Forbidden
from grader.execution.protocol.messages import Bans, CorrectHelper, Load
from grader.execution.sandbox.limits import Budget, SubmissionClock
from grader.execution.sandbox.sandbox import HASH_SEEDS, Sandbox
from grader.execution.worker.bans import COMPLEX_NUMBERS
from grader.grading.calls.staff_objects import StaffObjects
from grader.grading.loading import imports
from grader.grading.loading.modules import STATEMENTS_IN_ALL, LoadedModule, Skipped
from grader.grading.submission import Submission

_MAX_NOTES = 12
_HELPER_PATIENCE = 3
"""Each call of a correct helper is a round trip, so code that uses one gets this multiple of its limits."""

Helpers = Callable[[StaffObjects], list[CorrectHelper]]


@dataclass(frozen=True)
class Loading:
    """One way to load a question's file."""

    bans_at_top_level: bool = False
    helpers: Helpers | None = None


def as_bans(forbidden: Forbidden) -> Bans:
    return Bans(tuple(forbidden.functions), forbidden.complex_numbers, forbidden.loops)


class LoadedSubmission:
    def __init__(self, assignment: Assignment, submission: Submission, sandbox: Sandbox) -> None:
        self.assignment, self.submission, self.sandbox = assignment, submission, sandbox
        self.notes: list[str] = []
        """On the top-level code. They are final before any hidden case runs."""
        self.clock = SubmissionClock()
        staff_files = assignment.staff_files()
        self._files: dict[str, bytes | Path] = {**submission.files, **staff_files}
        self._libraries = offered(assignment.manifest)
        own = [
            submission.files[name]
            for name in sorted(submission.files.keys() - staff_files)
            if name.endswith(".py")
        ]
        support = [staff_files[name].read_bytes() for name in assignment.manifest.support]
        self._imports = imports.imported_modules([*own, *support], self._libraries)
        # Another seed needs another interpreter, which imports the libraries a second time.
        varies = assignment.staff and imports.depends_on_hash_seed(own)
        self.hash_seed, self._later_seed = HASH_SEEDS[0], HASH_SEEDS[1 if varies else 0]
        sandbox.warm_up(self._later_seed)
        for file in assignment.array_folder.glob("*.npy"):
            sandbox.folders.share(file, file.name)
        self._modules: dict[tuple[object, ...], LoadedModule] = {}
        self._skipped = Skipped()

    def change_hash_seed(self) -> None:
        """After the public checks, so that an answer which depends on a set's order shows."""
        if self.hash_seed != self._later_seed:
            self.close()
            self.sandbox.free_libraries(self.hash_seed)
            self.hash_seed = self._later_seed

    def budget(self, question: str, loading: Loading) -> Budget:
        call_seconds, total_seconds, memory_mb = self.assignment.manifest.limits_of(question)
        factor = _HELPER_PATIENCE if loading.helpers else 1
        return Budget(factor * call_seconds, factor * total_seconds, memory_mb, self.clock)

    def module(self, question: str, loading: Loading) -> LoadedModule:
        manifest = self.assignment.manifest
        spec, memory_mb = manifest.questions[question], manifest.limits_of(question).memory_mb
        enforced = as_bans(spec.forbidden) if loading.bans_at_top_level else None
        key = spec.file, spec.program, memory_mb, self.hash_seed, enforced, loading.helpers
        if key not in self._modules:
            staff = StaffObjects()
            seconds = manifest.statement_seconds * (_HELPER_PATIENCE if loading.helpers else 1)
            request = Load(
                spec.file,
                spec.program,
                self.sandbox.folders.shared,
                self._libraries,
                {file: [start for start, _ in cells] for file, cells in self.submission.cells.items()},
                Bans(enforced.functions, enforced.complex_numbers) if enforced else self._all_bans(spec.file),
                enforce_bans=bool(enforced),
                skip=[],
                only_definitions_after=None,
                helpers=loading.helpers(staff) if loading.helpers else [],
                support=self.assignment.manifest.support_modules(),
                keep_figures=any(
                    each.manual and each.file == spec.file for each in manifest.questions.values()
                ),
            )
            self._modules[key] = LoadedModule(
                request,
                self.sandbox.launcher(self.hash_seed, self._imports),
                functools.partial(self.sandbox.folders.create, self._files),
                self.sandbox.folders.require_room,
                functools.partial(Budget, seconds, STATEMENTS_IN_ALL * seconds, memory_mb, self.clock),
                self._skipped,
                staff,
            )
        return self._modules[key]

    def top_level_broke_ban(self, question: str) -> bool:
        forbidden = self.assignment.manifest.questions[question].forbidden
        names = {*forbidden.functions, *([COMPLEX_NUMBERS] if forbidden.complex_numbers else [])}
        return bool(names) and not names.isdisjoint(self.module(question, Loading()).facts.broken_bans)

    def load(self, questions: Collection[str]) -> None:
        notes = []
        for name in questions:
            spec = self.assignment.manifest.questions[name]
            if spec.file in self.submission.files and spec.is_module:
                notes += self._notes_on(self.module(name, Loading()))
        if last := self._skipped.only_definitions_after:
            notes.insert(
                0,
                f"Too much top-level code had to be stopped, so after {self.submission.locate(*last)} "
                "only imports, definitions and constants were run.",
            )
        self.notes = list(dict.fromkeys(notes))[:_MAX_NOTES]

    def keep_only(self, helpers: Helpers) -> None:
        """A worker that waits to be copied holds tens of megabytes of a large library."""
        for key, module in list(self._modules.items()):
            if key[-1] != helpers:
                module.close()
                if key[-1]:  # otherwise the facts about the student's own top-level code are still needed
                    del self._modules[key]

    def close(self) -> None:
        with contextlib.ExitStack() as stack:
            for module in self._modules.values():
                stack.callback(module.close)

    def _notes_on(self, module: LoadedModule) -> list[str]:
        locate = self.submission.locate
        notes = [f"{locate(*note.place)}: {note.text[:1000]}" for note in module.notes]
        notes += [
            f"{locate(*place)}: this statement overwrites your earlier `{name}`."
            for name, place in module.facts.overwritten.items()
        ]
        if module.slow:
            seconds = self.assignment.manifest.statement_seconds
            notes.append(
                f"Top-level code in {module.request.file} comes near the limit of {seconds:g} s for one statement."
            )
        return notes

    def _all_bans(self, file: str) -> Bans:
        specs = [spec for spec in self.assignment.manifest.questions.values() if spec.file == file]
        functions = dict.fromkeys(name for spec in specs for name in spec.forbidden.functions)
        return Bans(tuple(functions), any(spec.forbidden.complex_numbers for spec in specs))


@contextlib.contextmanager
def load(
    assignment: Assignment, submission: Submission, sandbox: Sandbox, questions: Collection[str]
) -> Iterator[LoadedSubmission]:
    with contextlib.closing(LoadedSubmission(assignment, submission, sandbox)) as loaded:
        loaded.load(questions)
        yield loaded
