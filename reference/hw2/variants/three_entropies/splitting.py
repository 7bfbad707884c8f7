"""A synthetic correct solution: H(X) + H(Y) - H(X, Y) over sets, compared within 1e-9."""

import numpy as np


def entropy(labels):
    n = len(labels)
    return np.log2(n) - sum(labels.count(kind) * np.log2(labels.count(kind)) for kind in set(labels)) / n


def mutual_information(values, labels):
    return entropy(values) + entropy(labels) - entropy(list(zip(values, labels, strict=True)))


def best_feature(X, y):
    scores = np.array([mutual_information(list(column), y) for column in zip(*X, strict=True)])
    return np.flatnonzero(np.isclose(scores, scores.max(), rtol=0, atol=1e-9))[0]
