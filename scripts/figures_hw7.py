"""Draw the figures of homework 7's handout. The last one trains the character model, which takes about a minute."""

import importlib
import sys
import time

import matplotlib.pyplot as plt
import numpy as np
import torch
from figures_hw3 import BLUE, GREEN, ORANGE, ROOT, save
from matplotlib.figure import Figure

sys.dont_write_bytecode = True
sys.path.insert(0, str(ROOT / "reference" / "hw7"))
functional = importlib.import_module("transformer.functional")
char_model = importlib.import_module("char_model")


def masks() -> Figure:
    q, k = torch.randn(2, 5, 4)
    earlier = torch.ones(5, 5, dtype=torch.bool).tril()
    figure, panels = plt.subplots(1, 2, figsize=(7, 3.3), layout="constrained")
    for axes, mask, title in zip(panels, (None, earlier), ("no mask", "causal mask"), strict=True):
        weights = functional.attention(q, k, torch.eye(5), mask).numpy()
        axes.imshow(weights, cmap="Blues", vmin=0, vmax=1)
        for (row, column), weight in np.ndenumerate(weights):
            colour = "white" if weight > 0.6 else "black"
            axes.text(column, row, f"{weight:.2f}" if weight else "0", ha="center", va="center", color=colour)
        axes.set(title=title, xlabel="key", ylabel="query", xticks=range(5), yticks=range(5))
    return figure


def rotation() -> Figure:
    turned = functional.rotate(torch.tensor([1.0, 0.0] * 4).expand(5, 8)).numpy()
    figure, panels = plt.subplots(1, 2, figsize=(7, 3.5), layout="constrained")
    for pair, (axes, colour) in enumerate(zip(panels, (BLUE, ORANGE), strict=True)):
        for t, point in enumerate(turned[:, 2 * pair : 2 * pair + 2]):
            axes.annotate("", point, (0, 0), arrowprops={"arrowstyle": "->", "color": colour})
            axes.text(*1.22 * point, f"t = {t}", ha="center", va="center", fontsize=8)
        axes.set(title=f"pair {pair}, at speed {10000 ** (-pair / 4):g}", aspect="equal")
        axes.set(xlim=(-1.5, 1.5), ylim=(-1.5, 1.5), xticks=[-1, 0, 1], yticks=[-1, 0, 1])
        axes.set(xlabel=f"column {2 * pair}", ylabel=f"column {2 * pair + 1}")
    return figure


def block() -> Figure:
    figure, axes = plt.subplots(figsize=(8, 1.9))
    steps = ["x", "norm1", "attention", "+", "norm2", "up", "gelu", "down", "+", "result"]
    places = [0, 1.1, 2.6, 3.8, 5, 6.1, 7, 8, 9, 10]
    axes.plot([0, 10], [0, 0], color="0.4", zorder=1)
    for place, name in zip(places, steps, strict=True):
        edge = {"x": "white", "result": "white", "+": GREEN}.get(name, BLUE)
        box = {"boxstyle": "circle" if name == "+" else "round", "facecolor": "white", "edgecolor": edge}
        axes.text(place, 0, name, ha="center", va="center", bbox=box)
    for start, end in ((0.4, 3.8), (4.3, 9)):
        axes.plot([start, start, end], [0, 0.6, 0.6], color=GREEN)
        axes.annotate("", (end, 0.17), (end, 0.62), arrowprops={"arrowstyle": "->", "color": GREEN})
    axes.text(4.3, -0.15, "h", ha="center", va="top")
    axes.set(xlim=(-0.3, 10.5), ylim=(-0.5, 0.8))
    axes.axis("off")
    return figure


def training() -> Figure:
    torch.manual_seed(0)
    text = char_model.manual()
    model, alphabet, losses = char_model.learn(text)
    print(char_model.write(model, alphabet, text[:4], 400), f"\n{time.process_time():.0f} s")
    figure, axes = plt.subplots(figsize=(7, 2.8))
    axes.plot(losses, color=BLUE, linewidth=0.6)
    axes.axhline(np.log(len(alphabet)), color=ORANGE, linestyle="--", label="guessing evenly")
    axes.set(xlabel="step", ylabel="next-token loss", ylim=(0, None))
    axes.legend(frameon=False, loc="lower left")
    return figure


if __name__ == "__main__":
    torch.manual_seed(0)
    figures = {"masks": masks, "rotation": rotation, "block": block, "training": training}
    for name in sys.argv[1:] or figures:
        save(figures[name](), f"hw7-{name}")
