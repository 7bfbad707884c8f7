"""Small functions."""

import numpy as np


def double(x):
    """Twice x."""
    return 2 * x


def quadruple(x):
    """Four times x."""
    return double(double(x))


def centre(values):
    """The array less its mean."""
    return values - np.mean(values)


class Tally:
    """Adds up the numbers that it is given."""

    def __init__(self):
        self.sum = 0

    def add(self, x):
        """Adds x."""
        self.sum += x

    def total(self):
        """The sum so far."""
        return self.sum


def freeze(f, x):
    """A function of no arguments that gives f(x). It may call f once."""
    value = f(x)
    return lambda: value
