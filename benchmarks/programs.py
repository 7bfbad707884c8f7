"""Seconds for one run of a program: ours, confined, and then in a new interpreter.

python benchmarks/programs.py HW SUBMISSION
"""

import sys
from pathlib import Path

from grader.grading.judge.bench import set_up
from peers.plain import PlainStudent
from timing import ROOT, medians

from grader.course.course import Course
from grader.execution.sandbox.limits import Allowance
from grader.execution.sandbox.sandbox import Sandbox
from grader.grading.judge.session import Session
from grader.grading.submission import Submission


def main(id: str, folder: Path) -> None:
    assignment = Course(ROOT).assignment(id)
    question, spec = [pair for pair in assignment.manifest.questions.items() if pair[1].program][-1]
    name = max(spec.hidden, key=lambda each: assignment.count(each, True))
    check, cases = assignment.checks[name], assignment.cases(name, True)
    submission = Submission({path.name: path.read_bytes() for path in folder.glob("*.py")})

    def ours() -> None:
        allowance = Allowance(*assignment.manifest.limits_of(question))
        with (
            set_up(assignment, submission, sandbox, [question]) as bench,
            Session(bench, question, allowance) as session,
        ):
            if any(session.outcomes(check, cases)):
                raise RuntimeError("the solution failed")

    def theirs() -> None:
        for case in cases:
            check.function(PlainStudent(folder / spec.file), case)

    with Sandbox() as sandbox:
        ours()
        print(*(took / len(cases) for took in medians({"ours": ours, "theirs": theirs}, 1).values()))


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
