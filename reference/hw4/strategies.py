"""Cases for homework 4. None is near a kink of the hinge or near the edge of the 1e-6 tolerance."""

from pathlib import Path
from typing import Any

import numpy as np
import svm
from hypothesis import assume
from hypothesis import strategies as st

from grader.strategies import Cases, integer_arrays, label_arrays, separable_sets

Drawn = dict[str, Any]

IRIS = np.loadtxt(Path(__file__).parent / "data" / "iris.csv", delimiter=",", skiprows=1)
FLOWERS, IS_SETOSA = IRIS[:, :4], np.where(IRIS[:, 4] == 0, 1, -1)
SHAPES = st.tuples(st.integers(2, 4), st.integers(1, 3)) | st.tuples(st.integers(3, 14), st.integers(1, 8))
UNITS = [1.0, 0.5, 0.125]
WIDE_UNITS = [1.0, 0.1, 2.0**-10, 1024.0]
EXTREME_UNITS = [2.0**-70, 2.0**-14, 2.0**70]


def problem(w: Any, b: float, X: Any, y: Any) -> Drawn:
    return {"w": np.array(w, dtype=float), "b": float(b), "X": np.array(X, dtype=float), "y": np.array(y)}


def long_line(n: int) -> Drawn:
    """Many rows, of which the last is the nearest."""
    return problem([2], 0, [[(n - i) * (-1) ** i] for i in range(n)], [(-1) ** i for i in range(n)])


@st.composite
def problems(
    draw: st.DrawFn,
    labels: str = "right",
    bias: bool = True,
    units: list[float] = UNITS,
    w_units: list[float] = UNITS,
) -> Drawn:
    """The labels are both there and all `right`, or `one` and the same, or some are `wrong` or on the boundary."""
    n, d = draw(SHAPES)
    X = draw(integer_arrays((n - (labels == "one"), d), -6, 6)) + draw(
        st.sampled_from([0, 0, 10] if bias else [0])
    )
    w = draw(integer_arrays((d,), -4, 4).filter(np.any))
    misses = {"right": [0.5, -0.5, 1.25, 1.0, -1.0], "wrong": [0.0, 0.0, -0.5, 1.25], "one": [300.5, -400.5]}[
        labels
    ]
    b = draw(st.sampled_from(misses)) - X[draw(st.integers(0, len(X) - 1))] @ w if bias else 0
    y = np.where(X @ w + b >= 0, 1, -1)
    if labels == "wrong":
        y *= draw(st.just(1) | label_arrays(n))
    assume((np.min(y * (X @ w + b)) > 0) == (labels != "wrong") and (np.ptp(y) == 0) == (labels == "one"))
    unit, w_unit = draw(st.sampled_from(units)), draw(st.sampled_from(w_units))
    return problem(w * w_unit, b * unit * w_unit, X * unit, y)


def along_an_axis(case: Drawn) -> Drawn:
    """The same scores, from w = [1, 0]. Equal ones stay equal in any order of arithmetic."""
    w, b, X, y = case.values()
    return problem([1, 0], 0, np.column_stack([X @ w + b, X[:, 0]]), y)


unit_separated = Cases(
    problems(bias=False, units=[1.0], w_units=[1.0, 0.5]).map(along_an_axis),
    public=15,
    hidden=40,
    fixed=[problem([1, 0], 0, [[3, 4], [-2, 1]], [1, -1])],
)
origin_separated = Cases(
    problems(bias=False),
    public=15,
    hidden=40,
    fixed=[problem([3, 4], 0, [[3, 4], [-2, -1]], [1, -1]), long_line(300)],
)
shifted_separated = Cases(
    problems(), public=20, hidden=60, hidden_fixed=[problem([0, 0.5, -1, -1], 1.5, FLOWERS, IS_SETOSA)]
)
misclassified = Cases(
    problems("wrong", bias=False), public=20, hidden=60, fixed=[problem([3, 4], 0, [[3, 4], [2, 1]], [1, -1])]
)
one_label_margins = problems("one", units=[1.0], w_units=[1.0]).map(along_an_axis)
extreme_margins = Cases(
    problems(bias=False, units=[1.0, 2.0**-16, 2.0**50, 2.0**100], w_units=EXTREME_UNITS),
    public=20,
    hidden=40,
)


def excesses(w: np.ndarray, b: float, X: np.ndarray, y: np.ndarray) -> np.ndarray:
    return np.array([svm.margin(w, b, X[[i]], y[[i]]) for i in range(len(X))]) - svm.margin(w, b, X, y)


def untied(cases: st.SearchStrategy[Drawn]) -> st.SearchStrategy[Drawn]:
    return cases.filter(lambda case: np.sum(excesses(**case) < 0.01) == 1)


