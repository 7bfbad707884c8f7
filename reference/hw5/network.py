"""Homework 5: neural networks.

A network is `layers`, a list of `(W, b)` from the input to the output. `W` is a float array of shape
(neurons, inputs) and `b` one of shape (neurons,). `X` is a float array (n, d), one example a row.
"""

from collections.abc import Callable

import numpy as np

Layers = list[tuple[np.ndarray, np.ndarray]]

ACTIVATIONS = {
    "sign": lambda z: np.where(z >= 0, 1.0, -1.0),
    "tanh": np.tanh,
    "sigmoid": lambda z: 1 / (1 + np.exp(-z)),
    "relu": lambda z: np.maximum(z, 0),
}

RATE = 0.1
STEPS = 3000
STARTS = 5
LOW_LOSS = 0.08


def depth(layers: Layers) -> int:
    """The number of layers. The input is not a layer."""
    return len(layers)


def width(layers: Layers) -> int:
    """The number of neurons in the widest layer."""
    return max(len(b) for _, b in layers)


def forward(layers: Layers, X: np.ndarray, activation: str) -> np.ndarray:
    """The network's outputs, of shape (n, neurons of the last layer).

    `activation` is "sign", "tanh", "sigmoid" or "relu", and is applied at every layer. sign(0) is 1.
    """
    A = X
    for W, b in layers:
        A = ACTIVATIONS[activation](A @ np.transpose(W) + b)
    return A


def xor_network() -> Layers:
    """Layers of sign neurons that output 1 for (1, -1) and (-1, 1), and -1 for (-1, -1) and (1, 1)."""
    either_and_not_both = (np.array([[1.0, 1.0], [-1.0, -1.0]]), np.array([1.0, 1.0]))
    both_hold = (np.array([[1.0, 1.0]]), np.array([-1.0]))
    return [either_and_not_both, both_hold]


def gradients(layers: Layers, X: np.ndarray, y: np.ndarray) -> tuple[float, Layers]:
    """`(loss, [(dW, db), ...])` for tanh at every layer and one output neuron.

    The loss is the mean of (output - y) squared; `y` has shape (n,). The list is in the order of
    `layers`, and each `dW` and `db` has the shape of its `W` and `b`.
    """
    A = [np.asarray(X)]
    for W, b in layers:
        A.append(np.tanh(A[-1] @ np.transpose(W) + b))
    error = A[-1] - np.reshape(y, (len(X), 1))
    loss = float(np.mean(error**2))

    grads = []
    dA = 2 * error / len(X)
    for k in reversed(range(len(layers))):
        dZ = dA * (1 - A[k + 1] ** 2)
        grads.append((dZ.T @ A[k], dZ.sum(axis=0)))
        dA = dZ @ layers[k][0]
    return loss, grads[::-1]


def gradient_descent(
    gradient: Callable[[np.ndarray], np.ndarray], start: np.ndarray, rate: float, steps: int
) -> np.ndarray:
    """The point reached from the float vector `start` after exactly `steps` plain steps (perhaps 0).

    `gradient(point)` gives the gradient at a point, and `rate` is the learning rate.
    """
    point = start
    for _ in range(steps):
        point = point - rate * gradient(point)
    return point


def train(X: np.ndarray, y: np.ndarray, hidden: list[int], seed: int) -> Layers:
    """Tanh layers with the widths in `hidden`, then one output neuron, whose sign predicts `y`.

    The columns of `X` are standardised, and `y` holds -1 and 1. Use `seed` for your random numbers.
    """
    rng = np.random.default_rng(seed)
    sizes = [X.shape[1], *hidden, 1]
    for _ in range(STARTS):
        layers = random_layers(sizes, rng)
        for _ in range(STEPS):
            loss, grads = gradients(layers, X, y)
            if loss < LOW_LOSS:
                return layers
            layers = [(W - RATE * dW, b - RATE * db) for (W, b), (dW, db) in zip(layers, grads, strict=True)]
    return layers


def random_layers(sizes: list[int], rng: np.random.Generator) -> Layers:
    """A start whose scores are about 1 in size, where tanh is neither linear nor flat."""
    return [
        (rng.normal(size=(neurons, inputs)) / np.sqrt(inputs), np.zeros(neurons))
        for inputs, neurons in zip(sizes, sizes[1:], strict=False)
    ]
