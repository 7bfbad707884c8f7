"""hw5's solution against scikit-learn, SciPy, numerical gradients and the lecture's and the handout's figures."""

import runpy
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
import scipy.optimize
import yaml
from hypothesis import given, settings
from sklearn.datasets import make_moons
from sklearn.neural_network import MLPRegressor
from sklearn.preprocessing import scale

from grader.strategies import layer_stacks

HOMEWORK = Path(__file__).parents[2] / "reference" / "hw5"
network = SimpleNamespace(**runpy.run_path(str(HOMEWORK / "network.py")))
XOR_X = np.array([[-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0], [1.0, 1.0]])
XOR_Y = np.array([-1, 1, 1, -1])


def rows_for(layers):
    return np.random.default_rng(0).normal(size=(5, layers[0][0].shape[1]))


def flat(layers):
    return np.concatenate([np.append(W, b) for W, b in layers])


def unflat(vector, like):
    parts = np.split(vector, np.cumsum([W.size + b.size for W, b in like])[:-1])
    return [
        (part[: W.size].reshape(W.shape), part[W.size :]) for part, (W, _) in zip(parts, like, strict=True)
    ]


@pytest.mark.parametrize(("ours", "theirs"), [("tanh", "tanh"), ("sigmoid", "logistic"), ("relu", "relu")])
@settings(max_examples=25)
@given(layer_stacks())
def test_forward_agrees_with_scikit_learn(ours, theirs, layers):
    oracle = MLPRegressor(activation=theirs)
    oracle.coefs_, oracle.intercepts_ = [W.T for W, _ in layers], [b for _, b in layers]
    oracle.n_layers_, oracle.out_activation_ = len(layers) + 1, theirs
    X = rows_for(layers)
    assert network.forward(layers, X, ours) == pytest.approx(oracle.predict(X).reshape(len(X), -1))


@settings(max_examples=25)
@given(layer_stacks(outputs=1))
def test_gradients_agree_with_finite_differences(layers):
    X, y = rows_for(layers), np.array([1, -1, -1, 1, 1])

    def loss(vector):
        return np.mean((network.forward(unflat(vector, layers), X, "tanh")[:, 0] - y) ** 2)

    value, grads = network.gradients(layers, X, y)
    assert value == pytest.approx(loss(flat(layers)))
    assert flat(grads) == pytest.approx(scipy.optimize.approx_fprime(flat(layers), loss), abs=1e-5)


def test_gradient_descent_follows_the_closed_form_on_a_quadratic():
    A, start = np.array([[2.0, 1.0], [1.0, 3.0]]), np.array([1.0, -2.0])
    for steps in (0, 1, 17):
        expected = np.linalg.matrix_power(np.eye(2) - 0.1 * A, steps) @ start
        assert network.gradient_descent(A.dot, start, 0.1, steps) == pytest.approx(expected)


def test_the_lectures_perceptron_has_one_layer_and_its_xor_needs_more():
    perceptron = [(np.array([[1.0, 0.5]]), np.zeros(1))]
    assert (network.depth(perceptron), network.width(perceptron)) == (1, 1)
    assert network.forward(perceptron, np.array([[1.0, -2.0], [-2.0, 1.0]]), "sign").tolist() == [[1], [-1]]
    assert network.forward(network.xor_network(), XOR_X, "sign")[:, 0].tolist() == XOR_Y.tolist()


def test_the_handouts_examples():
    layers = [(np.array([[1, -1], [0.5, 0.5]]), np.array([0, -1])), (np.array([[1, -2]]), np.array([0.5]))]
    X = np.array([[1.0, 1.0], [2.0, -2.0]])
    assert network.forward(layers, X, "sign").tolist() == [[-1], [1]]
    assert network.forward(layers, X, "relu").tolist() == [[0.5], [4.5]]
    loss, grads = network.gradients(
        [(np.array([[0.5, -0.5]]), np.ones(1))], np.array([[1.0, 2.0]]), np.ones(1)
    )
    assert [loss, *flat(grads)] == pytest.approx([0.2893, -0.8460, -1.6921, -0.8460], abs=5e-5)
    assert network.gradient_descent(lambda x: 2 * (x - [3, -1]), np.array([1, 3]), 0.25, 2).tolist() == [
        2.5,
        0,
    ]


@pytest.mark.parametrize("seed", range(20))
def test_train_fits_xor_on_any_seed(seed):
    layers = network.train(XOR_X, XOR_Y, [4], seed)
    assert np.sign(network.forward(layers, XOR_X, "tanh"))[:, 0].tolist() == XOR_Y.tolist()


def test_train_generalises_on_scikit_learns_moons():
    X, y = make_moons(300, noise=0.05, random_state=0)
    X, y = scale(X), 2 * y - 1
    layers = network.train(X[:100], y[:100], [8, 4], 0)
    assert np.mean(np.sign(network.forward(layers, X[100:], "tanh"))[:, 0] == y[100:]) >= 0.9


def test_the_written_answers():
    answers = yaml.safe_load((HOMEWORK / "answers.yaml").read_text())
    layers = network.random_layers([3, 5, 4, 1], np.random.default_rng(0))
    assert answers["parameters"] == flat(layers).size
    _, [(dW, _)] = network.gradients([(np.zeros((1, 1)), np.zeros(1))], np.array([[3.0]]), np.ones(1))
    assert answers["weight_gradient"] == dW.item()
    assert network.gradient_descent(lambda x: 10 * x, 1.0, answers["bouncing_rate"], 1) == -1
