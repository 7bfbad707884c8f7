"""Answering the judge's requests."""

import _thread
import contextlib
import functools
import gc
import mmap
import os
import signal
import site
import sys
from collections.abc import Callable
from types import FrameType
from typing import Any

from grader.execution.protocol import changes, messages
from grader.execution.protocol.codec import BadFrame, decode, encode, frame_length
from grader.execution.protocol.messages import Call, Load, Message, Request, Returned, Stopped
from grader.execution.protocol.probes import PROBES
from grader.execution.worker import copies, faults, helpers, outputs, stack, surroundings
from grader.execution.worker.bans import BanGuard
from grader.execution.worker.canary import escapes
from grader.execution.worker.channel import Channel
from grader.execution.worker.importing import Importer
from grader.execution.worker.preloading import preload
from grader.execution.worker.programs import ProgramRunner
from grader.execution.worker.remote import Kept, Objects

_MAX_NOTES = 5
_RESERVE_BYTES = 4 << 20
"""Never touched, and given back when memory runs out, so that there is room to say so."""

DieWithParent = Callable[[int], None]


def warm_up() -> None:
    """Work that every worker would otherwise repeat."""
    site.setquit()
    site.sethelper()
    surroundings.fix_entropy()
    decode(encode([(1.0,)]))
    compile("pass", "", "exec")


def serve(incoming: int, outgoing: int, die_with_parent: DieWithParent | None = None) -> None:
    """In the student's folder. Given `die_with_parent`, the worker is copied once it has loaded."""
    channel = Channel(incoming, outgoing)
    handler = _Handler(channel, die_with_parent)
    channel.send(messages.Ready(os.getpid()))
    while True:
        handler.answer(channel.receive())


def serve_standard_streams(modules: list[str]) -> None:
    """The entry point where workers are spawned, not forked."""
    incoming, outgoing = os.dup(0), os.dup(1)
    os.dup2(2, 1)
    warm_up()
    preload(modules)
    serve(incoming, outgoing)


class _Handler:
    def __init__(self, channel: Channel, die_with_parent: DieWithParent | None) -> None:
        self._channel, self._die_with_parent, self._folder = channel, die_with_parent, os.getcwd()
        self._screen = surroundings.install(channel, self._note)
        self._stdout = self._screen.connect()
        self._bans = BanGuard(self._folder)
        self._objects = Objects(channel, self.answer)
        self._importer: Importer | None = None
        self._noted: set[str] = set()
        self._trace = False
        self._reserve = mmap.mmap(-1, _RESERVE_BYTES, access=mmap.ACCESS_COPY)
        sys.modules.pop("grader")  # the name is free for a helper of the student's
        surroundings.reseed()

    def answer(self, request: Request) -> None:
        tracer = stack.Tracer(self._folder) if self._trace and isinstance(request, Call) else None
        try:
            reply = self._call(request, tracer) if isinstance(request, Call) else self._handle(request)
            if self._bans.broken:
                raise self._bans.broken
        except BaseException as error:
            if isinstance(error, MemoryError):
                self._reserve.close()
                self._objects.forget()
            sys.setprofile(None)
            reply = (
                self._importer.describe(error) if self._importer else faults.describe(error, self._folder, {})
            )
        if tracer:
            self._channel.send(tracer.stop())
        try:  # noqa: SIM105  # `suppress` would cost more than many a call
            self._stdout.flush()
        except (OSError, ValueError):
            pass
        if reply:
            self._channel.send(reply)
        if isinstance(reply, messages.Loaded) and reply.forkable and self._die_with_parent:
            gc.freeze()  # or a copy's first collection would touch every page
            copies.make_copies(self._channel, self._folder, self._die_with_parent)

    def _handle(self, request: Request) -> Message | None:
        match request:
            case messages.RunProgram():
                self._stdout = self._screen.connect()  # the last run may have closed or redirected it
                self._screen.room = surroundings.PRINTED_BYTES
                self._bans.arm()
                return self._program.run(request)
            case messages.BeginQuestion(bans, trace):
                self._bans.choose(bans)
                self._trace, self._noted = trace, set()
                if hasattr(signal, "SIGUSR1"):
                    signal.signal(signal.SIGUSR1, self._say_where)
                return None
            case Load():
                return self._load(request)
            case messages.Collect(names):
                return messages.Collected(outputs.collect(self._folder, names))
            case messages.DrawFigures(start, stop) if self._importer:
                return messages.Figures(self._importer.figures.draw(range(start, stop)))
            case messages.TryToEscape():
                return messages.Escapes(escapes(request.secrets, request.outside, request.judge_pid))
        raise TypeError(f"{type(request).__name__} was not expected")

    def _load(self, request: Load) -> messages.Loaded:
        self._bans.install(request.bans.functions)
        self._objects.shared_folder = request.shared_folder
        stand_in = functools.partial(helpers.stand_in, self._objects)
        importer = self._importer = Importer(request, self._folder, self._channel, self._bans, stand_in)
        if request.program:
            self._program = ProgramRunner(importer, self._folder, request.file)
        else:
            sys.argv = [request.file]
            self._bans.choose(request.bans, request.enforce_bans)
            self._objects.module, self._objects.support = importer.load(), request.support
            self._bans.choose(messages.Bans())
        forkable = bool(self._die_with_parent) and not _thread._count()
        return messages.Loaded(list(self._bans.ever_broken), importer.overwritten, forkable)

    def _call(self, request: Call, tracer: stack.Tracer | None) -> Returned | Stopped:
        objects, slot = self._objects, request.slot
        objects.forget(slot)
        self._screen.room = surroundings.PRINTED_BYTES
        self._bans.arm()
        value, changed = objects.find(request.target), []
        if request.arguments is not None:
            args, kwargs = decode(request.arguments, objects.resolve, writable=True)
            find_changes = changes.watch(args)
            if tracer:
                tracer.start()
            value = PROBES[request.probe](value, *args, **kwargs) if request.probe else value(*args, **kwargs)
            changed = find_changes()[:100]
            surroundings.close_figures()
        try:
            encoded = encode(Kept(value) if request.keep else value, lambda item: objects.keep(slot, item))
            frame_length(encoded)
        except BadFrame:
            return Stopped("wrong", "Your code returned something far too large.")
        except ValueError as error:
            if "recursion limit" not in str(error):
                raise
            return Stopped("wrong", "Your code returned something that contains itself.")
        return Returned(encoded, changed)

    def _say_where(self, _: int, frame: FrameType | None) -> Any:
        with contextlib.suppress(Exception):
            self._channel.send(messages.StillAt(stack.frames_above(frame, self._folder)))

    def _note(self, text: str) -> None:
        if text not in self._noted and len(self._noted) < _MAX_NOTES:
            self._noted.add(text)
            if frames := stack.frames_above(sys._getframe(), self._folder):
                self._channel.send(messages.Note((frames[-1].file, frames[-1].line), text))
