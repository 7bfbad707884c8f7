"""Homework 2: which feature should a tree split on?

Labels and feature values are strings, with any number of different ones. No list is empty.
"""


def entropy(labels: list[str]) -> float:
    """The entropy H(Y) of the labels, in bits."""
    raise NotImplementedError


def mutual_information(values: list[str], labels: list[str]) -> float:
    """The mutual information I(Y; X), in bits. Row i has the value `values[i]` and the label `labels[i]`."""
    raise NotImplementedError


def best_feature(X: list[tuple[str, ...]], y: list[str]) -> int:
    """The index of the feature with the most mutual information with `y`; the first among equals.

    `X` holds one tuple of feature values for each row. Indices start at 0.
    """
    raise NotImplementedError
