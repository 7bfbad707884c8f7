"""Draw the figures of handouts/hw1.md."""

import math
import runpy
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

REPO = Path(__file__).resolve().parent.parent
SOLUTION = REPO / "reference" / "hw1"
BLUE, ORANGE, GREEN = "#0072b2", "#d55e00", "#009e73"
XS = np.linspace(0, math.tau, 1000)
TURN = {"xticks": np.arange(5) * math.pi / 2, "xticklabels": ["0", "π/2", "π", "3π/2", "2π"], "xlabel": "x"}


def series() -> Figure:
    figure = Figure(figsize=(7, 3.4), layout="constrained")
    axes = figure.subplots(subplot_kw={**TURN, "ylim": (-2, 2)})
    axes.plot(XS, -np.sin(XS), color="0.75", linewidth=5, label="−sin x")
    for terms, colour, style in ((2, ORANGE, ":"), (4, GREEN, "--"), (7, BLUE, "-")):
        total = sum((-1) ** k * XS ** (2 * k + 1) / math.factorial(2 * k + 1) for k in range(terms))
        axes.plot(XS, -total, style, color=colour, label=f"{terms} terms")
    axes.legend(loc="upper left", frameon=False)
    return figure


def samples() -> Figure:
    def f(x: np.ndarray) -> np.ndarray:
        return x / 2 + np.sin(1.5 * x)

    knots = np.linspace(0, math.tau, 10)
    nearest = knots[abs(XS[:, None] - knots).argmin(axis=1)]
    guesses = {"The nearest sample": f(nearest), "Straight lines": np.interp(XS, knots, f(knots))}
    figure = Figure(figsize=(7, 3), layout="constrained")
    for axes, (name, g) in zip(
        figure.subplots(1, 2, sharey=True, subplot_kw=TURN), guesses.items(), strict=True
    ):
        axes.plot(XS, f(XS), color="0.75", linewidth=4, label="f")
        axes.plot(XS, g, color=BLUE, label="g")
        axes.plot(knots, f(knots), "o", color=ORANGE, label="samples")
        axes.set_title(f"{name}: off by up to {abs(g - f(XS)).max():.2f}", fontsize=10)
    figure.axes[0].legend(frameon=False)
    return figure


def read_cells(name: str) -> tuple[list[tuple[str, ...]], list[str]]:
    _, *rows = [line.split("\t") for line in (SOLUTION / "data" / name).read_text().splitlines()]
    return [tuple(row[:-1]) for row in rows], [row[-1] for row in rows]


def errors() -> Figure:
    solution = runpy.run_path(str(SOLUTION / "classifiers.py"))
    models = {
        "Majority vote": solution["MajorityVote"](),
        "Stump on radius": solution["DecisionStump"](0),
        "Memorizer": solution["Memorizer"](),
    }
    train, test = read_cells("cells_train.tsv"), read_cells("cells_test.tsv")
    for model in models.values():
        model.train(*train)
    figure = Figure(figsize=(7, 3), layout="constrained")
    axes = figure.subplots(subplot_kw={"ylabel": "error rate", "ylim": (0, 0.45)})
    for name, (X, y), shift, colour in (("training", train, -0.18, BLUE), ("test", test, 0.18, ORANGE)):
        rates = [np.mean(np.array(model.predict(X)) != y) for model in models.values()]
        axes.bar_label(axes.bar(np.arange(3) + shift, rates, 0.34, color=colour, label=name), fmt="%.3f")
    axes.set_xticks(range(3), list(models))
    axes.legend(frameon=False)
    return figure


if __name__ == "__main__":
    for draw in (series, samples, errors):
        draw().savefig(REPO / "handouts" / "figures" / f"hw1-{draw.__name__}.png", dpi=110)
