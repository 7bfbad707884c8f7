import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader import Tensor, expect
from grader.checking import liberties
from grader.checking.failing import CheckFailed

MASKED = np.ma.array([1.0, 2.0], mask=[0, 1])
FRAME = pd.DataFrame({"age": [30.0, np.nan], "town": ["a", "b"], "own": [True, False]}, index=[4, 9])
ANY_ORDER, ANY_SIGN = {"any_order": True}, {"up_to_sign": True}


@pytest.mark.parametrize(
    ("got", "expected", "options"),
    [
        ({"a": {"b": (1, 0.3)}, 2: None}, {2: None, "a": {"b": [1, 0.1 + 0.2]}}, {}),
        ([["a", 1, 0.3], ("b", 2, np.float64(1))], [("a", 1, 0.1 + 0.2), ("b", 2, 1.0)], {}),
        (([1, 2], 3), (np.array([1.0, 2.0]), 3.0), {}),
        ([[1], [], [2, 3]], [[1], [], [2, 3]], {}),
        ({(1, 0.3)}, {(1, 0.1 + 0.2)}, {}),
        ([2, 1], {1, 2}, {}),
        ([None, math.nan, -math.inf], [None, math.nan, -math.inf], {}),
        ([math.nan, -math.inf, 1 + 1e-9], np.array([math.nan, -math.inf, 1]), {}),
        ([np.ma.masked], [np.ma.masked], {}),
        (np.ma.array([1, 7], mask=[0, 1]), MASKED, {}),
        ([], np.empty((0, 2)), {}),
        (math.factorial(25), math.factorial(25), {}),
        ([1j + 1e-9], np.array([1j]), {}),
        (["a", "b"], np.array(["a", "b"]), {}),
        (Tensor([1 / 3 + 1e-6, 0], "float32"), Tensor([1 / 3, 1e-7], "float32"), {}),
        (Tensor(2.0), 2, {}),
        (pd.Series([1, 2]), [1, 2], {}),
        (pd.Series({"a": 1}), {"a": 1}, {}),
        ({"b": 2, "a": 1}, pd.Series({"a": 1, "b": 2}), {}),
        (FRAME.astype({"own": int, "town": "category"}), FRAME, {}),
        (FRAME.iloc[::-1, ::-1], FRAME, ANY_ORDER),
        ([[3, 4], [1, 2]], np.array([[1.0, 2], [3, 4]]), ANY_ORDER),
        ({"b", "a"}, ["a", "b"], ANY_ORDER),
        ([1.05, 0.95], [1.0, 1.1], {"atol": 0.06, **ANY_ORDER}),
        ([[-1, 2], [3, 4]], np.array([[1.0, -2], [3, 4]]), ANY_SIGN),
        (([[-1, 0]], [2]), (np.array([[1.0, 0]]), np.array([2.0])), ANY_SIGN),
        (-2, 2.0, ANY_SIGN),
        ([[3, 4], [-1, 2]], [[1, -2], [3, 4]], ANY_ORDER | ANY_SIGN),
    ],
)
def test_equal(got, expected, options):
    assert expect(got).equals(expected, **options) is None


