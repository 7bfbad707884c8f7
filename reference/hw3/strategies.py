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

DATA = Path(__file__).parent / "data"
IRIS = np.loadtxt(DATA / "iris.csv", delimiter=",", skiprows=1)
DIGITS = np.loadtxt(DATA / "digits.csv", delimiter=",", skiprows=1)
XOR_X, XOR_Y = np.array([[-1.0, -1], [1, -1], [-1, 1], [1, 1]]), np.array([-1, 1, 1, -1])

UNITS = [1.0, 0.5, 0.125, 2.0**-6, 2.0**-20, 64.0, 2.0**14]
EXTREME_UNITS = [2.0**-80, 2.0**80]
SHAPES = st.one_of(
    st.tuples(st.integers(1, 4), st.integers(1, 3)),
    st.tuples(st.integers(3, 12), st.integers(1, 5)),
    st.tuples(st.integers(2, 6), st.integers(4, 12)),
)


def grid(seed: int, *shape: int) -> np.ndarray:
    return np.random.RandomState(seed).randint(-4, 5, shape).astype(float)


def sign_case(z: float) -> Drawn:
    return {"z": z, "sign": int(linear.sign(z))}


nonzero_numbers = Cases(
    st.one_of(
        st.integers(-1000, 1000),
        st.floats(-2, 2),
        st.integers(-999, 999).map(lambda thousandths: thousandths / 1000),
        st.floats(-1e100, 1e100),
    )
    .filter(lambda z: abs(z) > 1e-100)
    .map(sign_case),
    fixed=[sign_case(z) for z in (3.0, -2.0, 0.5, -0.5, 1, -1, 1e-30, -1e-30, 1e30, -1e30)],
)
zeros = Cases(
    fixed=[sign_case(z) for z in (0, 0.0, -0.0, -0.25, 0.25)],
    hidden_fixed=[sign_case(z) for z in (-1e-100, 1e-100, -7, 7)],
)


def image_case(image: np.ndarray) -> Drawn:
    return {"image": image, "vector": linear.flatten(image)}


@st.composite
def any_images(draw: st.DrawFn) -> Drawn:
    shape = draw(st.integers(1, 7)), draw(st.integers(1, 7))
    usual = [(0, 9, 1.0), (0, 1, 1), (0, 255, 1), (-9, 9, 0.25), (0, 9, 1 / 255), (-9, 9, 1e5)]
    extreme = [(-9, 9, unit) for unit in (*EXTREME_UNITS, 2**32 + 1)]
    least, most, unit = draw(st.sampled_from(usual + extreme))
    return image_case(draw(integer_arrays(shape, least, most)) * unit)


digit_images = Cases(fixed=[image_case(row[:-1].reshape(8, 8)) for row in DIGITS[:3]])
images = Cases(
    any_images(),
    fixed=[image_case(np.array([[1.0, 2, 3], [4, 5, 6]])), image_case(np.array([[0.5], [-2.0]]))],
    hidden_fixed=[image_case(grid(1, 28, 40)), image_case(grid(2, 33, 2).T)],
)


def predict_case(w: Any, b: float, X: Any) -> Drawn:
    w, X = np.array(w, dtype=float), np.array(X, dtype=float)
    return {"w": w, "b": float(b), "X": X, "labels": linear.predict(w, b, X)}


@st.composite
def classifiers(draw: st.DrawFn, X: np.ndarray, unit: float, touching: bool) -> tuple[np.ndarray, float]:
    """A `(w, b)` whose boundary passes through a row of `X` if `touching`, and else misses them all."""
    w_unit = draw(st.sampled_from([1.0, 0.5, 0.25, 2.0**-20, 2.0**10, *EXTREME_UNITS]))
    w = draw(integer_arrays(X.shape[1:], -5, 5)) * w_unit
    through = -float(X[draw(st.integers(0, len(X) - 1))] @ w)
    if touching:
        return w, through + 0.0
    # Products are whole multiples of unit * w_unit, so a fraction of that keeps every score away from zero.
    # The finest fraction leaves any partial sum within 48 bits, so it is exact in any order.
    finest = 2.0 ** (int(np.abs(X).max() / unit).bit_length() - 40)
    miss = draw(st.sampled_from([0.5, 2.0**-10, finest, 3.5, 20.25])) * draw(st.sampled_from([1, -1]))
    return w, through + miss * unit * w_unit


