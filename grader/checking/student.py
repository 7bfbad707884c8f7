"""The student as a check sees it, and the things that pass between the two."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from grader.checking.failing import fail
from grader.execution.protocol.functions import function_from
from grader.text import as_text


class Function:
    """A function to pass to student code, given as an expression. It runs beside that code, so it is fast."""

    def __init__(self, source: str) -> None:
        self.source = source

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return function_from(self.source)(*args, **kwargs)


class Callback(Function):
    """A Function that stays with the judge: the student cannot read it, and `calls` counts its uses."""

    calls = 0

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        self.calls += 1
        return super().__call__(*args, **kwargs)


@dataclass(frozen=True)
class ProgramRun:
    """The files that a program wrote."""

    files: Mapping[str, bytes]

    def text(self, name: str) -> str:
        if name not in self.files:
            fail(f"Your program did not write {name}. Does it use the paths given on the command line?")
        return as_text(self.files[name], "replace")

    def lines(self, name: str) -> list[str]:
        return [line.strip() for line in self.text(name).rstrip().splitlines()]


class Student(Protocol):
    """`student.name(...)` calls the submission's `name`. A capitalised name gives an object to call on."""

    def run_program(
        self, arguments: Sequence[str], files: Mapping[str, str] = ..., outputs: Sequence[str] = ...
    ) -> ProgramRun:
        """Runs the question's file in a folder that holds `files`, and collects `outputs` from it."""

    def read_file(self) -> tuple[str, bytes]:
        """The name and content of the question's file."""

    def __getattr__(self, name: str) -> Any: ...
