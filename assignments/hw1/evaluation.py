"""How wrong a prediction is, and how often a classifier is wrong."""

from collections.abc import Callable
from typing import Any


def squared_loss(y: float, y_hat: float) -> float:
    """Return the squared loss of predicting the number y_hat when the truth is y."""
    raise NotImplementedError


def zero_one_loss(y: str | int, y_hat: str | int) -> int:
    """Return the 0-1 loss of predicting the label y_hat when the truth is y."""
    raise NotImplementedError


def error_rate(y: list[str] | list[int], y_hat: list[str] | list[int]) -> float:
    """Return the share of the predictions y_hat that are wrong, from 0 to 1.

    The lists are equally long, and not empty.
    """
    raise NotImplementedError


def true_error(h: Callable[[Any], str | int], distribution: list[tuple[Any, str | int, float]]) -> float:
    """Return the probability that h(x) is not y.

    `distribution` lists (x, y, probability), and its probabilities add up to 1. An x may be listed
    more than once, with the same label or another.
    """
    raise NotImplementedError
