"""A correct solution that normalises w first and solves the dual problem two multipliers at a time."""

import numpy as np


def distances(w, b, X, y):
    length = np.sqrt(np.sum(w**2))
    w /= length
    return (X @ w + b / length) * y


def margin(w, b, X, y):
    return np.sort(distances(w, b, X, y))[0]


def support_vectors(w, b, X, y):
    signed = distances(w, b, X, y)
    return np.where(np.isclose(signed, signed.min(), rtol=0, atol=1e-6))[0]


def hinge_objective(w, b, X, y, lam):
    agreement = y * (X @ w + b)
    inside = agreement <= 1
    value = lam * np.linalg.norm(w) ** 2 / 2 + (1 - agreement[inside]).sum() / y.size
    return value, lam * w - (y[inside, None] * X[inside]).sum(axis=0) / y.size, -y[inside].sum() / y.size


def hard_margin_svm(X, y):
    alpha, w = np.zeros(len(X)), np.zeros(X.shape[1])
    while True:
        wanted_bias = y - X @ w
        i = np.where((y > 0) | (alpha > 0), wanted_bias, -np.inf).argmax()
        j = np.where((y < 0) | (alpha > 0), wanted_bias, np.inf).argmin()
        if wanted_bias[i] - wanted_bias[j] < 1e-3:
            return w, (wanted_bias[i] + wanted_bias[j]) / 2
        step = (wanted_bias[i] - wanted_bias[j]) / np.sum((X[i] - X[j]) ** 2)
        step = min(step, alpha[i] if y[i] < 0 else np.inf, alpha[j] if y[j] > 0 else np.inf)
        alpha[i] += y[i] * step
        alpha[j] -= y[j] * step
        w += step * (X[i] - X[j])
