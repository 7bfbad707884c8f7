"""What an author writes checks with."""

from grader.checking.checks import Case, check
from grader.checking.expectations import expect
from grader.checking.failing import fail, passes
from grader.checking.pictures import Boundary, Curves
from grader.checking.probes import arguments_after, gradients, load_weights, repeated, unchanged
from grader.checking.scores import sliding_score
from grader.checking.staff_objects import StaffObject
from grader.checking.student import Callback, Function, Student
from grader.execution.protocol.tensors import Tensor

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
