"""Cases for hw5."""

import itertools
from pathlib import Path
from typing import Any

import network
import numpy as np
from hypothesis import assume
from hypothesis import strategies as st

from grader import Function
from grader.strategies import Cases, layer_stacks

Case = dict[str, Any]

generators = st.integers(0, 2**32).map(np.random.default_rng)

# The handout's promise for sigmoid: math.exp(-score) overflows just below this.
LOWEST_SCORE = -700

WORKED_LAYERS = [
    (np.array([[1.0, -1.0], [0.5, 0.5]]), np.array([0.0, -1.0])),
    (np.array([[1.0, -2.0]]), np.array([0.5])),
]
WORKED_X = np.array([[1.0, 1.0], [2.0, -2.0]])
XOR_X = np.array([[-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0], [1.0, 1.0]])
XOR_Y = np.array([-1, 1, 1, -1])


def quarters(rng: np.random.Generator, *shape: int) -> np.ndarray:
    return rng.integers(-8, 9, shape) / 4


def rows_for(layers: network.Layers, rng: np.random.Generator, n: int) -> np.ndarray:
    return quarters(rng, n, layers[0][0].shape[1])


def stack_of(sizes: list[int], rng: np.random.Generator) -> network.Layers:
    return [(quarters(rng, k, j) / 4, quarters(rng, k) / 4) for j, k in itertools.pairwise(sizes)]


# shape


def shape_case(sizes: list[int]) -> Case:
    layers = [(np.ones((k, j)), np.zeros(k)) for j, k in itertools.pairwise(sizes)]
    return {"layers": layers, "depth": network.depth(layers), "width": network.width(layers)}


stacks = Cases(
    st.lists(st.integers(1, 7), min_size=2, max_size=7).map(shape_case),
    public=30,
    fixed=[shape_case(sizes) for sizes in ([2, 1], [5, 3, 1], [1, 2, 4], [2, 2, 5, 3, 1])],
    hidden_fixed=[shape_case([2, 9, 10, 100, 3]), shape_case([2] * 13), shape_case([64, 20, 10])],
)

# forward


def forward_case(layers: network.Layers, X: np.ndarray, activation: str) -> Case:
    outputs = network.forward(layers, X, activation)
    return {"layers": layers, "X": X, "activation": activation, "outputs": outputs}


@st.composite
def smooth_pass(draw: st.DrawFn) -> Case:
    layers = draw(
        layer_stacks(max_depth=4, max_width=5) | layer_stacks(min_depth=5, max_depth=8, max_width=3)
    )
    rng = draw(generators)
    X = rows_for(layers, rng, draw(st.integers(1, 6)))
    case = forward_case(layers, X, str(rng.choice(["tanh", "sigmoid", "relu"])))
    assume(case["outputs"].any())
    return case


@st.composite
def sign_pass(draw: st.DrawFn) -> Case:
    """Every score is exact. One is moved onto zero, or just beside it."""
    layers = draw(layer_stacks(max_depth=5, max_width=5, denominator=2))
    rng = draw(generators)
    X = rows_for(layers, rng, draw(st.integers(1, 6)))
    k = rng.choice([len(layers) - 1, rng.integers(len(layers))])
    W, b = layers[k]
    b = b.copy()
    b[0] = rng.choice([0, 0, -(2.0**-40), 2.0**-40]) - W[0] @ network.forward(layers[:k], X, "sign")[0]
    return forward_case([*layers[:k], (W, b), *layers[k + 1 :]], X, "sign")


@st.composite
def large_pass(draw: st.DrawFn) -> Case:
    layers = draw(layer_stacks(max_depth=2, max_width=4))
    rng = draw(generators)
    W, b = layers[0]
    X = rows_for(layers, rng, 40) * rng.choice([16, 128, 1024], (40, 1))
    X = X[np.all(X @ W.T + b >= LOWEST_SCORE, axis=1)][: draw(st.integers(2, 5))]
    return forward_case(layers, X, str(rng.choice(list(network.ACTIVATIONS))))


def big_pass(activation: str) -> Case:
    rng = np.random.default_rng(5)
    return forward_case(stack_of([12, 20, 7, 3], rng), quarters(rng, 70, 12), activation)


EXTREME_X = np.array([[-690.0], [-400.0], [-9.0], [12.0], [400.0], [3000.0]])

smooth_passes = Cases(
    smooth_pass(),
    public=30,
    hidden=100,
    fixed=[forward_case(WORKED_LAYERS, WORKED_X, name) for name in ("relu", "tanh", "sigmoid")],
    hidden_fixed=[big_pass(name) for name in ("relu", "tanh", "sigmoid")],
)
sign_passes = Cases(
    sign_pass(),
    public=20,
    hidden=70,
    fixed=[forward_case(WORKED_LAYERS, WORKED_X, "sign")],
    hidden_fixed=[big_pass("sign")],
)
large_passes = Cases(
    large_pass(),
    public=10,
    hidden=30,
    fixed=[
        forward_case([(np.ones((1, 1)), np.array([0.5]))], EXTREME_X, name) for name in network.ACTIVATIONS
    ],
)

