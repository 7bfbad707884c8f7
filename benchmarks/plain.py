"""An assignment's checks with no grader around them, on the submission in the current folder.

`live` draws the cases with Hypothesis as it goes, and exits with 1 if a check fails.
`stored` runs the stored cases once.
`warm` runs them in a warm process, and prints the seconds of the median round.
`isolated` adds the least that keeps the code apart from the staff's objects and from other questions.
"""

import argparse
import contextlib
import copy
import functools
import gc
import itertools
import os
import socket
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from types import CodeType
from typing import Any

from timing import Job, command, median

from grader.checking import Callback, Case, Function, StaffObject
from grader.checking.student import ProgramRun
from grader.course.assignment import Assignment
from grader.course.cases import phase
from grader.course.course import Course
from grader.execution.protocol.functions import function_from
from grader.execution.protocol.messages import StudentObject
from grader.execution.protocol.probes import PROBES
from grader.execution.protocol.stored_arrays import StoredArray
from grader.grading.calls.direct import DirectCaller
from grader.grading.calls.proxy import Handle, Invocation, Program, Proxy

Test = tuple[str, bool, Callable[[Case], object]]


class PlainCaller(DirectCaller):
    """Arguments are copied and nothing else is done, except that tensors must be converted."""

    def __init__(self, assignment: Assignment, file: str, is_warm: bool, round_trip: Job | None) -> None:
        """`round_trip` is run for each call of something of the staff's."""
        super().__init__(Path(file), Path.cwd(), assignment.manifest.support_modules())
        self._has_tensors, self._is_warm = "torch" in assignment.manifest.libraries, is_warm
        self._found: dict[StudentObject, Any] = {}
        self._round_trip = round_trip
        for question in assignment.manifest.questions.values():
            if question.file == file and question.defines:
                self._find(StudentObject(None, path=(question.defines[0],)))  # before any fork

    def call(self, invocation: Invocation) -> Any:
        if self._has_tensors:
            return super().call(invocation)
        target, args, kwargs, probe = invocation
        value = self._find(target)
        if args is not None:
            function = functools.partial(PROBES[probe], value) if probe else value
            value = function(*map(self._copy, args), **{key: self._copy(kwargs[key]) for key in kwargs})
        is_own_object = self._module and type(value).__module__ == self._module.__name__
        return self._handle(self._keep(value)) if invocation.makes_object or is_own_object else value

    def run_program(self, program: Program) -> ProgramRun:
        with tempfile.TemporaryDirectory() as folder:
            for name, text in program.files.items():
                Path(folder, name).write_bytes(text.encode())
            if self._is_warm:
                os.chdir(folder)
                sys.argv = [self._path.name, *program.arguments]
                with contextlib.suppress(SystemExit):
                    exec(_compiled(self._path), {"__name__": "__main__"})
                os.chdir(self._root)
            else:
                command(sys.executable, self._path, *program.arguments, cwd=Path(folder))()
            paths = {name: Path(folder, name) for name in program.outputs}
            return ProgramRun({name: path.read_bytes() for name, path in paths.items() if path.exists()})

    def _find(self, target: StudentObject) -> Any:
        if target.slot is not None:
            return super()._find(target)
        if target not in self._found:
            self._found[target] = super()._find(target)
        return self._found[target]

    def _copy(self, value: Any) -> Any:
        if isinstance(value, Handle):
            return self._find(value._target)
        if isinstance(value, StaffObject):
            return _Counted(value, self._round_trip)
        if isinstance(value, Callback) and (round_trip := self._round_trip):
            return lambda *args: round_trip() and value(*args)
        if isinstance(value, Function) and not isinstance(value, Callback):
            return function_from(value.source)
        return copy.copy(value) if hasattr(value, "copy") and not isinstance(value, StoredArray) else value


class _Counted:
    def __init__(self, staff: StaffObject, round_trip: Job | None) -> None:
        self._staff, self._round_trip = staff, round_trip

    def __getattr__(self, name: str) -> Any:
        found = getattr(self._staff.target, name)

        def counted(*args: Any, **kwargs: Any) -> Any:
            self._staff.calls[name] += 1
            if self._round_trip:
                self._round_trip()
            return found(*args, **kwargs)

        if callable(found):
            setattr(self, name, counted)
        return counted if callable(found) else found


