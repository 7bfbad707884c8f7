"""Homework 9: learning paradigms.

`X` is a float array of shape (n, d), with one example in each row. Leave every argument unchanged.
"""

import numpy as np


def kmeans(X: np.ndarray, centres: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Run Lloyd's method from `centres`, shape (k, d), until no row changes cluster.

    Return `(centres, assignments)`: the final centres, and the index of each row's centre.
    No row is ever equally near two centres. A cluster with no rows keeps its centre.
    """
    centres, previous = np.array(centres, float), None
    while True:
        assignments = ((X[:, np.newaxis] - centres) ** 2).sum(axis=2).argmin(axis=1)
        if np.array_equal(assignments, previous):
            return centres, assignments
        for cluster in np.unique(assignments):
            centres[cluster] = X[assignments == cluster].mean(axis=0)
        previous = assignments


def kmeans_plus_plus(X: np.ndarray, k: int) -> list[int]:
    """The indices of k rows, in the order in which they were drawn. The rows are distinct, and 1 <= k <= n.

    The first is drawn evenly. Each next is drawn in proportion to its squared distance from the nearest one chosen.
    """
    chosen = [np.random.randint(len(X))]
    while len(chosen) < k:
        squares = ((X[:, np.newaxis] - X[chosen]) ** 2).sum(axis=2).min(axis=1)
        chosen.append(np.random.choice(len(X), p=squares / squares.sum()))
    return chosen


def pca(X: np.ndarray, k: int) -> tuple[np.ndarray, np.ndarray]:
    """`(components, variances)`: k unit rows of either sign, largest variance first, and the variance along each.

    Variances are divided by n - 1, and are distinct. k is at most d, and at most n - 1.
    """
    _, singular_values, directions = np.linalg.svd(X - X.mean(axis=0))
    return directions[:k], singular_values[:k] ** 2 / (len(X) - 1)


def adaboost_round(weights: np.ndarray, y: np.ndarray, predictions: np.ndarray) -> tuple[float, np.ndarray]:
    """`(alpha, new_weights)` after one round. Labels are -1 and 1, and both sets of weights sum to 1.

    The weighted error lies strictly between 0 and 1.
    """
    error = weights[y != predictions].sum()
    alpha = np.log((1 - error) / error) / 2
    scaled = weights * np.exp(-alpha * y * predictions)
    return float(alpha), scaled / scaled.sum()


def user_factors(R: np.ndarray, seen: np.ndarray, V: np.ndarray, l2: float) -> np.ndarray:
    """For each user, the u that minimises the squared error of V u on the items seen, plus l2 times |u|^2.

    `R` and the boolean `seen` have shape (users, items), `V` has shape (items, k), and l2 > 0. The result has
    shape (users, k). Unseen entries of `R` are arbitrary finite numbers. A user who has seen nothing gets zeros.
    """
    penalty = l2 * np.eye(V.shape[1])
    return np.array(
        [
            np.linalg.solve(V[own].T @ V[own] + penalty, row[own] @ V[own])
            for row, own in zip(R, seen, strict=True)
        ]
    )