# gradients


def gradient_case(layers: network.Layers, X: np.ndarray, y: np.ndarray) -> Case:
    loss, grads = network.gradients(layers, X, y)
    return {"layers": layers, "X": X, "y": y, "loss": loss, "grads": grads}


@st.composite
def gradient_problem(draw: st.DrawFn, min_depth: int, max_depth: int, max_width: int) -> Case:
    layers = draw(layer_stacks(min_depth=min_depth, max_depth=max_depth, max_width=max_width, outputs=1))
    rng = draw(generators)
    n = draw(st.integers(1, 7))
    X = rows_for(layers, rng, n)
    y = rng.choice([-1, 1], n) if rng.random() < 0.6 else quarters(rng, n) / 2
    if draw(st.integers(0, 4)) == 4:  # large inputs on small weights: large gradients
        X, layers = X * 64, [(layers[0][0] / 64, layers[0][1]), *layers[1:]]
    case = gradient_case(layers, X, y)
    assume(np.abs(case["grads"][0][0]).max() > 1e-3)  # else a slip in the first layer would hide
    return case


@st.composite
def saturated_problem(draw: st.DrawFn) -> Case:
    """A huge bias pins one hidden neuron at -1 or 1. Every other score stays small."""
    problem = draw(gradient_problem(2, 3, 4))
    layers = problem["layers"]
    k = draw(st.integers(0, len(layers) - 2))
    W, b = layers[k]
    b = b.copy()
    b[draw(st.integers(0, len(b) - 1))] = draw(st.sampled_from([40, -40, 400, -400, 3000, -3000]))
    case = gradient_case([*layers[:k], (W, b), *layers[k + 1 :]], problem["X"], problem["y"])
    assume(np.abs(case["grads"][0][0]).max() > 1e-3)
    return case


def big_gradient_case(sizes: list[int], n: int, scale: float) -> Case:
    rng = np.random.default_rng(n)
    layers = [(W * scale, b) for W, b in stack_of(sizes, rng)]
    return gradient_case(layers, rows_for(layers, rng, n), rng.choice([-1, 1], n))


one_layer = Cases(
    gradient_problem(1, 1, 6),
    public=15,
    hidden=50,
    fixed=[
        gradient_case([(np.array([[0.5, -0.5]]), np.array([1.0]))], np.array([[1.0, 2.0]]), np.array([1]))
    ],
)
hidden_layers = Cases(gradient_problem(2, 3, 5), public=30, hidden=110)
saturated_layers = Cases(
    saturated_problem(),
    public=10,
    hidden=30,
    fixed=[gradient_case(WORKED_LAYERS, np.array([[1.0, 1.5], [x, 0.0]]), XOR_Y[:2]) for x in (2e3, -2e3)],
)
many_layers = Cases(
    gradient_problem(4, 8, 3),
    public=0,
    hidden=40,
    hidden_fixed=[
        big_gradient_case([9, 12, 7, 5, 1], n=33, scale=1),
        big_gradient_case([2, 3, 1], n=301, scale=2),
        big_gradient_case([3, 4, 2, 1], n=12, scale=8),
        big_gradient_case([3] * 12 + [1], n=5, scale=3),
    ],
)

# gradient_descent


def descent_case(gradient: str, start: np.ndarray, rate: float, steps: int) -> Case:
    source = f"lambda x: {gradient}"
    end = network.gradient_descent(Function(source), start, rate, steps)
    return {"gradient": source, "start": start, "rate": rate, "steps": steps, "end": end}


def bowl(rng: np.random.Generator, d: int, scale: float = 1) -> str:
    """The gradient of a convex quadratic whose coordinates pull on each other."""
    root = rng.integers(-1, 2, (d, d))
    curvature = (root @ root.T + np.eye(d)) / 4
    return f"np.dot({curvature.tolist()}, x) - {(quarters(rng, d) * scale).tolist()}"


@st.composite
def short_descent(draw: st.DrawFn) -> Case:
    d, steps = draw(st.integers(1, 5)), draw(st.integers(0, 8))
    rng = draw(generators)
    centre = quarters(rng, d).tolist()
    gradient = rng.choice(
        [
            bowl(rng, d),
            bowl(rng, d),
            f"2 * np.subtract(x, {centre})",
            f"np.tanh(np.subtract(x, {centre}))",
            f"np.sin(x) + {centre}",
        ]
    )
    start = rng.integers(-5, 6, d).astype(float) if rng.random() < 0.5 else quarters(rng, d)
    assume(start.any())
    return descent_case(str(gradient), start, float(rng.choice([0.01, 0.1, 0.25, 0.3, 0.75, 1.5])), steps)


