"""Calls that see more than a result, as an author uses them."""

import numpy as np
import pandas as pd
import pytest

from grader import Tensor, arguments_after, expect, repeated, unchanged
from grader.checking.failing import CheckFailed
from grader.execution.protocol.tensors import Gradients
from grader.grading.calls.direct import DirectCaller
from grader.grading.calls.proxy import Proxy
from grader.grading.diagnosis.literals import literal


@pytest.fixture
def student(tmp_path):
    (tmp_path / "work.py").write_text(
        "def bump(counts, by):\n    counts[0] += by\n    return int(counts[0])\n"
    )
    return Proxy(DirectCaller(tmp_path / "work.py", tmp_path))


def test_a_change_in_place_can_be_read_or_refused(student):
    counts = np.array([1, 1])
    assert arguments_after(student.bump, counts, 2)[0].tolist() == [3, 1]
    assert counts.tolist() == [1, 1]
    assert unchanged(student.bump, counts, 0) == 1
    with pytest.raises(CheckFailed, match="changes its first argument in place"):
        unchanged(student.bump, counts, 2)


def test_each_repeated_call_gets_fresh_arguments(student):
    assert repeated(student.bump, [1], 2, times=3) == [3, 3, 3]


RIGHT = Gradients(Tensor([1.0]), {0: Tensor([2.0]), 1: Tensor([3.0]), "bias": Tensor([0.0])}, ["q", "k"])


def test_a_gradient_of_zero_need_not_arrive():
    assert expect(Gradients([1], {0: [2], 1: [3], "bias": None}, ["a", "b"])).equals(RIGHT) is None


@pytest.mark.parametrize(
    ("value", "slopes", "words"),
    [
        ([5], {0: [2], 1: None}, "The result differs"),
        ([1], {0: [2], 1: None}, "Right values, but no gradient reaches `k`."),
        ([1], {}, "reaches `q` or `k`."),
        ([1], {0: [2], 1: [4]}, "The values are right. The gradient of `k` differs"),
    ],
)
def test_a_wrong_gradient_is_named_as_the_solution_names_it(value, slopes, words):
    with pytest.raises(CheckFailed) as failed:
        expect(Gradients(value, slopes, ["a", "b"])).equals(RIGHT)
    assert words in failed.value.message


def test_types_count_only_when_asked_for():
    expect([Tensor([1], "float32")]).equals([Tensor([1.0])])
    with pytest.raises(CheckFailed, match="has type torch.float32, and should have type torch.float64"):
        expect((Tensor([1], "float32"), 1)).equals((Tensor([1.0]), 1), same_type=True)
    with pytest.raises(CheckFailed, match="has type torch.float32"):
        expect([Tensor([1], "float32")]).equals([Tensor([1.0])], same_type=True)


FRAME = pd.DataFrame({"a": [1.5, np.nan], "b": ["x", None], "c": pd.array([1, None], "Int64")})


@pytest.mark.parametrize(
    "value",
    [
        FRAME,
        FRAME.set_index("b"),
        FRAME.c,
        np.array(["a", "bc"]),
        np.ones((2, 3), "f4", order="F"),
        {(1, 2): {3}},
    ],
)
def test_a_value_in_try_it_can_be_pasted(value):
    again = eval(literal(value, repr), {"np": np, "pd": pd})
    expect(again).equals(value, same_type=True)
    assert repr(again) == repr(value)
