"""Draw the figures of homework 8's handout."""

import sys
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.figure import Figure

ROOT = Path(__file__).parent.parent
sys.path.insert(0, str(ROOT / "reference" / "hw8"))

from agent import epsilon_greedy, q_update  # noqa: E402
from environment import GridWorld, World  # noqa: E402

BLUE, ORANGE, GREEN = "#0072b2", "#d55e00", "#009e73"
GAMMA = 0.9


def spreading_values() -> Figure:
    world = GridWorld(["S..#.", ".#...", ".#.X.", "...#G"])
    P, R = world.model()
    cells = np.array([list(row) for row in world.layout])
    figure, panels = plt.subplots(1, 3, figsize=(10, 3))
    for axes, (sweeps, title) in zip(
        panels, {1: "1 sweep", 4: "4 sweeps", 500: "the end"}.items(), strict=True
    ):
        V = np.zeros(world.n_states)
        for _ in range(sweeps):
            Q = R + GAMMA * P @ V
            V = Q.max(axis=1)
        shades = np.ma.masked_where(cells == "#", V.reshape(cells.shape))
        axes.imshow(shades, cmap=plt.get_cmap("RdBu").with_extremes(bad="0.3"), vmin=-20, vmax=20)
        for state, cell in enumerate(cells.flat):
            arrow = "\n" + "↑→↓←"[Q[state].argmax()] if sweeps == 500 else ""
            label = {"#": "", "G": "goal\n+10", "X": "pit\n−10"}.get(cell, f"{V[state]:.1f}{arrow}")
            row, column = divmod(state, cells.shape[1])
            axes.text(column, row, label.replace("-", "−"), ha="center", va="center")
        axes.set(title=title, xticks=[], yticks=[])
    figure.supxlabel(f"Every other move pays −1, and γ = {GAMMA}.", fontsize="medium", y=0.04)
    return figure


def greedy_values(world: World, epsilon: float, episodes: int) -> list[float]:
    P, R = world.model()
    Q, states, values = np.zeros(R.shape), np.arange(world.n_states), []
    for _ in range(episodes):
        state, done = world.reset(), False
        while not done:
            action = epsilon_greedy(Q[state], epsilon)
            next_state, reward, done = world.step(action)
            q_update(Q, state, action, reward, next_state, done, 0.2, GAMMA)
            state = next_state
        policy = Q.argmax(axis=1)
        V = np.linalg.solve(np.eye(len(P)) - GAMMA * P[states, policy], R[states, policy])
        values.append(V[world.start])
    return values


def exploring() -> Figure:
    np.random.seed(0)
    world = World([[[(1, 2, 1)], [(1, 1, 0)]], [[(1, 2, 3)], [(1, 2, 10)]], []], start=0)
    figure, axes = plt.subplots(figsize=(6.5, 3))
    for epsilon, colour, style in (0.3, BLUE, "-"), (0.05, GREEN, "--"), (0, ORANGE, ":"):
        runs = [greedy_values(world, epsilon, 400) for _ in range(50)]
        axes.plot(np.mean(runs, axis=0), style, color=colour, label=f"ε = {epsilon}")
    axes.set(
        xlabel="episodes", ylabel="value, mean of 50 runs", title="1 now, or up to 10 a step later", ylim=0
    )
    axes.legend(loc="upper left", bbox_to_anchor=(1.02, 1), frameon=False)
    return figure


if __name__ == "__main__":
    for name, draw in {"values": spreading_values, "exploring": exploring}.items():
        draw().savefig(ROOT / "handouts" / "figures" / f"hw8-{name}.png", dpi=110, bbox_inches="tight")
