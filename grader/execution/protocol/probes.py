"""Ways to call code that need more than its result. They run beside that code, report data, and judge nothing.

Each takes the function or module first. `checking/probes.py` is how a check uses them.
"""

import copy
import functools
import inspect
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import numpy as np

from grader.execution.protocol import tensors
from grader.execution.protocol.tensors import Gradients


def arguments_after(function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> tuple[Any, list[Any]]:
    return function(*args, **kwargs), list(args)


def repeated(function: Callable[..., Any], /, *args: Any, times: int, **kwargs: Any) -> list[Any]:
    makers = list(map(_copier, args))
    return [function(*[make() for make in makers], **kwargs) for _ in range(times)]


def load_weights(module: Any, weights: Mapping[str, Any]) -> None:
    import torch

    if not isinstance(module, torch.nn.Module):
        raise TypeError(f"your {type(module).__name__} should be a torch.nn.Module")
    values = {name: torch.as_tensor(value) for name, value in weights.items()}
    if floats := [value for value in values.values() if value.is_floating_point()]:
        module.to(floats[0].dtype)
    own = module.state_dict()
    for name, value in values.items():
        if name not in own or own[name].shape != value.shape:
            raise ValueError(
                f"your {type(module).__name__} should have a parameter `{name}` of shape {tuple(value.shape)}. "
                "Does its constructor still make the layers that the stub made?"
            )
        own[name].copy_(value.detach())


def gradients(function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Gradients:
    import torch

    given: list[tuple[int | str, Any]] = [*enumerate(args), *kwargs.items()]
    inputs = {key: value.detach().requires_grad_() for key, value in given if is_float(value)}
    # Copies, as torch refuses a change in place to a tensor whose gradient is wanted.
    args = tuple(inputs[at].clone() if at in inputs else value for at, value in enumerate(args))
    kwargs = {name: inputs[name].clone() if name in inputs else value for name, value in kwargs.items()}
    is_module = isinstance(function, torch.nn.Module)
    if isinstance(function, torch.nn.Module):
        inputs |= dict(function.named_parameters(remove_duplicate=False))
    with torch.enable_grad():
        value = function(*args, **kwargs)
        outputs = list(floats_in(value))
        # Uneven weights: the plain sum of a softmax, say, is constant, and would have no gradient to compare.
        weights = [
            torch.arange(each.numel(), dtype=torch.float64).square().cos().view(each.shape)
            for each in outputs
        ]
        found = slopes(outputs, weights, list(inputs.values()))
    names = _parameter_names(function.forward if is_module else function)  # type: ignore[attr-defined]
    return Gradients(value, dict(zip(inputs, found, strict=True)), names)


def slopes(outputs: list[Any], weights: list[Any], inputs: list[Any]) -> list[Any]:
    """The gradient of the weighted sum of the outputs for each input, or None where none arrives."""
    import torch

    terms = [
        (each * weight).sum() for each, weight in zip(outputs, weights, strict=True) if each.requires_grad
    ]
    wanted = [each for each in inputs if each.requires_grad]
    if not terms or not wanted:
        return [None] * len(inputs)
    found = iter(torch.autograd.grad(sum(terms), wanted, allow_unused=True, retain_graph=True))
    return [next(found) if each.requires_grad else None for each in inputs]


def with_pullback(
    function: Callable[..., Any], parameters: dict[str, Any], args: list[Any], kwargs: dict[str, Any]
) -> tuple[Any, Callable[[list[Any]], list[Any]]]:
    """For a helper of the solution: its result, and a function from the result's gradients to those of its inputs."""
    import torch

    inputs = list(floats_in([parameters, args, kwargs]))
    args, kwargs = with_floats([args, kwargs], (each.clone() for each in floats_in([args, kwargs])))
    if isinstance(function, torch.nn.Module):
        value = torch.func.functional_call(function, parameters, tuple(args), kwargs)
    else:
        value = function(*args, **kwargs)
    return value, lambda weights: slopes(list(floats_in(value)), weights, inputs)


def is_float(value: Any) -> bool:
    return tensors.is_native(value) and bool(value.is_floating_point())


def floats_in(value: Any) -> Iterator[Any]:
    """The float tensors in nested lists, tuples and dicts, in order."""
    if isinstance(value, (list, tuple, dict)):
        for item in value.values() if isinstance(value, dict) else value:
            yield from floats_in(item)
    elif is_float(value):
        yield value


def with_floats(value: Any, others: Iterator[Any]) -> Any:
    """The same nesting, with the next of `others` for each float tensor."""
    if isinstance(value, dict):
        return {key: with_floats(item, others) for key, item in value.items()}
    if isinstance(value, (list, tuple)):
        items = [with_floats(item, others) for item in value]
        return items if isinstance(value, list) else tuple(items)
    return next(others) if is_float(value) else value


def _copier(argument: Any) -> Callable[[], Any]:
    """So that one call's change in place does not reach the next. A deep copy is slow, and the last resort."""
    if tensors.is_native(argument):
        return argument.clone  # type: ignore[no-any-return]
    if type(argument) is np.ndarray and not argument.dtype.hasobject:
        return functools.partial(argument.copy, "K")
    if callable(argument) or type(argument) in (int, float, bool, str):
        return lambda: argument
    return functools.partial(copy.deepcopy, argument)


def _parameter_names(function: Callable[..., Any]) -> list[str]:
    try:
        return list(inspect.signature(function).parameters)
    except (TypeError, ValueError):
        return []


PROBES: dict[str, Callable[..., Any]] = {
    "arguments_after": arguments_after,
    "unchanged": arguments_after,  # the judge compares them
    "repeated": repeated,
    "load_weights": load_weights,
    "gradients": gradients,
}
