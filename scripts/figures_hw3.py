"""Draw the figures of homework 3's handout."""

import runpy
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

ROOT = Path(__file__).parent.parent
BLUE, ORANGE, GREEN, PURPLE = "#0072b2", "#d55e00", "#009e73", "#aa4499"


def save(figure: Figure, name: str) -> None:
    figure.savefig(ROOT / "handouts" / "figures" / f"{name}.png", dpi=110, bbox_inches="tight")


def draw_points(axes: Axes, X: np.ndarray, y: np.ndarray) -> None:
    axes.scatter(*X[y == 1].T, color=BLUE, marker="o", s=45, zorder=3, label="label 1")
    axes.scatter(*X[y == -1].T, color=ORANGE, marker="s", s=45, zorder=3, label="label −1")
    axes.set(xlabel="first feature", ylabel="second feature", aspect="equal")


def draw_line(axes: Axes, w: np.ndarray, b: float, **style: object) -> None:
    foot = -b * w / (w @ w)
    axes.axline(foot, foot + [-w[1], w[0]], **style)


def legend_beside(axes: Axes) -> None:
    axes.legend(loc="upper left", bbox_to_anchor=(1.02, 1), frameon=False)


def flattened_digit() -> Figure:
    digits = np.loadtxt(ROOT / "reference" / "hw3" / "data" / "digits.csv", delimiter=",", skiprows=1)
    pixels = digits[digits[:, -1] == 3][0, :-1]
    figure, (square, line) = plt.subplots(1, 2, figsize=(9, 2.2), width_ratios=[1, 4])
    square.imshow(pixels.reshape(8, 8), cmap="gray_r")
    square.set(title="image", xticks=[0, 7], yticks=[0, 7], xlabel="column", ylabel="row")
    line.imshow(pixels[np.newaxis], cmap="gray_r", aspect=3)
    line.set(title="flatten(image)", yticks=[])
    line.set_xticks(np.arange(3.5, 64, 8), [f"row {row}" for row in range(8)])
    line.tick_params(length=0)
    line.vlines(np.arange(7.5, 63, 8), -0.5, 0.5, color=ORANGE)
    return figure


def lecture_boundary() -> Figure:
    figure, axes = plt.subplots(figsize=(4.4, 4.4))
    w, X = np.array([1, 0.5]), np.array([[2.0, 1], [-2, 1], [1, -2]])
    axes.fill([-1.5, 3, 3, 1.5], [3, 3, -3, -3], color=BLUE, alpha=0.1, linewidth=0)
    axes.fill([-1.5, -3, -3, 1.5], [3, 3, -3, -3], color=ORANGE, alpha=0.1, linewidth=0)
    draw_points(axes, X, np.array([1, -1, 1]))
    draw_line(axes, w, 0, color="black", label="boundary")
    axes.annotate("", w, (0, 0), arrowprops={"arrowstyle": "-|>", "color": "black", "shrinkA": 0})
    axes.text(0.35, 0.45, "$w$", fontsize=13)
    for x in X:
        axes.annotate(
            f"score {x @ w:g}".replace("-", "−"),
            x,
            (-12, 9) if x[1] > 0 else (9, 0),
            textcoords="offset points",
        )
    axes.set(xlim=(-3, 3), ylim=(-3, 3))
    legend_beside(axes)
    return figure


def experiment() -> Figure:
    solution = runpy.run_path(str(ROOT / "reference" / "hw3" / "linear.py"))
    planted, X = np.array([1, 0.5]), np.random.RandomState(23).uniform(-3, 3, (20, 2))
    y = solution["predict"](planted, 0, X)
    figure, axes = plt.subplots(figsize=(4.4, 4.4))
    draw_points(axes, X, y)
    draw_line(axes, planted, 0, color="black", label="planted: w = [1, 0.5], b = 0")
    for step, order, colour, dashes in (1, "top", GREEN, "--"), (-1, "bottom", PURPLE, "-."):
        w, b, _, _ = solution["perceptron"](X[::step], y[::step], 10_000)
        label = f"from the {order}: w = [{w[0]:.2f}, {w[1]:.2f}], b = {b:g}"
        draw_line(axes, w, b, color=colour, linestyle=dashes, label=label)
    axes.set(xlim=(-3.3, 3.3), ylim=(-3.3, 3.3))
    legend_beside(axes)
    return figure


def xor() -> Figure:
    figure, axes = plt.subplots(figsize=(3.2, 3.2))
    draw_points(axes, np.array([[-1, -1], [1, -1], [-1, 1], [1, 1]]), np.array([-1, 1, 1, -1]))
    axes.plot([-1, 1], [-1, 1], color=ORANGE, linestyle=":")
    axes.plot([-1, 1], [1, -1], color=BLUE, linestyle=":")
    axes.set(xlim=(-1.6, 1.6), ylim=(-1.6, 1.6), xticks=[-1, 0, 1], yticks=[-1, 0, 1])
    legend_beside(axes)
    return figure


if __name__ == "__main__":
    save(flattened_digit(), "hw3-flatten")
    save(lecture_boundary(), "hw3-boundary")
    save(experiment(), "hw3-experiment")
    save(xor(), "hw3-xor")
