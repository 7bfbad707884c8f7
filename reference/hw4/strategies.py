"""Cases for homework 4. None is near a kink of the hinge or near the edge of the 1e-6 tolerance."""

from pathlib import Path
from typing import Any

import numpy as np
import svm
from hypothesis import assume
from hypothesis import strategies as st

from grader.strategies import Cases, integer_arrays, label_arrays, separable_sets

Drawn = dict[str, Any]
Classified = tuple[np.ndarray, float, np.ndarray, np.ndarray]

IRIS = np.loadtxt(Path(__file__).parent / "data" / "iris.csv", delimiter=",", skiprows=1)
FLOWERS, IS_SETOSA = IRIS[:, :4], np.where(IRIS[:, 4] == 0, 1, -1)

UNITS = [1.0, 0.5, 0.125, 0.1, 2.0**-10, 16.0, 1024.0]
W_UNITS = [1.0, 0.5, 0.25, 0.3, 2.0**-14, 1024.0, 2.0**-70, 2.0**70]
EXTREME_UNITS = [2.0**-50, 2.0**50, 2.0**100]  # not for support vectors, whose 1e-6 is a fixed distance
SHAPES = st.one_of(
    st.tuples(st.integers(1, 4), st.integers(1, 3)),
    st.tuples(st.integers(3, 14), st.integers(1, 4)),
    st.tuples(st.integers(2, 6), st.integers(4, 10)),
)


def arrays(w: Any, b: float, X: Any, y: Any) -> Classified:
    return np.array(w, dtype=float), float(b), np.array(X, dtype=float), np.array(y)


