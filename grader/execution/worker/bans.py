"""Forbidden functions, methods, loops and complex numbers, judged by what runs.

A guard for honest work, not a boundary.
"""

import builtins
import dis
import functools
import pkgutil
import sys
from collections.abc import Callable
from importlib.machinery import PathFinder
from types import CodeType, FrameType, ModuleType
from typing import Any

import numpy as np

from grader.execution.protocol.messages import Bans
from grader.execution.worker.faults import BanBroken

COMPLEX_NUMBERS = "complex numbers"
_COMPLEX_NAMES = {"complex", "imag", "real", "conjugate", "complex64", "complex128", "cdouble"}


class BanGuard:
    def __init__(self, folder: str) -> None:
        self._folder = folder
        self._bans, self._enforced = Bans(), False
        self._watched: dict[str, Any] = {}
        """What cannot be wrapped, and is looked for among all calls: modules, classes and built-in methods."""
        self._watching: list[tuple[str, Any]] = []
        self._modules: tuple[str, ...] = ()
        """The names of the watched modules, each with a dot after it."""
        self.loops: dict[str, set[int]] = {}
        """By file, the lines on which a loop begins."""
        self.ever_broken: dict[str, None] = {}
        self.broken: BanBroken | None = None
        """Kept, so that catching the exception does not clear it."""

    def install(self, functions: tuple[str, ...]) -> None:
        """Before the submission loads, so that every alias it makes is of the guarded function."""
        guards: dict[int, Any] = {}
        for name in functions:
            owner, _, attribute = name.rpartition(".")
            if (target := _find(name)) is None:
                continue
            if isinstance(target, (type, ModuleType)):
                self._watched[name] = target
            elif not isinstance(home := _find(owner) if owner else None, type):
                guards[id(target)] = self._guard(name, guards.get(id(target), target))
            else:
                try:
                    setattr(home, attribute, self._guard(name, target))
                except TypeError:
                    self._watched[name] = home, attribute
        packages = {"builtins", *(name.partition(".")[0] for name in functions)}
        for name in [name for name in sys.modules if name.partition(".")[0] in packages] if guards else ():
            namespace = getattr(sys.modules[name], "__dict__", {})
            namespace.update(
                {key: guards[id(value)] for key, value in namespace.items() if id(value) in guards}
            )

    def choose(self, bans: Bans, enforced: bool = True) -> None:
        self._bans, self._enforced = bans, enforced
        watched = [(name, target) for name, target in self._watched.items() if name in bans.functions]
        self._watching = [pair for pair in watched if not isinstance(pair[1], ModuleType)]
        self._modules = tuple(f"{name}." for name, target in watched if isinstance(target, ModuleType))
        sys.settrace(None)
        sys.setprofile(None)

    def arm(self) -> None:
        """Before each call, as Python drops a tracer that raises."""
        self.broken = None
        if self._bans.complex_numbers or self._bans.loops:
            sys.settrace(self._trace_call)
        if self._watching or self._modules:
            sys.setprofile(self._watch)

    def _break(self, name: str, deed: str) -> None:
        self.ever_broken[name] = None
        if self._enforced:
            self.broken = BanBroken(f"Your code {deed}, which this question forbids.")
            raise self.broken

    def _guard(self, name: str, function: Callable[..., Any]) -> Callable[..., Any]:
        # Libraries, and Python itself, use the built-in functions all the time.
        only_directly = getattr(function, "__module__", None) == "builtins"

        @functools.wraps(function)
        def guarded(*args: Any, **kwargs: Any) -> Any:
            if name in self._bans.functions and self._is_for_student(sys._getframe(1), only_directly):
                self._break(name, f"calls {name.removeprefix('builtins.')}")
            return function(*args, **kwargs)

        return guarded

    def _is_for_student(self, frame: FrameType | None, only_directly: bool = False) -> bool:
        """Whether student code asked for what `frame` does, and not merely for a library's import."""
        while frame and not frame.f_code.co_filename.startswith(self._folder):
            if (
                only_directly
                or "importlib" in frame.f_code.co_filename
                or frame.f_code.co_name == "__getattr__"
            ):
                return False
            frame = frame.f_back
        return frame is not None

    def _watch(self, frame: FrameType, event: str, function: Any) -> None:
        if event == "call" and (home := f"{frame.f_globals.get('__name__')}.").startswith(self._modules):
            name = next(each[:-1] for each in self._modules if home.startswith(each))
            if self._is_for_student(frame):
                self._break(name, f"calls a function of {name}")
        if event in ("call", "c_call"):
            for name, target in self._watching:
                if self._is_use(target, frame, event, function) and self._is_for_student(frame):
                    own = type(frame.f_locals["self"]) if event == "call" else target
                    self._break(name, f"calls {name}" if own is target else f"uses {own.__name__} (a {name})")

    def _is_use(self, target: Any, frame: FrameType, event: str, function: Any) -> bool:
        if isinstance(target, tuple):  # libraries, and Python itself, use such methods all the time
            own = event == "c_call" and frame.f_code.co_filename.startswith(self._folder)
            return own and function.__name__ == target[1] and isinstance(function.__self__, target[0])
        if event != "call":
            return False
        return (
            frame.f_code.co_varnames[:1] == ("self",) and target in type(frame.f_locals.get("self")).__mro__
        )

    def _trace_call(self, frame: FrameType, event: str, _: Any) -> Any:
        code = frame.f_code
        if not code.co_filename.startswith(self._folder):
            return None
        if self._bans.complex_numbers:
            values = (frame.f_globals.get(name) for name in code.co_names)
            if code.co_name != "<module>" and any(map(_is_complex, (*values, *frame.f_locals.values()))):
                self._break(COMPLEX_NUMBERS, "uses complex numbers")
        return self._trace_line if self._bans.loops or _complex_lines(code) else None

    def _trace_line(self, frame: FrameType, event: str, _: Any) -> Any:
        if event == "line":
            if self._bans.complex_numbers and frame.f_lineno in _complex_lines(frame.f_code):
                self._break(COMPLEX_NUMBERS, "uses complex numbers")
            if self._bans.loops and frame.f_lineno in self.loops.get(frame.f_code.co_filename, ()):
                self._break("loops", f"runs a Python loop or comprehension on line {frame.f_lineno}")
        return self._trace_line


def _find(name: str) -> Any:
    """None for what this version lacks, and for a library that the submission never imports."""
    package = name.partition(".")[0]
    if hasattr(builtins, package):
        name = f"builtins.{name}"
    elif package not in sys.modules and package not in sys.stdlib_module_names:
        return None
    if PathFinder.find_spec(name, getattr(sys.modules.get(name.rpartition(".")[0]), "__path__", [])):
        return sys.modules.get(name, ModuleType(name))  # importing it, only to ban it, could take seconds
    try:
        return pkgutil.resolve_name(name)
    except (ImportError, AttributeError):
        return None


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
