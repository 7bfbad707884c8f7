"""A synthetic correct solution: NumPy masks, H(Y) - H(Y|X), no tolerance."""

import numpy as np


def entropy(labels):
    p = np.unique(labels, return_counts=True)[1] / len(labels)
    return -(p * np.log2(p)).sum()


def mutual_information(values, labels):
    values, labels = np.array(values), np.array(labels)
    result = entropy(labels)
    for value in np.unique(values):
        result -= np.mean(values == value) * entropy(labels[values == value])
    return result


def best_feature(X, y):
    return np.argmax([mutual_information(column, y) for column in np.array(X).T])
