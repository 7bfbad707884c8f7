"""Homework 9's solution against scikit-learn, and its handout's examples."""

import runpy
from types import SimpleNamespace

import numpy as np
import pytest
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA
from sklearn.linear_model import Ridge


@pytest.fixture(scope="module")
def solution(repo):
    return SimpleNamespace(**runpy.run_path(repo / "reference/hw9/paradigms.py"))


@pytest.mark.parametrize("seed", range(3))
def test_it_agrees_with_scikit_learn(solution, seed):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(60, 4))
    fitted = KMeans(3, init=X[:3], n_init=1, tol=0).fit(X)
    centres, assignments = solution.kmeans(X, X[:3])
    assert np.allclose(centres, fitted.cluster_centers_) and (assignments == fitted.labels_).all()

    fitted, (components, variances) = PCA(2).fit(X), solution.pca(X, 2)
    assert np.allclose(abs(components @ fitted.components_.T), np.eye(2))
    assert np.allclose(variances, fitted.explained_variance_)

    R, seen = rng.normal(size=(1, 60)), rng.random((1, 60)) < 0.5
    fitted = Ridge(0.7, fit_intercept=False).fit(X[seen[0]], R[seen])
    assert np.allclose(solution.user_factors(R, seen, X, 0.7), fitted.coef_)


def test_the_examples_and_the_written_answer(solution):
    start = np.array([[0.0], [3.0]])
    assert solution.kmeans(np.array([[0.0], [2], [10], [12]]), start)[0].tolist() == [[1], [11]]
    assert solution.kmeans(np.array([[0.0], [2], [3], [16]]), start)[0][0] == pytest.approx(5 / 3)
    alpha, weights = solution.adaboost_round(np.full(4, 0.25), np.ones(4), np.array([1, 1, 1, -1]))
    assert alpha == pytest.approx(np.log(3) / 2) and np.allclose(weights, [1 / 6, 1 / 6, 1 / 6, 1 / 2])
    R, seen, V = np.array([[2.0, 5, 9]]), np.array([[True, True, False]]), np.array([[1.0], [2], [3]])
    assert np.allclose(solution.user_factors(R, seen, V, 1.0), 2)


def test_try_it_shows_the_answer_that_was_judged(grade):
    results = grade(
        "hw9",
        "def user_factors(",
        "def user_factors(*given):\n    return -right(*given)\n\n\ndef right(",
        file="paradigms.py",
    )
    output = results.public("recommend")["output"]
    assert "print(unchanged(user_factors, R, seen, V, " in output and "arguments_after" not in output


def test_a_seed_inside_the_function_is_named(grade):
    seeded = "def kmeans_plus_plus(X, k):\n    np.random.seed(1)\n    return right(X, k)\n\n\ndef right("
    output = grade("hw9", "def kmeans_plus_plus(", seeded, file="paradigms.py").public("seeding")["output"]
    assert "Is a seed set inside the function" in output
    assert "print(collections.Counter(map(str, repeated(kmeans_plus_plus, X, " in output
