"""Functions and classes whose code stays with the judge. Using one sends it the arguments."""

from collections.abc import Callable
from typing import Any

from grader.wire.codec import decode, encode
from grader.worker.channel import Channel

_REMEMBERED_ANSWERS = 10_000
_REMEMBERED_BYTES = 1000


def remote_function(channel: Channel, key: int, remember: bool) -> Callable[..., Any]:
    """With `remember`, the same question is asked only once."""
    answers: dict[bytes, bytes] = {}

    def ask_the_judge(*args: Any, **kwargs: Any) -> Any:
        question = encode(["callback", key, list(args), kwargs])
        if (answer := answers.get(question)) is None:
            channel.send_frame(question)
            answer = channel.receive()
            if remember and len(answers) < _REMEMBERED_ANSWERS and len(question + answer) < _REMEMBERED_BYTES:
                answers[question] = answer
        succeeded, value = decode(answer, writable=True)
        if not succeeded:
            raise TypeError(value)
        return value

    return ask_the_judge


def remote_class(channel: Channel, key: int, name: str, methods: list[str]) -> type:
    ask_the_judge = remote_function(channel, key, remember=False)

    def create(self: Any, *args: Any, **kwargs: Any) -> None:
        self._remote = ask_the_judge(None, name, *args, **kwargs)

    def forwarding(method: str) -> Callable[..., Any]:
        return lambda self, *args, **kwargs: ask_the_judge(self._remote, method, *args, **kwargs)

    return type(name, (), {"__init__": create, **{method: forwarding(method) for method in methods}})
