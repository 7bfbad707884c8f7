from pathlib import Path

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as npst

from grader.course import cases


def test_format_1_opens_whole():
    store = cases.read(Path(__file__).parent / "formats/cases-1.bin", "")
    [case] = cases.unpack(store.lists["set/public"].packed)
    assert (case["X"].tolist(), case["y"].dtype, case["rows"], case["n"]) == (
        [[0.5, -2.0]],
        np.int64,
        [("é", "b")],
        None,
    )
    assert (store.counts, store.advice) == ({"check/hidden": 3}, {"slip": "Words."})
    assert store.signatures == {"q/public": {"slip": {"check": b"\x07"}}}
    assert cases.unpack(store.witnesses["slip"].packed) == [{"x": 1}]


def test_format_2_opens_whole():
    folder = Path(__file__).parent / "formats"
    store = cases.read(folder / "cases-2.bin", "")
    [case] = cases.unpack(store.lists["set/public"].packed, folder / "cases")
    assert (case["X"] == np.eye(512)).all() and (case["row"], case["labels"]) == (3, {"a", "b"})


@given(st.lists(npst.arrays(st.sampled_from("?bqfd"), npst.array_shapes(min_side=0)), max_size=4))
def test_arrays_come_back_bit_for_bit(arrays):
    back = [case["a"] for case in cases.unpack(cases.pack([{"a": array} for array in arrays]))]
    assert [(a.dtype, a.shape, a.tobytes()) for a in back] == [
        (a.dtype, a.shape, a.tobytes()) for a in arrays
    ]
