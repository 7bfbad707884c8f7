"""Labelled points for linear classifiers.

Every coordinate is a small integer times a power of two, so sums of products are exact in any order and no
comparison with zero depends on rounding.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from hypothesis import strategies as st
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]

_MOST_SHRINKABLE_ENTRIES = 8


@dataclass(frozen=True)
class SeparableSet:
    """Rows `X`, labels `y` of -1 and 1, and a planted `(w, b)` with every row strictly on its own side."""

    X: Floats
    y: Integers
    w: Floats
    b: float

    @property
    def margin(self) -> float:
        """The distance from the planted boundary to the nearest row. The best margin is at least this."""
        return self._least_score / math.hypot(*self.w)

    @property
    def mistake_bound(self) -> int:
        """Novikoff's bound: no perceptron with a bias makes more updates than this, in any order."""
        squared_radius = (self.X**2).sum(axis=1).max() + 1
        return math.ceil(float(squared_radius * (self.w @ self.w + self.b**2)) / self._least_score**2)

    @property
    def _least_score(self) -> float:
        return float((self.y * (self.X @ self.w + self.b)).min())


@st.composite
def integer_arrays(draw: st.DrawFn, shape: tuple[int, ...], least: int, most: int) -> Integers:
    """Arrays of integers from `least` to `most`.

    Small ones shrink entry by entry. Large ones come from a seed, as Hypothesis would fill them with repeats.
    """
    size = math.prod(shape)
    if size <= _MOST_SHRINKABLE_ENTRIES:
        entries = draw(st.lists(st.integers(least, most), min_size=size, max_size=size))
        return np.array(entries, dtype=np.int64).reshape(shape)
    seed = draw(st.integers(0, 2**32 - 1))
    return np.random.RandomState(seed).randint(least, most + 1, shape, dtype=np.int64)


def label_arrays(length: int) -> st.SearchStrategy[Integers]:
    """Any `length` labels of -1 and 1."""
    return integer_arrays((length,), 0, 1).map(lambda bits: 2 * bits - 1)


@st.composite
def separable_sets(
    draw: st.DrawFn,
    rows: tuple[int, int] = (2, 20),
    features: tuple[int, int] = (1, 4),
    *,
    reach: int = 8,
    gaps: Sequence[int] = (0, 1, 2),
    offset: int = 0,
    units: Sequence[float] = (1.0, 0.5, 0.25),
) -> SeparableSet:
    """Sets with both labels that a hyperplane separates. `rows` and `features` are (least, most).

    Integer points within `reach` of the origin are cut in two, and each side is pushed away from the cut
    by one of `gaps` times the planted `w`. All then move by up to `offset` on each axis, and are scaled by
    one of `units`.
    """
    n, d = draw(st.integers(max(2, rows[0]), rows[1])), draw(st.integers(*features))
    X = draw(integer_arrays((n, d), -reach, reach))
    w = draw(integer_arrays((d,), -3, 3).filter(np.any))
    if np.ptp(X @ w) == 0:
        X[0] += w
    cut = draw(st.sampled_from(sorted(set((X @ w).tolist()))[1:]))
    y = np.where(X @ w >= cut, 1, -1)
    X += draw(st.sampled_from(gaps)) * np.outer(y, w) + draw(integer_arrays((d,), -offset, offset))
    points = X * float(draw(st.sampled_from(units)))
    scores = points @ w
    return SeparableSet(points, y, w.astype(float), -float(scores[y == 1].min() + scores[y == -1].max()) / 2)


@st.composite
def inseparable_sets(
    draw: st.DrawFn,
    rows: tuple[int, int] = (2, 20),
    features: tuple[int, int] = (1, 4),
    *,
    reach: int = 8,
    units: Sequence[float] = (1.0, 0.5, 0.25),
) -> tuple[Floats, Integers]:
    """`(X, y)` that no hyperplane separates, because the convex hulls of the two classes share a point.

    A knot of two to four rows sees to that. The other rows are labelled at random, or by a hyperplane so that
    the set is nearly separable.
    """
    n, d = draw(st.integers(max(2, rows[0]), rows[1])), draw(st.integers(*features))
    X = draw(integer_arrays((n, d), -reach, reach))
    at_random = draw(st.booleans())
    y = draw(label_arrays(n)) if at_random else np.where(X @ draw(integer_arrays((d,), -3, 3)) >= 0, 1, -1)
    size = draw(st.integers(2, min(n, 4)))
    knot = draw(st.lists(st.integers(0, n - 1), min_size=size, max_size=size, unique=True))
    if size == 2:  # one point with both labels
        X[knot[1]], pattern = X[knot[0]], [1, -1]
    elif size == 3:  # a point halfway between two of the other class
        X[knot[2]], pattern = 2 * X[knot[1]] - X[knot[0]], [1, -1, 1]
    else:  # the diagonals of a parallelogram, as in XOR
        X[knot[3]], pattern = X[knot[1]] + X[knot[2]] - X[knot[0]], [1, -1, -1, 1]
    y[knot] = y[knot[0]] * np.array(pattern)
    return X * float(draw(st.sampled_from(units))), y
