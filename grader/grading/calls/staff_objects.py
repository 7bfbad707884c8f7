"""What student code may use of the staff's: callbacks, objects and correct helpers. None leaves the judge."""

import builtins
import contextlib
import functools
from collections.abc import Callable
from typing import Any

from grader.checking.failing import CheckFailed
from grader.checking.staff_objects import StaffObject
from grader.checking.student import Callback
from grader.execution.protocol import changes
from grader.execution.protocol.codec import Refer, decode, encode, frame_length
from grader.execution.protocol.frames import reference_as_list
from grader.execution.protocol.messages import Answer, JudgeObject, Use, UseFailed
from grader.execution.protocol.probes import with_pullback
from grader.execution.sandbox.limits import WorkerLost
from grader.execution.sandbox.staff_limits import StaffCodeLimits
from grader.execution.worker.helpers import ATTRIBUTES
from grader.execution.worker.torch_helpers import PARAMETERS, WITH_PULLBACK
from grader.grading.calls.requests import refer_without_judge

_MOST_OBJECTS = 200_000


class StaffObjects:
    def __init__(self) -> None:
        self._objects: dict[int, Any] = {}
        self._references: dict[int, JudgeObject] = {}
        """By the id of each object, which `_objects` keeps alive."""
        self._next_key = self._lasting = 0
        self.surroundings: Callable[[], contextlib.AbstractContextManager[None]] = contextlib.nullcontext
        """Entered for each call."""

    def offer(self, item: Any) -> JudgeObject:
        if not (reference := self._references.get(id(item))):
            if len(self._objects) > _MOST_OBJECTS:
                raise MemoryError
            target = item.target if isinstance(item, StaffObject) else item
            names = item.offers if isinstance(item, StaffObject) else ()
            methods = tuple(name for name in names if callable(getattr(target, name)))
            reference = self._references[id(item)] = JudgeObject(
                self._next_key, type(target).__name__, methods
            )
            self._objects[self._next_key] = item
            self._next_key += 1
        return reference

    def make_lasting(self) -> None:
        """Those offered so far outlive each case."""
        self._lasting = len(self._objects)

    def end_case(self) -> None:
        while len(self._objects) > self._lasting:
            del self._references[id(self._objects.popitem()[1])]

    def find(self, key: int) -> Any:
        return self._objects[key]

    def refer_for_check(self, value: Any) -> list[Any]:
        if isinstance(value, (Callback, StaffObject)):
            return reference_as_list(self.offer(value))
        return refer_without_judge(value)

    def answer(self, use: Use, resolve: Refer, limits: StaffCodeLimits) -> Answer | UseFailed:
        if (item := self._objects.get(use.key)) is None:
            return UseFailed("TypeError", "this was passed to an earlier call, and may no longer be used")
        try:
            member = _member(item, use)
            if use.arguments is None:
                return Answer(encode(member, self._refer_for_result))
            frame_length(use.arguments)
            args, kwargs = decode(use.arguments, resolve, writable=True)
            return self._call(member, list(args), dict(kwargs), limits)
        except WorkerLost:
            raise
        except CheckFailed as failure:
            if failure.fatal or failure.verdict == "wrong":  # a staff object may fail the student itself
                failure.fatal = True  # the worker still waits for its answer
                raise
            return UseFailed("TypeError", failure.message)
        except Exception as error:  # the arguments are the student's
            kind = next(each for each in type(error).__mro__ if each in vars(builtins).values())
            return UseFailed(kind.__name__, str(error)[:500].encode(errors="replace").decode())

    def _call(
        self, function: Callable[..., Any], args: list[Any], kwargs: dict[str, Any], limits: StaffCodeLimits
    ) -> Answer:
        find_changes = changes.watch(args)
        with self.surroundings():
            value = encode(limits.call(function, args, kwargs), self._refer_for_result)
        return Answer(value, {at: encode(args[at], self._refer_for_result) for at in find_changes()})

    def _refer_for_result(self, value: Any) -> list[Any]:
        with contextlib.suppress(TypeError):
            return refer_without_judge(value)
        return reference_as_list(self.offer(value))


def _member(item: Any, use: Use) -> Any:
    name = use.name
    if name is None:
        return item
    if isinstance(item, StaffObject):
        if name not in item.offers:
            raise AttributeError(f"this object offers only {', '.join(item.offers)}; it has no {name!r}")
        if use.arguments is not None:
            item.calls[name] += 1
        return getattr(item.target, name)
    if name == WITH_PULLBACK and callable(item):
        return functools.partial(with_pullback, item)
    if isinstance(item, (Callback, type)) or not hasattr(type(item), _IS_HELPER):
        raise AttributeError(f"{name!r} cannot be read while your code is graded")
    if name == ATTRIBUTES:
        return {key: value for key, value in vars(item).items() if _is_plain(value)}
    if name == PARAMETERS:
        return dict(item.named_parameters())
    if name.startswith("_"):
        raise AttributeError(name)
    return getattr(item, name)


_IS_HELPER = "_stands_in_for_a_students"


def with_readable_objects(helper: Any) -> Any:
    """Of the objects that the staff's code returns, only those of a correct helper's class can be looked into."""
    return type(helper.__name__, (helper,), {_IS_HELPER: True}) if isinstance(helper, type) else helper


def _is_plain(value: Any) -> bool:
    try:
        encode(value)
    except TypeError:
        return False
    return True
