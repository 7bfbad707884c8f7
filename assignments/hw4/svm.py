"""Homework 4: support vector machines.

Throughout, `X` is a float array of shape (n, d) with one example in each row, `y` is an integer array of n
labels, each -1 or 1, `w` is a float array of shape (d,) and `b` is a float. n and d are at least 1.
"""

import numpy as np


def margin(w: np.ndarray, b: float, X: np.ndarray, y: np.ndarray) -> float:
    """The least signed distance y(w·x + b)/‖w‖ of any row. `w` is not zero.

    It is negative when some row lies on the wrong side of the boundary.
    """
    raise NotImplementedError


def support_vectors(w: np.ndarray, b: float, X: np.ndarray, y: np.ndarray) -> list[int]:
    """The indices of the rows whose signed distance is within 1e-6 of the least one. `w` is not zero.

    Rows count from 0. List each index once, in any order.
    """
    raise NotImplementedError


def hinge_objective(w: np.ndarray, b: float, X: np.ndarray, y: np.ndarray, lam: float) -> tuple[float, np.ndarray, float]:
    """`(value, grad_w, grad_b)` of lam/2 ‖w‖² + mean(max(0, 1 - y(w·x + b))), for lam >= 0.

    No row has y(w·x + b) equal to 1, so the gradient always exists.
    """
    raise NotImplementedError


def hard_margin_svm(X: np.ndarray, y: np.ndarray) -> tuple[np.ndarray, float]:
    """`(w, b)`, at any scale, whose margin is at least 99% of the best possible.

    Both labels occur, the data is separable and well conditioned, n <= 40 and d <= 4.
    """
    raise NotImplementedError
