"""What a failure's picture shows. Drawing is left to the report, which loads Matplotlib only then."""

from typing import Any

import msgspec


class Boundary(msgspec.Struct, frozen=True, tag=True):
    """Labelled points on a line or in the plane, the line w·x + b = 0, and the row to ring."""

    X: Any
    y: Any
    w: Any
    b: Any
    marked: Any = None


class Curves(msgspec.Struct, frozen=True, tag=True):
    x: Any
    expected: Any
    got: Any


Picture = Boundary | Curves


def as_plain_data(picture: Picture | None) -> Picture | None:
    """The picture with lists for arrays, ready to be stored; None if it cannot be drawn."""
    if picture is None or (isinstance(picture, Boundary) and len(picture.w) > 2):
        return None
    data = msgspec.to_builtins(picture, enc_hook=lambda array: array.tolist())
    return msgspec.convert(data, type(picture))
