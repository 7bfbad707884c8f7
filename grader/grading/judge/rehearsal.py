"""Finding a case's calls ahead of time, so that they can be streamed instead of awaited one by one.

The check is run against a student who answers every call with an opaque handle. It stops when it first
looks at an answer, having made just the calls that depend on no answer.
"""

import contextlib
import functools
import operator
from typing import NamedTuple, NoReturn

from grader.checking.checks import Case, CaseSet, Check
from grader.execution.protocol.codec import Refer
from grader.execution.protocol.messages import StudentObject
from grader.grading.calls.proxy import Caller, Handle, Invocation, Program, Proxy
from grader.grading.calls.requests import call_request, refer_without_judge

_MOST_BYTES = 16 << 20
"""Of one check's requests. Larger ones gain nothing from streaming."""


class ForeseenCall(NamedTuple):
    invocation: Invocation
    request: bytes

    def matches(self, slot: int, other: Invocation, refer: Refer) -> bool:
        target, args, kwargs, probe = self.invocation
        alike = (target, probe) == (other.target, other.probe) and not kwargs and not other.kwargs
        if (
            alike
            and args
            and other.args
            and len(args) == len(other.args)
            and all(map(operator.is_, args, other.args))
        ):
            return True
        return call_request(slot, other, refer) == self.request


class _OpaqueStudent(Caller):
    def __init__(self) -> None:
        self.script: list[ForeseenCall] = []

    def call(self, invocation: Invocation) -> Handle:
        slot = len(self.script)
        try:
            request = call_request(slot, invocation, refer_without_judge)
        except TypeError:  # a callback needs the judge while it runs, so none of this case can be sent ahead
            self.script.clear()
            raise
        self.script.append(ForeseenCall(invocation, request))
        return Handle(self, StudentObject(slot), is_callable=True)

    def run_program(self, program: Program) -> NoReturn:
        raise TypeError("programs are not rehearsed")


def _rehearse(check: Check, case: Case) -> list[ForeseenCall]:
    student = _OpaqueStudent()
    with contextlib.suppress(Exception):
        check.function(Proxy(student), case)
    return student.script


@functools.lru_cache(maxsize=256)
def scripts(check: Check, cases: CaseSet) -> list[list[ForeseenCall]]:
    """The same for every submission, so a batch works them out once. Empty for a case that is not foreseen."""
    found, size = [], 0
    for case in cases:
        found.append(_rehearse(check, case) if size < _MOST_BYTES else [])
        size += sum(len(call.request) for call in found[-1])
    return found
