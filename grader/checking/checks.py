"""Declaring a check."""

import ast
import linecache
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any

from grader.checking.failing import CheckFailed, show
from grader.checking.scores import Score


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
        except AssertionError as error:
            if isinstance(error, CheckFailed) or not _is_the_authors(error):
                raise
            raise CheckFailed(str(error).strip()[:1500] or _broken_condition(error)) from error
        if result is None or isinstance(result, Score):
            return result
        raise TypeError(
            f"the check `{function.__name__}` returned {show(result)}, which neither passes nor fails a student. "
            "Use `expect`, `assert` or `fail`, and return nothing or a `sliding_score`"
        )

    return run


def _is_the_authors(error: AssertionError) -> bool:
    """An assertion that fails inside a call to the grader says nothing about the student."""
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)][1:]
    return not any(frame.f_globals.get("__name__", "").startswith("grader.") for frame in frames)


def _broken_condition(error: AssertionError) -> str:
    *_, (frame, line) = traceback.walk_tb(error.__traceback__)
    for node in ast.walk(ast.parse("".join(linecache.getlines(frame.f_code.co_filename)))):
        if isinstance(node, ast.Assert) and node.lineno <= line <= (node.end_lineno or line):
            return f"This should be true of your answer, and is not: `{ast.unparse(node.test)}`"
    return "Your answer does not pass this check."
