"""Small functions."""

import numpy as np


def double(x):
    """Twice x."""
    raise NotImplementedError


def quadruple(x):
    """Four times x."""
    raise NotImplementedError


def centre(values):
    """The array less its mean."""
    raise NotImplementedError


class Tally:
    """Adds up the numbers that it is given."""

    def add(self, x):
        """Adds x."""
        raise NotImplementedError

    def total(self):
        """The sum so far."""
        raise NotImplementedError


def freeze(f, x):
    """A function of no arguments that gives f(x). It may call f once."""
    raise NotImplementedError
