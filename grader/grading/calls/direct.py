"""The submission called in this very process: for a student's own debugger, and never for a grade."""

import contextlib
import functools
import os
import runpy
import sys
import tempfile
from collections.abc import Collection
from pathlib import Path
from types import ModuleType
from typing import Any

from grader.checking.staff_objects import StaffObject
from grader.checking.student import ProgramRun
from grader.course import staff_code
from grader.execution.protocol.codec import decode, encode
from grader.execution.protocol.messages import StudentObject
from grader.execution.protocol.probes import PROBES
from grader.grading.calls.proxy import Handle, Invocation, Program


class DirectCaller:
    """`Proxy(DirectCaller(path, root))` is a `student` whose frames a debugger can step into."""

    def __init__(self, path: Path, root: Path, support: Collection[str] = ()) -> None:
        """`root` is the folder that holds the file's package, and the `support` modules."""
        self._path, self._root, self._support = path.resolve(), root.resolve(), support
        self._module: ModuleType | None = None
        self._kept: list[Any] = []

    def call(self, invocation: Invocation) -> Any:
        """Values are copied as they would be for a worker, so both sides get the types that they expect."""
        value = self._find(invocation.target)
        if invocation.args is not None:
            arguments = encode([list(invocation.args), invocation.kwargs], self._keep)
            args, kwargs = decode(arguments, self._as_given, writable=True)
            function = functools.partial(PROBES[invocation.probe], value) if invocation.probe else value
            value = function(*args, **kwargs)
        if invocation.makes_object:
            return self._handle(self._keep(value))
        return decode(encode(value, self._keep), self._handle)

    def read_file(self) -> tuple[str, bytes]:
        return self._path.name, self._path.read_bytes()

    def _find(self, target: StudentObject) -> Any:
        if target.slot is not None:
            return functools.reduce(getattr, target.path, self._kept[target.index])
        if (name := target.path[0]) in self._support:
            return functools.reduce(getattr, target.path[1:], staff_code.run_file(self._root / f"{name}.py"))
        self._module = self._module or staff_code.run_file(self._path, self._root)
        return functools.reduce(getattr, target.path, self._module)

    def _keep(self, item: Any) -> list[int]:
        self._kept.append(item)
        return [len(self._kept) - 1]

    def _handle(self, place: list[int]) -> Handle:
        item = self._kept[place[0]]
        return Handle(self, StudentObject(0, place[0]), type(item).__name__, callable(item))

    def _as_given(self, place: list[int]) -> Any:
        item = self._kept[place[0]]
        if isinstance(item, Handle):
            return self._find(item._target)
        return item.target if isinstance(item, StaffObject) else item

    def run_program(self, program: Program) -> ProgramRun:
        arguments, folder = sys.argv, os.getcwd()
        with tempfile.TemporaryDirectory() as scratch:
            for name, text in program.files.items():
                Path(scratch, name).write_bytes(text.encode())
            sys.argv = [self._path.name, *program.arguments]
            os.chdir(scratch)
            try:
                with contextlib.suppress(SystemExit):
                    runpy.run_path(str(self._path), run_name="__main__")
            finally:
                sys.argv = arguments
                os.chdir(folder)
            paths = [Path(scratch, name) for name in program.outputs]
            return ProgramRun({path.name: path.read_bytes() for path in paths if path.is_file()})
