import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as npst

from grader import expect
from grader.checking.failing import CheckFailed
from grader.execution.protocol.codec import decode, encode

VECTOR = np.array([1.0, -2.0, 3.0])


def reason(value, expected):
    with pytest.raises(CheckFailed) as failed:
        expect(value, "w").equals(expected)
    return failed.value.message


@pytest.mark.parametrize(
    "value", [[1, -2, 3], (1.0, -2.0, 3.0), VECTOR[:, None], VECTOR.astype("f4"), VECTOR + 1e-9]
)
def test_a_vector_in_many_forms(value):
    assert expect(value).equals(VECTOR) is None


@pytest.mark.parametrize(
    ("value", "words"),
    [
        (None, "`return` missing"),
        ("1 -2 3", "should be an array of numbers"),
        ([[1, 2], [3]], "different lengths"),
        (np.tile(VECTOR, (3, 1)), "shape (3, 3), and should have shape (3,)"),
        ([1, np.nan, 3], "nan at [1]"),
        ([1, -2, 3.001], "at [2]: it is 3.001, and should be 3.0"),
    ],
)
def test_diagnosis_goes_in_stages(value, words):
    assert words in reason(value, VECTOR)


def test_tolerance_scales():
    assert reason(0.0, 1e-9)
    assert expect(1e9 + 1e-3).equals(1e9) is None
    assert reason(10**9 + 1, 10**9)


def test_a_difference_deep_in_an_array_is_shown():
    expected = np.ones(1000)
    got = expected.copy()
    got[900] = 1.00001
    assert "[900]: it is 1.00001" in reason(got, expected)


anything = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(max_size=3)
    | st.binary(max_size=3)
    | npst.arrays(st.sampled_from("?bQed"), npst.array_shapes(min_dims=0, min_side=0, max_side=3)),
    lambda inner: (
        st.lists(inner, max_size=3) | st.tuples(inner, inner) | st.dictionaries(st.text(max_size=1), inner)
    ),
    max_leaves=6,
)
READINGS = [
    *(
        lambda e, name=name: getattr(e, name)()
        for name in ["number", "integer", "boolean", "text", "function", "sequence"]
    ),
    *(lambda e, name=name: getattr(e, name)() for name in ["labels", "array", "integers"]),
    *(lambda e, value=value: e.equals(value) for value in (1, 0.5, True, "a", ["a"], VECTOR, [[1, 2]], [])),
    lambda e: e.items("a", "b"),
    lambda e: e.one_of({"a", "b"}),
    lambda e: e.array((None, 2)),
]


@given(anything)
def test_an_odd_value_is_wrong_with_a_reason_and_never_an_exception(value):
    for read in READINGS:
        try:
            read(expect(decode(encode(value))))
        except CheckFailed as failure:
            assert failure.verdict == "wrong" and str(failure)


def test_real_values_of_a_complex_type_are_real():
    expect(np.array([1 + 0j, 2 + 1e-17j])).equals([1.0, 2.0])
    with pytest.raises(CheckFailed):
        expect(np.array([1 + 0j, 2 + 1j])).equals([1.0, 2.0])
