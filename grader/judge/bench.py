"""One submission set up for running: its files on disk, compiled once, its top-level code surveyed once."""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from grader.checking.failing import CheckFailed
from grader.checking.student import ProgramRun
from grader.course.assignment import Assignment
from grader.course.manifest import Forbidden
from grader.judge.link import Link, Place
from grader.sandbox import folders
from grader.sandbox.limits import Allowance, Halted
from grader.sandbox.sandbox import Sandbox
from grader.submission import Submission

_PATIENT_STOPS = 2
_IMPATIENT_SECONDS = 0.3
_MAX_STOPS = 25
_MAX_NOTES = 12


@dataclass
class Bench:
    assignment: Assignment
    submission: Submission
    sandbox: Sandbox
    code: str
    compiled: dict[str, bytes] = field(default_factory=dict)
    """Made by a worker before it ran any student code, and only ever handed on to other workers."""
    hanging: list[Place] = field(default_factory=list)
    slow: list[Place] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    program_runs: dict[bytes, tuple[ProgramRun, str]] = field(default_factory=dict)
    """Two questions on one program share its runs."""

    def link(self, allowance: Allowance, with_data: bool = True) -> Link:
        """A fresh worker, with copies of the submission's data files beside it."""
        wanted = self.assignment.manifest.wanted()
        handed_in = self.submission.files.items() if with_data else ()
        files = {name: data for name, data in handed_in if not name.endswith(".py") and name not in wanted}
        return Link(self.sandbox.start(self.code, allowance, files))

    def rules(self, file: str, forbidden: Forbidden) -> dict[str, Any]:
        return {
            "compiled": {file: self.compiled[file]} if file in self.compiled else {},
            "libraries": self.assignment.manifest.libraries,
            "functions": forbidden.functions,
            "complex_numbers": forbidden.complex_numbers,
        }

    def survey(self, files: dict[str, bool]) -> None:
        """Compile each file (true for a program) and find the top-level statements that hang or are slow."""
        call_seconds, total_seconds, memory_mb = self.assignment.manifest.limits_of()
        allowance = Allowance(call_seconds, total_seconds + _PATIENT_STOPS * call_seconds, memory_mb)
        modules = [file for file, program in files.items() if not program]
        uncompiled = dict(files)
        while (modules or uncompiled) and len(self.hanging) < _MAX_STOPS:
            link = self.link(allowance)
            try:
                while uncompiled:
                    self._compile(link, *uncompiled.popitem())
                while modules:
                    loading = {
                        "surveying": True,
                        "skip": self.hanging + self.slow,
                        "banned_at_import": False,
                        "whole": False,
                    }
                    with contextlib.suppress(CheckFailed):  # the questions will meet it again, and report it
                        link.ask("load", modules[0], self.rules(modules[0], Forbidden()), loading)
                    del modules[0]
            except Halted as halted:
                if not link.running or allowance.used > allowance.total_seconds:
                    break
                self._skip(link, halted)
                if len(self.hanging) >= _PATIENT_STOPS:
                    allowance.call_seconds = min(call_seconds, _IMPATIENT_SECONDS)
            finally:
                link.worker.close()
                self.slow += link.slow
                self.notes = list(dict.fromkeys(self.notes + link.notes))[:_MAX_NOTES]

    def _compile(self, link: Link, file: str, whole: bool) -> None:
        with contextlib.suppress(CheckFailed):
            self.compiled[file] = link.ask("compile", file, whole)

    def _skip(self, link: Link, halted: Halted) -> None:
        file, line = place = link.running[-1]
        self.hanging.append(place)
        link.notes.append(
            f"{file}, line {line}: this top-level statement did not finish and was passed over. "
            f'{halted.reason} Put experiments under `if __name__ == "__main__":`.'
        )


@contextlib.contextmanager
def set_up(
    assignment: Assignment, submission: Submission, sandbox: Sandbox, questions: list[str]
) -> Iterator[Bench]:
    bench = Bench(assignment, submission, sandbox, folders.create(sandbox.root, submission.files))
    try:
        specs = [assignment.manifest.questions[name] for name in questions]
        bench.survey(
            {spec.file: spec.program for spec in specs if spec.file in submission.files and spec.has_checks}
        )
        yield bench
    finally:
        folders.remove(bench.code)