@functools.cache
def _compiled(path: Path) -> CodeType:
    return compile(path.read_bytes(), path, "exec")


def _tests(assignment: Assignment, is_warm: bool, round_trip: Job | None = None) -> Iterator[Test]:
    """Each check and phase, with what tries it on one case. A file is imported once."""
    student = functools.cache(lambda file: Proxy(PlainCaller(assignment, file, is_warm, round_trip)))
    for question in assignment.manifest.questions.values():
        for hidden, names in ((False, question.public), (True, question.hidden)):
            for name in names:
                yield (
                    name,
                    hidden,
                    functools.partial(assignment.checks[name].function, student(question.file)),
                )


def _try_stored(assignment: Assignment, tests: Iterable[Test]) -> None:
    for name, hidden, attempt in tests:
        for case in assignment.cases(name, hidden):
            attempt(case)


def stored(assignment: Assignment) -> None:
    _try_stored(assignment, _tests(assignment, is_warm=True))


def isolated(assignment: Assignment) -> None:
    """On one core: a fork for each question and phase, and a byte there and back for each use of a staff object."""
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    ours, theirs = socket.socketpair()

    def echo() -> None:
        ours.close()
        while theirs.recv(1):
            theirs.send(b"!")

    other_side = _forked(echo)
    tests = list(_tests(assignment, True, lambda: ours.send(b"?") and ours.recv(1)))
    for _, phase_tests in itertools.groupby(
        tests, lambda test: (assignment.checks[test[0]].question, test[1])
    ):
        if os.waitpid(_forked(functools.partial(_try_stored, assignment, list(phase_tests))), 0)[1]:
            raise RuntimeError("a check failed")
    ours.close()
    os.waitpid(other_side, 0)


def _forked(job: Job) -> int:
    if not (child := os.fork()):
        try:
            job()
            os._exit(0)
        finally:
            os._exit(1)
    return child


def live(assignment: Assignment) -> bool:
    """Each check gets its fixed cases, and as many draws as it has other cases in the store."""
    from grader.authoring.build.sources import read_case_sets

    sources, passed = read_case_sets(assignment), True
    for name, hidden, attempt in _tests(assignment, is_warm=False):
        cases, key = assignment.cases(name, hidden), assignment.checks[name].cases
        origins = assignment.store.lists[f"{key}/{phase(hidden)}"].origins if key else ["fixed"]
        fixed = [case for case, origin in zip(cases, origins, strict=True) if origin == "fixed"]
        try:
            for case in fixed:
                attempt(case)
            if len(cases) > len(fixed) and sources[key].strategy is not None:
                _draw(sources[key].strategy, attempt, len(cases) - len(fixed))
        except Exception as error:
            print(f"{name}: {error!r:.300}", file=sys.stderr)
            passed = False
    return passed


def _draw(strategy: Any, attempt: Callable[[Case], object], count: int) -> None:
    from hypothesis import HealthCheck, given, settings

    @settings(
        max_examples=count,
        deadline=None,
        database=None,
        derandomize=True,
        suppress_health_check=list(HealthCheck),
        report_multiple_bugs=False,
    )
    @given(strategy)
    def holds(case: dict[str, Any] | None) -> None:
        if case is not None:  # else it belongs to another check's corner
            attempt(Case(**case))

    holds()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mode", choices=["live", "stored", "warm", "isolated"])
    parser.add_argument("course", type=Path)
    parser.add_argument("assignment", metavar="HW")
    parser.add_argument("--rounds", type=int, default=1)
    args = parser.parse_args()
    if args.mode == "isolated":
        os.environ["OMP_NUM_THREADS"] = "1"  # a fork would wait forever for torch's other threads
    assignment = Course(args.course).assignment(args.assignment)
    with open(os.devnull, "w") as nowhere, contextlib.redirect_stdout(nowhere):
        if args.mode == "live":
            return int(not live(assignment))
        stored(assignment)
        if args.mode == "stored":
            return 0
        gc.freeze()
        took = median(lambda: (isolated if args.mode == "isolated" else stored)(assignment), args.rounds)
    print(took)
    return 0


if __name__ == "__main__":
    sys.exit(main())
