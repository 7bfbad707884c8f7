from itertools import count, permutations

import numpy as np
from hypothesis import assume
from hypothesis import strategies as st

from grader.strategies import Cases

generators = st.integers(0, 99_999).map(np.random.default_rng)


def clustering(X, centres):
    now, seen, margin = centres, [], np.inf  # the margin keeps every row clear of a tie
    while len(seen) < 2 or (seen[-1] != seen[-2]).any():
        squares = ((X[:, None] - now) ** 2).sum(axis=2)
        margin = np.diff(np.sort(squares)[:, :2]).min(initial=margin)
        seen.append(nearest := squares.argmin(axis=1))
        now = np.array([X[nearest == j].mean(axis=0) if j in nearest else old for j, old in enumerate(now)])
    emptied = any(len(set(each)) < len(centres) for each in seen)
    return {"X": X, "centres": centres, "rounds": len(seen) - 1, "margin": margin, "emptied": emptied}


@st.composite
def clusterings(draw, least, most, empty=False):
    rng, k, d = draw(generators), draw(st.integers(2, 4)), draw(st.integers(1, 4))
    for n in count():
        case = clustering(rng.integers(-20, 20, (k + 1 + n % 8, d)) / 2, rng.integers(-9, 9, (k, d)) / 1)
        if least <= case["rounds"] <= most and case["margin"] > 0.01 and case["emptied"] == empty:
            return case


def seeding(rows, k):
    X, chances = np.array(rows, float), {}
    for order in permutations(range(len(X)), k):
        squares = [((X[:, None] - X[list(order[:at])]) ** 2).sum(axis=2).min(axis=1) for at in range(1, k)]
        chances[order] = np.prod([D[row] / D.sum() for D, row in zip(squares, order[1:], strict=True)])
    return {"X": X, "k": k, "chances": {order: chance / len(X) for order, chance in chances.items()}}


one_cluster = [clustering(np.array([[1.0, n], [4.0, -2.0]]), np.zeros((1, 2))) for n in range(5)]
long_runs = [clustering(np.arange(n)[:, None] ** 1.1, np.arange(8)[:, None] ** 1.1 + 0.1) for n in (150, 240)]
LINE, PLANE = [[0], [1], [3], [4]], np.array([[0, 0], [2, 2], [-3, 0], [2, -1]])
firsts = Cases(fixed=[seeding(LINE, 1), seeding([[5, 5]], 1)], hidden_fixed=[seeding(PLANE, 1)])
seconds = Cases(fixed=[seeding(LINE[:3], 2), seeding(PLANE, 2)], hidden_fixed=[seeding(PLANE / 8, 2)])
laters = Cases(fixed=[seeding(LINE, 3), seeding(PLANE / 8, 4)], hidden_fixed=[seeding(PLANE, 3)])


@st.composite
def clouds(draw, shift=0, heights=(6, 9), widths=(2, 5)):
    rng, n, d = draw(generators), draw(st.integers(*heights)), draw(st.integers(*widths))
    rows = rng.integers(-6, 7, (n - 1, d)) / 2
    X, k = np.vstack([rows, -rows.sum(axis=0)]), draw(st.integers(1, min(d, n - 1)))
    assume((np.diff([*np.linalg.svd(X)[1] ** 2, 0])[:k] < -0.5).all())
    return {"X": X + shift * rng.choice([-2, -1, 1, 3], d), "k": k}


@st.composite
def rounds(draw, least=0, most=0.45):
    rng, n = draw(generators), draw(st.integers(2, 9))
    counts, y, wrong = rng.integers(1, 9, n), rng.choice([-1, 1], n), rng.permutation(n) < rng.integers(1, n)
    assume(least <= (error := counts[wrong].sum() / counts.sum()) <= most)
    return {"weights": counts / counts.sum(), "y": y, "predictions": np.where(wrong, -y, y), "error": error}


@st.composite
def ratings(draw, share=1.0, l2s=(1.0,), least=1):
    rng, (users, items, k) = draw(generators), [draw(st.integers(1, most)) for most in (4, 6, 3)]
    seen, V = rng.random((users, items)) < share, rng.integers(-4, 5, (items, k)) / 2
    R = np.where(seen, rng.integers(least, 11, seen.shape) / 2, rng.choice([0, -1, 3, 999], seen.shape))
    return {"R": R, "seen": seen, "V": V, "l2": draw(st.sampled_from(l2s))}
