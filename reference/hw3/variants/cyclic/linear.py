"""A correct solution that sweeps the rows in passes and updates on any score of zero."""

import numpy as np


def sign(z):
    return -1 if z < 0 else 1


def flatten(image):
    return np.concatenate(list(image))


def predict(w, b, X):
    return np.array([sign(x @ w + b) for x in X])


def fewest_mistakes(candidates, X, y):
    best, fewest = None, float("inf")
    for index, (w, b) in enumerate(candidates):
        mistakes = np.count_nonzero(predict(w, b, X) - y)
        if mistakes <= fewest:
            best, fewest = index, mistakes
    return best


def separation_constraints(X, y):
    return np.diag(y) @ np.hstack([X, np.ones((len(X), 1))]), np.ones(len(X), dtype=int)


def perceptron(X, y, max_updates):
    w, b, updates = np.zeros(X.shape[1]), 0, []
    while True:
        clean_pass = True
        for i, (x, label) in enumerate(zip(X, y, strict=True)):
            if label * (x @ w + b) <= 0:
                if len(updates) == max_updates:
                    return w, b, False, updates
                w, b, clean_pass = w + label * x, b + label, False
                updates.append(i)
        if clean_pass:
            return w, b, True, updates
