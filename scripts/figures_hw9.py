"""Draw the figures of homework 9's handout, on synthetic points."""

import sys
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.figure import Figure

ROOT = Path(__file__).parent.parent
sys.path.insert(0, str(ROOT / "reference" / "hw9"))

from paradigms import pca  # noqa: E402

COLOURS = np.array(["#0072b2", "#d55e00", "#009e73"])


def lloyds_rounds() -> Figure:
    rng = np.random.default_rng(2)
    X = np.vstack([rng.normal(middle, 0.7, (25, 2)) for middle in ([0, 0], [4, 1], [1.5, 4])])
    centres = np.array([[0.0, 1.5], [1.5, -1.0], [-0.5, 2.5]])
    figure, panels = plt.subplots(1, 3, figsize=(10, 3.2), layout="constrained")
    for number, axes in enumerate(panels, 1):
        nearest = np.linalg.norm(X[:, None] - centres, axis=2).argmin(axis=1)
        axes.scatter(*X.T, c=COLOURS[nearest], s=14)
        axes.scatter(*centres.T, c=COLOURS, marker="X", s=160, edgecolors="black")
        axes.set(title=f"Round {number}", xticks=[], yticks=[], aspect="equal")
        centres = np.array([X[nearest == cluster].mean(axis=0) for cluster in range(3)])
    return figure


def principal_components() -> Figure:
    X = np.random.default_rng(1).normal(size=(120, 2)) @ [[2.0, 1.0], [-0.3, 0.6]] + [5, 3]
    figure, axes = plt.subplots(figsize=(6, 3.4), layout="constrained")
    axes.scatter(*X.T, color=COLOURS[0], s=10, alpha=0.6)
    for direction, variance, colour in zip(*pca(X, 2), COLOURS[1:], strict=True):
        reach = 2 * np.sqrt(variance) * direction
        ends = X.mean(axis=0) + np.array([-reach, reach])
        axes.plot(*ends.T, color=colour, linewidth=3, label=f"variance {variance:.1f}")
    axes.set_aspect("equal")
    axes.legend(frameon=False)
    return figure


if __name__ == "__main__":
    for name, draw in {"kmeans": lloyds_rounds, "pca": principal_components}.items():
        draw().savefig(ROOT / "handouts" / "figures" / f"hw9-{name}.png", dpi=110)
