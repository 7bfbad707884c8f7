"""Cases for homework 3. Wherever code branches on a score, that score is exact in floating point."""

from pathlib import Path
from typing import Any

import linear
import numpy as np
from hypothesis import assume
from hypothesis import strategies as st

from grader.strategies import (
    Cases,
    SeparableSet,
    inseparable_sets,
    integer_arrays,
    label_arrays,
    separable_sets,
)

Drawn = dict[str, Any]

IRIS, DIGITS = (
    np.loadtxt(Path(__file__).parent / "data" / name, delimiter=",", skiprows=1)
    for name in ("iris.csv", "digits.csv")
)
UNITS = [1.0, 0.5, 0.125, 2.0**-6, 2.0**-20, 64.0, 2.0**14]
EXTREME_UNITS = [2.0**-80, 2.0**80]
SHAPES = st.tuples(st.integers(1, 4), st.integers(1, 3)) | st.tuples(st.integers(2, 12), st.integers(1, 12))


def grid(seed: int, *shape: int) -> np.ndarray:
    return np.random.RandomState(seed).randint(-4, 5, shape).astype(float)


numbers = Cases(
    st.builds(
        dict,
        z=st.integers(-1000, 1000)
        | st.builds(
            lambda k, e: k * 10.0**e,
            st.integers(-999, 999),
            st.sampled_from([-3, -2, -1, -12, -100, 12, 100]),
        ),
    ),
    public=20,
    hidden=60,
    fixed=[{"z": z} for z in (0, 0.0, -0.0, 3.0, -2.0, 0.5, -0.5, 1, -1, 1e-100, -1e-100, 1e30, -1e30)],
)


def pictures(units: list[float], least_side: int = 1) -> st.SearchStrategy[np.ndarray]:
    sides = st.tuples(st.integers(least_side, 7), st.integers(least_side, 7))
    return st.builds(
        np.multiply, sides.flatmap(lambda shape: integer_arrays(shape, -9, 300)), st.sampled_from(units)
    )


images = Cases(
    st.builds(dict, image=pictures([1, 1.0])),
    public=20,
    hidden=60,
    fixed=[{"image": np.array([[1.0, 2, 3], [4, 5, 6]])}, {"image": DIGITS[0, :-1].reshape(8, 8)}],
    hidden_fixed=[{"image": grid(1, 28, 40)}],
)
fine_images = st.builds(dict, image=pictures([0.25, 1 / 255, 2**32 + 1, *EXTREME_UNITS]))
transposed_images = st.builds(dict, image=pictures([1, 1.0], least_side=2).map(np.transpose))


@st.composite
def points(draw: st.DrawFn, kind: str) -> tuple[np.ndarray, float]:
    """Rows and their unit. Whole numbers, but for `near`: fractional, tiny, huge, or too long for float32."""
    unit = draw(st.sampled_from(UNITS + EXTREME_UNITS if kind == "near" else [1.0]))
    offset = draw(st.sampled_from([0, 0, 0, 10, 2**26 if kind == "near" else 0]))
    return (draw(integer_arrays(draw(SHAPES), -6, 6)) + offset) * unit, unit


@st.composite
def classifiers(draw: st.DrawFn, X: np.ndarray, unit: float, kind: str) -> tuple[np.ndarray, float]:
    """A `(w, b)` whose boundary goes through the `origin`, or lies `on`, `near` or `off` a row of `X`."""
    w_unit = draw(st.sampled_from([1.0, 2.0**-20, 2.0**10, *EXTREME_UNITS] if kind == "near" else [2.0]))
    w = draw(integer_arrays(X.shape[1:], -5, 5)) * w_unit
    if kind == "origin":
        assume(np.all(X @ w))
        return w, 0.0
    # Products are whole multiples of unit * w_unit, so a fraction of that keeps every score away from zero.
    # The finest fraction leaves any partial sum within 48 bits, so it is exact in any order.
    finest = 2.0 ** (int(np.abs(X).max() / unit).bit_length() - 40)
    misses = {"on": [0], "near": [0.5, 2.0**-10, finest], "off": [0.5, 3.5, 20.5]}[kind]
    miss = draw(st.sampled_from(misses)) * draw(st.sampled_from([1, -1]))
    return w, miss * unit * w_unit - float(X[draw(st.integers(0, len(X) - 1))] @ w) + 0.0


