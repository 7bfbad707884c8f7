"""Draw the figures of homework 5's handout."""

import itertools
import runpy

import matplotlib.pyplot as plt
import numpy as np
from figures_hw3 import BLUE, GREEN, ORANGE, ROOT, draw_points, save
from matplotlib.figure import Figure

SOLUTION = runpy.run_path(str(ROOT / "reference" / "hw5" / "network.py"))


def wiring() -> Figure:
    sizes = [2, 4, 3, 1]
    heights = [np.arange(size) - (size - 1) / 2 for size in sizes]
    figure, axes = plt.subplots(figsize=(7, 3.4))
    axes.scatter([0] * sizes[0], heights[0], s=350, marker="s", color="0.6", zorder=3)
    for k, (before, here) in enumerate(itertools.pairwise(heights), start=1):
        for ends in itertools.product(before, here):
            axes.plot([k - 1, k], ends, color="0.7", linewidth=1)
        axes.scatter([k] * len(here), here, s=500, color=BLUE, zorder=3)
    shapes = [f"layers[{k}]\nW is {j} × {i}" for k, (i, j) in enumerate(itertools.pairwise(sizes))]
    axes.set_xticks(range(len(sizes)), ["input\n(not a layer)", *shapes])
    axes.set(yticks=[], xlim=(-0.3, 3.3), ylim=(-1.9, 1.9))
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    return figure


def activations() -> Figure:
    halves = np.linspace(-3, -1e-9, 100), np.linspace(0, 3, 100)  # apart, so that sign shows its jump
    figure, panels = plt.subplots(1, 4, figsize=(9, 2.2), sharey=True)
    for axes, (name, activation) in zip(panels, SOLUTION["ACTIVATIONS"].items(), strict=True):
        for z in halves:
            axes.plot(z, activation(z), color=BLUE)
        axes.plot(0, activation(0), "o", color=BLUE)
        axes.set(title=name, xlabel="score z", ylim=(-1.3, 2))
        axes.grid(alpha=0.3)
    return figure


def descents() -> Figure:
    curvature, start = np.array([1.0, 5.0]), np.array([-4.0, 1.0])
    across, up = np.meshgrid(np.linspace(-5, 2, 100), np.linspace(-2.2, 2.2, 100))
    figure, panels = plt.subplots(1, 3, figsize=(9.5, 2.4), sharey=True)
    for axes, (rate, verdict) in zip(
        panels, {0.03: "slow", 0.25: "good", 0.41: "overshoots"}.items(), strict=True
    ):
        path = [
            SOLUTION["gradient_descent"](lambda x: curvature * x, start, rate, steps) for steps in range(13)
        ]
        axes.contour(across, up, np.sqrt(curvature[0] * across**2 + curvature[1] * up**2), 8, colors="0.8")
        axes.plot(*np.transpose(path), ".-", color=ORANGE)
        axes.plot(0, 0, "+", color="black")
        axes.set(title=f"rate {rate}: {verdict}", aspect="equal", xticks=[], yticks=[])
    return figure


def training() -> Figure:
    rng = np.random.default_rng(0)
    y, angle = np.resize([1, -1], 80), rng.uniform(0, 2 * np.pi, 80)
    radius = np.where(y == 1, rng.uniform(0, 0.7, 80), rng.uniform(1.6, 2.1, 80))
    X = np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])
    layers, losses, rate = SOLUTION["random_layers"]([2, 8, 1], rng), [], SOLUTION["RATE"]
    for _ in range(500):
        loss, grads = SOLUTION["gradients"](layers, X, y)
        layers = [(W - rate * dW, b - rate * db) for (W, b), (dW, db) in zip(layers, grads, strict=True)]
        losses.append(loss)

    figure, (plane, curve) = plt.subplots(1, 2, figsize=(9, 3.6), layout="constrained")
    grid = np.meshgrid(*[np.linspace(-2.4, 2.4, 200)] * 2)
    outputs = SOLUTION["forward"](layers, np.reshape(grid, (2, -1)).T, "tanh").reshape(200, 200)
    plane.contour(*grid, outputs, [0], colors="black")
    draw_points(plane, X, y)
    curve.plot(losses, color=GREEN)
    curve.set(xlabel="step", ylabel="loss", ylim=(0, None))
    curve.grid(alpha=0.3)
    return figure


if __name__ == "__main__":
    save(wiring(), "hw5-network")
    save(activations(), "hw5-activations")
    save(descents(), "hw5-descent")
    save(training(), "hw5-training")