@st.composite
def points(draw: st.DrawFn, extreme: bool = True) -> tuple[np.ndarray, float]:
    """Rows and their unit. Extreme ones may be tiny, huge, or too long for single precision."""
    unit = draw(st.sampled_from(UNITS + EXTREME_UNITS * extreme))
    offset = draw(st.sampled_from([0, 0, 0, 10, -100] + [2**26] * extreme))
    return (draw(integer_arrays(draw(SHAPES), -6, 6)) + offset) * unit, unit


@st.composite
def predictions(draw: st.DrawFn, touching: bool) -> Drawn:
    X, unit = draw(points())
    return predict_case(*draw(classifiers(X, unit, touching)), X)


lecture = Cases(
    fixed=[
        predict_case([1, 0.5], 0, [[2, 1], [-2, 1], [-1, 3], [1, -3]]),
        predict_case([1, 0.5], 0, [[0, -1], [0.25, 0], [-3, -3]]),
    ]
)
off_boundary = Cases(
    predictions(touching=False),
    fixed=[predict_case([1, -2], 3, [[0, 1], [0, 2], [-4, 0]])],
    hidden_fixed=[
        predict_case(grid(3, 64), 0.5, DIGITS[:20, :-1]),
        predict_case(grid(4, 3), -0.5, grid(5, 300, 3)),
        predict_case([0, 0], -1, [[1, 2], [3, 4]]),
    ],
)
on_boundary = Cases(
    predictions(touching=True),
    public=30,
    hidden=100,
    fixed=[
        predict_case([1, 0.5], 0, [[1, -2], [-1, 0], [1, 0]]),
        predict_case([0, 0], 0, [[1, 2], [-3, -4]]),
    ],
)


def contest_case(candidates: list[tuple[np.ndarray, float]], X: np.ndarray, y: np.ndarray) -> Drawn:
    mistakes = [int(np.sum(linear.predict(w, b, X) != y)) for w, b in candidates]
    return {"candidates": candidates, "X": X, "y": y, "mistakes": mistakes}


@st.composite
def drawn_contests(draw: st.DrawFn, touching: bool) -> Drawn:
    X, unit = draw(points())
    candidates = draw(st.lists(classifiers(X, unit, touching), min_size=2, max_size=7))
    case = contest_case(candidates, X, draw(label_arrays(len(X))))
    assume(len(set(case["mistakes"])) > 1)
    return case


def thresholds(cuts: Any, labels: Any) -> Drawn:
    """A contest on the points 0, 1, 2, ... between classifiers that say 1 from each cut onwards."""
    X = np.arange(len(labels), dtype=float)[:, np.newaxis]
    return contest_case([(np.ones(1), 0.0 - cut) for cut in cuts], X, np.array(labels))


contests = Cases(
    drawn_contests(touching=False),
    fixed=[
        thresholds([-0.5, 1.5, 2.5], [-1, -1, 1, 1]),
        thresholds([0.5], [-1, 1]),
        thresholds([0.5], [1, -1]),
        thresholds([0.25, 0.75], [1, -1]),
        thresholds([2.5, 0.5, 0.75], [-1, 1, 1]),
    ],
    hidden_fixed=[
        thresholds(np.arange(120) / 4 + 0.125, [-1] * 29 + [1]),
        thresholds([300.5, 299.5, 298.5, 100.5], [-1] * 299 + [1] * 5),
        thresholds([1100.5, 1101.5, 1099.5], [1] * 1102 + [-1] * 3),
    ],
)
boundary_contests = Cases(
    drawn_contests(touching=True),
    public=30,
    hidden=100,
    fixed=[
        thresholds([1.5, 1], [-1, 1, 1]),
        thresholds([0, 0.5], [-1, 1]),
        thresholds([0, 1, 2], [-1, 1, 1]),
    ],
)


