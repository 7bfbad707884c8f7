"""Calls that see more than a result. Each takes the student's function or module, or the solution's own."""

from collections.abc import Mapping
from typing import Any

from grader.checking.failing import CheckFailed, fail
from grader.execution.protocol.codec import encode
from grader.execution.protocol.probes import PROBES

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")


def gradients(function: Any, /, *args: Any, **kwargs: Any) -> Any:
    """For `equals`: the result, with the gradients of the float tensors passed and of a module's parameters."""
    return _run("gradients", function, args, kwargs)


def load_weights(module: Any, weights: Mapping[str, Any]) -> Any:
    """The module, converted to the weights' type, with these values in the parameters that they name."""
    _run("load_weights", module, (weights,), {})
    return module


def repeated(function: Any, /, *args: Any, times: int, **kwargs: Any) -> Any:
    """The results of so many calls, each on fresh copies of the arguments. They share one call's time limit."""
    return _run("repeated", function, args, {"times": times, **kwargs})


def arguments_after(function: Any, /, *args: Any, **kwargs: Any) -> list[Any]:
    """The positional arguments as the call leaves them, for a function that works in place."""
    return _result_and_arguments("arguments_after", function, args, kwargs)[1]


def unchanged(function: Any, /, *args: Any, **kwargs: Any) -> Any:
    """The call's result. Fails the check if the call changes a positional argument."""
    before = list(map(_as_bytes, args))
    result, after = _result_and_arguments("unchanged", function, args, kwargs)
    for at, value in enumerate(after):
        if _as_bytes(value) != before[at]:
            which = f"{_ORDINALS[at]} argument" if at < len(_ORDINALS) else f"argument number {at + 1}"
            cause = f"The call changes its {which} in place, which alters the caller's data."
            raise CheckFailed(f"{cause} Work on a copy.", finding=("relation", cause))
    return result


def _result_and_arguments(
    probe: str, function: Any, args: tuple[Any, ...], kwargs: dict[str, Any]
) -> tuple[Any, list[Any]]:
    match _run(probe, function, args, kwargs):
        case result, list(after) if len(after) == len(args):
            return result, after
    fail("The arguments could not be read after the call.")


def _run(probe: str, target: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    if hasattr(type(target), "_probe"):  # it is the student's, so the probe runs in their process
        return target._probe(probe, args, kwargs)
    return PROBES[probe](target, *args, **kwargs)


def _as_bytes(value: Any) -> bytes:
    return encode(value, lambda _: [])
