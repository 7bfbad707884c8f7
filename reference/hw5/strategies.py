"""Cases for homework 5."""

import itertools
from pathlib import Path
from typing import Any

import network
import numpy as np
from hypothesis import assume
from hypothesis import strategies as st

from grader import Function
from grader.strategies import Cases

Drawn = dict[str, Any]

generators = st.integers(0, 2**32).map(np.random.default_rng)
WORKED_LAYERS = [
    (np.array([[1.0, -1.0], [0.5, 0.5]]), np.array([0.0, -1.0])),
    (np.array([[1.0, -2.0]]), np.array([0.5])),
]
XOR_X = np.array([[-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0], [1.0, 1.0]])
XOR_Y = np.array([-1, 1, 1, -1])


def quarters(rng: np.random.Generator, *shape: int) -> np.ndarray:
    """Their sums and products are exact in any order."""
    return rng.integers(-8, 9, shape) / 4


def stack_of(sizes: list[int], rng: np.random.Generator, bias: bool = True) -> network.Layers:
    return [
        (quarters(rng, k, j) / 2, quarters(rng, k) / 2 if bias else np.zeros(k))
        for j, k in itertools.pairwise(sizes)
    ]


def sizes(least_depth: int, most_depth: int, least: int = 2, most: int = 5) -> st.SearchStrategy[list[int]]:
    """Of the input and each layer."""
    return st.lists(st.integers(least, most), min_size=least_depth + 1, max_size=most_depth + 1)


# shape


def shape_case(sizes: list[int]) -> Drawn:
    return {"layers": [(np.ones((k, j)), np.zeros(k)) for j, k in itertools.pairwise(sizes)]}


def has_a_wide_end(layers: network.Layers) -> bool:
    return max(layers[0][0].shape[1], len(layers[-1][1])) > max((len(b) for _, b in layers[:-1]), default=0)


stacks = Cases(
    sizes(1, 6, least=1, most=7).map(shape_case),
    public=20,
    hidden=60,
    fixed=[shape_case(each) for each in ([2, 1], [5, 3, 1], [1, 2, 4], [2, 2, 5, 3, 1])],
    hidden_fixed=[shape_case([2, 9, 10, 100, 3]), shape_case([2] * 13)],
)

# forward


def scores(layers: network.Layers, X: np.ndarray, activation: str) -> list[np.ndarray]:
    return [network.forward(layers[:k], X, activation) @ W.T + b for k, (W, b) in enumerate(layers)]


@st.composite
def drawn_passes(draw: st.DrawFn, activations: list[str], bias: bool = False, least: int = 2) -> Drawn:
    rng, shape = draw(generators), draw(sizes(1, 3, least) | sizes(4, 7, least, most=3))
    n, activation = draw(st.integers(least, 5)), draw(st.sampled_from(activations))
    for _ in range(50):
        case = {
            "layers": stack_of(shape, rng, bias),
            "X": quarters(rng, n, shape[0]),
            "activation": activation,
        }
        has_a_zero = activation == "sign" and not all(Z.all() for Z in scores(**case))
        if network.forward(**case).any() and not has_a_zero:
            return case
    return assume(False)


def passes(activation: str) -> Cases:
    rng = np.random.default_rng(5)
    big = {
        "layers": stack_of([12, 20, 7, 3], rng, bias=False),
        "X": quarters(rng, 70, 12),
        "activation": activation,
    }
    return Cases(
        drawn_passes([activation]), public=10, hidden=30, hidden_fixed=[] if activation == "sign" else [big]
    )


@st.composite
def zero_pass(draw: st.DrawFn) -> Drawn:
    """One score is exactly zero, or just beside it."""
    layers, X, _ = draw(drawn_passes(["sign"])).values()
    k = draw(st.just(len(layers) - 1) | st.integers(0, len(layers) - 1))
    layers[k][1][0] = (
        draw(st.sampled_from([0, 0, -(2.0**-40), 2.0**-40])) - scores(layers, X, "sign")[k][0, 0]
    )
    return {"layers": layers, "X": X, "activation": "sign"}


@st.composite
def narrow_pass(draw: st.DrawFn) -> Drawn:
    case = draw(drawn_passes(["tanh"], least=1))
    assume(1 in (len(case["X"]), *(size for W, _ in case["layers"] for size in W.shape)))
    return case


biased_passes = Cases(
    drawn_passes(["tanh", "tanh", "relu", "sigmoid", "sign"], bias=True), public=20, hidden=50
)
zero_passes = Cases(
    zero_pass(),
    public=15,
    hidden=40,
    fixed=[
        {
            "layers": [(np.eye(2), np.zeros(2))],
            "X": np.array([[0.0, -1], [1, -(2.0**-40)]]),
            "activation": "sign",
        }
    ],
)
narrow_passes = Cases(narrow_pass(), public=15, hidden=30)
# The handout promises that a sigmoid's score is never below -700, where math.exp overflows.
large_passes = [
    {
        "layers": [(np.eye(2), np.zeros(2))] * depth,
        "X": np.array([[low, -9], [12, 400], [-400, 3000]]),
        "activation": name,
    }
    for name, low in {"sign": -3000.0, "tanh": -3000.0, "relu": -3000.0, "sigmoid": -690.0}.items()
    for depth in (1, 2)
]