@st.composite
def long_descent(draw: st.DrawFn) -> Case:
    """Still on its way at the last step, so that one step more or fewer shows."""
    d, steps = draw(st.integers(1, 4)), draw(st.integers(10, 150))
    rng = draw(generators)
    scale = float(rng.choice([2.0**-40, 2.0**-20, 1, 2.0**20]))
    start = (quarters(rng, d) + 0.125) * scale
    return descent_case(bowl(rng, d, scale), start, round(1 / steps, 3), steps)


short_descents = Cases(
    short_descent(),
    public=30,
    hidden=170,
    fixed=[
        descent_case("2 * np.subtract(x, [3.0, -1.0])", np.array([1.0, 3.0]), 0.25, steps)
        for steps in range(3)
    ],
)
long_descents = Cases(
    long_descent(),
    public=8,
    hidden=30,
    fixed=[
        descent_case("np.multiply(2, x)", np.array([1.0, -2.0]), 1.25, 20),
        descent_case("np.multiply(2, x)", np.array([2.0**-50]), 0.01, 40),
    ],
    hidden_fixed=[
        descent_case("np.subtract(x, [4.0, -3.0])", np.array([1.0, 2.0]), 0.0001, 12_000),
        descent_case("np.multiply(2, x)", np.array([3.0, 0.0]), 1.0, 31),
        descent_case("np.multiply(2, x)", np.array([1.0]), 2.0, 40),
        descent_case("np.multiply([1, 0.125], x)", np.array([2.0, 8.0]), 1.0, 12),
        descent_case("np.cumsum(x) / 64", np.arange(40.0), 0.1, 15),
    ],
)

# train: fixed sets with wide gaps between the classes, and seeds on which the usual recipes need no restart


def standardised(X: np.ndarray, like: np.ndarray) -> np.ndarray:
    return np.round((X - like.mean(axis=0)) / like.std(axis=0) * 128) / 128


def fitting_case(X: np.ndarray, y: np.ndarray, hidden: list[int], seed: int) -> Case:
    X = standardised(X, like=X)
    return {"X": X, "y": y, "hidden": hidden, "seed": seed, "X_judged": X, "y_judged": y}


def ring(n: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    rng = np.random.default_rng(seed)
    y = np.resize([1, -1], n)
    angle = np.linspace(0, 2 * np.pi, n, endpoint=False)
    radius = np.where(y == 1, rng.uniform(0, 0.6, n), rng.uniform(1.8, 2.2, n))
    return radius[:, None] * np.column_stack([np.cos(angle), np.sin(angle)]), y


def clusters(centres: list[list[float]], labels: list[int], size: int) -> tuple[np.ndarray, np.ndarray]:
    """Rows come cluster by cluster, so the first few rows are no fair sample."""
    X = np.repeat(np.array(centres, dtype=float), size, axis=0)
    return X + np.random.default_rng(size).normal(0, 0.15, X.shape), np.repeat(labels, size)


def cells_case(split: int, hidden: list[int], disguised: bool) -> Case:
    table = np.loadtxt(Path(__file__).parent / "data" / "cells.tsv", skiprows=1)
    rng = np.random.default_rng(split)
    table = rng.permutation(table)
    X, y = table[:, :-1], table[:, -1].astype(int)
    seen, unseen = np.arange(100), np.arange(100, 400)
    if disguised:  # weights fitted beforehand to the published file are of no use
        X, y = rng.permutation(X, axis=1), -y
        seen = seen[np.argsort(y[seen], kind="stable")]
    X = standardised(X, like=X[seen])
    judged = {"X_judged": X[unseen], "y_judged": y[unseen]}
    return {"X": X[seen], "y": y[seen], "hidden": hidden, "seed": split, **judged}


xor_training = Cases(fixed=[fitting_case(XOR_X, XOR_Y, [4], seed=2)])
ring_training = Cases(fixed=[fitting_case(*ring(60, seed=1), [8], seed=1)])
cell_training = Cases(fixed=[cells_case(split=0, hidden=[6], disguised=False)])
more_xor_training = Cases(
    hidden_fixed=[
        fitting_case(XOR_X, XOR_Y, [7], seed=8),
        fitting_case(XOR_X[::-1], XOR_Y[::-1], [8, 5], seed=10),
    ]
)
shape_training = Cases(
    hidden_fixed=[
        fitting_case(*clusters([[-2], [0], [2]], [-1, 1, -1], 14), [6], seed=7),
        fitting_case(*clusters([[-1, -1], [1, 1], [1, -1], [-1, 1]], [1, 1, -1, -1], 16), [7, 7], seed=11),
        fitting_case(*clusters([[-2, -2, 2], [0, 0, 0], [2, 2, -2]], [1, -1, 1], 18), [8, 10, 6], seed=12),
        fitting_case(*ring(64, seed=6), [12, 6], seed=6),
    ]
)
more_cell_training = Cases(hidden_fixed=[cells_case(split=1, hidden=[8], disguised=True)])
