"""Workers are not trusted: whatever bytes they send give plain data or BadFrame, at a bounded cost."""

import contextlib
import struct
import tracemalloc

import msgpack
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from grader.execution.protocol.codec import MAX_ITEMS, BadFrame, decode, encode, frame_length

SMALL = 4 << 20
PLAIN_KINDS = ["set", "integer", "complex", "tensor", "objects"]

scalars = st.none() | st.booleans() | st.integers(-(2**63), 2**63 - 1) | st.floats() | st.text(max_size=5)
numeric = arrays.arrays(st.sampled_from("?Bqfd"), arrays.array_shapes(min_dims=0, min_side=0, max_side=3))
values = st.recursive(
    scalars | numeric,
    lambda inner: st.lists(inner) | st.tuples(inner, inner) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=6,
)
sides = st.lists(st.sampled_from([-1, 0, 1, 3, MAX_ITEMS, 2**40]), max_size=4)
forgeries = st.recursive(
    scalars
    | st.builds(lambda kind, shape: {b"a": [kind, *shape]}, st.sampled_from(["|u1", "<f8", "|O"]), sides)
    | st.sampled_from([msgpack.ExtType(1, b""), msgpack.Timestamp(0)]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from([b"t", b"a", b"f", b"r", b"k"]), inner, min_size=1, max_size=1)
        | st.builds(
            lambda kind, fields: {b"k": [kind, *fields]}, st.sampled_from(PLAIN_KINDS), st.lists(inner)
        )
    ),
    max_leaves=4,
)


def framed(structure, data=b""):
    return struct.pack("<II", len(structure), len(data)) + structure + bytes(-len(structure) % 8) + data


def assert_plain(value):
    if type(value) in (list, tuple, dict, set, frozenset):
        for item in value.items() if type(value) is dict else value:
            assert_plain(item)
    elif type(value) is np.ndarray:
        assert value.size or np.prod([side or 1 for side in value.shape], dtype=float) <= MAX_ITEMS
    else:
        assert type(value) in (type(None), bool, int, float, complex, str, bytes)


def peak_bytes_to_read(frame):
    tracemalloc.start()
    try:
        with contextlib.suppress(BadFrame):
            assert_plain(decode(frame, repr))
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@settings(max_examples=300)
@given(st.binary() | st.builds(framed, st.binary() | forgeries.map(msgpack.packb), st.binary()))
def test_any_bytes_give_plain_data_or_a_refusal(frame):
    assert peak_bytes_to_read(frame) < SMALL


@given(values, st.integers(0), st.integers(0, 255))
def test_a_damaged_frame_gives_plain_data_or_a_refusal(value, at, byte):
    frame = bytearray(encode(value))
    frame[at % len(frame)] = byte
    assert peak_bytes_to_read(bytes(frame)) < SMALL


@given(st.lists(values, max_size=3))
def test_values_survive(sent):
    received = [decode(encode(value)) for value in sent]
    np.testing.assert_equal(received, sent)
    assert list(map(type, received)) == list(map(type, sent))


BYTES = {b"a": ["|u1", 1 << 20]}
BOMBS = {
    "nested lists that lie about their length": framed((b"\xdd" + struct.pack(">I", 200_000)) * 50_000),
    "an array as a tuple": framed(msgpack.packb({b"t": BYTES}), bytes(1 << 20)),
    "an array as a shape": framed(msgpack.packb({b"a": BYTES}), bytes(1 << 20)),
    "an array as a reference": framed(msgpack.packb({b"r": BYTES}), bytes(1 << 20)),
    "endless empty rows": framed(msgpack.packb({b"a": ["<f8", MAX_ITEMS, MAX_ITEMS, 0]})),
    "many arrays of empty rows": framed(msgpack.packb([{b"a": ["<f8", MAX_ITEMS, 0]}] * 100)),
    "an array as a set": framed(msgpack.packb({b"k": BYTES}), bytes(1 << 20)),
    "a huge outline": framed(msgpack.packb({b"k": ["objects", {b"a": ["|b1", 2**40, 0]}]})),
    "deep nesting": framed(b"\x91" * 100_000 + b"\x00"),
}


@pytest.mark.parametrize("name", BOMBS)
def test_a_frame_that_would_expand_costs_little(name):
    assert peak_bytes_to_read(BOMBS[name]) < SMALL


def test_a_huge_frame_is_refused_from_its_header():
    with pytest.raises(BadFrame, match="too large"):
        frame_length(b"\xff" * 8)