def predict_case(w: Any, b: float, X: Any) -> Drawn:
    return {"w": np.array(w, dtype=float), "b": float(b), "X": np.array(X, dtype=float)}


@st.composite
def predictions(draw: st.DrawFn, kind: str) -> Drawn:
    X, unit = draw(points(kind))
    return predict_case(*draw(classifiers(X, unit, kind)), X)


through_origin = Cases(
    predictions("origin"), public=20, hidden=60, fixed=[predict_case([1, 0.5], 0, [[2, 1], [-2, 1]])]
)
off_origin = Cases(
    predictions("off"),
    public=30,
    hidden=100,
    fixed=[
        predict_case([1, -2], 3, [[0, 1], [0, 2], [-4, 0]]),
        predict_case(2 * grid(4, 3), -1, grid(5, 300, 3)),
    ],
    hidden_fixed=[predict_case(2 * grid(3, 64), 1, DIGITS[:20, :-1])],
)
on_boundary = Cases(
    predictions("on"),
    public=10,
    hidden=30,
    fixed=[predict_case([1, 0.5], 0, [[1, -2], [-1, 0]]), predict_case([0, 0], 0, [[1, 2]])],
)
near_boundary = Cases(predictions("near"), public=40, hidden=80)


def contest_case(candidates: list[tuple[np.ndarray, float]], X: np.ndarray, y: np.ndarray) -> Drawn:
    mistakes = [int(np.sum(linear.predict(w, b, X) != y)) for w, b in candidates]
    return {"candidates": candidates, "X": X, "y": y, "mistakes": mistakes}


@st.composite
def drawn_contests(draw: st.DrawFn, kind: str, tied: bool = False) -> Drawn:
    X, unit = draw(points(kind).filter(lambda drawn: len(drawn[0]) > 1))
    y = draw(label_arrays(len(X)).filter(np.ptp))
    case = contest_case(draw(st.lists(classifiers(X, unit, kind), min_size=2, max_size=6)), X, y)
    counts = case["mistakes"]
    # The best is the first with the least count: any others go, or it gets a twin.
    best = int(np.argmin(counts))
    kept = [each for at, each in enumerate(case["candidates"]) if at == best or counts[at] > counts[best]]
    assume(len(kept) > 1)
    if tied:
        kept.append(tuple(2 * part for part in case["candidates"][best]))
    return contest_case(draw(st.permutations(kept)), X, y)


def thresholds(cuts: Any, labels: Any) -> Drawn:
    """A contest on the points 0, 1, 2, ... between classifiers that say 1 from each cut onwards."""
    X = np.arange(len(labels), dtype=float)[:, np.newaxis]
    return contest_case([(np.full(1, 4.0), 0.0 - 4 * cut) for cut in cuts], X, np.array(labels))


origin_contests = Cases(drawn_contests("origin"), public=20, hidden=50)
contests = Cases(
    drawn_contests("off"),
    public=30,
    hidden=80,
    fixed=[
        thresholds([-0.5, 1.5, 2.5], [-1, -1, 1, 1]),
        thresholds([300.5, 299.5, 298.5, 100.5], [-1] * 299 + [1] * 5),
    ],
    hidden_fixed=[
        thresholds(np.arange(30) + 0.5, [-1] * 29 + [1]),
        thresholds([1100.5, 1101.5, 1099.5], [1] * 1102 + [-1] * 3),
    ],
)
boundary_contests = Cases(
    drawn_contests("on"),
    public=15,
    hidden=40,
    fixed=[thresholds([1.5, 1], [-1, 1, 1]), thresholds([0, 0.5], [-1, 1])],
)
fine_contests = Cases(drawn_contests("near"), public=25, hidden=50)
tied_contests = drawn_contests("off", tied=True)
poor_contests = [
    thresholds([0.5], [-1, 1]),
    thresholds([0.5], [1, -1]),
    thresholds([0.25, 0.75], [1, -1]),
    thresholds([1.5, -0.5, 0.5], [1, 1]),
    thresholds([-0.5, 0.5, 1.5], [-1, -1]),
    thresholds([0.5, -0.5], [1]),
]


