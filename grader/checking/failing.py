"""How a check says that the student's code is at fault."""

import reprlib
import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, NoReturn

import numpy as np

from grader.checking import liberties
from grader.checking.pictures import Picture
from grader.execution.protocol.dataframes import is_a
from grader.execution.protocol.kinds import is_masked

_NOT_GIVEN: Any = object()
_MAX_CHARACTERS = 1500


@dataclass(eq=False)
class CheckFailed(AssertionError):
    message: str
    verdict: str = "wrong"
    expected: Any = _NOT_GIVEN
    """Only ever a right answer."""
    got: Any = _NOT_GIVEN
    mistake: str | None = None
    picture: Picture | None = None
    fatal: bool = False
    """The worker did not survive it."""
    step: int | None = None
    """Set when the message names the first bad step of a run."""
    finding: tuple[Literal["condition", "relation"], str] | None = None
    """Its kind and text, where the check itself has found the cause."""
    is_statistical: bool = False
    """The same code may get through on other draws."""

    @property
    def has_expected_and_got(self) -> bool:
        return self.expected is not _NOT_GIVEN and self.got is not _NOT_GIVEN

    def shown(self, value: Any) -> str | None:
        return None if value is _NOT_GIVEN else show(value)

    def __str__(self) -> str:
        values = {"expected": self.shown(self.expected), "got": self.shown(self.got)}
        return "\n".join([self.message, *(f"{name}: {text}" for name, text in values.items() if text)])


def fail(
    message: str,
    *,
    expected: Any = _NOT_GIVEN,
    got: Any = _NOT_GIVEN,
    mistake: str | None = None,
    picture: Picture | None = None,
    step: int | None = None,
) -> NoReturn:
    """Ends the check as wrong. `mistake` names an entry of mistakes.yaml, for a check that is sure of it."""
    raise CheckFailed(message, "wrong", expected, got, mistake, picture, step=step)


def passes(compare: Callable[..., object], *arguments: Any) -> bool:
    """Whether `compare(*arguments)` gets through without finding the student wrong."""
    taken = len(liberties.taken)
    try:
        compare(*arguments)
    except CheckFailed as failure:
        if failure.verdict != "wrong" or failure.fatal:
            raise
        del liberties.taken[taken:]
        return False
    return True


class _Brief(reprlib.Repr):
    def repr1(self, x: Any, level: int) -> str:
        if is_masked(x) and np.ma.is_masked(x):
            return " ".join(str(x).replace("--", "masked").split())
        if isinstance(x, np.ndarray):
            brief: Any = {"threshold": 40, "edgeitems": 3 if x.ndim < 4 else 1, "max_line_width": sys.maxsize}
            formats: Any = {"all": lambda item: self.repr1(item, level - 1)}
            return " ".join(
                np.array2string(np.asarray(x), separator=", ", formatter=formats, **brief).split()
            )
        if isinstance(x, (np.float32, np.float16, np.datetime64, np.timedelta64)):
            return str(x)  # as a Python float, 0.1 would show digits that it does not have
        return super().repr1(x.item() if isinstance(x, np.generic) else x, level)


def show(value: Any) -> str:
    """A value in a line or so, the same on every NumPy. Text of several lines is shown as it is."""
    if isinstance(value, str) and "\n" in value.strip():
        text = value
    elif is_a(value, "DataFrame"):
        text = value.to_string(max_rows=14, max_cols=10, max_colwidth=30)
    elif is_a(value, "Series"):
        text = value.to_string(max_rows=14)
    else:
        brief = _Brief()
        brief.maxlist = brief.maxtuple = brief.maxdict = brief.maxset = brief.maxfrozenset = 20
        brief.maxstring = brief.maxother = 200
        brief.maxlevel = 4
        text = brief.repr(value)
    return text if len(text) <= _MAX_CHARACTERS else text[:_MAX_CHARACTERS] + " ..."
