"""What an author writes checks with."""

from grader.checking.checks import Case, check
from grader.checking.expectations import expect
from grader.checking.failing import fail, passes
from grader.checking.pictures import Boundary, Curves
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
    "check",
    "expect",
    "fail",
    "passes",
    "sliding_score",
]
