"""The floor: a submission's calls and the checks' comparisons in one process. The median round counts.

Prints the seconds of both together, then of the calls alone, which no grader that runs every case can avoid.

python benchmarks/floor.py HW FOLDER ROUNDS
"""

import contextlib
import os
import statistics
import sys
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path
from types import CodeType
from typing import Any

from peers.plain import PlainStudent
from timing import ROOT, seconds

from grader.course.course import Course


class InProcessStudent(PlainStudent):
    """Times functions and programs. Methods of the objects that they return count as comparisons."""

    spent = 0.0

    def invoke(self, function: Callable[..., Any], *args: Any) -> Any:
        start = time.perf_counter()
        try:
            return function(*args)
        finally:
            InProcessStudent.spent += time.perf_counter() - start

    def execute(self, arguments: list[str], folder: str) -> None:
        os.chdir(folder)
        sys.argv = [self.path.name, *arguments]
        try:
            with contextlib.suppress(SystemExit):
                self.invoke(exec, _compiled(str(self.path)), {"__name__": "__main__"})
        finally:
            os.chdir(ROOT)


@cache
def _compiled(path: str) -> CodeType:
    with open(path, "rb") as source:
        return compile(source.read(), path, "exec")


def main(id: str, submission: Path, rounds: int) -> None:
    assignment = Course(ROOT).assignment(id)
    work = [
        (
            assignment.checks[name].function,
            InProcessStudent(submission / question.file),
            assignment.cases(name, hidden),
        )
        for question in assignment.manifest.questions.values()
        for hidden, names in ((False, question.public), (True, question.hidden))
        for name in names
    ]
    sys.path.insert(0, str(submission))

    # A student's check ends at its first failure, as in every grader. The solution's may not fail.
    tolerated = () if submission == assignment.folder else (Exception,)

    def run() -> None:
        InProcessStudent.spent = 0
        for function, student, cases in work:
            with contextlib.suppress(*tolerated):
                for case in cases:
                    function(student, case)

    with open(os.devnull, "w") as nowhere, contextlib.redirect_stdout(nowhere):
        took = [(seconds(run), InProcessStudent.spent) for _ in range(rounds)]
    print(*map(statistics.median, zip(*took, strict=True)))


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]), int(sys.argv[3]))
