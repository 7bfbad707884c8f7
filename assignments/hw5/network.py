"""Homework 5: neural networks.

A network is `layers`, a list of `(W, b)` from the input to the output. `W` is a float array of shape
(neurons, inputs) and `b` one of shape (neurons,). `X` is a float array (n, d), one example a row.
"""

from collections.abc import Callable

import numpy as np

Layers = list[tuple[np.ndarray, np.ndarray]]


def depth(layers: Layers) -> int:
    """The number of layers. The input is not a layer."""
    raise NotImplementedError


def width(layers: Layers) -> int:
    """The number of neurons in the widest layer."""
    raise NotImplementedError


def forward(layers: Layers, X: np.ndarray, activation: str) -> np.ndarray:
    """The network's outputs, of shape (n, neurons of the last layer).

    `activation` is "sign", "tanh", "sigmoid" or "relu", and is applied at every layer. sign(0) is 1.
    """
    raise NotImplementedError


def xor_network() -> Layers:
    """Layers of sign neurons that output 1 for (1, -1) and (-1, 1), and -1 for (-1, -1) and (1, 1)."""
    raise NotImplementedError


def gradients(layers: Layers, X: np.ndarray, y: np.ndarray) -> tuple[float, Layers]:
    """`(loss, [(dW, db), ...])` for tanh at every layer and one output neuron.

    The loss is the mean of (output - y) squared; `y` has shape (n,). The list is in the order of
    `layers`, and each `dW` and `db` has the shape of its `W` and `b`.
    """
    raise NotImplementedError


def gradient_descent(gradient: Callable[[np.ndarray], np.ndarray], start: np.ndarray, rate: float, steps: int) -> np.ndarray:
    """The point reached from the float vector `start` after exactly `steps` plain steps (perhaps 0).

    `gradient(point)` gives the gradient at a point, and `rate` is the learning rate.
    """
    raise NotImplementedError


def train(X: np.ndarray, y: np.ndarray, hidden: list[int], seed: int) -> Layers:
    """Tanh layers with the widths in `hidden`, then one output neuron, whose sign predicts `y`.

    The columns of `X` are standardised, and `y` holds -1 and 1. Use `seed` for your random numbers.
    """
    raise NotImplementedError
