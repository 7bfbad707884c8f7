"""One file of a submission, with its top-level code run once for as many workers as are asked for."""

import functools
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from msgspec import structs

from grader.execution.protocol.messages import Load, Loaded, Note, Place
from grader.execution.sandbox import folders
from grader.execution.sandbox.limits import Budget, Watch, WorkerLost
from grader.execution.sandbox.process import Launcher, MachineFault
from grader.execution.sandbox.worker import Worker
from grader.grading.calls.connection import CallFailed, Connection, as_failure
from grader.grading.calls.staff_objects import StaffObjects

if TYPE_CHECKING:
    from grader.execution.sandbox.copying import Original

MOST_STOPS = 3
"""After so many statements had to be stopped, only imports, definitions and plain constants are run."""
STATEMENTS_IN_ALL = 10
"""All of a file's top-level code may take as long as this many statements."""
_ADVICE = 'Put experiments under `if __name__ == "__main__":`.'


@dataclass
class Skipped:
    """What had to be stopped in a submission. Every later load leaves it out."""

    statements: dict[Place, str] = field(default_factory=dict)
    only_definitions_after: Place | None = None


@dataclass
class LoadedModule:
    request: Load
    launcher: Launcher
    new_folder: Callable[[], str]
    require_room: Callable[[], None]
    new_budget: Callable[[], Budget]
    """For one load."""
    skipped: Skipped
    staff: StaffObjects

    def __post_init__(self) -> None:
        self.notes: list[Note] = []
        self.facts = Loaded([], {}, False)
        self.slow = False
        self._failure: CallFailed | None = None
        self._original: Original | None = None
        self._unused: Connection | None = None
        if not self.request.program:
            try:
                self._unused = self._load(forkable=True)
            except CallFailed as failure:
                self._failure = failure
        if self._unused and self.facts.forkable:
            from grader.execution.sandbox import copying  # Linux only

            self._original = copying.Original(self._unused.worker)
        elif self._unused and self._unused.worker.process.just_forked:
            self.close()  # its threads would run on unwatched

    def connect(self, budget: Budget) -> Connection:
        """A fresh worker. Where none can be copied, the top-level code runs again, on time of its own."""
        if self._failure:
            raise self._failure
        if self._original:
            if worker := self._original.copy(budget):
                return Connection(worker, self.staff)
            self.close()
        connection, self._unused = self._unused or self._load(forkable=False), None
        worker = connection.worker
        as_new = self.request.program and worker.process.just_forked
        worker.watch = Watch(worker.process.pid, worker.folder, budget, as_new)
        connection.notes.clear()
        return connection

    def close(self) -> None:
        unused, self._unused, self._original = self._unused, None, None
        if unused:
            unused.close()

    def _load(self, forkable: bool) -> Connection:
        doubted = False
        while True:
            connection = self._start(forkable)
            try:
                outcome = self._run_top_level(connection)
                if connection.notes or not isinstance(outcome, Loaded):
                    self.require_room()
            except BaseException:
                connection.close()
                raise
            doubt = any(note.doubt_machine for note in connection.notes) or getattr(
                outcome, "doubt_machine", False
            )
            if isinstance(outcome, Loaded) and (doubted or not doubt):
                self.facts, self.slow = outcome, connection.worker.watch.budget.nearly_spent()
                stops = [Note(place, reason) for place, reason in self.skipped.statements.items()]
                self.notes = [
                    structs.replace(stop, text=_stop_note(stop.text)) for stop in stops
                ] + connection.notes
                self.staff.make_lasting()
                return connection
            connection.close()
            if doubt and not doubted:
                doubted = True
            elif isinstance(outcome, CallFailed):
                self._skip(connection.running, outcome)

    def _start(self, forkable: bool) -> Connection:
        folder, budget = self.new_folder(), self.new_budget()
        clean_up = functools.partial(folders.remove, folder)
        try:
            worker = Worker(self.launcher.start(folder, budget.memory_mb, forkable), folder, budget)
        except MachineFault:
            clean_up()
            raise
        return Connection(worker, self.staff, clean_up)

    def _run_top_level(self, connection: Connection) -> Loaded | CallFailed:
        skip = [(file, line, reason) for (file, line), reason in self.skipped.statements.items()]
        request = structs.replace(
            self.request, skip=skip, only_definitions_after=self.skipped.only_definitions_after
        )
        connection.loading = True
        try:
            connection.worker.watch.budget.check()
            connection.worker.send(request)
            return connection.reply(Loaded)
        except CallFailed as failure:
            return failure
        except WorkerLost as lost:
            return as_failure(lost)
        finally:
            connection.loading = False

    def _skip(self, running: list[Place], failure: CallFailed) -> None:
        skipped = self.skipped
        if not running or running[-1] in skipped.statements or len(skipped.statements) >= 2 * MOST_STOPS:
            failure.fatal, failure.in_one_call = True, False
            raise failure
        if failure.verdict == "timeout" and not failure.in_one_call:
            seconds = self.new_budget().total_seconds
            skipped.statements[running[-1]] = f"All top-level code together may take {seconds:g} s."
        else:
            skipped.statements[running[-1]] = failure.message
            if len(skipped.statements) < MOST_STOPS:
                return
        skipped.only_definitions_after = skipped.only_definitions_after or running[-1]


def _stop_note(reason: str) -> str:
    return f"this top-level statement did not finish and was skipped. {reason} {_ADVICE}"
