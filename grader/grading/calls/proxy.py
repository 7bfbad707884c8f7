"""The `student` that a check receives. It only forwards: a Caller decides what a call does."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from grader.checking.student import ProgramRun
from grader.execution.protocol.messages import StudentObject


class Invocation(NamedTuple):
    target: StudentObject
    args: tuple[Any, ...] | None
    """None when the target is read, not called."""
    kwargs: dict[str, Any]
    probe: str = ""
    """Such as "gradients", when the check made the call through that function."""

    @property
    def name(self) -> str | None:
        """None when an object that the student returned is itself called."""
        return self.target.path[-1] if self.target.path else None

    @property
    def makes_object(self) -> bool:
        is_plain_call = self.args is not None and not self.probe
        return self.target.slot is None and is_plain_call and (self.name or "")[:1].isupper()


@dataclass(frozen=True)
class Program:
    arguments: Sequence[str]
    files: Mapping[str, str]
    outputs: Sequence[str]


class Caller(Protocol):
    def call(self, invocation: Invocation) -> Any: ...

    def run_program(self, program: Program) -> ProgramRun: ...

    def read_file(self) -> tuple[str, bytes]:
        raise TypeError("only a check can read the question's file")


class Handle:
    """Something that stays in the worker. Naming an attribute costs nothing until it is called or read."""

    def __init__(
        self, caller: Caller, target: StudentObject, kind: str = "", is_callable: bool = False
    ) -> None:
        self._caller, self._target, self._kind, self._is_callable = caller, target, kind, is_callable

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        return self._caller.call(Invocation(self._target, args, kwargs))

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        own = self._target
        attribute = Handle(self._caller, StudentObject(own.slot, own.index, (*own.path, name)))
        setattr(self, name, attribute)
        return attribute

    def _probe(self, probe: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        return self._caller.call(Invocation(self._target, args, kwargs, probe))

    def _read(self) -> Any:
        """For `expect`: the attribute's value now."""
        return self._caller.call(Invocation(self._target, None, {})) if self._target.path else self

    def __bool__(self) -> bool:
        if self._target.path:
            raise TypeError(f"read `{self._target.path[-1]}` through `expect` before testing it")
        return True

    def __repr__(self) -> str:
        return f"<{self._kind or '.'.join(self._target.path)} object>"


class Proxy(Handle):
    """The student's module."""

    def __init__(self, caller: Caller) -> None:
        super().__init__(caller, StudentObject(None))

    def run_program(
        self, arguments: Sequence[str], files: Mapping[str, str] | None = None, outputs: Sequence[str] = ()
    ) -> ProgramRun:
        return self._caller.run_program(Program(list(map(str, arguments)), files or {}, outputs))

    def read_file(self) -> tuple[str, bytes]:
        return self._caller.read_file()
