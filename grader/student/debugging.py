"""Running a check again inside pytest's own process, for a student's debugger. It decides no verdict."""

import _thread
import bdb
import contextlib
import inspect
import pdb
import sys
import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from types import FrameType, TracebackType
from typing import Any

import pytest

from grader.course.assignment import Assignment
from grader.grading.calls.direct import DirectCaller
from grader.grading.calls.proxy import Proxy
from grader.grading.verdicts import CheckResult, Grade

_STOPS = ("`breakpoint()`",)
"""From a worker's notes on `breakpoint()` and `set_trace()`, so that only questions that reach one stop."""
_SAFE_TO_REPEAT = ("wrong", "raised", "unimplemented", "timeout")


@dataclass
class Replay:
    config: pytest.Config
    assignment: Assignment
    grade: Grade
    result: CheckResult

    def __post_init__(self) -> None:
        self._spec = self.assignment.manifest.questions[self.result.question]
        self._path = self.assignment.stub_folder / self.grade.taken.get(self._spec.file, "")
        # The folder that holds the module's package, or else the module.
        self._root = self._path.parents[self._spec.file.count("/")]
        self._last_return: TracebackType | None = None

    def run(self) -> TracebackType | None:
        """Does nothing unless a debugger is wanted. Returns the student's frames, for a post-mortem."""
        if self._path.suffix != ".py":
            return None
        if self.config.getoption("trace", False):
            return self._replay(self._step_through)
        if _debugger_attached() or self._asks_to_stop():
            return self._replay(lambda cases: cases())
        if self.config.getoption("usepdb", False) and self.result.verdict in _SAFE_TO_REPEAT:
            return self._replay(self._until_the_limit)
        return None

    def _asks_to_stop(self) -> bool:
        own = [each for each in self.grade.checks if each.question == self.result.question]
        said = [*self.grade.notes, *(remark for each in own for remark in each.remarks)]
        return any(stop in text for stop in _STOPS for text in said)

    def _replay(self, runner: Callable[[Callable[[], None]], None]) -> TracebackType | None:
        with pytest.MonkeyPatch.context() as patch:
            patch.chdir(self._root)
            patch.syspath_prepend(self._root)
            patch.setattr(sys, "dont_write_bytecode", True)
            try:
                runner(self._run_cases)
            except (pytest.exit.Exception, bdb.BdbQuit):
                pytest.exit("Quitting debugger")
            except (Exception, SystemExit) as error:
                return self._own_frames(error.__cause__ or error) or self._last_return
        return self._last_return

    def _run_cases(self) -> None:
        """The case that failed, or else all of them."""
        cases = list(self.assignment.cases(self.result.check, hidden=False))
        if self.result.failure and self.result.failure.case is not None:
            cases = [cases[self.result.failure.case]]
        student = Proxy(DirectCaller(self._path, self._root, self.assignment.manifest.support_modules()))
        sys.setprofile(self._keep_returning_frame)
        try:
            for case in cases:
                self.assignment.checks[self.result.check].function(student, case)
        finally:
            sys.setprofile(None)

    def _keep_returning_frame(self, frame: FrameType, event: str, _: object) -> None:
        """A wrong answer raises nothing, so the place to look is the function that gave it."""
        if event == "return" and self._is_own(frame):
            self._last_return = TracebackType(None, frame, frame.f_lasti, frame.f_lineno)

    def _own_frames(self, error: BaseException) -> TracebackType | None:
        """Its traceback, cut after the student's innermost frame."""
        innermost, level = None, error.__traceback__
        while level:
            innermost, level = level if self._is_own(level.tb_frame) else innermost, level.tb_next
        if not innermost:
            return None
        innermost.tb_next = None
        return error.__traceback__

    def _is_own(self, frame: FrameType) -> bool:
        return Path(frame.f_code.co_filename).parent == self._path.parent

    def _until_the_limit(self, cases: Callable[[], None]) -> None:
        if self.result.verdict != "timeout":
            return cases()
        if not self.result.failure or self.result.failure.case is None:  # an earlier check used the time up
            return None
        alarm = threading.Timer(
            self.assignment.manifest.limits_of(self.result.question)[0], _thread.interrupt_main
        )
        alarm.start()
        try:
            cases()
        except KeyboardInterrupt as interrupt:
            raise TimeoutError from interrupt
        finally:
            alarm.cancel()

    def _step_through(self, cases: Callable[[], None]) -> None:
        def is_stop(frame: FrameType) -> bool:
            in_function = bool(frame.f_code.co_flags & inspect.CO_OPTIMIZED)
            return self._is_own(frame) and (in_function or self._spec.program)

        with _keyboard(self.config):
            _Stepper(is_stop).runcall(cases)


class _Stepper(pdb.Pdb):
    """Steps through the student's code only."""

    def __init__(self, is_stop: Callable[[FrameType], bool]) -> None:
        super().__init__()
        self._is_stop = is_stop

    def stop_here(self, frame: FrameType) -> bool:
        return self._is_stop(frame) and super().stop_here(frame)

    def user_call(self, frame: FrameType, argument_list: None) -> None:
        """Stops at a function's first line, not at its `def`."""

    def set_quit(self) -> None:
        super().set_quit()
        pytest.exit("Quitting debugger")


@contextlib.contextmanager
def _keyboard(config: pytest.Config) -> Iterator[None]:
    capture: Any = config.pluginmanager.getplugin("capturemanager")
    if capture:
        capture.suspend_global_capture(in_=True)
    try:
        yield
    finally:
        if capture:
            capture.resume_global_capture()


def _debugger_attached() -> bool:
    """Editors' debuggers are built on pydevd, which from Python 3.12 sets no trace function."""
    return "pydevd" in sys.modules or isinstance(getattr(sys.gettrace(), "__self__", None), bdb.Bdb)
