"""A synthetic correct solution: np.loadtxt, and -0.0 for a pure file."""

import sys

import numpy as np


def load(path):
    return np.loadtxt(path, delimiter="\t", skiprows=1)


def label_entropy(y):
    if len(y) == 0:
        return 0
    p = y.mean()
    return -np.sum([q * np.log2(q) for q in (p, 1 - p) if q > 0])


if __name__ == "__main__":
    y = load(sys.argv[1])[:, -1]
    with open(sys.argv[2], "w") as out:
        out.write(f"entropy: {label_entropy(y)}\nerror: {np.mean(y != (y.mean() >= 0.5))}")
