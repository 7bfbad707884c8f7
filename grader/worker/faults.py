"""Turning an exception into a verdict and plain words, with only the student's own frames."""

import contextlib
import errno
import os
import re
import sys
import traceback
from types import FrameType

Place = tuple[str, int]

OUT_OF_MEMORY = "Your code ran out of memory. Does a list or an array grow without end?"
OUT_OF_MEMORY_STATUS = 112
"""The exit status of a worker that is too short of memory to go on."""


class Forbidden(BaseException):
    """Not an Exception, so that a student's `except Exception` does not hide it."""


class Missing(Exception):
    """The submission does not define what a check asked for."""


class TooLarge(Exception):
    """A program wrote more than is collected."""


def own_place(filename: str, line: int | None, code: str) -> Place | None:
    if not filename.startswith(code + os.sep):
        return None
    return filename[len(code) + 1 :].replace(os.sep, "/"), line or 1


def current_place(code: str) -> Place | None:
    """The innermost line of the student's that is running now."""
    frame: FrameType | None = sys._getframe()
    while frame:
        if place := own_place(frame.f_code.co_filename, frame.f_lineno, code):
            return place
        frame = frame.f_back
    return None


def describe(error: BaseException, code: str) -> tuple[str, str, list[Place]]:
    """The verdict, the reason and the student's frames, outermost first."""
    frames = [(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)]
    if isinstance(error, SyntaxError):
        frames.append((error.filename or "", error.lineno or 1))
    places = [place for filename, line in frames if (place := own_place(filename, line, code))]
    verdict, reason = _explain(error)
    reason = reason[:600].replace(code + os.sep, "")
    with contextlib.suppress(OSError):  # the student's code may have removed its own folder
        reason = reason.replace(os.getcwd(), ".")
    return verdict, re.sub(r" at 0x[0-9a-fA-F]+", "", reason), list(dict.fromkeys(places[::-1]))[5::-1]


def _explain(error: BaseException) -> tuple[str, str]:
    try:
        text = error.msg if isinstance(error, SyntaxError) else str(error)
    except BaseException:
        text = "(its message cannot be printed)"
    raised = f"{type(error).__name__}: {text}" if text else type(error).__name__
    match error:
        case Forbidden():
            return "forbidden", text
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
        case SystemExit():
            return "raised", f"Your code called exit({text}), which ends the program there."
        case RecursionError():
            return "raised", "RecursionError: your code calls itself without end. Is the base case reached?"
        case EOFError():
            return "raised", f"{raised}. Your code waits for input(), but nobody types while it is graded."
        case OSError(errno=errno.EFBIG):
            return "raised", "Your code wrote a file that is larger than the limit."
        case PermissionError() | OSError(errno=errno.ENOSYS):
            rule = "Graded code may use only its own folder, with no network and no new processes."
            return "raised", f"{raised}. {rule}"
    return "raised", raised
