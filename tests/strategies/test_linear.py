import math
from fractions import Fraction

import numpy as np
from hypothesis import given, settings
from scipy.optimize import linprog

from grader.strategies import SeparableSet, inseparable_sets, integer_arrays, label_arrays, separable_sets

few = settings(max_examples=50)


@few
@given(separable_sets((1, 12), (1, 6), offset=20, units=[1.0, 2.0**-20, 1024.0]))
def test_the_planted_boundary_separates_both_classes_in_exact_arithmetic(planted):
    assert set(planted.y) == {-1, 1}
    assert 2 <= len(planted.X) <= 12 and 1 <= planted.X.shape[1] <= 6
    for x, label in zip(planted.X, planted.y, strict=True):
        exact = sum(Fraction(a) * Fraction(b) for a, b in zip(x, planted.w, strict=True)) + Fraction(
            planted.b
        )
        assert exact == x @ planted.w + planted.b
        assert int(label) * exact > 0


@few
@given(separable_sets((2, 6), (1, 3), reach=3, offset=2))
def test_a_perceptron_that_picks_its_mildest_mistake_stays_within_the_bound(planted):
    signed = planted.y[:, None] * np.column_stack([planted.X, np.ones(len(planted.X))])
    theta, updates = np.zeros(signed.shape[1]), 0
    while (scores := signed @ theta).min() <= 0:
        theta += signed[np.where(scores <= 0, scores, -np.inf).argmax()]
        updates += 1
    assert updates <= planted.mistake_bound


def test_margin_and_bound_of_a_set_worked_by_hand():
    planted = SeparableSet(np.array([[1.0, 1], [2, 2]]), np.array([-1, 1]), np.ones(2), -3)
    assert math.isclose(planted.margin, math.sqrt(0.5))
    assert planted.mistake_bound == 9 * 11


@few
@given(inseparable_sets((1, 12), (1, 6)))
def test_linear_programming_finds_no_separator_of_an_inseparable_set(data):
    X, y = data
    A = y[:, None] * np.column_stack([X, np.ones(len(X))])
    infeasible = 2
    assert linprog(np.zeros(A.shape[1]), -A, -np.ones(len(A)), bounds=(None, None)).status == infeasible


@few
@given(integer_arrays((2,), -1, 3), integer_arrays((30, 30), -1, 3), label_arrays(200))
def test_arrays_keep_to_their_range_and_large_ones_fill_it(small, large, labels):
    assert small.shape == (2,) and set(small) <= {-1, 0, 1, 2, 3}
    assert large.shape == (30, 30) and set(large.flat) == {-1, 0, 1, 2, 3}
    assert set(labels) == {-1, 1}