def constraints_case(X: Any, y: Any, centre: np.ndarray, nudges: np.ndarray) -> Drawn:
    """Trials of [*w, b] around `centre`. Any system with the right solutions passes them."""
    X, y, trials = np.array(X, dtype=float), np.array(y), np.vstack([centre, -centre, centre + nudges])
    least = (y * (trials[:, :-1] @ X.T + trials[:, -1:])).min(axis=1)
    return {"X": X, "y": y, "trials": trials[least != 0], "least": least[least != 0]}


@st.composite
def drawn_constraints(draw: st.DrawFn, kind: str) -> Drawn:
    if kind == "inseparable":
        X, y = draw(inseparable_sets((2, 6), (1, 3)))
        centre = np.ones(X.shape[1] + 1)
    elif kind == "one label":
        X, _ = draw(points("off"))
        y = np.full(len(X), draw(st.sampled_from([1, -1])))
        centre = np.append(np.zeros(X.shape[1]), y[0] * (1 + np.abs(X).sum(axis=1).max()))
    elif kind == "origin":
        X, w = draw(integer_arrays(shape := draw(SHAPES), -6, 6)), draw(integer_arrays(shape[1:], -4, 4))
        y, centre = np.sign(X @ w), np.append(w, 0.0)
        assume(y.all() and np.ptp(y))
    else:
        units = [0.25, 2.0**-10, 256.0] if kind == "scaled" else [1.0]
        sizes = draw(st.sampled_from([((2, 5), (1, 3)), ((3, 16), (2, 8))]))
        planted = draw(separable_sets(*sizes, reach=4, offset=5, units=units))
        X, y, centre = planted.X, planted.y, 4 * np.append(planted.w, planted.b)
    nudges = draw(integer_arrays((8, len(centre)), -3, 3))
    if kind == "origin":
        nudges[:, -1] = 0
    return constraints_case(X, y, centre, nudges)


def every_row_matters(n: int) -> Drawn:
    """n axis vectors, with one trial for each that fails on that row alone."""
    y = np.where(np.arange(n) % 3, 1, -1)
    return constraints_case(np.eye(n), y, np.append(2.0 * y, 0), -3 * np.eye(n, n + 1) * y[:, np.newaxis])


origin_constraints = Cases(
    drawn_constraints("origin"),
    public=15,
    hidden=40,
    fixed=[every_row_matters(4)],
    hidden_fixed=[every_row_matters(40)],
)
shifted_constraints = Cases(drawn_constraints("shifted"), public=20, hidden=60)
scaled_constraints = drawn_constraints("scaled")
odd_constraints = drawn_constraints("one label") | drawn_constraints("inseparable")


def run_case(X: Any, y: Any, max_updates: int, easy: bool = False) -> Drawn:
    return {"X": np.array(X, dtype=float), "y": np.array(y), "max_updates": max_updates, "easy": easy}


# Doing nothing keeps rules such as the cap. So each set for such a rule has these, where a run must learn.
EASY = [
    run_case(np.outer([1, 2, -1, -2], x), [y, y, -y, -y], 99, easy=True)
    for x in ([20, 10], [-10, 30])
    for y in (1, -1)
]


@st.composite
def origin_sets(draw: st.DrawFn) -> SeparableSet:
    """Far from the origin on both sides of a line through it, so that a wrong bias hardly shows."""
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    n = draw(st.integers(2, 12))
    while True:
        X, w = 10.0 * rng.integers(-40, 41, (n, 2)), rng.normal(size=2)
        planted = SeparableSet(X, linear.predict(w, 0, X), w, 0)
        if np.ptp(planted.y) and X.all() and 15 <= planted.mistake_bound < 200:
            return planted


def updates_needed(planted: SeparableSet, most: int) -> int:
    return len(linear.perceptron(planted.X, planted.y, most)[3])


