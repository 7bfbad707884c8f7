"""The `student` that a check receives. It only forwards: a Caller decides what a call does."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from grader.checking.student import ProgramRun


class Call(NamedTuple):
    owner: "Handle | None"
    """None for a function of the module."""
    name: str | None
    """None when the owner itself is called."""
    args: tuple[Any, ...]
    kwargs: dict[str, Any]


@dataclass(frozen=True)
class Program:
    arguments: Sequence[str]
    files: Mapping[str, str]
    outputs: Sequence[str]


class Caller(Protocol):
    def call(self, call: Call) -> Any: ...

    def run_program(self, program: Program) -> ProgramRun: ...


class Proxy:
    def __init__(self, caller: Caller) -> None:
        self._caller = caller

    def __getattr__(self, name: str) -> Any:
        def function(*args: Any, **kwargs: Any) -> Any:
            return self._caller.call(Call(None, name, args, kwargs))

        setattr(self, name, function)
        return function

    def run_program(
        self, arguments: Sequence[str], files: Mapping[str, str] | None = None, outputs: Sequence[str] = ()
    ) -> ProgramRun:
        return self._caller.run_program(Program(list(map(str, arguments)), files or {}, outputs))


class Handle:
    """An object that stays in the worker: the `index`th one in the result of a case's `slot`th call."""

    def __init__(self, caller: Caller, slot: int, index: int = 0, kind: str = "", is_callable: bool = False):
        self._caller, self._key, self._kind, self._is_callable = (
            caller,
            (int(slot), int(index)),
            kind,
            is_callable,
        )

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self._caller.call(Call(self, None, args, kwargs))

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return lambda *args, **kwargs: self._caller.call(Call(self, name, args, kwargs))

    def __repr__(self) -> str:
        return f"<{str(self._kind)[:60]} object>"
