"""An autograder for machine-learning homework. These are the names that a `checks.py` imports."""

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
    if name not in __all__:
        raise AttributeError(f"module 'grader' has no attribute {name!r}")
    import importlib

    return getattr(importlib.import_module("grader.checking"), name)
