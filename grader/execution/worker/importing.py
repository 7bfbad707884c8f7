"""How a submission's files are run: in order, as Python would, but past a top-level statement that fails."""

import os
import sys
from bisect import bisect
from collections.abc import Callable, Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from types import CodeType, ModuleType
from typing import Any

from msgspec.structs import replace

from grader.execution.protocol import messages
from grader.execution.protocol.messages import CorrectHelper, Frame, Load, Place, Stopped
from grader.execution.worker import faults, libraries, notebook_tools
from grader.execution.worker.bans import BanGuard
from grader.execution.worker.channel import Channel
from grader.execution.worker.faults import Cause
from grader.execution.worker.figures import FigureLog
from grader.execution.worker.stack import own_file
from grader.execution.worker.statements import Compiler, Statement

_NOT_REACHED = "Too much top-level code had to be stopped before it."


class Importer:
    """The finder and loader of the Python files in the student's folder."""

    def __init__(
        self,
        request: Load,
        folder: str,
        channel: Channel,
        bans: BanGuard,
        stand_in: Callable[[CorrectHelper, Any], Any],
    ) -> None:
        self._request, self._folder, self._channel, self._bans = request, folder, channel, bans
        self._stand_in = stand_in
        self._skip = {(file, line): reason for file, line, reason in request.skip}
        self._compiled: dict[str, tuple[bytes, list[Statement]]] = {}
        self._imported: list[str] = []
        self._loading = self._only_definitions = False
        self.unset: dict[str, Cause] = {}
        self.overwritten: dict[str, Place] = {}
        self.figures = FigureLog()
        if request.keep_figures:
            self.figures.install()
        notebook_tools.install()
        sys.path.insert(0, folder)
        sys.meta_path.insert(sys.meta_path.index(PathFinder), self)
        libraries.admit_only(request.libraries, folder)
        libraries.on_absence(self._note_absence)

    def load(self) -> ModuleType:
        name = self._request.file.removesuffix(".py").replace("/", ".")
        sys.modules.pop(
            name.partition(".")[0], None
        )  # an assignment may name its file like a standard module
        self._loading = True
        try:
            return import_module(name)
        finally:
            self._loading = False

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: Any = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path)
        if spec and spec.origin and spec.origin.endswith(".py") and libraries.is_own(spec, self._folder):
            spec.origin, spec.loader = os.path.abspath(spec.origin), self  # type: ignore[assignment]
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        path = str(module.__file__)
        file = own_file(path, self._folder) or ""
        self._imported.append(module.__name__)
        statements = self._statements(path, file)
        helpers = {helper.name: helper for helper in self._request.helpers if helper.file == file}
        namespace, defined = vars(module), set[str]()
        if self._request.program:  # its files run whole, so a helper is replaced once its file is imported
            _run(statements[0], module)
        namespace.update({name: self._stand_in(each, namespace.get(name)) for name, each in helpers.items()})
        if self._request.program:
            return
        cells = self._request.cells.get(file, [])
        for statement in statements:
            if file == self._request.file:
                if bisect(cells, statement.line) != bisect(cells, self.figures.line):
                    self.figures.finish_open_figures()
                self.figures.line = statement.line
            names = getattr(statement.code, "co_names", ())
            before = {name: namespace.get(name) for name in (*helpers, *defined.intersection(names))}
            self._run_or_skip(statement, module, (file, statement.line))
            for name in [name for name, value in before.items() if namespace.get(name) is not value]:
                if name in helpers:
                    namespace[name] = self._stand_in(helpers[name], namespace.get(name))
                elif len(self.overwritten) < 100 and len(name) < 100:
                    self.overwritten[name] = file, statement.line
            if statement.defines:
                defined.add(statement.defines)

    def forget_modules(self) -> list[ModuleType]:
        """The next import of each of the submission's files will run it again."""
        names, self._imported = self._imported, []
        return [sys.modules.pop(name) for name in names if name in sys.modules and name != "__main__"]

    def describe(self, error: BaseException) -> Stopped:
        return faults.describe(self._bans.broken or error, self._folder, self.unset)

    def _statements(self, path: str, file: str) -> list[Statement]:
        with open(path, "rb", buffering=0) as stream:
            source = stream.read()
        if self._compiled.get(file, (None,))[0] != source:
            compiler = Compiler(path)
            if self._request.program:
                self._compiled[file] = source, compiler.whole(source)
            else:
                self._compiled[file] = source, compiler.statements(source, self._request.cells.get(file, ()))
            self._bans.loops[path] = compiler.loops
        return self._compiled[file][1]

    def _run_or_skip(self, statement: Statement, module: ModuleType, place: Place) -> None:
        reason = self._skip.get(place)
        self._only_definitions |= place == self._request.only_definitions_after
        if not reason and self._only_definitions and statement.computes():
            reason = _NOT_REACHED
        if reason:
            return self._leave_unset(statement, Stopped("raised", reason, [Frame(*place)]))
        timed = self._loading and not isinstance(statement.code, SyntaxError)
        if timed:
            self._channel.send(messages.StatementBegan(place))
        try:
            if self._loading:
                self._bans.arm()
            _run(statement, module)
        except BaseException as error:
            if timed and isinstance(error, MemoryError):
                # What it filled may live on in a global, so have the judge skip it as it would a hang.
                os._exit(faults.OUT_OF_MEMORY_STATUS)
            stopped = self.describe(error)
            self._leave_unset(statement, stopped)
            if isinstance(error, SyntaxError):
                place = place[0], error.lineno or place[1]
            text = f"this statement failed and was skipped. {stopped.reason}"
            self._channel.send(messages.Note(place, text, stopped.doubt_machine))
        if self._loading:
            self._bans.broken = None
        if timed:
            self._channel.send(messages.StatementEnded())

    def _leave_unset(self, statement: Statement, stopped: Stopped) -> None:
        cause = Cause(stopped, is_definition=bool(statement.defines))
        for name in statement.names():
            self.unset.setdefault(name, cause)

    def _note_absence(self, *names: str) -> None:
        error = sys.exc_info()[1]
        assert error
        stopped = replace(faults.describe(error, self._folder, {}), frames=[])
        self.unset.update(dict.fromkeys(names, Cause(stopped)))


def _run(statement: Statement, module: ModuleType) -> None:
    if not isinstance(statement.code, CodeType):
        raise statement.code.with_traceback(None)
    exec(statement.code, vars(module))
