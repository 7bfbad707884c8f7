"""A synthetic correct solution: one base class, and every tie is broken at random."""

import random
from collections import defaultdict
from statistics import multimode

from evaluation import error_rate


class Grouped:
    def key(self, row):
        return None

    def train(self, X, y):
        self.groups = defaultdict(list)
        for row, label in zip(X, y, strict=True):
            self.groups[self.key(row)].append(label)
        self.everyone = list(y)
        print("training error:", error_rate(y, self.predict(X)))

    def predict(self, X):
        return tuple(random.choice(multimode(self.groups.get(self.key(row), self.everyone))) for row in X)


class MajorityVote(Grouped):
    pass


class Memorizer(Grouped):
    def key(self, row):
        return repr(row)


class DecisionStump(Grouped):
    def __init__(self, feature):
        self.key = lambda row: row[feature]
