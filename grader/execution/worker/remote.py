"""The objects that do not cross: the student's, kept here for the judge, and the staff's, used from here."""

import builtins
import functools
import importlib
import itertools
import os
import threading
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from grader.execution.protocol import changes
from grader.execution.protocol.codec import decode, encode
from grader.execution.protocol.frames import reference_as_list, reference_from_list
from grader.execution.protocol.functions import function_from
from grader.execution.protocol.messages import (
    Answer,
    FunctionSource,
    JudgeObject,
    Request,
    SharedArray,
    StudentObject,
    Use,
    UseFailed,
)
from grader.execution.worker.channel import Channel
from grader.execution.worker.faults import Missing
from grader.execution.worker.stack import sendable

_REMEMBERED_ANSWERS, _REMEMBERED_BYTES = 50_000, 1000


class Objects:
    def __init__(self, channel: Channel, serve: Callable[[Request], None]) -> None:
        """`serve` answers a call that the judge makes while a `Use` waits."""
        self._channel, self._serve = channel, serve
        self._kept: dict[int, list[Any]] = {}
        self._use_slots = itertools.count(-1, -1)
        self._remembered: dict[Use, Answer] = {}
        self._using = threading.RLock()
        self.module: Any = None
        self.shared_folder = ""
        self.support: list[str] = []

    def forget(self, slot: int | None = None) -> None:
        if slot is None:
            self._kept.clear()
        else:
            self._kept.pop(slot, None)

    def keep(self, slot: int, item: Any) -> list[Any]:
        if isinstance(item, RemoteObject):
            return reference_as_list(JudgeObject(item._key))
        item = item.item if isinstance(item, Kept) else item
        kept = self._kept.setdefault(slot, [])
        kept.append(item)
        kind = sendable(type(item).__name__, 60)
        return reference_as_list(StudentObject(slot, len(kept) - 1, (), kind, callable(item)))

    def find(self, target: StudentObject) -> Any:
        found = self.module if target.slot is None else self._kept[target.slot][target.index]
        for name in target.path:
            try:
                is_support = found is self.module and name in self.support
                found = importlib.import_module(name) if is_support else getattr(found, name)
            except AttributeError:
                if found is not self.module:
                    raise Missing(
                        f"Your {type(found).__name__} has no `{name}`. Is it spelt exactly so?", ""
                    ) from None
                file = found.__name__.replace(".", "/")
                advice = "Is it spelt exactly so, and not indented too far?"
                raise Missing(f"{file}.py has no `{name}`. {advice}", name) from None
        return found

    def resolve(self, items: list[Any]) -> Any:
        reference = reference_from_list(items)
        if isinstance(reference, FunctionSource):
            return function_from(reference.source)
        if isinstance(reference, SharedArray):  # mapped afresh, so that no call meets another's changes
            return np.load(os.path.join(self.shared_folder, reference.name), mmap_mode="c").view(np.ndarray)
        return self.find(reference) if isinstance(reference, StudentObject) else RemoteObject(self, reference)

    def use(
        self,
        key: int,
        name: str | None,
        args: Sequence[Any] | None,
        kwargs: dict[str, Any] | None = None,
        repeatable: bool = False,
    ) -> Any:
        """Calls something of the judge's. With no `args` it is read instead."""
        slot = next(self._use_slots)
        arguments = None if args is None else encode([list(args), kwargs], lambda item: self.keep(slot, item))
        question = Use(key, name, arguments)
        if not repeatable or not (answer := self._remembered.get(question)):
            answer = self._ask(question)
            small = len(arguments or b"") + len(answer.value) < _REMEMBERED_BYTES and not answer.changed
            if repeatable and small and len(self._remembered) < _REMEMBERED_ANSWERS:
                self._remembered[question] = answer
        for position, new in answer.changed.items():
            changes.overwrite((args or ())[position], decode(new, self.resolve, writable=True))
        value = decode(answer.value, self.resolve, writable=True)
        if not isinstance(value, RemoteObject):  # which may hold on to a function that it was given
            self.forget(slot)
        return value

    def _ask(self, question: Use) -> Answer:
        with self._using:
            self._channel.send(question)
            while not isinstance(reply := self._channel.receive(), Answer):
                if isinstance(reply, UseFailed):
                    raise getattr(builtins, reply.exception)(reply.reason)
                self._serve(reply)
        return reply


class Kept:
    """Wraps a model so that it stays in the worker even if it is also a dict or a list."""

    def __init__(self, item: Any) -> None:
        self.item = item


class RemoteObject:
    def __init__(self, objects: Objects, reference: JudgeObject) -> None:
        self._use, self._key, self._kind = objects.use, reference.key, reference.kind
        for method in reference.methods:
            setattr(self, method, functools.partial(self._call, method))

    def _call(self, name: str | None, /, *args: Any, **kwargs: Any) -> Any:
        return self._use(self._key, name, args, kwargs)

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        return self._use(self._key, None, args, kwargs)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(f"{name!r} cannot be read while your code is graded")
        return self._use(self._key, name, None)

    def __deepcopy__(self, _: Any) -> "RemoteObject":
        return self

    def __repr__(self) -> str:
        return f"<{self._kind}>"
