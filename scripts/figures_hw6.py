"""Draw the figures of homework 6's handout."""

import matplotlib.pyplot as plt
import numpy as np
from figures_hw3 import BLUE, ORANGE, ROOT, legend_beside, save
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure

from grader.course.course import Course

SOLUTION = Course(ROOT).assignment("hw6").solution("regression.py")


def regions() -> Figure:
    rng = np.random.default_rng(3)
    X = rng.uniform(-3, 3, (90, 2))
    y = np.where(X[:, 1] + rng.normal(0, 0.9, len(X)) > np.sin(X[:, 0]), "above", "below")
    side = np.linspace(-3, 3, 200)
    queries = np.stack(np.meshgrid(side, side), axis=-1).reshape(-1, 2)
    figure, panels = plt.subplots(1, 2, figsize=(6.4, 3.3), layout="constrained")
    for axes, k in zip(panels, (1, 15), strict=True):
        is_below = (SOLUTION.KNNClassifier(k).fit(X, y).predict(queries) == "below").reshape(200, 200)
        axes.contourf(side, side, is_below, levels=1, cmap=ListedColormap([BLUE, ORANGE]), alpha=0.2)
        for label, colour, marker in (("above", BLUE, "o"), ("below", ORANGE, "s")):
            axes.scatter(*X[y == label].T, color=colour, marker=marker, s=14)
        axes.set(title=f"k = {k}", xticks=[], yticks=[], aspect="equal")
    return figure


def ridge() -> Figure:
    X, y = np.array([[0.0], [1], [2], [3], [4]]), np.array([1.0, 1.5, 3.5, 4, 5])
    figure, axes = plt.subplots(figsize=(5.6, 3), layout="constrained")
    axes.scatter(X, y, color="black")
    for l2, colour, style in ((0, BLUE, "-"), (10, ORANGE, "--"), (1000, "grey", ":")):
        fitted = SOLUTION.LinearRegression(l2).fit(X, y).predict(X)
        axes.plot(X, fitted, color=colour, linestyle=style, label=f"l2 = {l2}")
    axes.set(xlabel="x", ylabel="y")
    legend_beside(axes)
    return figure


def logistic() -> Figure:
    scores = np.linspace(-6, 6, 200)
    figure, (left, right) = plt.subplots(1, 2, figsize=(6.4, 2.7), layout="constrained")
    left.plot(scores, SOLUTION.sigmoid(scores), color=BLUE)
    left.set(xlabel="score", ylabel="probability of 1")
    right.plot(scores, np.logaddexp(0, -scores), color=BLUE, label="y = 1")
    right.plot(scores, np.logaddexp(0, scores), color=ORANGE, linestyle="--", label="y = 0")
    right.set(xlabel="score", ylabel="loss")
    right.legend(loc="upper center", frameon=False)
    return figure


if __name__ == "__main__":
    save(regions(), "hw6-neighbours")
    save(ridge(), "hw6-ridge")
    save(logistic(), "hw6-logistic")
