"""Finding a case's calls ahead of time, so that they can be streamed instead of awaited one by one.

The check is run against a student who answers every call with an opaque handle. It stops when it first
looks at an answer, having made just the calls that depend on no answer.
"""

import contextlib
import functools
import operator
from typing import Any, NamedTuple, NoReturn

from grader.checking.checks import Case, CaseSet, Check
from grader.checking.student import Callback, Function
from grader.judge.proxy import Call, Handle, Program, Proxy
from grader.wire.codec import Refer, encode


class Cue(NamedTuple):
    call: Call
    frame: bytes
    passed: dict[bytes, tuple[int, ...]]
    """If this is a case's only call: digests of replies that have passed, with the arguments that each changed."""

    def matches(self, slot: int, call: Call, refer: Refer) -> bool:
        own = self.call
        same_objects = len(call.args) == len(own.args) and all(map(operator.is_, call.args, own.args))
        same_target = call.name == own.name and (call.owner and call.owner._key) == (
            own.owner and own.owner._key
        )
        plainly_same = same_objects and same_target and not call.kwargs and not own.kwargs
        return plainly_same or request(slot, call, refer) == self.frame


def request(slot: int, call: Call, refer: Refer) -> bytes:
    owner = None if call.owner is None else list(call.owner._key)
    is_class = call.owner is None and call.name is not None and call.name[0].isupper()
    return encode(["call", slot, owner, call.name, list(call.args), call.kwargs, is_class], refer)


def refer_to_function(value: Any) -> list[Any]:
    if isinstance(value, Function) and not isinstance(value, Callback):
        return ["function", value.source]
    raise TypeError(f"a check cannot pass a {type(value).__name__}; use plain data, Function or Callback")


class _Understudy:
    def __init__(self) -> None:
        self.script: list[Cue] = []

    def call(self, call: Call) -> Handle:
        try:
            self.script.append(Cue(call, request(len(self.script), call, refer_to_function), {}))
        except TypeError:  # a callback needs the judge while it runs, so none of this case can be sent ahead
            self.script.clear()
            raise
        return Handle(self, len(self.script) - 1, is_callable=True)

    def run_program(self, program: Program) -> NoReturn:
        raise TypeError("programs are not rehearsed")


def _rehearse(check: Check, case: Case) -> list[Cue]:
    understudy = _Understudy()
    with contextlib.suppress(Exception):
        check.function(Proxy(understudy), case)
    return understudy.script


@functools.lru_cache(maxsize=256)
def scripts(check: Check, cases: CaseSet) -> list[list[Cue]]:
    """The same for every submission, so a batch works them out once."""
    return [_rehearse(check, case) for case in cases]
