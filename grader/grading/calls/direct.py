"""The submission called in this very process: for a student's own debugger, and never for a grade."""

import contextlib
import copy
import functools
import os
import runpy
import sys
import tempfile
from pathlib import Path
from types import ModuleType
from typing import Any

from grader.checking.staff_objects import StaffObject
from grader.checking.student import Function, ProgramRun
from grader.course import staff_code
from grader.grading.calls.proxy import Invocation, Program


class DirectCaller:
    """`Proxy(DirectCaller(path))` is a `student` whose frames a debugger can step into."""

    def __init__(self, path: Path, root: Path | None = None) -> None:
        """`root` is the folder that holds its package, if it is in one."""
        self._path, self._root = path.resolve(), root and root.resolve()
        self._module: ModuleType | None = None

    def call(self, invocation: Invocation) -> Any:
        self._module = self._module or staff_code.run_file(self._path, self._root)
        target: Any = functools.reduce(getattr, invocation.target.path, self._module)
        if invocation.args is None:
            return target
        return target(*map(_as_given, invocation.args), **invocation.kwargs)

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


def _as_given(value: Any) -> Any:
    if isinstance(value, StaffObject):
        return value.target
    return value if isinstance(value, Function) else copy.deepcopy(value)
