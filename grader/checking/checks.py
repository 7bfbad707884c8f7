"""Declaring a check."""

from collections.abc import Callable
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any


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
    function: Callable[[Any, Case], None]
    title: str
    hint: str


def check(question: str, cases: str | None = None) -> Callable[[Callable[..., None]], Check]:
    """Marks a function as a check. Its docstring's first paragraph is the title; the rest is the hint."""

    def declare(function: Callable[..., None]) -> Check:
        title, _, hint = (function.__doc__ or function.__name__).strip().partition("\n\n")
        takes_case = function.__code__.co_argcount > 1
        run = function if takes_case else lambda student, _: function(student)
        return Check(question, cases, run, " ".join(title.split()), " ".join(hint.split()))

    return declare
