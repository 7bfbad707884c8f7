"""Homework 2: how mixed are the labels before any split?

    python inspection.py INPUT OUTPUT

INPUT is a tab-separated table of 0s and 1s with a header; the label is the last column.
OUTPUT gets the labels' entropy in bits, and the error rate of a majority vote:

    entropy: 0.970951
    error: 0.400000
"""

import math
import sys
from pathlib import Path


def main(source: str, target: str) -> None:
    lines = Path(source).read_text().splitlines()[1:]
    labels = [line.split("\t")[-1] for line in lines]
    shares = [labels.count(label) / len(labels) for label in set(labels)]
    entropy = sum(p * math.log2(1 / p) for p in shares)
    error = 1 - max(shares)
    Path(target).write_text(f"entropy: {entropy:.6f}\nerror: {error:.6f}\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
