"""A value crosses whole, or stays a reference."""

import collections
import dataclasses
import math
import subprocess
import sys
from typing import NamedTuple

import numpy as np
import pandas as pd
import pytest

from grader import Tensor
from grader.execution.protocol.codec import MAX_ITEMS, BadFrame, decode, encode


def crossed(value, **options):
    return decode(
        encode(value, lambda item: [type(item).__name__]), lambda fields: f"<{fields[0]}>", **options
    )


@pytest.mark.parametrize(
    "value",
    [
        {1, "a", (2, 3)},
        {frozenset({1}): set()},
        math.factorial(30),
        -(2**63) - 1,
        2**64,
        1 + 2j,
        {b"a": 1},
        np.datetime64("2020-01-02"),
        dict.fromkeys(map(str, range(20_000))),
    ],
    ids=lambda value: type(value).__name__,
)
def test_plain_values_keep_their_type(value):
    assert (type(crossed(value)), crossed(value)) == (type(value), value)


@pytest.mark.parametrize(
    "array",
    [
        np.array([["a", "θb"], ["", "c"]]),
        np.array([[1, "a"], [None, (2, 3)]], object),
        np.array([1j]),
        np.array(["2020-01-01"], "M8[D]"),
        np.asfortranarray(np.arange(6.0).reshape(2, 3)),
        np.ma.array([1, 2], mask=[0, 1]),
    ],
)
def test_arrays_keep_type_shape_order_and_mask(array):
    for back in (crossed(array), crossed(array, writable=True)):
        assert (type(back), back.dtype, back.tolist()) == (type(array), array.dtype, array.tolist())
        assert back.flags.fnc == array.flags.fnc


def test_collections_that_are_only_their_items_cross_as_those():
    values = [range(2), collections.deque([0, 1]), {0: 5, 1: 6}.keys(), map(int, "01"), (n for n in (0, 1))]
    assert crossed(values) == [[0, 1]] * 5
    assert crossed(collections.Counter("aa")) == {"a": 2}
    assert crossed(np.arange(2, dtype=">i4")).tolist() == [0, 1]
    assert crossed([np.ma.masked])[0] is np.ma.masked


class Line(NamedTuple):
    slope: float

    def __call__(self, x):
        return self.slope * x


class Node(dict):
    def __init__(self):
        self.label = "yes"


@dataclasses.dataclass
class Table:
    columns: list

    def __iter__(self):
        return iter(self.columns)

    def __len__(self):
        return len(self.columns)

    def __contains__(self, name):
        return name in self.columns


@pytest.mark.parametrize(
    "value",
    [Line(2), Node(), Table(["a"]), np.zeros(1, [("a", int)]), pd.Series(pd.period_range("2020", periods=1))],
)
def test_anything_else_stays_a_reference_and_cannot_be_stored(value):
    assert crossed([value]) == [f"<{type(value).__name__}>"]
    with pytest.raises(TypeError, match=f"a {type(value).__name__} cannot be stored or sent whole"):
        encode(value)


def test_too_much_is_refused_and_never_cut():
    with pytest.raises(BadFrame, match="too large"):
        encode(range(MAX_ITEMS + 1))
    with pytest.raises(BadFrame, match="too large"):
        crossed({(n, n) for n in range(10_001)})


FRAME = pd.DataFrame(
    {
        "number": [1.5, np.nan],
        "text": ["a", None],
        "object": pd.Series(["a", pd.NA], dtype=object),
        "words": pd.Series(["a", "b"], dtype=object),
        "nullable": pd.array([1, None], "Int64"),
        "string": pd.array(["a", None], "string"),
        "flag": [True, False],
        "category": pd.Categorical(["b", None], ["b", "a"], ordered=True),
        "bin": pd.cut([1, 5], 2),
        "day": pd.to_datetime(["2020-01-01", None]),
        "zoned": pd.to_datetime(["2020-01-01", None]).tz_localize("Europe/Paris"),
    }
)


@pytest.mark.parametrize(
    "frame",
    [
        FRAME,
        FRAME.iloc[:0],
        FRAME[[]],
        FRAME.set_index(["text", "flag"]),
        FRAME.set_index("category").rename_axis(columns="name"),
        FRAME[["number", "number"]].set_axis([7, 7]),
        FRAME.groupby("flag")[["number"]].agg(["min", "max"]),
    ],
)
def test_dataframes_and_series_cross_whole(frame):
    pd.testing.assert_frame_equal(crossed(frame), frame)
    for _, column in frame.items():
        pd.testing.assert_series_equal(crossed(column), column)


def test_pandas_scalars_and_arrays_cross():
    values = [FRAME.zoned[0], FRAME.day[0], FRAME.bin[0], pd.Timedelta(1, "D")]
    assert crossed(values) == values
    assert list(crossed(FRAME.text.unique()))[0] == "a"


def test_neither_library_is_imported_for_a_tensor():
    code = (
        "import sys; from grader import Tensor, expect; from grader.execution.protocol.codec import decode, encode;"
        "expect(decode(encode({1: Tensor([1.0]), 2: {3}}))).equals({1: [1.0], 2: {3}});"
        "sys.exit('torch' in sys.modules or 'pandas' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.slow
def test_tensors_are_plain_data_for_a_check_and_torchs_own_for_code():
    import torch

    for dtype in (torch.float32, torch.float64, torch.bfloat16, torch.int64, torch.bool):
        tensor = torch.arange(6).reshape(2, 3).T.to(dtype).requires_grad_(dtype.is_floating_point)
        plain = crossed(tensor)
        assert type(plain) is Tensor and f"torch.{plain.type_name}" == str(dtype)
        back = crossed(plain, writable=True)
        assert back.dtype == dtype and back.equal(tensor) and back.requires_grad == tensor.requires_grad
    assert crossed([torch.eye(2).to_sparse(), torch.nn.ModuleList()]) == ["<Tensor>", "<ModuleList>"]
