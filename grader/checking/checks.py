"""Declaring a check."""

import ast
import functools
import linecache
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any

from grader.checking.failing import CheckFailed, show
from grader.checking.scores import Score

_FROM_AN_ODD_ANSWER = (TypeError, ValueError, LookupError, AttributeError, ArithmeticError)
"""As when `assert len(answer) == 3` meets None. The solution has passed it, so the answer is at fault."""


class Case(SimpleNamespace):
    """One stored case: the strategy's dict, with its keys as attributes."""


class CaseSet(list[Case]):
    """Cases in the order in which they run. Hashed by identity, so that work on them can be cached."""

    __hash__ = object.__hash__  # type: ignore[assignment]
    __eq__ = object.__eq__


@dataclass(frozen=True, eq=False)
class Check:
    question: str
    cases: str | None
    function: Callable[[Any, Case], Score | None]
    title: str
    hint: str


def check(question: str, cases: str | None = None) -> Callable[[Callable[..., Score | None]], Check]:
    """Marks a function as a check. Its docstring's first paragraph is the title; the rest is the hint."""

    def declare(function: Callable[..., Score | None]) -> Check:
        title, _, hint = (function.__doc__ or function.__name__).strip().partition("\n\n")
        return Check(question, cases, _guarded(function), " ".join(title.split()), " ".join(hint.split()))

    return declare


def _guarded(function: Callable[..., Any]) -> Callable[[Any, Case], Score | None]:
    """An `assert` fails the student. A result that would be ignored is the author's error."""
    takes_case = function.__code__.co_argcount > 1

    def run(student: Any, case: Case) -> Score | None:
        try:
            result = function(student, case) if takes_case else function(student)
        except CheckFailed:
            raise
        except (AssertionError, *_FROM_AN_ODD_ANSWER) as error:
            if message := _failed_assertion(error):
                raise CheckFailed(message[:1500]) from error
            raise
        if result is None or isinstance(result, Score):
            return result
        raise TypeError(
            f"the check `{function.__name__}` returned {show(result)}, which neither passes nor fails a student. "
            "Use `expect`, `assert` or `fail`, and return nothing or a `sliding_score`"
        )

    return run


def _failed_assertion(error: Exception) -> str | None:
    """What to tell the student, if the error is from an assertion of the author's that their answer does not meet."""
    frames = list(traceback.walk_tb(error.__traceback__))[1:]
    if any(frame.f_globals.get("__name__", "").startswith("grader.") for frame, _ in frames):
        return None  # it arose inside a call to the grader, so it says nothing about the student
    if isinstance(error, AssertionError) and (message := str(error).strip()):
        return message
    for frame, line in reversed(frames):
        if condition := _assertions(frame.f_code.co_filename).get(line):
            message = f"This should be true of your answer, and is not: `{condition}`"
            if isinstance(error, AssertionError):
                return message
            return f"{message}. Is it of the right type and shape? ({type(error).__name__}: {error})"
    return "Your answer does not pass this check." if isinstance(error, AssertionError) else None


@functools.lru_cache(maxsize=32)
def _assertions(file: str) -> dict[int, str]:
    """The condition of the `assert` on each line."""
    nodes = ast.walk(ast.parse("".join(linecache.getlines(file))))
    return {
        line: ast.unparse(node.test)
        for node in nodes
        if isinstance(node, ast.Assert)
        for line in range(node.lineno, (node.end_lineno or node.lineno) + 1)
    }
