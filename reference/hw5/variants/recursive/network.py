"""A synthetic correct solution: recursion, and Adam on one flat vector."""

from functools import reduce

import numpy as np


def depth(layers):
    return 1 + depth(layers[1:]) if layers else 0


def width(layers):
    return max(np.size(layers[0][1]), width(layers[1:])) if layers else 0


def sigmoid(z):
    return 0.5 * (1 + np.tanh(z / 2))


def forward(layers, X, activation):
    squash = {
        "sign": lambda z: np.sign(z) + (z == 0),
        "tanh": lambda z: 2 * sigmoid(2 * z) - 1,
        "sigmoid": sigmoid,
        "relu": lambda z: (z + abs(z)) / 2,
    }[activation]
    return reduce(lambda H, layer: squash(np.einsum("ni,ji->nj", H, layer[0]) + layer[1]), layers, X)


def xor_network():
    corners = np.array([[-1, -1], [1, -1], [-1, 1], [1, 1]])
    return [(corners, np.full(4, -2)), (np.array([[-1, 1, 1, -1]]), np.zeros(1))]


def differentiate(layers, H, y):
    """The loss, its gradient with respect to H, and the gradients of the layers."""
    if not layers:
        miss = H[:, 0] - y
        return miss @ miss / len(y), (2 * miss / len(y))[:, None], []
    W = layers[0][0]
    out = forward(layers[:1], H, "tanh")
    loss, d_out, later = differentiate(layers[1:], out, y)
    d_score = d_out - d_out * out * out
    return loss, d_score @ W, [(np.einsum("nj,ni->ji", d_score, H), np.einsum("nj->j", d_score)), *later]


def gradients(layers, X, y):
    loss, _, grads = differentiate(layers, X, y)
    return loss, grads


def gradient_descent(gradient, start, rate, steps):
    return reduce(lambda x, _: x + (-rate) * np.asarray(gradient(x)), range(steps), np.array(start, float))


def train(X, y, hidden, seed):
    sizes = [X.shape[1], *hidden, 1]
    shapes = [(sizes[k + 1], sizes[k] + 1) for k in range(len(hidden) + 1)]
    ends = np.cumsum([rows * columns for rows, columns in shapes])

    def unpack(theta):
        blocks = [part.reshape(shape) for part, shape in zip(np.split(theta, ends[:-1]), shapes, strict=True)]
        return [(block[:, 1:], block[:, 0]) for block in blocks]

    theta = np.random.RandomState(seed).randn(ends[-1]) * 0.5
    mean = square = 0
    for t in range(1, 401):
        _, grads = gradients(unpack(theta), X, y)
        g = np.concatenate([np.column_stack([db, dW]).ravel() for dW, db in grads])
        mean, square = 0.9 * mean + 0.1 * g, 0.999 * square + 0.001 * g**2
        theta = theta - 0.02 * mean / (1 - 0.9**t) / (np.sqrt(square / (1 - 0.999**t)) + 1e-8)
    return unpack(theta)
