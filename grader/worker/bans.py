"""Forbidden functions and complex numbers, judged by what runs. A guard for honest work, not a boundary."""

import dis
import functools
import importlib
import sys
from collections.abc import Callable
from types import CodeType, FrameType
from typing import Any, NoReturn

import numpy as np

from grader.worker.faults import Forbidden

_COMPLEX_NAMES = {"complex", "imag", "real", "conjugate", "complex64", "complex128", "cdouble"}


class Bans:
    def __init__(self, code: str) -> None:
        self._code = code
        self._watches_complex = False
        self._armed = False
        self.broken: Forbidden | None = None
        """Kept, so that catching the exception does not clear it."""

    def refuse(self, reason: str) -> NoReturn:
        self.broken = Forbidden(reason)
        raise self.broken

    def install(self, functions: list[str], complex_numbers: bool) -> None:
        """Before the submission loads, so that every alias it makes is of the guarded function."""
        self._watches_complex = complex_numbers
        guards = {}
        for name in functions:
            module, _, attribute = name.rpartition(".")
            if function := getattr(importlib.import_module(module), attribute, None):
                guards[id(function)] = self._guard(name, function)
        packages = {name.partition(".")[0] for name in functions}
        for name in [name for name in sys.modules if name.partition(".")[0] in packages] if guards else ():
            namespace = vars(sys.modules[name])
            namespace.update(
                {key: guards[id(value)] for key, value in namespace.items() if id(value) in guards}
            )

    def arm(self, armed: bool) -> None:
        self._armed, self.broken = armed, None
        if self._watches_complex:
            sys.settrace(self._trace_call if armed else None)

    def _guard(self, name: str, function: Callable[..., Any]) -> Callable[..., Any]:
        def guarded(*args: Any, **kwargs: Any) -> Any:
            if self._armed:
                self.refuse(f"Your code calls {name}, which this question forbids.")
            return function(*args, **kwargs)

        return guarded

    def _trace_call(self, frame: FrameType, event: str, _: Any) -> Any:
        code = frame.f_code
        if not code.co_filename.startswith(self._code):
            return None
        values = (frame.f_globals.get(name) for name in code.co_names)
        if code.co_name != "<module>" and any(map(_is_complex, (*values, *frame.f_locals.values()))):
            self._refuse_complex()
        return self._trace_line if _complex_lines(code) else None

    def _trace_line(self, frame: FrameType, event: str, _: Any) -> Any:
        if event == "line" and frame.f_lineno in _complex_lines(frame.f_code):
            self._refuse_complex()
        return self._trace_line

    def _refuse_complex(self) -> NoReturn:
        self.refuse("Your code uses complex numbers, which this question forbids.")


def _is_complex(value: Any) -> bool:
    return isinstance(value, complex) or (isinstance(value, np.ndarray) and value.dtype.kind == "c")


@functools.cache
def _complex_lines(code: CodeType) -> frozenset[int | None]:
    """Complex arithmetic makes no call, so look for the lines that make or take apart a complex number."""
    offsets = [
        step.offset
        for step in dis.get_instructions(code)
        if isinstance(step.argval, complex)
        or (step.opname in ("LOAD_ATTR", "LOAD_METHOD") and step.argval in _COMPLEX_NAMES)
        or (step.opname == "LOAD_GLOBAL" and step.argval == "complex")
    ]
    return frozenset(line for start, end, line in code.co_lines() if any(start <= at < end for at in offsets))
