"""Finding a case's calls ahead of time, so that they can be streamed instead of awaited one by one.

The check is run against a student who answers every call with an opaque handle. It stops when it first
looks at an answer, having made just the calls that depend on no answer.
"""

import contextlib
import functools
import itertools
import operator
from collections.abc import Iterator
from typing import NamedTuple, NoReturn

from grader.checking.checks import Case, CaseSet, Check
from grader.execution.protocol.codec import Refer
from grader.execution.protocol.messages import StudentObject
from grader.grading.calls.proxy import Caller, Handle, Invocation, Program, Proxy
from grader.grading.calls.requests import call_request, refer_without_judge

_MOST_BYTES = 16 << 20
"""Of one check's requests. Larger ones gain nothing from streaming."""
_AT_A_TIME = 8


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


class Scripts:
    """The foreseen calls of each of a check's cases, worked out when they are first asked for."""

    def __init__(self, check: Check, cases: CaseSet) -> None:
        self._check, self._cases = check, cases
        self._found: list[list[ForeseenCall]] = []
        self._bytes = 0

    def __getitem__(self, at: int) -> list[ForeseenCall]:
        """Empty for a case that is not foreseen, and past the last one."""
        found = self._found
        while len(found) <= at and len(found) < len(self._cases) and self._bytes < _MOST_BYTES:
            found.append(_rehearse(self._check, self._cases[len(found)]))
            self._bytes += sum(len(call.request) for call in found[-1])
        return found[at] if at < len(found) else []

    def from_case(self, start: int) -> Iterator[list[list[ForeseenCall]]]:
        """Up to the first that is not foreseen. A few at a time, so that a worker can begin meanwhile."""
        while few := list(itertools.takewhile(bool, (self[at] for at in range(start, start + _AT_A_TIME)))):
            yield few
            start += len(few)


scripts = functools.lru_cache(maxsize=256)(Scripts)
"""They are the same for every submission, so a batch works them out once."""
