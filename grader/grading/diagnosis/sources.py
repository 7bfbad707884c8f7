"""The student's text, and the stubs', as feedback refers to them."""

import ast
import contextlib
import functools
from importlib.util import decode_source

from grader.course.assignment import Assignment
from grader.grading.submission import Submission


class Sources:
    def __init__(self, assignment: Assignment, submission: Submission) -> None:
        self.assignment, self.submission, self.locate = assignment, submission, submission.locate
        self.lines = functools.cache(self._lines)
        self.parameters = functools.cache(self._parameters)

    def line(self, file: str, number: int) -> str:
        lines = self.lines(file)
        return lines[number - 1].strip()[:150] if 0 < number <= len(lines) else ""

    def parameter(self, file: str, owner: str | None, function: str | None, position: int) -> str:
        """The name that the stub gives to an argument. `owner` is a method's class, if it is known."""
        names = self.parameters(file, owner, function)
        return names[position] if position < len(names) else f"argument_{position + 1}"

    def _lines(self, file: str) -> list[str]:
        try:
            return decode_source(self.submission.files.get(file, b"")).split("\n")
        except (SyntaxError, ValueError):
            return []

    def _parameters(self, file: str, owner: str | None, function: str | None) -> list[str]:
        with contextlib.suppress(SyntaxError, ValueError):
            tree: ast.AST = ast.parse(self.assignment.stubs.get(file, b""))
            classes = {node.name: node for node in ast.walk(tree) if isinstance(node, ast.ClassDef)}
            if function in classes:
                owner, function = function, "__init__"
            for node in ast.walk(classes.get(owner or "", tree)):
                if isinstance(node, ast.FunctionDef) and node.name == (function or "forward"):
                    return [argument.arg for argument in node.args.args if argument.arg != "self"]
        return []