def constraints_case(X: np.ndarray, y: np.ndarray, centre: np.ndarray, nudges: np.ndarray) -> Drawn:
    """Trials of [*w, b] around `centre`. Any system with the right solutions passes them."""
    trials = np.vstack([centre, -centre, centre + nudges])
    least = (y * (trials[:, :-1] @ X.T + trials[:, -1:])).min(axis=1)
    return {"X": X, "y": y, "trials": trials, "least": least}


@st.composite
def drawn_constraints(draw: st.DrawFn) -> Drawn:
    kind = draw(st.sampled_from(["small", "small", "wide", "one class", "inseparable"]))
    if kind == "inseparable":
        X, y = draw(inseparable_sets((2, 6), (1, 3)))
        centre = np.ones(X.shape[1] + 1)
    elif kind == "one class":
        X, _ = draw(points(extreme=False))
        y = np.full(len(X), draw(st.sampled_from([1, -1])))
        centre = np.append(np.zeros(X.shape[1]), y[0] * np.abs(X).sum(axis=1).max())
    else:
        sizes = ((2, 5), (1, 3)) if kind == "small" else ((3, 16), (2, 8))
        planted = draw(separable_sets(*sizes, reach=4, offset=5, units=[1.0, 0.25, 2.0**-10, 256.0]))
        X, y, centre = planted.X, planted.y, 4 * np.append(planted.w, planted.b)
    return constraints_case(X, y, centre, draw(integer_arrays((8, len(centre)), -3, 3)))


def every_row_matters(n: int) -> Drawn:
    """n axis vectors, with one trial for each that fails on that row alone."""
    y = np.where(np.arange(n) % 3, 1, -1)
    return constraints_case(np.eye(n), y, np.append(2.0 * y, 0), -3 * np.eye(n, n + 1) * y[:, np.newaxis])


constraint_trials = Cases(
    drawn_constraints(),
    fixed=[
        constraints_case(
            np.array([[1.0, 2], [3, 0]]), np.array([1, -1]), np.array([-2.0, 2, 1]), grid(6, 8, 3)
        )
    ],
    hidden_fixed=[every_row_matters(4), every_row_matters(40)],
)


def run_case(X: Any, y: Any, max_updates: int) -> Drawn:
    return {"X": np.array(X, dtype=float), "y": np.array(y), "max_updates": max_updates}


def updates_needed(X: np.ndarray, y: np.ndarray, most: int) -> int:
    return len(linear.perceptron(X, y, most)[3])