@st.composite
def capped(draw: st.DrawFn, sets: st.SearchStrategy[SeparableSet]) -> Drawn:
    """With a cap at, just around or well short of what one order needs."""
    needed = updates_needed(planted := draw(sets), 20)
    cap = draw(st.sampled_from([needed, needed - 1, needed + 1, needed // 2, 2 * needed + 3, 1, 3]))
    return run_case(planted.X, planted.y, max(1, cap))


def quick_sets(features: tuple[int, int]) -> st.SearchStrategy[SeparableSet]:
    """A loop that ignores the cap still ends on these, and so fails only the checks of the cap."""
    sets = separable_sets((2, 10), features, reach=4, gaps=[0, 0, 1], offset=3, units=[1.0, 0.5, 0.125])
    return sets.filter(lambda planted: planted.mistake_bound < 5000)


def needs_a_bias(planted: SeparableSet) -> bool:
    return planted.b != 0 and planted.mistake_bound < 400 and updates_needed(planted, 4) == 4


# Only these and the real data have other than two features.
short_runs = Cases(
    st.builds(
        lambda planted, cap: run_case(planted.X, planted.y, cap), quick_sets((2, 6)), st.integers(2, 8)
    ),
    public=20,
    hidden=50,
    fixed=[
        *EASY,
        *(run_case([[1, 1], [3, 0]], [-1, 1], cap) for cap in (1, 2)),
        run_case([[1, 2, 3], [2, -1, 1], [-3, 1, -2], [0.5, 4, -1]], [-1, 1, -1, -1], 3),
        run_case([[2.0**26 + 1, 1], [3, 2.0**26 + 1]], [-1, 1], 3),
        run_case([[1], [2], [4], [5], [6]], [-1, -1, 1, 1, 1], 6),
    ],
)
capped_runs = Cases(
    capped(quick_sets((2, 2))),
    public=40,
    hidden=100,
    fixed=[
        *EASY,
        run_case([[1, 1], [3, 0], [0, 2]], [-1, 1, -1], 9),
        run_case([[2.0**-20, 0], [-(2.0**-20), 0]], [-1, 1], 6),
    ],
)
capped_origin_runs = Cases(capped(origin_sets()), public=20, hidden=50, fixed=EASY)
origin_runs = Cases(
    origin_sets().map(lambda planted: run_case(planted.X, planted.y, 200)), public=20, hidden=60
)
shifted_runs = Cases(
    separable_sets((2, 10), (2, 2), reach=2, gaps=[0, 1], offset=3, units=[1.0, 0.5])
    .filter(needs_a_bias)
    .map(lambda planted: run_case(planted.X, planted.y, planted.mistake_bound + 1)),
    public=12,
    hidden=40,
    fixed=[run_case([[1, 1], [2, 2]], [-1, 1], 100)],
)


def one_against_another(table: np.ndarray, negative: int, positive: int) -> Drawn:
    rows = table[np.isin(table[:, -1], [negative, positive])]
    return run_case(rows[:, :-1], np.where(rows[:, -1] == positive, 1, -1), 500)


real_runs = [one_against_another(IRIS, 0, 1), one_against_another(DIGITS, 8, 3)]
zero_scores = Cases(
    capped(separable_sets((2, 4), (2, 2), reach=1, gaps=[0], units=[1.0])),
    public=20,
    hidden=60,
    fixed=[
        *EASY,
        *(run_case([[1, 0], [-1, 0]], [y, -y], 9) for y in (1, -1)),
        *(run_case(X, [y] * len(X), 9) for X in ([[1, 2], [3, 4]], [[0, 0]]) for y in (1, -1)),
    ],
)
zero_caps = [*EASY, run_case([[1, 2], [3, 0]], [-1, 1], 0), run_case([[0, 1], [2, 2]], [1, -1], 0)]


def one_stray_row(n: int) -> Drawn:
    """Once the rest are right, the last of many rows is still wrong: no error rate but zero will do."""
    y = np.where(np.arange(n) % 2, 1, -1)
    X = np.column_stack([4.0 * y, np.zeros(n)])
    X[-1] = -y[-1], 2 * y[-1]
    return run_case(X, y, 100)


# Two rows 1 apart, at 128, take over 10,000 passes in any order.
long_runs = [*EASY, one_stray_row(1200), run_case([[128, 0], [129, 0]], [-1, 1], 21_000)]
hopeless_runs = Cases(
    st.builds(
        lambda data, cap: run_case(*data, cap),
        inseparable_sets((5, 12), (2, 2), units=UNITS),
        st.integers(1, 40),
    ),
    public=8,
    hidden=25,
    fixed=[
        *EASY,
        *(run_case([[-1, -1], [1, -1], [-1, 1], [1, 1]], [-1, 1, 1, -1], cap) for cap in (1, 2, 5, 10, 101)),
    ],
)
