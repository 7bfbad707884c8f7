"""A check's call as the message that carries it."""

from typing import Any

from grader.checking.student import Callback, Function
from grader.execution.protocol.codec import Refer, encode
from grader.execution.protocol.frames import framed, reference_as_list
from grader.execution.protocol.messages import Call, FunctionSource, SharedArray
from grader.execution.protocol.stored_arrays import StoredArray
from grader.grading.calls.proxy import Handle, Invocation


def call_request(slot: int, invocation: Invocation, refer: Refer) -> bytes:
    target, args, kwargs, probe = invocation
    arguments = None if args is None else encode([list(args), kwargs], refer)
    return framed(Call(slot, target, arguments, invocation.makes_object, probe))


def refer_without_judge(value: Any) -> list[Any]:
    """For what a worker can use by itself."""
    if isinstance(value, Handle):
        return reference_as_list(value._target)
    if isinstance(value, StoredArray) and value.file:
        return reference_as_list(SharedArray(value.file.name))
    if isinstance(value, Function) and not isinstance(value, Callback):
        return reference_as_list(FunctionSource(value.source))
    raise TypeError(
        f"a check cannot pass a {type(value).__name__}; use plain data, Function, Callback or StaffObject"
    )
