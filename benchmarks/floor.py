"""The floor: the solution's calls and the checks' comparisons in one warm process. Prints seconds.

python benchmarks/floor.py HW
"""

import os
import statistics
import sys
from functools import cache
from types import CodeType

from peers.plain import PlainStudent
from timing import ROOT, seconds

from grader.course.course import Course


class InProcessStudent(PlainStudent):
    def execute(self, arguments: list[str], folder: str) -> None:
        os.chdir(folder)
        sys.argv = [self.path.name, *arguments]
        exec(_compiled(str(self.path)), {"__name__": "__main__"})
        os.chdir(ROOT)


@cache
def _compiled(path: str) -> CodeType:
    with open(path, "rb") as source:
        return compile(source.read(), path, "exec")


def main(id: str) -> None:
    assignment = Course(ROOT).assignment(id)
    work = [
        (
            assignment.checks[name].function,
            InProcessStudent(assignment.folder / question.file),
            assignment.cases(name, hidden),
        )
        for question in assignment.manifest.questions.values()
        for hidden, names in ((False, question.public), (True, question.hidden))
        for name in names
    ]
    sys.path.insert(0, str(assignment.folder))

    def run() -> None:
        for function, student, cases in work:
            for case in cases:
                function(student, case)

    run()
    print(statistics.median(seconds(run) for _ in range(5)))


if __name__ == "__main__":
    main(sys.argv[1])
