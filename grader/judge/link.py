"""One request's worth of conversation with a worker. Nothing that it says is trusted."""

from collections.abc import Callable
from typing import Any

from grader.checking.failing import CheckFailed
from grader.checking.student import ProgramRun
from grader.judge.proxy import Program
from grader.sandbox.limits import Halted
from grader.sandbox.worker import Worker, nonsense
from grader.wire.codec import Refer, body_starts_with, encode, opening

MAX_PRINTED = 1500
_MAX_NOTES = 10
_STUDENT_VERDICTS = ("wrong", "unimplemented", "missing", "raised", "memory", "forbidden")
_PRINTED = opening("printed", 1)

Place = tuple[str, int]


class Link:
    def __init__(self, worker: Worker) -> None:
        self.worker = worker
        self.printed = ""
        self.notes: list[str] = []
        self.changed: list[int] = []
        """The positions of the arguments that the last call changed in place."""
        self.messages = 0
        """How many the last reply took."""
        self.callbacks: dict[int, Callable[..., Any]] = {}
        self.running: list[Place] = []
        """The top-level statements under way, outermost first."""
        self.slow: list[Place] = []

    def ask(self, *request: Any) -> Any:
        self.worker.send(encode(list(request)))
        return self.reply()

    def run_program(self, file: str, program: Program) -> tuple[ProgramRun, bool]:
        """What it wrote, and whether the worker is fit for another run."""
        wanted = list(program.outputs)
        try:
            reply = self.ask("program", file, list(program.arguments), dict(program.files), wanted)
        except Halted as halted:
            if halted.exit_code != 0:
                raise
            reply = self.worker.outputs(wanted), False  # os._exit(0) is a way to finish
        match reply:
            case (dict(files), bool(reusable)):
                return ProgramRun(
                    {name: files[name] for name in wanted if type(files.get(name)) is bytes}
                ), reusable
        raise nonsense()

    def upcoming(self) -> bytes:
        """The next frame that is not printed text, left unread."""
        self.worker.start_call()
        while body_starts_with(frame := self.worker.peek(), _PRINTED):
            self._attend_to(self.worker.receive())
        return frame

    def reply(self, resolve: Refer = repr) -> Any:
        """The value of the oldest request that is not yet answered. Raises CheckFailed or Halted."""
        self.worker.start_call()
        self.messages, self.changed = 0, []
        while True:
            self.messages += 1
            match self.worker.receive(resolve):
                case ["returned", value, list(changed)]:
                    self.changed = [at for at in changed[:10] if type(at) is int]
                    return value
                case ["callback", int(key), list(args), dict(kwargs)]:
                    self.worker.send(self._call_back(key, args, kwargs))
                case ["stopped", str(verdict), str(reason), list(places)] if verdict in _STUDENT_VERDICTS:
                    if verdict == "memory":
                        self.worker.end()
                    raise CheckFailed(
                        reason[:700], verdict, places=_places(places), fatal=verdict == "memory"
                    )
                case aside:
                    self._attend_to(aside)

    def _attend_to(self, aside: Any) -> None:
        match aside:
            case ["printed", str(text)]:
                self.printed += text[: MAX_PRINTED - len(self.printed)]
            case ["note", str(file), int(line), str(text)]:
                if len(self.notes) < _MAX_NOTES:
                    self.notes.append(f"{file[:100]}, line {line}: {text[:700]}")
            case ["running", str(file), int(line)] if len(self.running) < 100:
                self.running.append((file[:200], line))
                self.worker.start_call()
            case ["ran", str(), int(), bool(slow)] if self.running:
                place = self.running.pop()
                if slow and len(self.slow) < 100:
                    self.slow.append(place)
                self.worker.start_call()
            case _:
                raise nonsense()

    def _call_back(self, key: int, args: list[Any], kwargs: dict[str, Any]) -> bytes:
        if key not in self.callbacks:
            return encode([False, "this function was passed to an earlier call, and may no longer be used"])
        try:
            return encode([True, self.worker.leash.call(self.callbacks[key], args, kwargs)])
        except Halted:
            raise
        except Exception as error:  # the arguments are the student's
            return encode([False, f"the function that you were given cannot take these arguments ({error})"])


def as_failure(halted: Halted) -> CheckFailed:
    return CheckFailed(halted.reason, halted.verdict, fatal=True)


def _places(places: list[Any]) -> list[Place]:
    return [
        place for place in places[:8] if isinstance(place, tuple) and list(map(type, place)) == [str, int]
    ]
