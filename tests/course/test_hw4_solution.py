"""The solution and the stored cases of homework 4, against independent oracles."""

import math

import numpy as np
import pytest
import yaml
from scipy.optimize import approx_fprime
from sklearn.metrics import hinge_loss
from sklearn.svm import SVC

from grader.course.course import Course


@pytest.fixture(scope="module")
def hw4(repo):
    return Course(repo).assignment("hw4")


@pytest.fixture(scope="module")
def svm(hw4):
    return hw4.solution("svm.py")


def fit_svc(X, y):
    """On centred data, which libsvm's single-precision kernel needs."""
    centre = X.mean(axis=0)
    model = SVC(kernel="linear", C=1e6, tol=1e-6).fit(X - centre, y)
    return model.coef_[0], model.intercept_[0] - model.coef_[0] @ centre, model.support_


def test_the_handouts_worked_examples(svm):
    w, X = np.array([3.0, 4]), np.array([[4.0, 2], [1, 3], [-1, 2]])
    for y, margin, rows in ([1, 1, -1], 1, [1, 2]), ([-1, 1, -1], -2, [0]):
        assert svm.margin(w, -10, X, np.array(y)) == margin
        assert svm.support_vectors(w, -10, X, np.array(y)) == rows
    parts = svm.hinge_objective(np.array([1.0, -1]), 0, np.array([[3, 0], [1, 1.5]]), np.array([1, -1]), 0.1)
    assert np.hstack(parts) == pytest.approx([0.35, 0.6, 0.65, 0.5])
    assert list(
        np.hstack(svm.hard_margin_svm(np.array([[1.0, 2], [0, 0], [4, 0]]), np.array([1, -1, -1])))
    ) == [0, 2, -2]


def test_stored_margins_are_distances_to_the_least_squares_foot_on_the_boundary(hw4):
    for case in hw4.cases("margin_wrong_side", hidden=True):
        scores = case.X @ case.w + case.b
        moves = np.linalg.lstsq(case.w[None], -scores[None], rcond=None)[0]
        distances = np.linalg.norm(moves, axis=0) * np.sign(scores * case.y)
        assert case._expected == pytest.approx(distances.min(), rel=1e-9, abs=1e-12)


def test_support_vectors_are_scikit_learns(svm):
    for seed in range(10):
        X = np.random.RandomState(seed).normal(size=(20, 3))
        y = np.where(X[:, 0] > 0, 1, -1)
        X[:, 0] += y
        _, _, support = fit_svc(X, y)
        # libsvm is good to about 1e-6, so its rows are put exactly on the edges of the street.
        kernel = np.block(
            [[X[support] @ X[support].T, np.ones((len(support), 1))], [np.ones(len(support)), 0]]
        )
        *shares, b = np.linalg.solve(kernel, np.append(y[support], 0))
        assert svm.support_vectors(shares @ X[support], b, X, y) == sorted(support)


def test_stored_objectives_match_scikit_learn_and_numerical_gradients(hw4):
    def objective(theta, case):
        w, scores = theta[:-1], case.X @ theta[:-1] + theta[-1]
        # Mirroring the rows gives hinge_loss both labels and leaves the mean as it is.
        return case.lam / 2 * w @ w + hinge_loss(np.r_[case.y, -case.y], np.r_[scores, -scores])

    for case in [*hw4.cases("penalty", hidden=False), *hw4.cases("with_a_bias", hidden=False)]:
        theta = np.append(case.w, case.b)
        slopes = sum(approx_fprime(theta, objective, step, case) for step in (1e-6, -1e-6)) / 2
        assert case.value == pytest.approx(objective(theta, case))
        assert np.append(case.grad_w, case.grad_b) == pytest.approx(slopes, rel=1e-6, abs=case.slack)


@pytest.mark.parametrize(
    "check", ["hinge_loss", "penalty", "with_a_bias", "hinge_no_loss", "hinge_fine_or_huge"]
)
def test_stored_objectives_keep_the_promised_distance_and_pass_a_numerical_gradient(hw4, svm, check):
    def value(theta, case):
        return svm.hinge_objective(theta[:-1], theta[-1], case.X, case.y, case.lam)[0]

    for case in [*hw4.cases(check, hidden=False), *hw4.cases(check, hidden=True)]:
        gaps = abs(1 - case.y * (case.X @ case.w + case.b))
        assert gaps.min() >= 1e-4 and (gaps > 1e-6 * abs(case.X).max(axis=1)).all()
        theta = np.append(case.w, case.b)
        slopes = [(value(theta + h, case) - value(theta - h, case)) / 2e-6 for h in 1e-6 * np.eye(len(theta))]
        assert slopes == pytest.approx([*case.grad_w, case.grad_b], rel=1e-6, abs=case.slack)


def test_stored_streets_keep_the_handouts_promises_and_are_as_wide_as_scikit_learns(hw4, svm):
    checks = hw4.manifest.questions["hard_margin"].public
    cases = [case for check in checks for hidden in (False, True) for case in hw4.cases(check, hidden)]
    assert len(cases) <= 200
    for case in cases:
        X, y = case.X, case.y
        assert len(X) <= 40 and X.shape[1] <= 4 and abs(X).max() <= 100
        assert case.best >= max(0.05, np.linalg.norm(X - X.mean(axis=0), axis=1).max() / 20)
        assert svm.margin(*fit_svc(X, y)[:2], X, y) == pytest.approx(case.best, rel=1e-3)
        assert 0.9949 <= svm.margin(*svm.hard_margin_svm(X, y), X, y) / case.best <= 1 + 1e-9


def test_the_written_answers(hw4, svm):
    answers = yaml.safe_load((hw4.folder / "answers.yaml").read_text("utf-8"))
    distance = svm.margin(np.array([5, 12]), -3, np.array([[7, 3]]), np.array([-1]))
    assert answers["distance"] == pytest.approx(distance, abs=1e-4)
    assert answers["two_points"] == math.dist([1, 2, 3], [3, 5, 9]) / 2
    assert answers["hinge_at_zero"] == hinge_loss([1, 1, 1, -1], [0.5] * 4)
    weights = np.linspace(-1, 1, 201)
    values = [10 * w**2 + max(0, 1 - 3 * w) for w in weights]
    assert answers["best_weight"] == pytest.approx(weights[np.argmin(values)])
