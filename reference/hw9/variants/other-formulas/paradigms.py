"""A synthetic correct solution: other routes to the same answers."""

import numpy as np


def kmeans(X, centres, before=None):
    nearest = np.argmax(2 * X @ centres.T - (centres**2).sum(axis=1), axis=1)
    if before is not None and (nearest == before).all():
        return centres, nearest
    means = [X[nearest == j].mean(0) if (nearest == j).any() else old for j, old in enumerate(centres)]
    return kmeans(X, np.stack(means), nearest)


def kmeans_plus_plus(X, k):
    squares = ((X[:, None] - X[None]) ** 2).sum(-1)
    chosen = [int(np.random.rand() * len(X))]
    while len(chosen) != k:
        running = np.cumsum(squares[chosen].min(axis=0))
        chosen.append(int(np.searchsorted(running, np.random.rand() * running[-1], side="right")))
    return chosen


def pca(X, k):
    centred = X - np.average(X, axis=0)
    values, vectors = np.linalg.eig(centred.T @ centred)
    components = vectors[:, np.argsort(-values.real)[:k]].real.T
    return components, (centred @ components.T).var(axis=0, ddof=1)


def adaboost_round(weights, y, predictions):
    edge = weights @ (y * predictions)
    return np.arctanh(edge), weights / (1 + edge * y * predictions)


def user_factors(R, seen, V, l2):
    k = V.shape[1]
    U = np.zeros((len(R), k))
    for user in np.flatnonzero(seen.any(axis=1)):
        A = np.vstack([V[seen[user]], np.sqrt(l2) * np.eye(k)])
        U[user] = np.linalg.lstsq(A, np.append(R[user, seen[user]], np.zeros(k)), rcond=None)[0]
    return U
