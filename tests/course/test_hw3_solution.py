"""The solution and the stored cases of homework 3, against independent oracles."""

from fractions import Fraction

import numpy as np
import pytest
import yaml
from scipy.optimize import linprog, nnls
from sklearn.linear_model import Perceptron
from sklearn.metrics import zero_one_loss

from grader.course.course import Course

XOR_X, XOR_Y = np.array([[-1.0, -1], [1, -1], [-1, 1], [1, 1]]), np.array([-1, 1, 1, -1])


@pytest.fixture(scope="module")
def hw3(repo):
    return Course(repo).assignment("hw3")


@pytest.fixture(scope="module")
def linear(hw3):
    return hw3.solution("linear.py")


def exact_labels(w, b, X):
    scores = [sum(Fraction(u) * Fraction(v) for u, v in zip(w, x, strict=True)) + Fraction(b) for x in X]
    return [1 if score >= 0 else -1 for score in scores]


def is_feasible(A, c):
    return linprog(np.zeros(A.shape[1]), -A, -c, bounds=(None, None)).success


def best_novikoff_bound(X, y):
    """R² times the least ‖v‖² with A v >= 1, by Lawson and Hanson's least-distance programming."""
    A = y[:, None] * np.column_stack([X, np.ones(len(X))])
    system, target = np.vstack([A.T, np.ones(len(A))]), np.eye(A.shape[1] + 1)[-1]
    residual = system @ nnls(system, target)[0] - target
    v = -residual[:-1] / residual[-1]
    return (A**2).sum(axis=1).max() * (v @ v) / (A @ v).min() ** 2


def test_the_lectures_line_and_the_handouts_run(linear):
    assert list(linear.predict(np.array([1, 0.5]), 0, np.array([[2, 1], [-2, 1], [1, -2]]))) == [1, -1, 1]
    w, *rest = linear.perceptron(np.array([[1.0, 1], [3, 0], [0, 2]]), np.array([-1, 1, -1]), 100)
    assert (list(w), *rest) == ([1, -2], -1, True, [0, 1, 0])


def test_the_lectures_experiment_separates_without_finding_the_planted_line(linear):
    X = np.random.RandomState(0).uniform(-3, 3, (30, 2))
    y = linear.predict(np.array([1, 0.5]), 0, X)
    w, b, converged, _ = linear.perceptron(X, y, 10_000)
    assert converged and exact_labels(w, b, X) == list(y)
    assert not np.allclose([w[1] / w[0], b], [0.5, 0])


@pytest.mark.parametrize("check", ["flatten_answers", "flatten_transposed"])
def test_stored_pixels_run_row_after_row(hw3, check):
    for case in hw3.cases(check, hidden=True):
        assert list(case._expected) == [pixel for row in case.image for pixel in row]


@pytest.mark.parametrize("check", ["predict_weights", "predict_bias", "predict_near_boundary"])
def test_stored_labels_hold_in_exact_arithmetic(hw3, check):
    for case in hw3.cases(check, hidden=True):
        assert list(case._expected) == exact_labels(case.w, case.b, case.X)
        assert 0 not in case.X @ case.w + case.b


def test_stored_counts_of_mistakes_match_scikit_learn(hw3, linear):
    for case in hw3.cases("fewest_mistakes_boundary", hidden=False):
        counts = [
            zero_one_loss(case.y, exact_labels(w, b, case.X), normalize=False) for w, b in case.candidates
        ]
        assert case.mistakes == pytest.approx(counts)
        assert counts[linear.fewest_mistakes(case.candidates, case.X, case.y)] == min(counts)


def test_the_constraints_can_be_met_exactly_when_the_data_is_separable(hw3, linear):
    for case in hw3.cases("separates_off_origin", hidden=False):
        assert is_feasible(*linear.separation_constraints(case.X, case.y))
    assert not is_feasible(*linear.separation_constraints(XOR_X, XOR_Y))


def test_scikit_learn_makes_the_same_updates_on_the_same_rows(hw3, linear):
    for case in hw3.cases("separates_real_data", hidden=False):
        w, b, converged, updates = linear.perceptron(case.X, case.y, case.max_updates)
        oracle = Perceptron(shuffle=False).partial_fit(case.X[updates], case.y[updates], classes=[-1, 1])
        assert converged and list(oracle.coef_[0]) == list(w) and oracle.intercept_[0] == b


@pytest.mark.parametrize("check", ["separates", "separates_off_origin", "separates_real_data"])
def test_the_cap_is_above_novikoffs_bound_and_the_solution_within_it(hw3, linear, check):
    for case in hw3.cases(check, hidden=False):
        updates = linear.perceptron(case.X, case.y, case.max_updates)[3]
        assert len(updates) - 1e-6 <= best_novikoff_bound(case.X, case.y) < case.max_updates


def test_the_written_answers(hw3, linear):
    answers = yaml.safe_load((hw3.folder / "answers.yaml").read_text("utf-8"))
    lines = np.random.RandomState(0).normal(size=(200, 3))
    assert answers == {
        "crossing": -2 / -4,
        "replayed_score": (-np.array([2, -1, 1]) + [1, -3, 1]) @ [4, 5, 1],
        "novikoff": (3 / 0.25) ** 2,
        "xor_mistakes": min(sum(linear.predict(line[:2], line[2], XOR_X) != XOR_Y) for line in lines),
        "xor_with_product": linear.perceptron(np.c_[XOR_X, XOR_X.prod(axis=1)], XOR_Y, 100)[2],
    }
