"""Messages as bytes on a stream: a length, then MessagePack."""

from collections.abc import Callable
from typing import Any

import msgspec

from grader.execution.protocol.messages import Message, Reference

_LENGTH_BYTES = 4
_encode = msgspec.msgpack.Encoder().encode
_decode_reference = msgspec.msgpack.Decoder(Reference).decode


class BadMessage(Exception):
    """The bytes are no message of the expected kinds, or are too many."""


def framed(message: Message) -> bytes:
    body = _encode(message)
    return len(body).to_bytes(_LENGTH_BYTES, "little") + body


class MessageReader:
    """Cuts a stream into messages of the given kinds."""

    def __init__(self, decoder: "msgspec.msgpack.Decoder[Any]", most_bytes: int = 1 << 32) -> None:
        self._decode, self._most_bytes = decoder.decode, most_bytes
        self._pending = bytearray()
        self.feed: Callable[[bytes], None] = self._pending.extend

    def pop(self) -> Any:
        """None until a whole message has come."""
        pending = self._pending
        if len(pending) < _LENGTH_BYTES:
            return None
        end = _LENGTH_BYTES + int.from_bytes(pending[:_LENGTH_BYTES], "little")
        if end > self._most_bytes:
            raise BadMessage("too large")
        if len(pending) < end:
            return None
        body = pending[_LENGTH_BYTES:end]
        del pending[:end]
        try:
            return self._decode(body)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            raise BadMessage(str(error)) from None


def reference_as_list(reference: Reference) -> list[Any]:
    """The form in which the codec carries it."""
    return list(msgspec.to_builtins(reference))


def reference_from_list(items: list[Any]) -> Reference:
    reference: Reference = _decode_reference(_encode(items))  # `convert` would study the type each time
    return reference
