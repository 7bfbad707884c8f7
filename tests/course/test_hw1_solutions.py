"""The solutions of hw1 against the lecture's figures and independent oracles."""

import math
import runpy
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.dummy import DummyClassifier
from sklearn.metrics import mean_squared_error, zero_one_loss
from sklearn.preprocessing import OneHotEncoder
from sklearn.tree import DecisionTreeClassifier

from grader.strategies import categorical_tables

HW1 = Path(__file__).parents[2] / "reference" / "hw1"
approximation, evaluation, classifiers = (
    SimpleNamespace(**runpy.run_path(str(HW1 / f"{name}.py")))
    for name in ("approximation", "evaluation", "classifiers")
)
TURN = np.linspace(0, math.tau, 2001)


def table(text):
    rows = [line.split() for line in text.split(",")]
    return [tuple(row[:-1]) for row in rows], [row[-1] for row in rows]


HEART = table(
    "Yes Low Normal No, No Medium Normal No, No Low Abnormal Yes,Yes Medium Normal Yes, Yes High Abnormal Yes"
)
QUIZ = table("1 0 -, 1 0 -, 1 0 +, 1 0 +, 1 1 +, 1 1 +, 1 1 +, 1 1 +")


def fitted(model, X, y):
    model.train(X, y)
    return model.predict(X)


def training_error(model, X, y):
    return evaluation.error_rate(y, fitted(model, X, y))


def test_neg_sin_matches_numpy_over_the_whole_turn():
    np.testing.assert_allclose([approximation.neg_sin(x) for x in TURN], -np.sin(TURN), rtol=0, atol=1e-9)


@pytest.mark.parametrize("f", [lambda x: 5 * x**2, lambda x: np.sin(10 * x) / 10 + 99 * x])
def test_approximate_is_linear_interpolation_within_the_handouts_bound(f):
    knots = []
    g = approximation.approximate(lambda x: knots.append(x) or f(x), 100)
    values = np.array([g(x) for x in TURN])
    np.testing.assert_allclose(knots, np.linspace(0, math.tau, 100))
    np.testing.assert_allclose(values, np.interp(TURN, knots, f(np.array(knots))), atol=1e-9)
    assert abs(values - f(TURN)).max() <= 10 * (math.tau / 99) ** 2 / 8 + 1e-9


@settings(max_examples=25)
@given(st.lists(st.tuples(st.integers(-2, 2), st.integers(-2, 2), st.integers(1, 9)), min_size=1))
def test_losses_and_errors_match_scikit_learn(rows):
    y, y_hat, weights = map(list, zip(*rows, strict=True))
    distribution = [(i, y[i], weight / sum(weights)) for i, weight in enumerate(weights)]
    assert np.mean(list(map(evaluation.squared_loss, y, y_hat))) == pytest.approx(
        mean_squared_error(y, y_hat)
    )
    assert evaluation.error_rate(y, y_hat) == pytest.approx(zero_one_loss(y, y_hat))
    assert evaluation.true_error(y_hat.__getitem__, distribution) == pytest.approx(
        zero_one_loss(y, y_hat, sample_weight=weights)
    )


@pytest.mark.parametrize(
    ("model", "data", "predictions", "error"),
    [
        (classifiers.MajorityVote(), HEART, ["Yes"] * 5, 2 / 5),
        (classifiers.Memorizer(), HEART, HEART[1], 0),
        (classifiers.DecisionStump(0), HEART, ["Yes", "No", "No", "Yes", "Yes"], 2 / 5),
        (classifiers.MajorityVote(), QUIZ, ["+"] * 8, 2 / 8),
    ],
)
def test_the_lectures_figures(model, data, predictions, error):
    assert fitted(model, *data) == predictions
    assert training_error(model, *data) == error


@settings(max_examples=25)
@given(categorical_tables(features=(2, 3), values="abc", labels="xyz"))
def test_classifiers_match_scikit_learn_up_to_ties(data):
    X, y = data
    unseen = [("new",) * len(X[0])]
    prior = DummyClassifier().fit(X, y)
    shares = dict(zip(prior.classes_, prior.class_prior_, strict=True))
    for model, columns in [(classifiers.DecisionStump(1), [1]), (classifiers.Memorizer(), slice(None))]:
        # A fully grown tree on these columns has a leaf for each distinct row, or a pure one for several.
        coded = OneHotEncoder().fit_transform(np.array(X)[:, columns])
        tree = DecisionTreeClassifier(random_state=0).fit(coded, y)
        for label, leaf in zip(fitted(model, X, y), tree.predict_proba(coded), strict=True):
            share = leaf[list(tree.classes_).index(label)]
            assert share == leaf.max() if isinstance(model, classifiers.DecisionStump) else share > 0
        assert shares[model.predict(unseen)[0]] == max(shares.values())
    assert {shares[label] for label in fitted(classifiers.MajorityVote(), X, y)} == {max(shares.values())}


def test_the_program_gives_the_handouts_figures_on_the_cells(tmp_path):
    inputs = [HW1 / "data" / f"cells_{part}.tsv" for part in ("train", "test")]
    subprocess.run(
        [sys.executable, HW1 / "majority_vote.py", *inputs, "a", "b", "c"], cwd=tmp_path, check=True
    )
    assert (tmp_path / "a").read_text() == "0\n" * 200
    assert (tmp_path / "b").read_text() == "0\n" * 369
    assert (tmp_path / "c").read_text() == "error(train): 0.365000\nerror(test): 0.376694\n"


def test_the_written_answers_follow_from_the_handouts_table(repo):
    section = (
        (repo / "handouts" / "hw1.md").read_text("utf-8").split("| Sky | Wind | Travel |\n|---|---|---|\n")[1]
    )
    X, y = table(section.split("\n\n")[0].replace("|", " ").replace("\n", ","))
    whole_rows = [(" ".join(row),) for row in X]
    answers = yaml.safe_load((HW1 / "answers.yaml").read_text())
    assert answers["majority_error"] == training_error(classifiers.MajorityVote(), X, y)
    assert answers["stump_error"] == training_error(classifiers.DecisionStump(0), X, y)
    assert answers["lowest_error"] == training_error(classifiers.DecisionStump(0), whole_rows, y)
    assert answers["samples_needed"] == next(
        n for n in range(2, 999) if 10 * (math.tau / (n - 1)) ** 2 / 8 <= 1e-3
    )


@settings(max_examples=50)
@given(categorical_tables(values="abc", labels="xyz"))
def test_a_stump_never_fits_worse_than_majority_vote(data):
    assert training_error(classifiers.DecisionStump(0), *data) <= training_error(
        classifiers.MajorityVote(), *data
    )
