"""Answering the judge's requests. Each ends in one `returned` or one `stopped` message."""

import marshal
import os
import site
import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any

from grader.confine.canary import breaches
from grader.wire.codec import BadFrame, decode, encode, frame_length
from grader.wire.functions import function_from
from grader.worker import faults, programs, surroundings
from grader.worker.bans import Bans
from grader.worker.callbacks import remote_class, remote_function
from grader.worker.channel import Channel
from grader.worker.importing import Importer

_MAX_NOTES = 5


def warm_up() -> None:
    """Work that every worker would otherwise repeat."""
    site.setquit()
    site.sethelper()
    surroundings.fix_entropy()
    decode(encode([(1.0,)]))
    compile("pass", "", "exec")


def serve(incoming: int, outgoing: int, code: str) -> None:
    channel = Channel(incoming, outgoing)
    handler = _Handler(channel, code)
    channel.send("ready")
    while True:
        handler.answer(channel.receive())


def serve_standard_streams(code: str) -> None:
    """The entry point where workers are spawned, not forked."""
    warm_up()
    serve(os.dup(0), os.dup(1), code)


class _Handler:
    def __init__(self, channel: Channel, code: str) -> None:
        self._channel, self._code, self._scratch = channel, code, os.getcwd()
        self._screen = surroundings.install(channel, self._note)
        self._stdout = self._screen.connect()
        self._bans = Bans(code)
        self._importer = Importer(code, channel, self._bans, self._note)
        self._module = ModuleType("nothing")
        self._kept: dict[int, list[Any]] = {}
        self._noted: set[str] = set()
        self._changed: list[int] = []
        self._slot = 0
        self._requests: dict[str, Callable[..., Any]] = {
            "canary": breaches,
            "compile": self._compile,
            "load": self._load,
            "call": self._call,
            "program": self._program,
        }
        sys.meta_path.insert(0, self._importer)
        sys.modules.pop("grader")  # the name is free for a helper of the student's
        surroundings.reseed()

    def answer(self, frame: bytes) -> None:
        kind, *fields = decode(frame, self._resolve, writable=True)
        self._changed = []
        try:
            value = self._requests[kind](*fields)
            reply = self._encode_reply(value)
            if self._bans.broken:
                raise self._bans.broken
        except BaseException as error:
            self._kept.clear()  # after a MemoryError there must be room to report it
            reply = encode(["stopped", *faults.describe(self._bans.broken or error, self._code)])
        try:  # noqa: SIM105  # `suppress` would cost more than many a call
            self._stdout.flush()
        except (OSError, ValueError):
            pass
        self._channel.send_frame(reply)

    def _encode_reply(self, value: Any) -> bytes:
        try:
            reply = encode(["returned", value, self._changed], self._keep)
            frame_length(reply)
        except BadFrame:
            return encode(["stopped", "wrong", "Your code returned something far too large.", []])
        except ValueError as error:
            if "recursion limit" not in str(error):
                raise
            return encode(["stopped", "wrong", "Your code returned something that contains itself.", []])
        return reply

    def _compile(self, file: str, whole: bool) -> bytes:
        self._importer.whole = whole
        return marshal.dumps(self._importer.compile(file))

    def _load(self, file: str, rules: dict[str, Any], loading: dict[str, Any]) -> bool:
        """Returns whether top-level code ran into a ban. A program is only made ready to run."""
        vars(self._importer).update(loading, compiled=rules["compiled"], allowed=rules["libraries"])
        self._bans.install(rules["functions"], rules["complex_numbers"])
        if not self._importer.whole:
            self._module = self._importer.load(file)
            self._bans.arm(False)
        return self._importer.hit_ban

    def _program(self, *request: Any) -> tuple[dict[str, bytes], bool]:
        self._stdout = self._screen.connect()  # the last run may have closed or redirected it
        self._screen.room = surroundings.PRINTED_BYTES
        self._bans.arm(True)
        return programs.run(self._importer, self._scratch, *request)

    def _call(
        self, slot: int, owner: Any, name: str | None, args: list[Any], kwargs: dict[str, Any], keep: bool
    ) -> Any:
        self._slot, self._kept[slot] = slot, []
        self._screen.room = surroundings.PRINTED_BYTES
        self._bans.arm(True)
        target: Any = self._module if owner is None else self._kept[owner[0]][owner[1]]
        function = target if name is None else getattr(target, name, None)
        if function is None:
            home = f"{self._module.__name__}.py" if owner is None else f"Your {type(target).__name__}"
            raise faults.Missing(f"{home} has no `{name}`. Is it spelt exactly so, and not indented too far?")
        before = list(map(_snapshot, args))
        result = function(*args, **kwargs)
        if (after := list(map(_snapshot, args))) != before:
            self._changed = [at for at in range(len(args)) if after[at] != before[at]]
        return _Kept(result) if keep else result

    def _keep(self, item: Any) -> list[Any]:
        item = item.item if isinstance(item, _Kept) else item
        kept = self._kept.setdefault(self._slot, [])
        kept.append(item)
        return [self._slot, len(kept) - 1, type(item).__name__[:60], callable(item)]

    def _resolve(self, reference: list[Any]) -> Any:
        match reference:
            case ["function", source]:
                return function_from(source)
            case ["callback", key, remember]:
                return remote_function(self._channel, key, remember)
            case ["class", key, name, methods]:
                return remote_class(self._channel, key, name, methods)
            case [_, slot, index]:
                return self._kept[slot][index]

    def _note(self, text: str) -> None:
        if text not in self._noted and len(self._noted) < _MAX_NOTES:
            self._noted.add(text)
            if place := faults.current_place(self._code):
                self._channel.send("note", *place, text)


class _Kept:
    """Wraps a model so that it stays in the worker even if it is also a dict or a list."""

    def __init__(self, item: Any) -> None:
        self.item = item


def _snapshot(argument: Any) -> bytes | None:
    try:
        return marshal.dumps(argument, 2)  # never sent: the fastest way to see a change in place
    except (ValueError, BufferError):
        return None
