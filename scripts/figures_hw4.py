"""Draw the figures of homework 4's handout."""

import runpy

import matplotlib.pyplot as plt
import numpy as np
from figures_hw3 import BLUE, ORANGE, ROOT, draw_line, draw_points, legend_beside, save
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from scipy.spatial import ConvexHull

SOLUTION = runpy.run_path(str(ROOT / "reference" / "hw4" / "svm.py"))


def draw_street(axes: Axes, w: np.ndarray, b: float, margin: float) -> None:
    draw_line(axes, w, b, color="black", label="boundary")
    half_width = margin * np.linalg.norm(w)
    draw_line(axes, w, b + half_width, color="grey", linestyle="--", label="edges of the street")
    draw_line(axes, w, b - half_width, color="grey", linestyle="--")


def two_margins() -> Figure:
    X = np.array([[2.0, 5], [5, 2], [4, 5], [5.5, 4], [1, 2], [0, 0.5], [1.5, 0], [-0.5, 2]])
    y = np.array([1, 1, 1, 1, -1, -1, -1, -1])
    figure, panels = plt.subplots(1, 2, figsize=(8, 4), sharey=True)
    for axes, w, b in zip(panels, np.array([[1, 0.2], [1, 1]]), [-2.5, -5], strict=True):
        margin = SOLUTION["margin"](w, b, X, y)
        draw_points(axes, X, y)
        draw_street(axes, w, b, margin)
        support = X[SOLUTION["support_vectors"](w, b, X, y)]
        axes.scatter(*support.T, s=220, facecolors="none", edgecolors="black", label="support vector")
        axes.set(title=f"margin {margin:.2f}", xlim=(-1, 6), ylim=(-1, 6))
        axes.label_outer()
    legend_beside(panels[1])
    return figure


def hinge() -> Figure:
    figure, axes = plt.subplots(figsize=(5, 3))
    axes.plot([-2, 1, 3], [3, 0, 0], color=BLUE, linewidth=2.5, label="hinge loss")
    axes.plot([-2, 0, 0, 3], [1, 1, 0, 0], color=ORANGE, linestyle="--", label="1 for a mistake, else 0")
    axes.set(xlabel=r"$y\,(w \cdot x + b)$", ylabel="loss", xlim=(-2, 3), yticks=range(4))
    axes.legend(frameon=False)
    return figure


def hulls() -> Figure:
    iris = np.loadtxt(ROOT / "reference" / "hw4" / "data" / "iris.csv", delimiter=",", skiprows=1)[:100]
    X, y = iris[:, 2:4], np.where(iris[:, 4] == 1, 1, -1)
    w, b = SOLUTION["hard_margin_svm"](X, y)
    figure, axes = plt.subplots(figsize=(7, 3.6))
    draw_points(axes, X, y)
    for rows, colour in (X[y == 1], BLUE), (X[y == -1], ORANGE):
        axes.fill(*rows[ConvexHull(rows).vertices].T, color=colour, alpha=0.2)
    draw_street(axes, w, b, SOLUTION["margin"](w, b, X, y))
    tail = max(X[y == -1], key=lambda x: x @ w)
    axes.annotate("", tail + w, tail, arrowprops={"arrowstyle": "-|>", "color": "black", "linewidth": 2})
    axes.text(*(tail + 0.25 * w + [-0.1, 0.1]), "$w$", fontsize=13)
    axes.set(xlabel="petal length (cm)", ylabel="petal width (cm)", xlim=(0.7, 5.4), ylim=(-0.2, 2.1))
    legend_beside(axes)
    return figure


if __name__ == "__main__":
    save(two_margins(), "hw4-margin")
    save(hinge(), "hw4-hinge")
    save(hulls(), "hw4-hulls")
