"""A synthetic correct solution: it returns arrays, and a tie goes to the first label in the alphabet."""

import numpy as np


def commonest(labels):
    names, counts = np.unique(labels, return_counts=True)
    return names[counts.argmax()]


class MajorityVote:
    def train(self, X, y):
        self.label = commonest(y)
        return self

    def predict(self, X):
        return np.full((len(X), 1), self.label)


class Memorizer:
    def train(self, X, y):
        self.X, self.y = np.array(X), np.array(y)
        return self

    def predict(self, X):
        matches = [(row == self.X).all(axis=1) for row in np.array(X)]
        return np.array([commonest(self.y[match] if match.any() else self.y) for match in matches])


class DecisionStump:
    def __init__(self, feature):
        self.feature = feature

    def train(self, X, y):
        column, y = np.array(X)[:, self.feature], np.array(y)
        self.leaves = {value: commonest(y[column == value]) for value in np.unique(column)}
        self.default = commonest(y)
        return self

    def predict(self, X):
        return np.array(
            [self.leaves.get(value, self.default) for value in np.array(X)[:, self.feature]], object
        )
