"""Plain Python loops, lists and dicts wherever they are allowed."""

import csv
import math
import random
import statistics

import numpy as np
import pandas as pd


def clean(frame):
    columns = {}
    for name in frame.columns:
        values = frame[name].tolist()
        present = [value for value in values if not pd.isna(value)]
        if isinstance(present[0], str):
            for word in set(present):
                columns[f"{name}={word}"] = [int(value == word) for value in values]
        else:
            columns[name] = [statistics.median(present) if pd.isna(value) else value for value in values]
    return pd.DataFrame(columns, index=frame.index)


def class_means(frame, label):
    means = {}
    for value in frame[label].unique():
        rows = frame[frame[label] == value]
        means[value] = {name: sum(rows[name]) / len(rows) for name in frame if name != label}
    return pd.DataFrame.from_dict(means, orient="index")


def pairwise_distances(A, B):
    return np.linalg.norm(np.repeat(A, len(B), axis=0) - np.tile(B, (len(A), 1)), axis=1).reshape(len(A), -1)


class KNNClassifier:
    def __init__(self, k):
        self.k = k

    def fit(self, X, y):
        self.examples = [(list(row), str(label)) for row, label in zip(X, y, strict=True)]
        return self

    def predict(self, X):
        labels = []
        for query in np.asarray(X).tolist():
            ordered = sorted(self.examples, key=lambda example: math.dist(example[0], query))
            labels.append(statistics.mode(label for _, label in reversed(ordered[: self.k])))
        return labels


def dot(a, b):
    return sum(x * y for x, y in zip(a, b, strict=True))


class LinearRegression:
    def __init__(self, l2=0.0):
        self.l2 = l2

    def fit(self, X, y):
        columns = [*X.T.tolist(), [1.0] * len(X)]
        system = [[dot(one, other) for other in (*columns, y)] for one in columns]
        for j in range(len(columns) - 1):
            system[j][j] += self.l2
        for j in range(len(system)):
            system[j] = [value / system[j][j] for value in system[j]]
            for i in set(range(len(system))) - {j}:
                system[i] = [a - system[i][j] * b for a, b in zip(system[i], system[j], strict=True)]
        *self.coef_, self.intercept_ = [row[-1] for row in system]
        return self

    def predict(self, X):
        return [dot(row, self.coef_) + self.intercept_ for row in X]


def sigmoid(s):
    return 1 / (1 + math.exp(-s)) if s >= 0 else math.exp(s) / (1 + math.exp(s))


def logistic_loss(w, b, X, y):
    loss, grad_w, grad_b = 0, [0] * len(w), 0
    for row, label in zip(X, y, strict=True):
        s = dot(w, row) + b
        loss += (max(s, 0) - label * s + math.log1p(math.exp(-abs(s)))) / len(X)
        error = (sigmoid(s) - label) / len(X)
        grad_w = [g + error * x for g, x in zip(grad_w, row, strict=True)]
        grad_b += error
    return [loss, grad_w, grad_b]


class LogisticRegression:
    def __init__(self, rate, epochs):
        self.rate, self.epochs = rate, epochs

    def fit(self, X, y):
        self.coef_, self.intercept_ = [0] * len(X[0]), 0
        for i in list(range(len(X))) * self.epochs:
            step = self.rate * (y[i] - self.predict_proba([X[i]])[0])
            self.coef_ = [w + step * x for w, x in zip(self.coef_, X[i], strict=True)]
            self.intercept_ += step
        return self

    def predict_proba(self, X):
        return [sigmoid(dot(row, self.coef_) + self.intercept_) for row in X]


class NaiveBayes:
    def __init__(self, alpha=1.0):
        self.alpha = alpha

    def fit(self, X, y):
        self.classes_, self.prior, self.theta = sorted(set(y)), {}, {}
        for c in self.classes_:
            rows = [row for row, label in zip(X.tolist(), y, strict=True) if label == c]
            self.prior[c] = len(rows) / len(X)
            self.theta[c] = [
                (sum(each) + self.alpha) / (len(rows) + 2 * self.alpha) for each in zip(*rows, strict=True)
            ]
        return self

    def predict_log_proba(self, X):
        result = []
        for row in X:
            logs = []
            for c in self.classes_:
                terms = (math.log(p if x else 1 - p) for x, p in zip(row, self.theta[c], strict=True))
                logs.append(math.log(self.prior[c]) + sum(terms))
            total = max(logs) + math.log(sum(math.exp(each - max(logs)) for each in logs))
            result.append([each - total for each in logs])
        return result

    def sample(self, label, n):
        return [[int(random.random() < p) for p in self.theta[label]] for _ in range(n)]


def read(name):
    with open(f"data/{name}.csv", newline="") as stream:
        rows = list(csv.reader(stream))[1:]
    return [[float(cell) for cell in row[:-1]] for row in rows], [row[-1] for row in rows]


def error_rate(k):
    queries, truth = read("validation")
    guesses = KNNClassifier(k).fit(*read("train")).predict(queries)
    return sum(a != b for a, b in zip(guesses, truth, strict=True)) / len(truth)


validation_errors = {k: error_rate(k) for k in [15, 9, 5, 3, 1]}