@st.composite
def with_rivals(draw: st.DrawFn, cases: st.SearchStrategy[Drawn], further: list[float]) -> Drawn:
    """Adds copies or mirror images of the nearest row, each `further` out."""
    w, b, X, y = draw(cases).values()
    nearest = excesses(w, b, X, y).argmin()
    x, label, axis = X[nearest], y[nearest], np.abs(w).argmax()
    for excess in draw(st.lists(st.sampled_from(further), min_size=1, max_size=3)):
        rival, side = x.copy(), draw(st.sampled_from([1, -1]))
        rival[axis] += ((side - 1) * (x @ w + b) + side * label * excess * np.linalg.norm(w)) / w[axis]
        place = draw(st.integers(0, len(X)))
        X, y = np.insert(X, place, rival, axis=0), np.insert(y, place, side * label)
    assume(not any(9.5e-7 < excess < 1.05e-6 for excess in excesses(w, b, X, y)))
    return problem(w, b, X, y)


origin_supports = Cases(untied(problems(bias=False)), public=20, hidden=50, fixed=[long_line(300)])
shifted_supports = Cases(untied(problems()), public=20, hidden=50)
ties = Cases(
    with_rivals(problems(bias=False).map(along_an_axis), [0.0]),
    public=10,
    hidden=30,
    fixed=[problem([2, 0], 0, [[-1, 5], [1, 1], [4, 0]], [-1, 1, 1])],
)
near_ties = Cases(
    with_rivals(
        problems(units=WIDE_UNITS, w_units=[0.3, 1024.0, *EXTREME_UNITS]),
        [1e-7, 6e-7, 9e-7, 1.1e-6, 1.8e-6, 8e-6, 1e-4],
    ),
    public=25,
    hidden=80,
    fixed=[problem([100], 0, [[-1.000005], [-1.0000005], [1]], [-1, -1, 1])],
)
misclassified_supports = Cases(untied(problems("wrong", bias=False)), public=15, hidden=40)
one_label_supports = untied(one_label_margins)


def hinge_case(case: Drawn, lam: float) -> Drawn:
    value, grad_w, grad_b = svm.hinge_objective(**case, lam=lam)
    # Terms of this size may cancel in a gradient, and a numerical one must get by too.
    slack = 1e-8 * (value + float(np.abs(case["X"]).max()) + abs(case["b"]) / 10)
    return case | {"lam": lam, "value": value, "grad_w": grad_w, "grad_b": grad_b, "slack": slack}


@st.composite
def hinges(draw: st.DrawFn, lams: list[float], kind: str = "ordinary") -> Drawn:
    """b sets one row's score: wrong, zero, right but short, well clear or, if `extreme`, just beside the kink."""
    n, d = draw(SHAPES)
    unit = draw(st.sampled_from([1.0, 0.1, 2.0**-8, 32.0, 2.0**36] if kind == "extreme" else UNITS))
    X = draw(integer_arrays((n - (kind == "one label"), d), -5, 5)) * unit
    w = draw(integer_arrays((d,), -4, 4).filter(np.any)) * draw(st.sampled_from([1.0, 0.25])) + 0.0
    near = draw(st.sampled_from([2.0**-8, 2.0**-13]))
    scores = [1 + near, 1 - near, -1 - near, -1 + near] if kind == "extreme" else [0.5, -0.5, 0.0, 1.5, -3.0]
    score = draw(st.sampled_from(scores)) * (unit if unit > 1000 else 1)
    b = 0 if kind == "origin" else score - float(X[draw(st.integers(0, len(X) - 1))] @ w)
    y = draw(label_arrays(len(X)) | st.just(np.where(X @ w + b >= 0, 1, -1)))
    if kind == "one label":
        y[:] = y[0]
    shortfalls = 1 - y * (X @ w + b)
    # What the handout promises: 1e-4 from the kink, and out of reach of a numerical gradient's step of 1e-6.
    clear = np.maximum(1e-4 if kind == "extreme" else 0.1, 2e-6 * np.abs(X).max(axis=1))
    assume(np.all(np.abs(shortfalls) > clear) and shortfalls.max() > 0 and (np.ptp(y) or kind == "one label"))
    return hinge_case(problem(w, b, X, y), draw(st.sampled_from(lams)))


NEGLIGIBLE, LAMS = 1e-12, [0.5, 2.0, 1.0, 0.1, 100.0]
WORKED = problem([1, -1], 0, [[3, 0], [1, 1.5]], [1, -1])
origin_losses = Cases(
    hinges([NEGLIGIBLE], "origin"),
    public=20,
    hidden=50,
    fixed=[
        hinge_case(WORKED, NEGLIGIBLE),
        hinge_case(long_line(300) | {"w": np.array([2.0**-9])}, NEGLIGIBLE),
    ],
)
shifted_losses = Cases(
    hinges([NEGLIGIBLE]),
    public=25,
    hidden=60,
    hidden_fixed=[hinge_case(problem([0, 0.25, -0.5, -0.5], 0.31, FLOWERS, IS_SETOSA), NEGLIGIBLE)],
)
objectives = Cases(hinges(LAMS), public=15, hidden=30, fixed=[hinge_case(WORKED, 0.1)])
lossless = st.builds(hinge_case, problems(units=[8.0], w_units=[1.0]), st.sampled_from([NEGLIGIBLE, *LAMS]))
zero_objectives = hinges([0.0]) | st.builds(
    hinge_case, problems().map(lambda case: case | {"w": 0 * case["w"] + 0.0, "b": 0.0}), st.just(NEGLIGIBLE)
)
one_label_objectives = hinges([NEGLIGIBLE], "one label")
extreme_objectives = Cases(hinges([NEGLIGIBLE], "extreme"), public=30, hidden=60)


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
    X, y = np.array(X, dtype=float, order="C"), np.array(y)
    return {"X": X, "y": y, "best": best_margin(X, y)}


