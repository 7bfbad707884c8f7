"""An autograder for machine-learning homework. These are the names that a `checks.py` imports.

A student's notebook calls `start`, `check` and `upload`, which are in student/notebooks/commands.py.
"""

TYPE_CHECKING = False  # importing `typing` would be a fifth of `grader --help`
if TYPE_CHECKING:
    from grader.checking import (
        Boundary,
        Callback,
        Case,
        Curves,
        Function,
        StaffObject,
        Student,
        Tensor,
        arguments_after,
        check,
        expect,
        fail,
        gradients,
        load_weights,
        passes,
        repeated,
        sliding_score,
        unchanged,
    )

__all__ = [
    "Boundary",
    "Callback",
    "Case",
    "Curves",
    "Function",
    "StaffObject",
    "Student",
    "Tensor",
    "arguments_after",
    "check",
    "expect",
    "fail",
    "gradients",
    "load_weights",
    "passes",
    "repeated",
    "sliding_score",
    "unchanged",
]


def __getattr__(name: str) -> object:
    # On demand, so that workers and `--help` never load the judge's side.
    import importlib
    import sys

    # `check` declares a check everywhere but in a notebook's own cells, where it runs some.
    in_cell = "IPython" in sys.modules and sys._getframe(1).f_globals.get("__name__") == "__main__"
    if name in ("start", "upload") or (name == "check" and in_cell):
        return getattr(importlib.import_module("grader.student.notebooks.commands"), name)
    if name not in __all__:
        raise AttributeError(f"module 'grader' has no attribute {name!r}")
    return getattr(importlib.import_module("grader.checking"), name)
