"""A synthetic correct solution: NumPy throughout, with a plot of the error at top level."""

import matplotlib.pyplot as plt
import numpy as np

POWERS = np.arange(1, 40)
SERIES = np.concatenate([[0], np.resize([-1, 0, 1, 0], 39) / np.cumprod(POWERS.astype(float))])


def neg_sin(x):
    return np.polyval(SERIES[::-1], x)


def approximate(f, budget):
    xs = np.linspace(0, 2 * np.pi, budget)
    ys = np.array([f(x) for x in xs])
    return lambda x: np.interp(x, xs, ys)


grid = np.linspace(0, 2 * np.pi, 100)
reference = -np.sin(grid)
plt.plot(grid, neg_sin(grid) - reference)
plt.show()
