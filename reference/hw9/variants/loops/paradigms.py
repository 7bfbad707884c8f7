"""A synthetic correct solution: plain loops and lists."""

import math
import random

import numpy as np


def kmeans(X, centres):
    centres, assignments = [list(centre) for centre in centres], None
    while True:
        new = [min(range(len(centres)), key=lambda j: math.dist(row, centres[j])) for row in X]
        if new == assignments:
            return centres, assignments
        assignments = new
        for j in range(len(centres)):
            members = [row for row, cluster in zip(X, assignments, strict=True) if cluster == j]
            if members:
                centres[j] = [sum(column) / len(members) for column in zip(*members, strict=True)]


def kmeans_plus_plus(X, k):
    rows = X.tolist()
    chosen = [random.randrange(len(rows))]
    for _ in range(k - 1):
        weights = [min(math.dist(row, rows[i]) for i in chosen) ** 2 for row in rows]
        chosen += random.choices(range(len(rows)), weights)
    return tuple(chosen)


def pca(X, k):
    mean = sum(X) / len(X)
    covariance = sum(np.outer(row - mean, row - mean) for row in X) / (len(X) - 1)
    values, vectors = np.linalg.eigh(covariance)
    order = sorted(range(len(values)), key=lambda i: -values[i])[:k]
    return [list(vectors[:, i]) for i in order], [values[i] for i in order]


def adaboost_round(weights, y, predictions):
    rows = list(zip(weights, y, predictions, strict=True))
    error = sum(weight for weight, label, guess in rows if label != guess)
    alpha = 0.5 * math.log(1 / error - 1)
    new = [weight * math.exp(-alpha if label == guess else alpha) for weight, label, guess in rows]
    return alpha, [weight / sum(new) for weight in new]


def user_factors(R, seen, V, l2):
    factors = []
    for user in range(len(R)):
        A, b = l2 * np.identity(len(V[0])), np.zeros(len(V[0]))
        for item in range(len(V)):
            if seen[user][item]:
                A += np.outer(V[item], V[item])
                b += R[user][item] * V[item]
        factors.append(list(np.linalg.inv(A) @ b))
    return factors