def long_line(n: int) -> Classified:
    """Many rows, of which the last two are the nearest."""
    return arrays([2], 0, [[(n - i + 1) // 2 * (-1) ** i] for i in range(n)], [(-1) ** i for i in range(n)])


def signed_distances(w: np.ndarray, b: float, X: np.ndarray, y: np.ndarray) -> np.ndarray:
    return np.array([svm.margin(w, b, X[[i]], y[[i]]) for i in range(len(X))])


@st.composite
def classified(draw: st.DrawFn, separates: bool, reach: int = 6, units: list[float] = UNITS) -> Classified:
    """`(w, b, X, y)` at any scale. The boundary may run among the rows or far to one side of them all."""
    n, d = draw(SHAPES)
    X = draw(integer_arrays((n, d), -reach, reach)) + draw(st.sampled_from([0, 0, 10, -100]))
    w = draw(integer_arrays((d,), -4, 4).filter(np.any))
    misses = [0.5, -0.5, 1.25, -2.5, 300.5] + ([] if separates else [0.0, 0.0])
    b = draw(st.sampled_from(misses)) - X[draw(st.integers(0, n - 1))] @ w
    y = np.where(X @ w + b >= 0, 1, -1)
    if not separates:
        y *= draw(label_arrays(n))
        assume(np.min(y * (X @ w + b)) <= 0)
    unit, w_unit = draw(st.sampled_from(units)), draw(st.sampled_from(W_UNITS))
    return arrays(w * w_unit, b * unit * w_unit, X * unit, y)


def margin_case(problem: Classified) -> Drawn:
    w, b, X, y = problem
    nearest, slack = int(signed_distances(*problem).argmin()), 1e-12 * float(np.abs(X).max())
    return {
        "w": w,
        "b": b,
        "X": X,
        "y": y,
        "margin": svm.margin(*problem),
        "nearest": nearest,
        "slack": slack,
    }


separated = Cases(
    classified(separates=True, units=UNITS + EXTREME_UNITS).map(margin_case),
    hidden=150,
    fixed=[margin_case(arrays([3, 4], -5, [[3, 4], [0, 0], [2, 3]], [1, -1, 1]))],
    hidden_fixed=[
        margin_case(arrays([0, 0.5, -1, -1], 1.5, FLOWERS, IS_SETOSA)),
        margin_case(long_line(300)),
    ],
)
misclassified = Cases(
    classified(separates=False, units=UNITS + EXTREME_UNITS).map(margin_case),
    hidden=150,
    fixed=[
        margin_case(arrays([3, 4], -5, [[3, 4], [0, 0], [2, 3]], [1, 1, -1])),
        margin_case(arrays([1, 0.5], 0, [[1, -2], [2, 1]], [1, 1])),
    ],
)


def support_case(problem: Classified) -> Drawn:
    w, b, X, y = problem
    excess = signed_distances(*problem) - svm.margin(*problem)
    shown = [float(f"{value:.3g}") if value > 1e-9 else 0.0 for value in excess]
    return {"w": w, "b": b, "X": X, "y": y, "rows": svm.support_vectors(*problem), "excess": shown}


@st.composite
def with_rivals(draw: st.DrawFn, excesses: list[float]) -> Classified:
    """Adds copies or mirror images of the nearest row, each further out by one of `excesses`."""
    w, b, X, y = draw(classified(draw(st.booleans()), reach=3))
    nearest = signed_distances(w, b, X, y).argmin()
    x, label, axis = X[nearest], y[nearest], np.abs(w).argmax()
    for excess in draw(st.lists(st.sampled_from(excesses), min_size=int(any(excesses)), max_size=3)):
        rival, side = x.copy(), draw(st.sampled_from([1, -1]))
        rival[axis] += ((side - 1) * (x @ w + b) + side * label * excess * np.linalg.norm(w)) / w[axis]
        place = draw(st.integers(0, len(X)))
        X, y = np.insert(X, place, rival, axis=0), np.insert(y, place, side * label)
    return w, b, X, y


def clear_of(low: float, high: float) -> Any:
    return lambda case: not any(low < excess < high for excess in case["excess"])


ties = Cases(
    with_rivals([0.0]).map(support_case).filter(clear_of(0, 1e-4)),
    fixed=[
        support_case(arrays([2, 0], -4, [[0, 0], [1, 5], [3, 1], [3, -2], [6, 0]], [-1, -1, 1, 1, 1])),
        support_case(arrays([1], 0, [[0.5], [-3], [2]], [1, 1, 1])),
    ],
    hidden_fixed=[support_case(long_line(300))],
)
near_ties = Cases(
    with_rivals([1e-7, 6e-7, 9e-7, 1.1e-6, 1.8e-6, 8e-6, 1e-4])
    .map(support_case)
    .filter(clear_of(9.5e-7, 1.05e-6)),
    public=25,
    hidden=100,
    fixed=[
        support_case(arrays([1], 0, [[1], [1.0000005], [1.000005]], [1, 1, 1])),
        support_case(arrays([100], 0, [[-1.000005], [-1.0000005], [1]], [-1, -1, 1])),
    ],
)


def hinge_case(problem: Classified, lam: float) -> Drawn:
    w, b, X, y = problem
    value, grad_w, grad_b = svm.hinge_objective(w, b, X, y, lam)
    # Terms of this size may cancel in a gradient, and a numerical one must get by too.
    slack = 1e-8 * (value + float(np.abs(X).max()) + abs(b) / 10)
    answer = {"value": value, "grad_w": grad_w, "grad_b": grad_b, "slack": slack}
    return {"w": w, "b": b, "X": X, "y": y, "lam": lam, **answer}


def clear_of_kinks(w: np.ndarray, b: float, X: np.ndarray, y: np.ndarray) -> bool:
    """What the handout promises: 1e-4 away, and out of reach of a numerical gradient's step of 1e-6."""
    return bool(np.all(np.abs(1 - y * (X @ w + b)) > np.maximum(1e-4, 2e-6 * np.abs(X).max(axis=1))))


@st.composite
def drawn_objectives(draw: st.DrawFn) -> Drawn:
    """b sets one row's score: wrong, zero, right but short, just beside the kink, or well clear."""
    n, d = draw(SHAPES)
    unit = draw(st.sampled_from([1.0, 0.5, 0.25, 0.1, 2.0**-8, 32.0, 2.0**36]))
    X = (draw(integer_arrays((n, d), -5, 5)) + draw(st.sampled_from([0, 0, 10]))) * unit
    w = draw(integer_arrays((d,), -4, 4)) * draw(st.sampled_from([1.0, 0.25, 2.0**-4, 0.3, 16.0, 0.0])) + 0.0
    near = draw(st.sampled_from([2.0**-8, 2.0**-13]))
    score = draw(st.sampled_from([0.5, -0.5, 0.0, 1 + near, 1 - near, -1 - near, -1 + near, 1.5, -3.0, 40.0]))
    if unit > 1000:  # a step of 1e-6 moves the scores of huge rows a long way
        score *= unit
    b = score - float(X[draw(st.integers(0, n - 1))] @ w)
    y = draw(label_arrays(n)) if draw(st.booleans()) else np.where(X @ w + b >= 0, 1, -1)
    assume(clear_of_kinks(w, b, X, y))
    return hinge_case((w, b, X, y), draw(st.sampled_from([0.5, 2.0, 1.0, 0.1, 0.0, 0.001, 100.0, 2.0**36])))


objectives = Cases(
    drawn_objectives(),
    fixed=[
        hinge_case(arrays([2, -1], 0.5, [[1, 2], [3, 1], [1, 1], [0, 3]], [1, 1, -1, 1]), 0.5),
        hinge_case(arrays([0, 0], 0, [[1, 2], [3, 1], [0, 5]], [1, -1, -1]), 1.0),
        hinge_case(arrays([3], -1, [[2], [-2]], [1, -1]), 0.25),
    ],
    hidden_fixed=[
        hinge_case(arrays([0, 0.25, -0.5, -0.5], 0.31, FLOWERS, IS_SETOSA), 0.01),
        hinge_case(arrays([2.0**-9], 0.25, *long_line(300)[2:]), 3.0),
    ],
)


def best_margin(X: np.ndarray, y: np.ndarray) -> float:
    """Half the distance between the convex hulls, to rounding error, by Wolfe's nearest-point method."""
    gaps = (X[y == 1][:, np.newaxis] - X[y == -1]).reshape(-1, X.shape[1])
    corners, shares = gaps[:1], np.ones(1)
    while True:
        point = shares @ corners
        newcomer = gaps[np.argmin(gaps @ point)]
        if newcomer @ point >= (1 - 1e-10) * (point @ point):
            return float(np.linalg.norm(point)) / 2
        corners, shares = np.vstack([corners, newcomer]), np.append(shares, 0)
        while True:
            others = np.linalg.lstsq((corners[1:] - corners[0]).T, -corners[0], rcond=None)[0]
            target = np.append(1 - others.sum(), others)
            if target.min() >= 0:
                shares = target
                break
            falling = target < 0
            shares += np.min(shares[falling] / (shares - target)[falling]) * (target - shares)
            corners, shares = corners[shares > 1e-14], shares[shares > 1e-14]


def street_case(X: Any, y: Any) -> Drawn:
    X, y = np.array(X, dtype=float), np.array(y)
    return {"X": X, "y": y, "best": best_margin(X, y)}


def well_conditioned(case: Drawn) -> bool:
    """What the handout promises."""
    X, best = case["X"], case["best"]
    spread = np.linalg.norm(X - X.mean(axis=0), axis=1).max()
    return bool(best >= max(0.05, spread / 20) and np.abs(X).max() <= 100)


@st.composite
def drawn_streets(draw: st.DrawFn) -> Drawn:
    planted = draw(
        separable_sets((2, 5), (1, 4), reach=4, gaps=[0, 1], offset=6)
        | separable_sets((4, 12), (2, 4), reach=5, gaps=[0, 1], offset=15, units=[1.0, 0.25, 0.0625, 2.0])
        | separable_sets((10, 40), (2, 4), reach=6, gaps=[1], offset=20, units=[1.0, 0.5, 0.125, 0.03125])
        | separable_sets((36, 40), (3, 4), reach=8, gaps=[1], offset=10)
        | separable_sets((6, 30), (2, 4), reach=12, gaps=[1, 2], offset=10, units=[0.5, 0.125])
    )
    case = street_case(planted.X, planted.y)
    assume(well_conditioned(case))
    return case


easy_streets = Cases(
    fixed=[
        street_case([[1], [3]], [-1, 1]),
        street_case([[1, 1], [2, 0], [4, 4], [5, 2]], [1, 1, -1, -1]),
        street_case([[-5, 1], [-4, 3], [-2, 0], [-1, 3]], [-1, -1, 1, 1]),
    ],
    hidden_fixed=[
        street_case([[2, 1, 0], [3, 3, 1], [5, 4, 4], [6, 3, 5]], [-1, -1, 1, 1]),
        street_case([[-2], [-7], [-4], [-8]], [-1, 1, -1, 1]),
    ],
)
streets = Cases(
    drawn_streets(),
    public=20,
    hidden=195,
    fixed=[
        street_case([[0, 0], [4, 0], [1, 2]], [-1, -1, 1]),
        street_case([[3, 3], [3, 3], [5, 4], [9, 1], [5, 4]], [1, 1, -1, -1, -1]),
        street_case([[0, 0], [0, 2], [2, 0], [2, 2], [7, 1]], [-1, -1, 1, 1, 1]),
    ],
    hidden_fixed=[
        street_case([[90, 95], [91, 93], [94, 96], [93, 99]], [1, 1, -1, -1]),
        street_case([[-80, 10], [70, -60], [60, 90], [-20, 95]], [1, 1, -1, -1]),
        street_case([[i / 4, 1 + i % 3] for i in range(39)] + [[3, -0.5]], [1] * 39 + [-1]),
        street_case([[-5, 0.5], [6, 0.5], [-6, -0.5], [4, -0.5], [5, 3]], [1, 1, -1, -1, 1]),
        street_case(np.array([[0, 0], [4, 0], [1, 2], [3, 5], [0, 4]]) / 16, [-1, -1, 1, 1, 1]),
    ],
)


def flower_case(start: int, species: int, columns: list[int]) -> Drawn:
    """Twenty setosa flowers against twenty of another species."""
    rows = np.r_[start : start + 20, 50 * species + start : 50 * species + start + 20]
    return street_case(FLOWERS[rows][:, columns], IS_SETOSA[rows])


flowers = Cases(
    fixed=[flower_case(0, 1, [2, 3]), flower_case(0, 1, [0, 1, 2, 3])],
    hidden_fixed=[
        flower_case(30, 1, [0, 1, 2, 3]),
        flower_case(15, 2, [0, 1]),
        flower_case(20, 2, [0, 1, 3]),
    ],
)
