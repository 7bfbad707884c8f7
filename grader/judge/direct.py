"""The submission called in this very process: for a student's own debugger, and never for a grade."""

import contextlib
import copy
import os
import runpy
import sys
import tempfile
from pathlib import Path
from types import ModuleType
from typing import Any

from grader.checking.student import Function, ProgramRun
from grader.course import staff_code
from grader.judge.proxy import Call, Program


class DirectCaller:
    """`Proxy(DirectCaller(path))` is a `student` whose frames a debugger can step into."""

    def __init__(self, path: Path) -> None:
        self._path = path.resolve()
        self._module: ModuleType | None = None

    def call(self, call: Call) -> Any:
        self._module = self._module or staff_code.run_file(self._path)
        args = [value if isinstance(value, Function) else copy.deepcopy(value) for value in call.args]
        return getattr(self._module, str(call.name))(*args, **call.kwargs)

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
