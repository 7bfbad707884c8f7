"""Homework 6's solution against scikit-learn and SciPy, and its data against what the handout says."""

import numpy as np
import pandas as pd
import pytest
from scipy import optimize, spatial, stats
from sklearn import impute, linear_model, metrics, naive_bayes, neighbors, preprocessing

from grader.course.course import Course

SEEDS = pytest.mark.parametrize("seed", range(4))


@pytest.fixture(scope="module")
def hw6(repo):
    return Course(repo).assignment("hw6")


@pytest.fixture(scope="module")
def solution(hw6):
    return hw6.solution("regression.py")


def data(seed):
    rng = np.random.default_rng(seed)
    return rng, rng.normal(size=(30, 1 + seed)), rng.normal(size=(7, 1 + seed))


def test_clean_is_an_imputer_and_an_encoder(solution):
    frame = pd.DataFrame({"n": [1, np.nan, 9, 2], "t": ["b", "a", None, "b"]}, index=[7, 2, 5, 0])
    numbers = impute.SimpleImputer(strategy="median").fit_transform(frame[["n"]])
    encoder = preprocessing.OneHotEncoder(
        categories=[["a", "b"]], handle_unknown="ignore", sparse_output=False
    )
    expected = np.hstack([numbers, encoder.fit_transform(frame[["t"]].fillna("?"))])
    assert np.array_equal(solution.clean(frame)[["n", "t=a", "t=b"]].astype(float), expected)


@SEEDS
def test_distances_neighbours_and_class_means(solution, seed):
    rng, X, Z = data(seed)
    y = rng.choice(["a", "b"], len(X))
    assert np.allclose(solution.pairwise_distances(Z, X), spatial.distance.cdist(Z, X))
    ours, theirs = solution.KNNClassifier(5).fit(X, y), neighbors.KNeighborsClassifier(5).fit(X, y)
    assert list(ours.predict(Z)) == list(theirs.predict(Z))
    means = solution.class_means(pd.DataFrame(X).assign(kind=y), "kind")
    assert np.allclose(means, neighbors.NearestCentroid().fit(X, y).centroids_)


@SEEDS
def test_linear_regression(solution, seed):
    rng, X, Z = data(seed)
    y = rng.normal(3, size=len(X))
    ours, theirs = solution.LinearRegression(seed).fit(X, y), linear_model.Ridge(seed).fit(X, y)
    assert np.allclose([*ours.coef_, ours.intercept_], [*theirs.coef_, theirs.intercept_])
    assert np.allclose(ours.predict(Z), theirs.predict(Z))


@SEEDS
def test_logistic_loss_and_descent(solution, seed):
    rng, X, Z = data(seed)
    y, theta = rng.integers(0, 2, len(X)), rng.normal(size=X.shape[1] + 1)

    def loss(theta):
        return metrics.log_loss(y, stats.logistic.cdf(X @ theta[:-1] + theta[-1]))

    value, grad_w, grad_b = solution.logistic_loss(theta[:-1], theta[-1], X, y)
    assert np.allclose(
        [value, *grad_w, grad_b], [loss(theta), *optimize.approx_fprime(theta, loss)], atol=1e-5
    )
    theirs = linear_model.SGDClassifier(
        "log_loss", penalty=None, learning_rate="constant", eta0=0.1, max_iter=3, tol=None, shuffle=False
    ).fit(X, y)
    assert np.allclose(
        solution.LogisticRegression(0.1, 3).fit(X, y).predict_proba(Z), theirs.predict_proba(Z)[:, 1]
    )


@pytest.mark.parametrize("features", [1, 5, 3000])
def test_naive_bayes(solution, features):
    rng = np.random.default_rng(features)
    X, y = rng.integers(0, 2, (12, features)).astype(float), rng.choice(["b", "a", "c"], 12)
    ours, theirs = solution.NaiveBayes(0.5).fit(X, y), naive_bayes.BernoulliNB(alpha=0.5).fit(X, y)
    assert list(ours.classes_) == list(theirs.classes_)
    assert np.allclose(ours.predict_log_proba(X), theirs.predict_log_proba(X))
    assert np.allclose(ours.sample("a", 2000).mean(axis=0), np.exp(theirs.feature_log_prob_[0]), atol=0.09)


def test_the_validation_errors_rest_on_no_tie(solution):
    X, Z = (solution.features(frame) for frame in (solution.train, solution.validation))
    ordered = np.sort(spatial.distance.cdist(Z, X))
    for k, error in solution.validation_errors.items():
        model = neighbors.KNeighborsClassifier(k).fit(X, solution.train["label"])
        assert error == pytest.approx(1 - model.score(Z, solution.validation["label"]))
        assert (ordered[:, k] - ordered[:, k - 1]).min() > 1e-5


def test_the_written_answers(hw6, solution):
    assert solution.LinearRegression(2).fit(np.array([[-1.0], [1.0]]), np.array([2, 4])).coef_ == [0.5]
    assert solution.NaiveBayes().fit(np.zeros((6, 1)), np.array(["a"] * 6)).chances == [[0.125]]
    answers = (hw6.folder / "answers.yaml").read_text()
    assert "ridge_slope: 0.5\n" in answers and "smoothed_chance: 0.125\n" in answers


def test_students_get_no_label_that_their_grade_rests_on(hw6):
    (public,) = type(hw6).published(hw6.stub_folder).cases("accuracy", hidden=False)
    (hidden,) = hw6.cases("accuracy", hidden=True)
    assert (len(public.labels), len(hidden.labels)) == (500, 1500)
    assert public.labels.keys().isdisjoint(hidden.labels)
    assert [list(case.labels.values()).count("sound") for case in (public, hidden)] == [300, 900]
    assert not [path for path in hw6.stub_folder.rglob("*") if "label" in path.name]
