"""The solution's functions and classes, standing in for a student's own. Their code stays with the judge.

The student's other code was written for their own version, so a stand-in takes that version's parameter names,
keeps its other methods and attributes, and returns `self`, or an argument that it changed, where that did.
"""

import contextlib
import copy
import inspect
import random
from collections.abc import Callable, Sized
from typing import Any

import numpy as np

from grader.execution.protocol.messages import CorrectHelper
from grader.execution.worker import torch_helpers
from grader.execution.worker.remote import Objects, RemoteObject

ATTRIBUTES = "__dict__"
"""Read from a stand-in's object in the judge, this gives those of its attributes that are plain data."""
_FAILED = object()
_GENERATORS = (random.Random, np.random.Generator, np.random.RandomState)
"""Any source of randomness will do, so ours may ignore one that the student's version is given."""

Arguments = tuple[tuple[Any, ...], dict[str, Any]]
Translate = Callable[[tuple[Any, ...], dict[str, Any]], Arguments | None]


def stand_in(objects: Objects, helper: CorrectHelper, own: Any) -> Any:
    if helper.is_torch_module:
        return torch_helpers.stand_in_module(objects, helper, own)
    if "" not in helper.parameters:
        return _stand_in_class(objects, helper, own if isinstance(own, type) else object)
    translate = _translator(own, helper.parameters[""])
    handed_back: list[int | None] = []
    """Found on the first call for which ours returns nothing."""

    def correct(*args: Any, **kwargs: Any) -> Any:
        if not (arguments := translate(args, kwargs)):
            return own(*args, **kwargs)
        if torch_helpers.needs_gradients(arguments):
            return torch_helpers.call_with_gradients(objects, helper.original.key, {}, *arguments)
        result = objects.use(helper.original.key, None, *arguments, helper.repeatable)
        if result is not None or not helper.own_ends:
            return result
        if not handed_back:
            handed_back.append(_argument_returned(own, translate, args, kwargs))
        return None if handed_back[0] is None else arguments[0][handed_back[0]]

    return correct


def _argument_returned(
    own: Any, translate: Translate, args: tuple[Any, ...], kwargs: dict[str, Any]
) -> int | None:
    """The position of the table or list that the student's version returns, as for `Q = update(Q, ...)`."""
    with contextlib.suppress(Exception):
        args, kwargs = copy.deepcopy((args, kwargs))
        result = own(*args, **kwargs)
        for at, value in enumerate((translate(args, kwargs) or [()])[0]):
            if isinstance(value, Sized) and type(value) is type(result) and len(value) == len(result):
                return at
    return None


def _translator(own: Any, ours: list[str]) -> Translate:
    """From a call of the student's version to one of ours. None if it uses an option that ours lacks."""
    try:
        signature = inspect.signature(own)
    except (TypeError, ValueError):
        return lambda args, kwargs: (args, kwargs)
    theirs = signature.parameters
    variable = any(each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD) for each in theirs.values())

    def translate(args: tuple[Any, ...], kwargs: dict[str, Any]) -> Arguments | None:
        if variable or (not kwargs and len(args) == len(ours)):
            return args, kwargs
        bound = signature.bind(*args, **kwargs)
        bound.apply_defaults()
        extra = list(theirs.values())[len(ours) :]
        options = [value for each in extra if (value := bound.arguments[each.name]) is not each.default]
        if not all(isinstance(value, _GENERATORS) for value in options):
            return None
        return tuple(bound.arguments.values())[: len(ours)], {}

    return translate


def _stand_in_class(objects: Objects, helper: CorrectHelper, own: type) -> type:
    def method(name: str) -> Callable[..., Any]:
        own_method = getattr(own, name, None)
        translate = _translator(own_method, ["self", *helper.parameters[name]])

        def correct(self: Any, /, *args: Any, **kwargs: Any) -> Any:
            before, own_result = dict(vars(self)), _FAILED
            if helper.own_ends and own_method and not before.get("_inside_own_method"):
                with contextlib.suppress(Exception):
                    self._inside_own_method = True
                    own_result = own_method(self, *args, **kwargs)
                del self._inside_own_method
            elif before.get("_inside_own_method") and own_method:
                return own_method(self, *args, **kwargs)
            if not (arguments := translate((self, *args), kwargs)):
                return own_result
            if name == "__init__":
                self._correct = objects.use(helper.original.key, None, arguments[0][1:], arguments[1])
                result = None
            else:
                if "_correct" not in before:  # a subclass with a constructor of its own
                    self._correct = objects.use(helper.original.key, None, (), {})
                result = objects.use(self._correct._key, name, arguments[0][1:], arguments[1])
            _correct_attributes(self, before, objects.use(self._correct._key, ATTRIBUTES, None))
            is_ours = isinstance(result, RemoteObject) and result._key == self._correct._key
            chains = own_result is self or (own_result is _FAILED and result is None)
            return self if name != "__init__" and (is_ours or chains) else result

        return correct

    def attribute_of_ours(self: Any, name: str) -> Any:
        if name not in vars(self).get("_ours", ()):
            raise AttributeError(f"{helper.name!r} object has no attribute {name!r}")
        return self._ours[name]

    methods = {name: method(name) for name in helper.parameters}
    return type(helper.name, (own,), {"__getattr__": attribute_of_ours, **methods})


def _correct_attributes(model: Any, before: dict[str, Any], ours: dict[str, Any]) -> None:
    """An attribute takes the value of ours with its name or, failing that, of our only one of its type."""
    attributes = vars(model)
    for name, value in list(attributes.items()):
        if name not in ours and before.get(name, _FAILED) is not value and name != "_correct":
            alike = [
                each for key, each in ours.items() if key not in attributes and isinstance(value, type(each))
            ]
            if len(alike) == 1:
                attributes[name] = alike[0]
    attributes.update({name: value for name, value in ours.items() if name in attributes})
    attributes["_ours"] = ours
