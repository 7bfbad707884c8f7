"""Homework 2: which feature should a tree split on?

Labels and feature values are strings, with any number of different ones. No list is empty.
"""

import math
from collections import Counter

ROUNDING = 1e-9


def entropy(labels: list[str]) -> float:
    """The entropy H(Y) of the labels, in bits."""
    shares = [count / len(labels) for count in Counter(labels).values()]
    return -sum(p * math.log2(p) for p in shares)


def mutual_information(values: list[str], labels: list[str]) -> float:
    """The mutual information I(Y; X), in bits. Row i has the value `values[i]` and the label `labels[i]`."""
    groups: dict[str, list[str]] = {}
    for value, label in zip(values, labels, strict=True):
        groups.setdefault(value, []).append(label)
    remaining = sum(len(group) / len(labels) * entropy(group) for group in groups.values())
    return entropy(labels) - remaining


def best_feature(X: list[tuple[str, ...]], y: list[str]) -> int:
    """The index of the feature with the most mutual information with `y`; the first among equals.

    `X` holds one tuple of feature values for each row. Indices start at 0.
    """
    gains = [mutual_information([row[j] for row in X], y) for j in range(len(X[0]))]
    return next(j for j, gain in enumerate(gains) if max(gains) - gain < ROUNDING)
