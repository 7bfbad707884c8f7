"""Draw the figures of homework 2's handout."""

import runpy

import matplotlib.pyplot as plt
import numpy as np
from figures_hw3 import BLUE, ORANGE, ROOT, save
from matplotlib.figure import Figure

HOMEWORK = ROOT / "reference" / "hw2"
SOLUTION = runpy.run_path(str(HOMEWORK / "decision_tree.py"))


def entropy_curve() -> Figure:
    p = np.linspace(1e-6, 1 - 1e-6, 400)
    figure, axes = plt.subplots(figsize=(5, 2.8))
    axes.plot(p, -p * np.log2(p) - (1 - p) * np.log2(1 - p), color=BLUE)
    axes.set(xlabel="share of the first label", ylabel="entropy in bits", xlim=(0, 1), ylim=(0, 1.05))
    axes.grid(alpha=0.3)
    return figure


def example_tree() -> Figure:
    counts = {"000": 3, "010": 3, "011": 1, "101": 3, "110": 1, "111": 2}
    rows = [list(map(int, row)) for row, count in counts.items() for _ in range(count)]
    names = ["fever", "cough"]
    figure, axes = plt.subplots(figsize=(7.5, 3.6))

    def draw(node: object, x: float, depth: int) -> None:
        if node.children:
            heading, colour = f"{names[node.feature]}?", "0.3"
        else:
            label = SOLUTION["predict"](node, [])
            heading, colour = f"predict {label}", (ORANGE, BLUE)[label]
        box = {"boxstyle": "round,pad=0.5", "facecolor": "white", "edgecolor": colour, "linewidth": 2}
        axes.text(x, depth, f"{heading}\n[{node.zeros} 0/{node.ones} 1]", ha="center", va="center", bbox=box)
        for value, child in enumerate(node.children):
            child_x = x + (2 * value - 1) / 2**depth
            axes.plot([x, child_x], [depth, depth + 1], color="0.5")
            axes.text(
                (x + child_x) / 2, depth + 0.5, value, ha="center", va="center", backgroundcolor="white"
            )
            draw(child, child_x, depth + 1)

    draw(SOLUTION["grow"](rows, 2), 0, 0)
    axes.set(xlim=(-2, 2), ylim=(2.3, -0.3), xticks=[])
    axes.set_yticks(range(3), [f"depth {depth}" for depth in range(3)])
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    return figure


def error_by_depth() -> Figure:
    train, test = (
        SOLUTION["read_table"](HOMEWORK / "data" / f"cells_{part}.tsv")[1] for part in ("train", "test")
    )
    depths = range(11)
    trees = [SOLUTION["grow"](train, depth) for depth in depths]
    figure, axes = plt.subplots(figsize=(6, 3.4))
    for name, rows, colour, marker in (("training", train, BLUE, "o"), ("test", test, ORANGE, "s")):
        errors = [SOLUTION["error_rate"](tree, rows) for tree in trees]
        axes.plot(depths, errors, color=colour, marker=marker, label=f"{name} error")
    axes.set(xlabel="MAX_DEPTH", ylabel="error rate", xticks=depths, ylim=(0, None))
    axes.grid(alpha=0.3)
    axes.legend(frameon=False)
    return figure


if __name__ == "__main__":
    save(entropy_curve(), "hw2-entropy")
    save(example_tree(), "hw2-tree")
    save(error_by_depth(), "hw2-depth")
