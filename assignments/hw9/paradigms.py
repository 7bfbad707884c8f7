"""Homework 9: learning paradigms.

`X` is a float array of shape (n, d), with one example in each row. Leave every argument unchanged.
"""

import numpy as np


def kmeans(X: np.ndarray, centres: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Run Lloyd's method from `centres`, shape (k, d), until no row changes cluster.

    Return `(centres, assignments)`: the final centres, and the index of each row's centre.
    No row is ever equally near two centres. A cluster with no rows keeps its centre.
    """
    raise NotImplementedError


def kmeans_plus_plus(X: np.ndarray, k: int) -> list[int]:
    """The indices of k rows, in the order in which they were drawn. The rows are distinct, and 1 <= k <= n.

    The first is drawn evenly. Each next is drawn in proportion to its squared distance from the nearest one chosen.
    """
    raise NotImplementedError


def pca(X: np.ndarray, k: int) -> tuple[np.ndarray, np.ndarray]:
    """`(components, variances)`: k unit rows of either sign, largest variance first, and the variance along each.

    Variances are divided by n - 1, and are distinct. k is at most d, and at most n - 1.
    """
    raise NotImplementedError


def adaboost_round(weights: np.ndarray, y: np.ndarray, predictions: np.ndarray) -> tuple[float, np.ndarray]:
    """`(alpha, new_weights)` after one round. Labels are -1 and 1, and both sets of weights sum to 1.

    The weighted error lies strictly between 0 and 1.
    """
    raise NotImplementedError


def user_factors(R: np.ndarray, seen: np.ndarray, V: np.ndarray, l2: float) -> np.ndarray:
    """For each user, the u that minimises the squared error of V u on the items seen, plus l2 times |u|^2.

    `R` and the boolean `seen` have shape (users, items), `V` has shape (items, k), and l2 > 0. The result has
    shape (users, k). Unseen entries of `R` are arbitrary finite numbers. A user who has seen nothing gets zeros.
    """
    raise NotImplementedError
