"""The student's own lines on a stack, with the values that they name."""

import linecache
import os
import re
import reprlib
import sys
from collections.abc import Iterable
from types import FrameType
from typing import Any

import numpy as np

from grader.execution.protocol.messages import Frame, Traced

_MOST_FRAMES, _MOST_VALUES, _MOST_CHARACTERS = 6, 4, 60
_VARIABLE = re.compile(r"(?<![\w.])(self\.)?([^\W\d]\w*)")
_NO_VARIABLES = re.compile(r"""#.*|"[^"]*"|'[^']*'""")
_PLAIN = (bool, int, float, str, type(None))
_CONTAINERS = (list, tuple, dict, set, frozenset, range)


def sendable(text: str, most: int) -> str:
    return text[:most].encode(errors="backslashreplace").decode()[:most]


def own_file(filename: str, folder: str) -> str | None:
    """Its name in the submission."""
    if not filename.startswith(folder + os.sep):
        return None
    return sendable(filename[len(folder) + 1 :].replace(os.sep, "/"), 200)


def own_frames(stack: Iterable[tuple[FrameType, int]], folder: str) -> list[Frame]:
    """`stack` is outermost first. Of a line that recursion repeats, the innermost is kept."""
    own: dict[tuple[str, int], FrameType] = {}
    for frame, line in stack:
        if file := own_file(frame.f_code.co_filename, folder):
            own.pop((file, line or 1), None)
            own[file, line or 1] = frame
    return [
        Frame(file, line, _values(frame, line)) for (file, line), frame in list(own.items())[-_MOST_FRAMES:]
    ]


def frames_above(frame: FrameType | None, folder: str) -> list[Frame]:
    stack = []
    while frame:
        stack.append((frame, frame.f_lineno))
        frame = frame.f_back
    return own_frames(reversed(stack), folder)


class Tracer:
    """Sees which of the student's functions one call runs, and the line at which it returns."""

    def __init__(self, folder: str) -> None:
        self._folder = folder
        self._called: dict[str, None] = {}
        self._outermost: FrameType | None = None
        self._returned: Frame | None = None

    def start(self) -> None:
        sys.setprofile(self._see)

    def stop(self) -> Traced:
        sys.setprofile(None)
        return Traced([sendable(name, 100) for name in self._called][:200], self._returned)

    def _see(self, frame: FrameType, event: str, _: Any) -> None:
        if event == "call" and frame.f_code.co_filename.startswith(self._folder):
            self._outermost = self._outermost or frame
            self._called[frame.f_code.co_name] = None
            if frame.f_code.co_varnames[:1] == ("self",):
                self._called.update(
                    dict.fromkeys(c.__name__ for c in type(frame.f_locals.get("self")).__mro__)
                )
        elif event == "return" and frame is self._outermost:
            self._returned = own_frames([(frame, frame.f_lineno)], self._folder)[0]


def _values(frame: FrameType, line: int) -> list[str]:
    shown = []
    try:
        text = _NO_VARIABLES.sub("", linecache.getline(frame.f_code.co_filename, line)[:500])
        for prefix, name in dict.fromkeys(_VARIABLE.findall(text)):
            known = vars(frame.f_locals["self"]) if prefix else frame.f_locals
            if name in known and (words := _in_brief(prefix + name, known[name])):
                shown.append(sendable(words, 200))
    except Exception:  # the values are the student's, and may be anything
        pass
    return shown[:_MOST_VALUES]


def _in_brief(name: str, value: Any) -> str | None:
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, _PLAIN):
        return f"{name} = {reprlib.repr(value)}"
    if isinstance(value, _CONTAINERS):
        text = reprlib.repr(value)
        if len(text) > _MOST_CHARACTERS or "..." in text or "<" in text:
            return f"len({name}) = {len(value)}"
        return f"{name} = {text}"
    if isinstance(shape := getattr(value, "shape", None), tuple):
        return f"{name}.shape = {tuple(shape)}"
    return None
