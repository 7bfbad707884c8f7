"""A synthetic correct solution: whole arrays at a time."""

import numpy as np


def kmeans(X, centres):
    for _ in range(300):
        assignments = np.linalg.norm(X[None] - centres[:, None], axis=-1).argmin(axis=0)
        members = np.eye(len(centres))[assignments]
        sizes = members.sum(axis=0)[:, None]
        moved = np.where(sizes > 0, members.T @ X / np.maximum(sizes, 1), centres)
        if np.allclose(moved, centres):
            break
        centres = moved
    return moved, assignments


def kmeans_plus_plus(X, k):
    rng = np.random.default_rng()
    chosen, squares = np.empty(k, int), np.full(len(X), np.inf)
    for at in range(k):
        chosen[at] = rng.choice(len(X), p=squares / squares.sum() if at else None)
        squares = np.minimum(squares, np.square(X - X[chosen[at]]).sum(axis=1))
    return chosen


def pca(X, k):
    values, vectors = np.linalg.eigh(np.atleast_2d(np.cov(X, rowvar=False)))
    return -vectors.T[::-1][:k], values[::-1][:k]


def adaboost_round(weights, y, predictions):
    error = np.average(y != predictions, weights=weights)
    alpha = 0.5 * np.log((1 - error + 1e-10) / (error + 1e-10))
    new = weights * np.exp(-alpha) ** (y * predictions)
    return [alpha, new / np.linalg.norm(new, 1)]


def user_factors(R, seen, V, l2):
    A = np.einsum("ui,ia,ib->uab", seen, V, V) + l2 * np.eye(V.shape[1])
    return np.linalg.solve(A, ((R * seen) @ V)[..., None])[..., 0]
