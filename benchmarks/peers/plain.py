"""An assignment's checks with no grader around them: the student's module is simply imported and called.

The peers and the floor share this, so all of them make the same calls and comparisons as `grader grade`.
"""

import functools
import importlib
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

from grader.checking.checks import Case
from grader.checking.student import ProgramRun


class PlainStudent:
    def __init__(self, path: Path) -> None:
        self.path = path

    def __getattr__(self, name: str) -> Callable[..., Any]:
        function = getattr(importlib.import_module(self.path.stem), name)

        def call(*args: Any) -> Any:
            copies = [value.copy() if isinstance(value, np.ndarray | list) else value for value in args]
            return self.invoke(function, *copies)

        setattr(self, name, call)
        return call

    def invoke(self, function: Callable[..., Any], *args: Any) -> Any:
        return function(*args)

    def run_program(self, arguments: list[str], files: dict[str, str], outputs: list[str]) -> ProgramRun:
        with tempfile.TemporaryDirectory() as folder:
            for name, text in files.items():
                Path(folder, name).write_bytes(text.encode())
            self.execute(list(map(str, arguments)), folder)
            paths = [Path(folder, name) for name in outputs]
            return ProgramRun({path.name: path.read_bytes() for path in paths if path.exists()})

    def execute(self, arguments: list[str], folder: str) -> None:
        subprocess.run([sys.executable, self.path, *arguments], cwd=folder, check=True, capture_output=True)


def load(name: str, folder: str) -> ModuleType:
    """A staff module, without leaving the solution where the student's file should be found."""
    sys.path.insert(0, folder)
    module = importlib.import_module(name)
    sys.path.pop(0)
    for key, loaded in list(sys.modules.items()):
        if (getattr(loaded, "__file__", None) or "").startswith(folder):
            del sys.modules[key]
    return module


@functools.cache
def planned(live: bool) -> dict[str, Callable[[], None]]:
    """One test for each check and phase in the file that $PLAN names, on the submission in $SUBMISSION."""
    plan, submission = json.loads(Path(os.environ["PLAN"]).read_text()), Path(os.environ["SUBMISSION"])
    checks = load("checks", plan["folder"])
    strategies = load("strategies", plan["folder"]) if live else None
    sys.path.insert(0, str(submission))
    tests = {}
    for item in plan["tests"]:
        check, student = getattr(checks, item["check"]), PlainStudent(submission / item["file"])
        tests[item["name"]] = _test(check, student, item, strategies)
    return tests


def _test(check: Any, student: PlainStudent, item: dict[str, Any], strategies: Any) -> Callable[[], None]:
    def test() -> None:
        from grader.course.cases import unpack

        for case in unpack(bytes.fromhex(item["fixed"])):
            check.function(student, Case(**case))
        if strategies and item["drawn"]:
            from hypothesis import HealthCheck, given, settings

            cases = getattr(strategies, check.cases)
            strategy = cases() if callable(cases) else getattr(cases, "strategy", cases)

            @settings(
                max_examples=item["drawn"],
                deadline=None,
                database=None,
                derandomize=True,
                suppress_health_check=list(HealthCheck),
                report_multiple_bugs=False,
            )
            @given(strategy)
            def holds(case: dict[str, Any]) -> None:
                check.function(student, Case(**case))

            holds()

    return test
