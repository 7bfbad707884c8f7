"""Homework 3: linear classifiers and the perceptron.

Throughout, `X` is a float array of shape (n, d) with one example in each row, `y` is an integer array of n
labels, each -1 or 1, `w` is a float array of shape (d,) and `b` is a float. n and d are at least 1.
"""

import numpy as np


def sign(z: float) -> int:
    """1 if the number `z` is positive or zero, and -1 if it is negative."""
    raise NotImplementedError


def flatten(image: np.ndarray) -> np.ndarray:
    """The pixels of a 2-D array as one vector: the first row, then the second, and so on."""
    raise NotImplementedError


def predict(w: np.ndarray, b: float, X: np.ndarray) -> np.ndarray:
    """The label sign(w·x + b) of each row x of `X`, as a vector of n labels."""
    raise NotImplementedError


def fewest_mistakes(candidates: list[tuple[np.ndarray, float]], X: np.ndarray, y: np.ndarray) -> int:
    """The index in `candidates` of a pair `(w, b)` that misclassifies the fewest rows.

    The list is never empty. If several pairs tie, the index of any one of them will do.
    """
    raise NotImplementedError


def separation_constraints(X: np.ndarray, y: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """`(A, c)` such that `A @ [*w, b] >= c` holds exactly when y(w·x + b) >= 1 for every row.

    `A` has d + 1 columns, the last of them for the bias. `c` has one entry for each row of `A`.
    """
    raise NotImplementedError


def perceptron(X: np.ndarray, y: np.ndarray, max_updates: int) -> tuple[np.ndarray, float, bool, list[int]]:
    """Run the perceptron from w = 0 and b = 0, and return `(w, b, converged, updates)`.

    Stop when every row is classified correctly, or after `max_updates` updates (which may be 0).
    `converged` says whether every row is classified correctly by the `w` and `b` returned.
    `updates` lists the index of the row used by each update, in order, counting rows from 0.
    Any misclassified row may be picked for an update.
    """
    raise NotImplementedError
