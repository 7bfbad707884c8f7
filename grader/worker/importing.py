"""How a submission's files, and whatever they import, are found and run."""

import marshal
import os
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from importlib.machinery import ModuleSpec, PathFinder
from types import CodeType, ModuleType
from typing import Any

from grader.worker import faults
from grader.worker.bans import Bans
from grader.worker.channel import Channel
from grader.worker.compiling import Statement, compile_statements, compile_whole
from grader.worker.libraries import DISPLAY_LIBRARIES, StandIn, has_fallback

_SLOW_CPU_SECONDS, _SLOW_WALL_SECONDS = 0.05, 0.25


@dataclass
class Importer:
    """A finder and loader for imports made by student code. The standard library's own are left alone."""

    code: str
    channel: Channel
    bans: Bans
    note: Callable[[str], None]
    compiled: dict[str, bytes] = field(default_factory=dict)
    allowed: Sequence[str] = ()
    whole: bool = False
    """Run files as Python would. Otherwise a top-level statement that fails is passed over."""
    surveying: bool = False
    """Tell the judge about each statement, so that it can skip those that hang or are slow."""
    skip: Sequence[faults.Place] = ()
    banned_at_import: bool = True
    replacements: Sequence[tuple[str, str, Any]] = ()
    """A file, a name in it, and what stands in for that."""
    hit_ban: bool = False
    _wanted: str = ""
    _statements: dict[str, list[Statement]] = field(default_factory=dict)
    _loaded: list[str] = field(default_factory=list)

    def load(self, file: str) -> ModuleType:
        self._wanted = file.removesuffix(".py")
        known = sys.modules.get(self._wanted)
        if known and not (getattr(known, "__file__", None) or "").startswith(self.code):
            del sys.modules[self._wanted]  # an assignment may name its file like a standard module
        return __import__(self._wanted)

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: Any = None
    ) -> ModuleSpec | None:
        frame = sys._getframe(1)
        while frame.f_back and "importlib" in frame.f_code.co_filename:
            frame = frame.f_back
        if name != self._wanted and not frame.f_code.co_filename.startswith(self.code):
            return None
        package = name.partition(".")[0]
        real = package in sys.stdlib_module_names or package == "numpy" or package in self.allowed
        folders = [self.code] if path is None else [folder for folder in path if folder.startswith(self.code)]
        spec = PathFinder.find_spec(name, folders)
        if spec and spec.origin and spec.origin.endswith(".py"):
            spec.loader = self  # type: ignore[assignment]
            return spec
        if spec and not spec.origin and not real:  # a plain folder of helpers
            return spec
        if folders and path is not None or (real and package not in DISPLAY_LIBRARIES):
            return None
        if package not in DISPLAY_LIBRARIES and has_fallback(frame.f_code.co_filename, frame.f_lineno):
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)
        return ModuleSpec(name, self)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> ModuleType | None:
        return None if spec.origin else StandIn(spec.name, self._library_used)

    def exec_module(self, module: ModuleType) -> None:
        if isinstance(module, StandIn):
            return
        path = str(module.__file__)
        file = os.path.relpath(path, self.code).replace(os.sep, "/")
        if file not in self._statements:
            self._statements[file] = (
                marshal.loads(self.compiled[file]) if file in self.compiled else self.compile(file)
            )
        self._loaded.append(module.__name__)
        replacements = {name: value for home, name, value in self.replacements if home == file}
        for statement in self._statements[file]:
            if self.whole:
                _run(statement, module)
            elif (file, statement[0]) not in self.skip:
                self._run_tolerantly(statement, module, file)
            vars(module).update(replacements)

    def forget_modules(self) -> list[ModuleType]:
        """The next import of each of the submission's files will run it again."""
        names, self._loaded = self._loaded, []
        return [sys.modules.pop(name) for name in names if name in sys.modules and name != "__main__"]

    def compile(self, file: str) -> list[Statement]:
        path = os.path.join(self.code, file)
        with open(path, "rb") as stream:
            return (compile_whole if self.whole else compile_statements)(stream.read(), path)

    def _run_tolerantly(self, statement: Statement, module: ModuleType, file: str) -> None:
        line, name, _ = statement
        if self.surveying:
            self.channel.send("running", file, line)
        cpu, wall = time.process_time(), time.monotonic()
        self.bans.arm(self.banned_at_import)
        try:
            _run(statement, module)
        except BaseException as error:
            if self.surveying and isinstance(error, MemoryError):
                # What it filled may live on in a global, so have the judge skip it as it would a hang.
                os._exit(faults.OUT_OF_MEMORY_STATUS)
            if name:
                vars(module).setdefault(name, _raising(error))
            if self.surveying:
                _, reason, places = faults.describe(error, self.code)
                at = places[-1][1] if places and isinstance(error, SyntaxError) else line
                self.channel.send("note", file, at, f"this statement failed and was passed over. {reason}")
        self.hit_ban |= self.bans.broken is not None
        slow = time.process_time() - cpu > _SLOW_CPU_SECONDS or time.monotonic() - wall > _SLOW_WALL_SECONDS
        if self.surveying:
            self.channel.send("ran", file, line, slow and not _imports(statement))

    def _library_used(self, name: str) -> None:
        package = name.partition(".")[0]
        if package in DISPLAY_LIBRARIES:
            self.note(f"{package} shows nothing while your code is graded; this costs no points")
        else:
            self.bans.refuse(
                f"Your code uses {name}. `{package}` is not NumPy, the standard library "
                "or a file that you handed in, so it cannot be used here."
            )


def _run(statement: Statement, module: ModuleType) -> None:
    code = statement[2]
    if not isinstance(code, CodeType):
        raise SyntaxError(code[0], (module.__file__, code[1], 1, None))
    exec(code, vars(module))


def _imports(statement: Statement) -> bool:
    """An import is only as slow as the statements in it, and those are skipped one by one."""
    import dis

    code = statement[2]
    steps = dis.get_instructions(code) if isinstance(code, CodeType) else ()
    names = {step.opname for step in steps}
    return "IMPORT_NAME" in names and not any(
        name.startswith("CALL") and "INTRINSIC" not in name for name in names
    )


def _raising(error: BaseException) -> Callable[..., None]:
    """Takes the place of a definition that failed, so that only its callers pay."""

    def broken(*_: Any, **__: Any) -> None:
        raise error.with_traceback(frames)

    frames = error.__traceback__
    return broken