# gradients


def gradient_case(layers: network.Layers, X: np.ndarray, y: np.ndarray, is_linear: bool = False) -> Drawn:
    loss, grads = network.gradients(layers, X, y)
    return {"layers": layers, "X": X, "y": y, "loss": loss, "grads": grads, "is_linear": is_linear}


def problem(shape: list[int], n: int, rng: np.random.Generator, kind: str) -> Drawn:
    """If `linear`, every score is 0. A `zero output` has that for the last alone. A `saturated` has a huge one."""
    layers, X, y = stack_of([*shape, 1], rng), quarters(rng, n, shape[0]), rng.choice([-1, 1], n)
    if kind in ("linear", "soft"):
        # The rows differ only in a feature that no neuron weighs.
        X[:, :-1], W = X[0, :-1], layers[0][0]
        W[:, -1] = 0
        layers = [(W, 0.0 - W @ X[0]), *((W, np.zeros(len(W))) for W, _ in layers[1:])]
    if kind == "soft":
        y = quarters(rng, n) / 2
    elif kind == "zero output":
        layers[-1] = np.zeros((1, shape[-1])), np.zeros(1)
    elif kind == "saturated":
        layers[0][1][0] = rng.choice([40, -40, 400, -400, 3000, -3000])
    elif kind == "steep":
        X, layers[0] = X * 64, (layers[0][0] / 64, layers[0][1])
    return gradient_case(layers, X, y, is_linear=kind == "linear")


@st.composite
def problems(
    draw: st.DrawFn, shapes: st.SearchStrategy[list[int]], *kinds: str, least_rows: int = 2
) -> Drawn:
    kind = draw(st.sampled_from(kinds))
    case = problem(draw(shapes), draw(st.integers(least_rows, 6)), draw(generators), kind)
    telling = case["grads"][-1 if kind == "zero output" else 0][0]
    assume(np.abs(telling).max() > 1e-3)  # else a mistake there would not show
    return case


ONE_HIDDEN = sizes(1, 1)
WORKED_NEURON = gradient_case(
    [(np.array([[0.5, -0.5]]), np.array([1.0]))], np.array([[1.0, 2.0], [0.0, 1.0]]), np.array([1, -1])
)
two_layers = Cases(problems(ONE_HIDDEN, "plain", "linear"), public=20, hidden=50)
zero_outputs = Cases(problems(ONE_HIDDEN, "zero output"), public=10, hidden=25)
shallow_problems = Cases(problems(ONE_HIDDEN, "plain"), public=10, hidden=25, fixed=[WORKED_NEURON])
linear_problems = Cases(problems(ONE_HIDDEN, "linear"), public=10, hidden=25)
deep_problems = Cases(
    problems(sizes(1, 3), "plain", "plain", "steep"),
    public=20,
    hidden=50,
    hidden_fixed=[problem([9, 12, 7, 5], 33, np.random.default_rng(0), "plain")],
)
odd_sizes = Cases(
    problems(sizes(0, 2, least=1, most=2) | sizes(3, 7, least=1, most=3), "linear", least_rows=1),
    public=20,
    hidden=40,
    fixed=[
        problem([2, 3], 301, np.random.default_rng(1), "linear"),
        problem([3] * 12, 2, np.random.default_rng(2), "linear"),
    ],
)
saturated_problems = Cases(problems(ONE_HIDDEN, "saturated"), public=10, hidden=20)
soft_problems = Cases(problems(ONE_HIDDEN, "soft"), public=5, hidden=10)

# gradient_descent


def descent_case(gradient: str, start: Any, rate: float, steps: int) -> Drawn:
    source, start = f"lambda x: {gradient}", np.array(start, dtype=float)
    *path, end = (
        network.gradient_descent(Function(source), start, rate, k) for k in (*range(min(steps, 8) + 1), steps)
    )
    return {"gradient": source, "start": start, "rate": rate, "steps": steps, "path": path, "end": end}


def bowl(rng: np.random.Generator, d: int, scale: float = 1) -> str:
    """The gradient of a convex quadratic whose coordinates pull on each other."""
    root = rng.integers(-1, 2, (d, d))
    curvature = (root @ root.T + np.eye(d)) / 4
    return f"np.dot({curvature.tolist()}, x) - {(quarters(rng, d) * scale).tolist()}"


@st.composite
def descents(draw: st.DrawFn, least_steps: int, most_steps: int) -> Drawn:
    d, rng = draw(st.integers(1, 5)), draw(generators)
    centre = quarters(rng, d).tolist()
    gradients = [bowl(rng, d), bowl(rng, d), f"2 * np.subtract(x, {centre})", f"np.sin(x) + {centre}"]
    rate = float(rng.choice([0.01, 0.1, 0.25, 0.3]))
    return descent_case(
        str(rng.choice(gradients)), quarters(rng, d) + 0.125, rate, draw(st.integers(least_steps, most_steps))
    )