@pytest.mark.parametrize(
    ("got", "expected", "options", "words"),
    [
        ({"a": {"b": [1, 3]}}, {"a": {"b": [1, 2]}}, {}, "first at ['a']['b'][1]: it is 3, and should be 2"),
        ({"a": 1}, {"a": 1, "b": 2}, {}, "has no key 'b'"),
        ({"a": {1: 1}}, {"a": {}}, {}, "Item ['a'] of the result has the key 1, which does not belong"),
        (["a"], {"a": 1}, {}, "should be a dict"),
        ([(10**9 + 1, 0.5)], [(10**9, 0.5)], {}, "first at [0][0]"),
        (math.factorial(25) + 1, math.factorial(25), {}, "not right"),
        ({1}, {1, 2}, {}, "lacks 2"),
        ({1, 2, 3}, {1, 2}, {}, "has 3, which does not belong"),
        ([1, 1, 2], {1, 2}, {}, "has 1 too often"),
        ({1, 2}, [1, 2], {}, "should be an array"),
        ([0], [None], {}, "it is 0, and should be None"),
        ([0.0], [np.ma.masked], {}, "should be masked"),
        ([1.0, 2.0], MASKED, {}, "should be a masked array"),
        (MASKED, [1.0, 2.0], {}, "it is masked"),
        (np.ma.array([1, 2], mask=[1, 0]), MASKED, {}, "at [0]: it is masked"),
        ([1.0, -1e9], [1.0, -math.inf], {}, "should be -inf"),
        ([2.0, math.inf], [1.0, math.inf], {}, "first at [0]"),
        (np.ones((2, 3)), np.ones((3, 2)), {}, "shape (2, 3), and should have shape (3, 2)"),
        ([1, 2, 2], [1, 1, 2], ANY_ORDER, "has 1 too few times"),
        ([[2, 1]], [[1, 2]], ANY_ORDER, "lacks [1, 2]"),
        ([1, 2], [1, -2], ANY_SIGN, "differs first"),
        (([[1, 0]], [-2]), (np.array([[1.0, 0]]), np.array([2.0])), ANY_SIGN, "first at [1][0]"),
        (
            FRAME.fillna(0),
            FRAME,
            {},
            "row 9, column 'age'.\nrow | column | yours | expected\n9   | 'age'  | 0.0   | (missing)",
        ),
        (FRAME.reset_index(drop=True), FRAME, {}, "has no row labelled 4, 9. It has 0, 1 instead"),
        (FRAME.assign(more=1), FRAME, ANY_ORDER, "a column labelled 'more', which does not belong"),
        (FRAME.iloc[::-1], FRAME, {"any_order": "columns"}, "rows out of order: 4 should be before 9"),
        (FRAME.to_numpy(), FRAME, {}, "should be a DataFrame"),
        (FRAME.age + 1, FRAME.age, {}, "first at row 4.\n"),
    ],
)
def test_different_with_the_place_and_the_whole_right_answer(got, expected, options, words):
    with pytest.raises(CheckFailed) as failed:
        expect(got).equals(expected, **options)
    assert words in str(failed.value)
    assert failed.value.expected is expected and failed.value.got is got


def test_an_expected_value_that_is_not_data_is_the_authors_error():
    with pytest.raises(TypeError, match="not plain data"):
        expect([1]).equals([object()])


def test_a_column_passes_for_a_vector_and_is_noted():
    liberties.taken.clear()
    expect([1, 2], "w").equals([1, 2])
    expect([1], "w").equals([1])
    assert not liberties.taken
    expect([[1], [2]], "w").equals([1, 2])
    expect([["a"], ["b"]], "y").equals(["a", "b"])
    assert [sentence.split(",")[0] for sentence in liberties.taken] == [
        "w is a column of shape (2",
        "y is a column",
    ]
    liberties.taken.clear()


keys = st.integers(-2, 2) | st.text("ab", max_size=1)
values = st.recursive(
    st.none() | keys | st.floats() | st.sets(keys, max_size=2),
    lambda inner: (
        st.lists(inner, max_size=3) | st.tuples(inner, inner) | st.dictionaries(keys, inner, max_size=2)
    ),
    max_leaves=5,
)


@settings(derandomize=True, max_examples=200)
@given(st.lists(values, max_size=3), values)
def test_a_value_equals_itself_and_any_other_gets_a_verdict(value, other):
    expect(value).equals(value)
    expect(value[::-1]).equals(value, any_order=True, up_to_sign=True)
    for got, expected in ((value, other), (other, value), ([other], value)):
        try:
            expect(got).equals(expected)
        except CheckFailed as failure:
            assert str(failure)