@st.composite
def capped_runs(draw: st.DrawFn) -> Drawn:
    """Separable sets of any scale, with a cap at, just around or well short of what one order needs."""
    planted = draw(separable_sets((2, 12), (1, 6), gaps=[0, 0, 1], offset=6, units=UNITS))
    needed = updates_needed(planted.X, planted.y, 25)
    cap = draw(st.sampled_from([needed, needed - 1, needed + 1, needed // 2, 2 * needed, 3, 7, 0]))
    return run_case(planted.X, planted.y, cap)


def past_the_bound(planted: SeparableSet) -> Drawn:
    return run_case(planted.X, planted.y, planted.mistake_bound + 1)


@st.composite
def one_class_sets(draw: st.DrawFn) -> SeparableSet:
    X = draw(integer_arrays((draw(st.integers(1, 6)), draw(st.integers(1, 3))), -4, 4)) / 2
    label = draw(st.sampled_from([-1, 1]))
    return SeparableSet(X, np.full(len(X), label), np.zeros(X.shape[1]), label)


def quick_sets(*sizes: tuple[int, int], **options: Any) -> st.SearchStrategy[SeparableSet]:
    """The bound sets the cap, and a low cap lets wrong code end with a wrong answer rather than a timeout."""
    return separable_sets(*sizes, **options).filter(lambda planted: planted.mistake_bound <= 600)


# Three unlike features, so that a wrong rule shows in sums that can be done by hand.
BY_HAND = [[1, 2, 3], [2, -1, 1], [-3, 1, -2], [0.5, 4, -1]], [-1, 1, -1, -1]


def labelled_by(w: list[float], b: float, X: Any) -> Drawn:
    X = np.array(X, dtype=float)
    return past_the_bound(SeparableSet(X, linear.predict(w, b, X), np.array(w), b))


planted_lines = Cases(
    fixed=[
        labelled_by([1, 1], -3, [[1, 1], [2, 2]]),
        labelled_by([1, -2], -1, [[1, 1], [3, 0], [0, 2]]),
        labelled_by([1, 0.5], 0, [[2, 1], [-2, 1], [-1, 3], [1, -3], [0.5, 0], [-1, -1], [2, -2], [-1.5, 2]]),
    ]
)
capped = Cases(
    capped_runs(),
    fixed=[
        run_case([[1, 2], [-3, 1], [2, 5]], [-1, -1, 1], 2),
        *(run_case(*BY_HAND, cap) for cap in (0, 1, 2, 3)),
        run_case([[1], [2]], [1, 1], 0),
        run_case([[1], [2]], [-1, 1], 4),
    ],
    hidden_fixed=[run_case([[2.0**-20], [-(2.0**-20)]], [-1, 1], 6)],
)
separable = Cases(
    st.one_of(
        quick_sets((2, 5), (1, 2), reach=2, gaps=[0], offset=1),
        quick_sets((3, 8), (1, 3), reach=3, gaps=[0, 1], offset=2),
        quick_sets((6, 24), (2, 5), reach=4, gaps=[1], offset=4, units=[1.0, 0.5, 0.25, 0.125]),
        quick_sets((3, 10), (5, 16), reach=3, gaps=[0, 1], offset=1),
        one_class_sets(),
    ).map(past_the_bound),
    fixed=[
        labelled_by([1, 0.5], 0, XOR_X),
        run_case([[0, 0]], [-1], 2),
        run_case([[1, 2], [3, 4]], [1, 1], 27),
    ],
)


def one_against_another(table: np.ndarray, negative: int, positive: int, max_updates: int) -> Drawn:
    rows = table[np.isin(table[:, -1], [negative, positive])]
    return run_case(rows[:, :-1], np.where(rows[:, -1] == positive, 1, -1), max_updates)


real = Cases(
    fixed=[one_against_another(IRIS, 0, 1, 500), one_against_another(DIGITS, 0, 1, 500)],
    hidden_fixed=[one_against_another(IRIS, 2, 0, 500), one_against_another(DIGITS, 8, 3, 500)],
)


@st.composite
def slow_runs(draw: st.DrawFn) -> Drawn:
    planted = draw(separable_sets((4, 14), (1, 3), reach=5, gaps=[0], offset=12, units=[1.0, 0.5, 0.125]))
    assume(30 <= updates_needed(planted.X, planted.y, 300) < 300)
    return run_case(planted.X, planted.y, min(planted.mistake_bound + 1, 1500))


def one_stray_row(n: int, place: int) -> Drawn:
    """Once the rest are right, one row among many is still wrong: no error rate but zero will do."""
    y = np.where(np.arange(n) % 2, 1, -1)
    X = np.column_stack([4.0 * y, np.zeros(n)])
    X[place] = -y[place], 2 * y[place]
    return past_the_bound(SeparableSet(X, y, np.array([1.0, 2]), 0))


slow_to_separate = Cases(
    slow_runs(),
    public=5,
    hidden=12,
    hidden_fixed=[
        one_stray_row(1200, 1199),
        run_case([[24], [25]], [-1, 1], 8000),
        run_case([[128], [129]], [-1, 1], 21_000),  # two rows, so over 10,000 passes in any order
    ],
)


xor = Cases(
    fixed=[run_case(XOR_X, XOR_Y, cap) for cap in (5, 0, 1, 2, 3, 4, 10, 101)],
    hidden_fixed=[run_case(XOR_X, XOR_Y, cap) for cap in (6, 7, 8, 10_003)],
)


@st.composite
def hopeless_runs(draw: st.DrawFn) -> Drawn:
    X, y = draw(inseparable_sets((2, 6), (1, 2), reach=3) | inseparable_sets((4, 16), (1, 7), units=UNITS))
    return run_case(X, y, draw(st.sampled_from([7, 3, 1, 2, 5, 10, 12, 17, 25, 30, 41, 64, 0])))


inseparable = Cases(hopeless_runs(), fixed=[run_case([[1], [2], [3]], [1, -1, 1], 7)])