@st.composite
def scaled_descent(draw: st.DrawFn) -> Drawn:
    """Still on its way at the last step, so that one step more or fewer shows."""
    d, steps, rng = draw(st.integers(1, 4)), draw(st.integers(10, 60)), draw(generators)
    scale = float(rng.choice([2.0**-40, 2.0**-20, 2.0**20]))
    return descent_case(bowl(rng, d, scale), (quarters(rng, d) + 0.125) * scale, round(1 / steps, 3), steps)


WORKED_BOWL, SQUARE = "2 * np.subtract(x, [3.0, -1.0])", "np.multiply(2, x)"
settled_descents = Cases(
    generators.map(lambda rng: descent_case(bowl(rng, 2), quarters(rng, 2) + 0.125, 0.5, 150)),
    public=2,
    hidden=5,
    fixed=[descent_case(WORKED_BOWL, [1, 3], 0.25, 60)],
)
single_steps = Cases(descents(1, 1), public=10, hidden=25, fixed=[descent_case(WORKED_BOWL, [1, 3], 0.25, 1)])
short_descents = Cases(
    descents(2, 8), public=15, hidden=50, fixed=[descent_case(WORKED_BOWL, [1, 3], 0.25, 2)]
)
no_descents = Cases(descents(0, 0), public=3, hidden=5)
wild_descents = Cases(
    scaled_descent(),
    public=5,
    hidden=15,
    fixed=[
        descent_case(SQUARE, [1, -2], 1.25, 20),
        descent_case(SQUARE, [2.0**-50], 0.01, 40),
        descent_case(SQUARE, [3, 0], 1.0, 31),
    ],
    hidden_fixed=[
        descent_case(SQUARE, [1], 2.0, 40),
        descent_case("np.multiply([1, 0.125], x)", [2, 8], 1.0, 12),
    ],
)
long_descents = [descent_case("np.subtract(x, [4.0, -3.0])", [1, 2], 0.0001, 12_000)]

# train: fixed sets with wide gaps between the classes, and seeds on which the usual recipes need no restart


def standardised(X: np.ndarray, like: np.ndarray) -> np.ndarray:
    return np.round((X - like.mean(axis=0)) / like.std(axis=0) * 128) / 128


def fitting_case(X: np.ndarray, y: np.ndarray, hidden: list[int], seed: int) -> Drawn:
    X = standardised(X, like=X)
    return {"X": X, "y": y, "hidden": hidden, "seed": seed, "X_judged": X, "y_judged": y}


def ring(n: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    rng = np.random.default_rng(seed)
    y = np.resize([1, -1], n)
    angle = np.linspace(0, 2 * np.pi, n, endpoint=False)
    radius = np.where(y == 1, rng.uniform(0, 0.6, n), rng.uniform(1.8, 2.2, n))
    return radius[:, None] * np.column_stack([np.cos(angle), np.sin(angle)]), y


def clusters(centres: list[list[float]], labels: list[int], size: int) -> tuple[np.ndarray, np.ndarray]:
    X = np.tile(np.array(centres, dtype=float), (size, 1))
    return X + np.random.default_rng(size).normal(0, 0.15, X.shape), np.tile(labels, size)


def cells_case(split: int, hidden: list[int], seed: int, by_label: bool = False) -> Drawn:
    """The columns are shuffled, so that weights fitted beforehand to the published file are of no use."""
    rng = np.random.default_rng(split)
    table = rng.permutation(np.loadtxt(Path(__file__).parent / "data" / "cells.tsv", skiprows=1))
    X, y = rng.permutation(table[:, :-1], axis=1), table[:, -1].astype(int) * (-1) ** split
    seen, unseen = np.argsort(y[:100], kind="stable") if by_label else np.arange(100), np.arange(100, 400)
    X = standardised(X, like=X[seen])
    return {
        "X": X[seen],
        "y": y[seen],
        "hidden": hidden,
        "seed": seed,
        "X_judged": X[unseen],
        "y_judged": y[unseen],
    }


def one_each(*cases: Drawn) -> Cases:
    """Training is slow, so no case is both public and hidden."""
    return Cases(st.sampled_from(cases), public=1, hidden=len(cases) - 1)


xor_training = one_each(
    fitting_case(XOR_X, XOR_Y, [4], seed=2), fitting_case(XOR_X[::-1], XOR_Y[::-1], [7], seed=8)
)
shape_training = one_each(
    fitting_case(*ring(60, seed=1), [8], seed=1),
    fitting_case(*clusters([[-2], [0], [2]], [-1, 1, -1], 14), [6], seed=7),
)
deep_training = one_each(
    fitting_case(*ring(64, seed=6), [12, 6], seed=6),
    fitting_case(*clusters([[-2, -2, 2], [0, 0, 0], [2, 2, -2]], [1, -1, 1], 18), [8, 10, 6], seed=12),
)
# On these seeds, a run that stops at a loss of 0.4 or more falls short of 90%.
cell_training = one_each(cells_case(0, [6], seed=9), cells_case(1, [8], seed=8))
sorted_cell_training = one_each(
    cells_case(0, [8], seed=8, by_label=True), cells_case(1, [6], seed=3, by_label=True)
)
