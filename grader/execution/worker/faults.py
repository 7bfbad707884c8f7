"""Turning an exception into a verdict and plain words, with only the student's own frames."""

import errno
import os
import re
import traceback
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from grader.execution.protocol.messages import Frame, Stopped
from grader.execution.worker.stack import own_file, own_frames, sendable

OUT_OF_MEMORY = "Your code ran out of memory. Does a list or an array grow forever?"
OUT_OF_MEMORY_STATUS = 112
"""The exit status of a worker that is too short of memory to go on."""
ANY_NAME = "*"
_MACHINE_ERRORS = (errno.ENOSPC, errno.EDQUOT, errno.EIO, errno.ENFILE)


class BanBroken(BaseException):
    """Not an Exception, so that a student's `except Exception` does not hide it."""


class Missing(Exception):
    """The submission does not define what a check asked for."""

    def __init__(self, message: str, name: str) -> None:
        super().__init__(message)
        self.name = name


class TooLarge(Exception):
    """A program wrote more than is collected."""


@dataclass(frozen=True)
class Cause:
    """Why a name was never set."""

    stopped: Stopped
    is_definition: bool = False


def describe(error: BaseException, folder: str, unset: Mapping[str, Cause]) -> Stopped:
    """`unset` has the names that skipped statements would have set, so that the first cause is given."""
    frames = own_frames(traceback.walk_tb(error.__traceback__), folder)
    if isinstance(error, SyntaxError) and (file := own_file(error.filename or "", folder)):
        frames.append(Frame(file, error.lineno or 1))
    name = _name_not_found(error)
    cause = unset.get(name) or unset.get(ANY_NAME) if name else None
    # A function's own variable is left unset only by an import inside it.
    if cause and (cause.stopped.verdict == "forbidden" or not isinstance(error, UnboundLocalError)):
        first = cause.stopped
        if cause.is_definition or first.verdict == "forbidden" or "was skipped: " in first.reason:
            reason = first.reason
        else:
            reason = f"`{name}` is not set, because the statement that sets it was skipped: {first.reason}"
        verdict: Any = "raised" if first.verdict in ("memory", "missing") else first.verdict
        return Stopped(verdict, reason[:1500], (frames + first.frames)[-8:], first.doubt_machine)
    verdict, reason = _explain(error)
    reason = re.sub(
        r" at 0x[0-9a-fA-F]+", "", reason[:1000].replace(folder + os.sep, "").replace(folder, ".")
    )
    doubt_machine = isinstance(error, OSError) and error.errno in _MACHINE_ERRORS
    return Stopped(verdict, sendable(reason, 700), frames, doubt_machine)


def _name_not_found(error: BaseException) -> str | None:
    if isinstance(error, Missing) or (isinstance(error, AttributeError) and "module" in _text(error)[:7]):
        return error.name
    if isinstance(error, (NameError, ImportError)) and (found := re.search(r"'(\w+)'", _text(error))):
        return found[1]  # UnboundLocalError has the name nowhere else
    return None


def _text(error: BaseException) -> str:
    try:
        return str(error.msg if isinstance(error, SyntaxError) else error)
    except BaseException:
        return "(its message cannot be printed)"


def _explain(error: BaseException) -> tuple[str, str]:
    text = _text(error)
    raised = f"{type(error).__name__}: {text}" if text else type(error).__name__
    match error:
        case BanBroken():
            return "forbidden", text
        case ModuleNotFoundError(name=str(name)) if "." not in name:
            return "forbidden", (
                f"Your code uses `{name}`, which is forbidden: it is neither a library that this assignment "
                "offers nor a file that you handed in."
            )
        case TooLarge():
            return "wrong", text
        case Missing():
            return "missing", text
        case NotImplementedError():
            return "unimplemented", "This is not written yet: it raises NotImplementedError."
        case MemoryError():
            return "memory", OUT_OF_MEMORY
        case SystemError() if "error return without exception set" in text:  # Python 3.11, out of stack
            return "memory", OUT_OF_MEMORY
        case RuntimeError() if "can't allocate memory" in text:  # PyTorch's way to say so
            return "memory", OUT_OF_MEMORY
        case SystemExit():
            return "raised", f"Your code called exit({text}), which ends the program there."
        case RecursionError():
            return "raised", "RecursionError: your code calls itself forever. Is the base case reached?"
        case EOFError():
            return "raised", f"{raised}. Your code waits for input(), but nobody types while it is graded."
        case OSError(errno=errno.EFBIG):
            return "raised", "Your code wrote a file that is larger than the limit."
        case PermissionError() | OSError(errno=errno.ENOSYS):
            rule = "Graded code may use only its own folder, with no network and no new processes."
            return "raised", f"{raised}. {rule}"
    return "raised", raised
