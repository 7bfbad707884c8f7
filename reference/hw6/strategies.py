"""Cases for homework 6. A seed and a few sizes are drawn, and NumPy fills in numbers that are short to read."""

from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import regression
from hypothesis import strategies as st

from grader import expect, passes
from grader.strategies import Cases

Drawn = dict[str, Any]
Rng = np.random.Generator

WORDS = ["red", "blue", "dark green", "a", "B", "10", "n_a", "x-y"]
NAMES = ["age", "size", "colour", "city", "x1", "unit_price", "kind", "home town"]
LABELS = ["cat", "dog", "ox", "catfish", "B", "10", "9"]


def cases(make: Callable[..., Drawn], public: int = 12, hidden: int = 30, **options: Any) -> Cases:
    """`make` takes a generator and a size from 1 to 8."""
    strategy = st.builds(
        lambda seed, size: make(np.random.default_rng([seed, size]), size, **options),
        st.integers(0, 2**32),
        st.integers(1, 8),
    )
    return Cases(strategy, public=public, hidden=hidden)


def grid(rng: Rng, *shape: int, most: int = 4, unit: float = 0.5) -> np.ndarray:
    return rng.integers(-most, most + 1, shape) * unit


def with_gaps(rng: Rng, values: np.ndarray, gap: Any) -> np.ndarray:
    values[rng.choice(len(values), rng.integers(1, len(values) // 2 + 1), replace=False)] = gap
    return values


def frame(rng: Rng, size: int, numbers: str = "", texts: str = "", own_index: bool = False) -> Drawn:
    """`numbers` and `texts` are "whole" or "gaps", or empty for no such columns."""
    rows, names, columns = 3 + size, iter(rng.permutation(NAMES).tolist()), {}
    for _ in range(rng.integers(0 if texts and not own_index else 1, 2 + size // 3) if numbers else 0):
        values = rng.integers(-3, 7, rows) ** 3 * rng.choice([1.0, 0.25])
        columns[next(names)] = with_gaps(rng, values, np.nan) if numbers == "gaps" else values
    if size > 3:
        columns[next(names)] = rng.integers(0, 3, rows)
    for _ in range(rng.integers(1, 2 + size // 3) if texts else 0):
        values = rng.choice(rng.permutation(WORDS)[: rng.integers(1, 5)], rows).astype(object)
        # The one type of text column that every version of pandas reads alike.
        values = with_gaps(rng, values, np.nan) if texts == "gaps" else values
        columns[next(names)] = pd.Series(values, dtype=object)
    table = pd.DataFrame({name: columns[name] for name in rng.permutation(list(columns)).tolist()})
    if own_index:
        order = rng.permutation(rows + 3)[:rows]
        table.index = pd.Index([f"r{at}" for at in order], dtype=object) if size % 2 else order
    return {"frame": table}


numeric_frames = cases(frame, numbers="gaps")
mixed_frames = cases(frame, numbers="whole", texts="whole")
frames_missing_text = cases(frame, 8, 20, numbers="whole", texts="gaps")
indexed_frames = cases(frame, 8, 20, numbers="gaps", texts="whole", own_index=True)


def labelled_frame(rng: Rng, size: int) -> Drawn:
    rows, (label, *names) = 3 + 2 * size, rng.permutation([*NAMES, "label"]).tolist()
    values = rng.permutation(LABELS).astype(object) if rng.random() < 0.7 else rng.permutation(7) - 1
    table = pd.DataFrame(
        {
            name: grid(rng, rows, most=20, unit=[1, 0.25][at % 2])
            for at, name in enumerate(names[: 1 + size // 2])
        }
    )
    classes = rng.choice(values[: rng.integers(1, 3 + size // 3)], rows)
    table.insert(int(rng.integers(0, table.shape[1] + 1)), label, pd.Series(classes, dtype=classes.dtype))
    table.index = rng.permutation(rows) if size > 4 else table.index
    return {"frame": table, "label": label}


labelled_frames = cases(labelled_frame)


def two_sets(rng: Rng, size: int, overlap: bool = False) -> Drawn:
    rows, others = rng.integers(1, size + 2, 2)
    if overlap:  # tenths, for which |a|² - 2 a·b + |b|² is seldom exactly 0
        A = grid(rng, rows + 1, size + 1, most=100, unit=1) / 10
        return {"A": A, "B": rng.permutation(np.vstack([A, grid(rng, others - 1, size + 1)]))}
    features = rng.integers(1, size + 2)
    while True:
        A, B = (grid(rng, count, features, most=4 * size, unit=0.25) for count in (rows, others))
        if regression.pairwise_distances(A, B).all():
            return {"A": A, "B": B}


point_sets = cases(two_sets, 20, 50)
overlapping_sets = cases(two_sets, overlap=True)


def neighbours(rng: Rng, size: int, ks: list[int], labels: int, tie: bool = False) -> Drawn:
    """`winners` has the labels with the most votes, for each query. Whole numbers keep distances exact."""
    while True:
        k, features = int(rng.choice(ks[: 1 + size // 2])), rng.integers(1, 3 + size // 3)
        X = grid(
            rng, k + rng.integers(0 if k > 1 else 1, 2 * size + 2), features, most=9 + 3 * size, unit=1.0
        )
        y = rng.choice(rng.permutation(LABELS)[:labels], len(X))
        queries, winners = [], []
        for query in grid(rng, 12, features, most=9 + 3 * size, unit=1.0):
            squares = ((X - query) ** 2).sum(axis=1)
            votes = Counter(y[np.argsort(squares)[:k]].tolist())
            best = [label for label in votes if votes[label] == max(votes.values())]
            if len(set(squares)) == len(X) and squares.all() and (len(best) > 1) == tie:
                queries.append(query)
                winners.append(best)
        if queries and len(set(y)) > 1:
            return {"k": k, "X": X, "y": y, "Z": np.array(queries[:size]), "winners": winners[:size]}


single_neighbours = cases(neighbours, ks=[1], labels=2)
clear_votes = cases(neighbours, 20, 50, ks=[3, 5, 4, 7, 9], labels=2)
many_labels = cases(neighbours, ks=[1, 5, 4, 7, 6], labels=5)
tied_votes = cases(neighbours, ks=[2, 4, 5, 6], labels=4, tie=True)


def regression_case(rng: Rng, size: int, l2: float = 0) -> Drawn:
    while True:
        features = rng.integers(1, 2 + size // 2)
        rows = rng.integers(2 if l2 else features + 2, features + 3 + 2 * size)
        X, y = grid(rng, rows, features) + rng.integers(-2, 3, features), grid(rng, rows, most=12) + 2
        design = np.column_stack([X, np.ones(rows)])
        if np.linalg.cond(design.T @ design + np.diag([l2] * features + [0])) < 300:
            return {"l2": l2, "X": X, "y": y, "Z": grid(rng, rng.integers(1, 5), features)}


plain_regressions = cases(regression_case)
ridge_regressions = cases(lambda rng, size: regression_case(rng, size, [0.5, 2, 3.0, 10.0][rng.integers(4)]))


def loss_case(rng: Rng, size: int, extreme: bool = False) -> Drawn:
    while True:
        rows, features = rng.integers(1, size + 2), rng.integers(1, 2 + size // 2)
        X, y = grid(rng, rows, features), rng.integers(0, 2, rows)
        w, b = grid(rng, features, unit=100.0 if extreme else 0.25), float(grid(rng, 1)[0])
        largest = np.abs(X @ w + b).max()
        if 750 < largest <= 1000 if extreme else largest < 5:
            return {"w": w, "b": b, "X": X, "y": y, "answer": regression.logistic_loss(w, b, X, y)}


ordinary_scores = cases(loss_case, 20, 50)
extreme_scores = cases(loss_case, extreme=True)


def descent(rng: Rng, size: int, one_row: bool = False) -> Drawn:
    features = rng.integers(1, 2 + size // 2)
    rows = 1 if one_row else rng.integers(2, size + 3)
    return {
        "rate": [0.1, 0.5, 0.25, 0.05][rng.integers(4)],
        "epochs": int(rng.integers(1, 2 + size // 2)),
        "X": grid(rng, rows, features, most=3),
        "y": rng.permutation(np.arange(rows) + rng.integers(2)) % 2,
        "Z": grid(rng, rng.integers(1, 5), features, most=3),
    }


single_steps = cases(descent, one_row=True)
descents = cases(descent)


def classes(rng: Rng, size: int, equal: bool, features: int = 0) -> Drawn:
    names = rng.permutation(LABELS)[: 2 + size // 4]
    counts = np.full(len(names), 1 + size // 2) if equal else rng.permutation(len(names) + size // 2) + 1
    y = rng.permutation(np.repeat(names, counts[: len(names)]))
    if equal:  # the labels first appear in sorted order, so that leaving them unsorted costs elsewhere only
        seen = list(dict.fromkeys(y))
        y = np.sort(names)[[seen.index(label) for label in y]]
    features = features or rng.integers(1, size + 2)
    X, Z = (rng.integers(0, 2, (rows, features)).astype(float) for rows in (len(y), rng.integers(1, 4)))
    return {"alpha": [0.5, 2, 0.1, 3.0][rng.integers(4)], "X": X, "y": y, "Z": Z}


def wide(rng: Rng, size: int) -> Drawn:
    """The first query is a training row, which makes every other class less likely than the smallest float."""
    case = classes(rng, min(size, 4), equal=True, features=3000)
    case["X"][:, :2500] = (case["y"] == case["y"][0])[:, np.newaxis]
    return case | {"Z": np.vstack([case["X"][:1], case["Z"][:1]])}


equal_classes = cases(classes, equal=True)
unequal_classes = cases(classes, equal=False)
wide_classes = cases(wide, 2, 5)


def two_fits(make: Callable[[Rng, int], Drawn], kind: type, method: str, *keys: str) -> Cases:
    """A case, and older data of the same width from which the solution learns something else."""

    def pair(rng: Rng, size: int) -> Drawn:
        while True:
            case, old = make(rng, min(size, 4)), make(rng, 4)
            settings, X, y, Z = [case[key] for key in keys], case["X"], case["y"], case["Z"]
            if old["X"].shape[1] == X.shape[1]:
                now, then = (
                    getattr(kind(*settings).fit(each["X"], each["y"]), method)(Z) for each in (case, old)
                )
                if now.shape != then.shape or not passes(
                    lambda a, b: expect(a).equals(b, atol=0.05), now, then
                ):
                    return {
                        "settings": settings,
                        "X": X,
                        "y": y,
                        "Z": Z,
                        "old_X": old["X"],
                        "old_y": old["y"],
                    }

    return cases(pair, 6, 12)


knn_fits = two_fits(lambda rng, size: neighbours(rng, size, [1], 3), regression.KNNClassifier, "predict", "k")
linear_fits = two_fits(regression_case, regression.LinearRegression, "predict", "l2")
logistic_fits = two_fits(descent, regression.LogisticRegression, "predict_proba", "rate", "epochs")
bayes_fits = two_fits(
    lambda rng, size: classes(rng, size, equal=False), regression.NaiveBayes, "predict_log_proba", "alpha"
)


def population(rng: Rng, size: int, rows: int, alpha: float) -> Drawn:
    """Within a class the features go together, so that copying training rows is not drawing independently."""
    names, features = rng.permutation(LABELS)[:2], 2 + size // 5
    shares = (
        rng.permutation([0.1, 0.3, 0.7, 0.9])[:features]
        if rows > 4
        else rng.permutation([0, 1, 0])[:features]
    )
    own = (np.arange(rows)[:, np.newaxis] < np.round(rows * shares)).astype(float)
    X, y = np.vstack([own, 1 - own]), np.repeat(names, rows)
    chances = (own.sum(axis=0) + alpha) / (rows + 2 * alpha)
    return {"alpha": alpha, "X": X, "y": y, "label": str(names[0]), "chances": chances}


def small_population(rng: Rng, size: int) -> Drawn:
    case = population(rng, size, int(rng.integers(2, 5)), [1.0, 2.0, 0.5][rng.integers(3)])
    posterior = regression.NaiveBayes(case["alpha"]).fit(case["X"], case["y"]).predict_log_proba(case["X"])
    return case | {"posterior": posterior, "large": population(rng, size, 100, 0.01)}


# With so small an alpha, a mistake in `fit`'s smoothing does not show, and so costs nothing here.
large_populations = cases(population, 4, 8, rows=100, alpha=0.01)
small_populations = cases(small_population, 4, 8)


def errors_at(*ks: int) -> Drawn:
    return {"errors": {k: float(regression.validation_errors[k]) for k in ks}}


validation_errors = Cases(fixed=[errors_at(1, 9)], hidden_fixed=[errors_at(3, 5, 15)])


def labelled_rows(part: str) -> Drawn:
    table = pd.read_csv(Path(__file__).parent / "hidden_data" / "test_labels.csv")
    own = table[table["part"] == part]
    return {
        "ids": table["id"].tolist(),
        "labels": dict(zip(own["id"].tolist(), own["label"].tolist(), strict=True)),
    }


test_rows = Cases(public_fixed=[labelled_rows("leaderboard")], hidden_fixed=[labelled_rows("graded")])
