"""Standing in for a student's torch function or module, so that gradients flow through the solution's version.

The solution stays with the judge. It runs the forward pass there, and then the backward pass when torch asks.
"""

import contextlib
import sys
from typing import Any

from grader.execution.protocol.messages import CorrectHelper
from grader.execution.protocol.probes import floats_in, with_floats
from grader.execution.worker.remote import Objects

WITH_PULLBACK = "__pullback__"
"""Called on something of the judge's, this runs `probes.with_pullback`."""
PARAMETERS = "__parameters__"
"""Read from a module of the judge's, this gives its parameters by name."""


def needs_gradients(values: Any) -> bool:
    torch: Any = sys.modules.get("torch")
    return bool(torch) and any(each.requires_grad for each in floats_in(values)) and torch.is_grad_enabled()


def call_with_gradients(
    objects: Objects, key: int, parameters: dict[str, Any], args: tuple[Any, ...], kwargs: dict[str, Any]
) -> Any:
    import torch

    arguments = [parameters, list(args), kwargs]
    value, pullback = objects.use(key, WITH_PULLBACK, arguments, {})

    def forward(_: Any, *inputs: Any) -> tuple[Any, ...]:
        return tuple(each.detach().clone() for each in floats_in(value))

    def backward(_: Any, *weights: Any) -> tuple[Any, ...]:
        return tuple(pullback(list(weights)))

    passes = {"forward": staticmethod(forward), "backward": staticmethod(backward)}
    link: Any = type("CorrectHelper", (torch.autograd.Function,), passes)
    return with_floats(value, iter(link.apply(*floats_in(arguments))))


def stand_in_module(objects: Objects, helper: CorrectHelper, own: Any) -> type:
    """The student's class with the solution's `forward`. The parameters live here, where checks load them."""
    import torch

    base: Any = own if isinstance(own, type) and issubclass(own, torch.nn.Module) else torch.nn.Module

    def construct(self: Any, /, *args: Any, **kwargs: Any) -> None:
        correct = objects.use(helper.original.key, None, args, kwargs)
        ours = objects.use(correct._key, PARAMETERS, None)
        theirs = {}
        with contextlib.suppress(Exception):
            if helper.own_ends:
                base.__init__(self, *args, **kwargs)
                theirs = {name: value.shape for name, value in self.named_parameters()}
        if not theirs or any(theirs.get(name) != value.shape for name, value in ours.items()):
            torch.nn.Module.__init__(self)
            for name, value in ours.items():
                _register(self, name, torch.nn.Parameter(value.detach()))
        self._correct = correct._key, list(ours)

    def forward(self: Any, /, *args: Any, **kwargs: Any) -> Any:
        key, names = self._correct
        return call_with_gradients(
            objects, key, {name: self.get_parameter(name) for name in names}, args, kwargs
        )

    return type(helper.name, (base,), {"__init__": construct, "forward": forward})


def _register(module: Any, name: str, parameter: Any) -> None:
    *path, last = name.split(".")
    for part in path:
        if part not in dict(module.named_children()):
            module.add_module(part, sys.modules["torch"].nn.Module())
        module = module.get_submodule(part)
    module.register_parameter(last, parameter)