def well_conditioned(case: Drawn) -> bool:
    """What the handout promises."""
    X, best = case["X"], case["best"]
    spread = np.linalg.norm(X - X.mean(axis=0), axis=1).max()
    return bool(best >= max(0.05, spread / 20) and np.abs(X).max() <= 100)


def is_sparse(case: Drawn) -> bool:
    return bool(
        abs(case["y"].sum()) == len(case["y"]) - 2 or len(np.unique(case["X"], axis=0)) < len(case["X"])
    )


@st.composite
def drawn_streets(draw: st.DrawFn, sets: st.SearchStrategy[Any], sparse: bool = False) -> Drawn:
    planted = draw(sets)
    assume(is_sparse({"X": planted.X, "y": planted.y}) == sparse)
    case = street_case(planted.X, planted.y)
    assume(well_conditioned(case))
    return case


SMALL = separable_sets((4, 12), (2, 4), reach=5, gaps=[1], offset=15, units=[1.0, 0.25, 2.0])
VARIED = (
    separable_sets((4, 12), (1, 4), reach=5, gaps=[0, 1], offset=15, units=[1.0, 0.25, 0.0625, 2.0])
    | separable_sets((10, 40), (2, 4), reach=6, gaps=[1], offset=20, units=[1.0, 0.5, 0.125, 0.03125])
    | separable_sets((36, 40), (3, 4), reach=8, gaps=[1], offset=10)
    | separable_sets((6, 30), (2, 4), reach=12, gaps=[1, 2], offset=10, units=[0.5, 0.125])
)


def flower_case(start: int, species: int, columns: list[int]) -> Drawn:
    """Twenty setosa flowers against twenty of another species."""
    rows = np.r_[start : start + 20, 50 * species + start : 50 * species + start + 20]
    return street_case(FLOWERS[rows][:, columns], IS_SETOSA[rows])


BY_HAND = [
    street_case([[1, 1], [2, 0], [4, 4], [5, 2]], [1, 1, -1, -1]),
    street_case([[-5, 1], [-4, 3], [-2, 0], [-1, 3]], [-1, -1, 1, 1]),
]
easy_streets = Cases(
    fixed=[*BY_HAND, street_case([[-2], [-7], [-4], [-8]], [-1, 1, -1, 1])],
    hidden_fixed=[street_case([[2, 1, 0], [3, 3, 1], [5, 4, 4], [6, 3, 5]], [-1, -1, 1, 1])],
)
few_streets = Cases(drawn_streets(SMALL), public=6, hidden=15, fixed=BY_HAND)
wide_streets = Cases(
    drawn_streets(SMALL),
    public=10,
    hidden=20,
    fixed=[street_case([[0, 0], [8, 0], [1, 2], [0, 6]], [-1, -1, 1, 1])],
)
sparse_streets = Cases(
    drawn_streets(separable_sets((2, 6), (1, 3), reach=3, gaps=[1], offset=6), sparse=True),
    public=4,
    hidden=10,
    fixed=[
        street_case([[1, 2], [0, 0], [4, 0]], [1, -1, -1]),
        street_case([[3, 3], [3, 3], [5, 4], [9, 1], [5, 4]], [1, 1, -1, -1, -1]),
    ],
)
# Gilbert's algorithm needs about 900 rounds to reach 99% on these rows.
SLOW_COLUMNS = [
    [3, 5, 0, 6, 4, -1, 7, 1, 1, 1, -1, 8],
    [-3, 6, 1, 5, 4, 2, 1, 2, 5, 0, 6, 1],
    [-4, -4, 0, 3, 0, 2, -4, -7, -6, 0, 2, 0],
    [-4, -2, -1, -6, 1, 1, -7, -5, -4, -7, -7, -4],
]
streets = Cases(
    drawn_streets(VARIED),
    public=15,
    hidden=60,
    fixed=[
        street_case(np.transpose(SLOW_COLUMNS), [1, 1, -1, 1, -1, -1, 1, 1, 1, -1, 1, 1]),
        flower_case(0, 1, [0, 1, 2, 3]),
        street_case([[-5, 0.5], [6, 0.5], [-6, -0.5], [4, -0.5], [5, 3]], [1, 1, -1, -1, 1]),
    ],
    hidden_fixed=[
        flower_case(30, 1, [0, 1, 2, 3]),
        flower_case(15, 2, [0, 1]),
        street_case([[90, 95], [91, 93], [94, 96], [93, 99]], [1, 1, -1, -1]),
        street_case([[-80, 10], [70, -60], [60, 90], [-20, 95]], [1, 1, -1, -1]),
        street_case(np.array([[0, 0], [4, 0], [1, 2], [3, 5], [0, 4]]) / 16, [-1, -1, 1, 1, 1]),
    ],
)
