"""A synthetic correct solution: it returns NumPy scalars."""

import numpy as np


def squared_loss(y, y_hat):
    return np.square(np.float64(y) - y_hat)


def zero_one_loss(y, y_hat):
    return np.array(y) != np.array(y_hat)


def error_rate(y, y_hat):
    return np.mean(zero_one_loss(y, y_hat))


def true_error(h, distribution):
    xs, ys, probabilities = zip(*distribution, strict=True)
    return np.dot(probabilities, np.array([h(x) for x in xs]) != np.array(ys))
