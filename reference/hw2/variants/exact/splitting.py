"""A synthetic correct solution: whole numbers and fractions, so nothing is rounded before it is compared."""

from collections import Counter
from fractions import Fraction
from math import log2, prod


def self_powers(items):
    return prod(count**count for count in Counter(items).values())


def entropy(labels):
    return log2(len(labels)) - log2(self_powers(labels)) / len(labels)


def likelihood(values, labels):
    return Fraction(self_powers(zip(values, labels, strict=True)), self_powers(values))


def mutual_information(values, labels):
    ratio = likelihood(values, labels)
    return entropy(labels) + (log2(ratio.numerator) - log2(ratio.denominator)) / len(labels)


def best_feature(X, y):
    X[:] = zip(*X, strict=True)
    return min(range(len(X)), key=lambda j: (-likelihood(X[j], y), j))
