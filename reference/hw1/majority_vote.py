"""Majority vote as a whole program.

    python majority_vote.py TRAIN TEST TRAIN_OUT TEST_OUT METRICS_OUT

TRAIN and TEST are tab-separated files with a header. Every value is 0 or 1, and the label comes last.
Predict the most common label of TRAIN, or 1 in a tie. Write one prediction a line to TRAIN_OUT and
TEST_OUT, and two lines to METRICS_OUT:

    error(train): 0.250000
    error(test): 0.333333
"""

import sys
from pathlib import Path


def read_labels(path: str) -> list[int]:
    _header, *rows = Path(path).read_text().splitlines()
    return [int(row.split("\t")[-1]) for row in rows]


def majority(labels: list[int]) -> int:
    return 1 if labels.count(1) >= labels.count(0) else 0


def error(vote: int, labels: list[int]) -> float:
    return sum(label != vote for label in labels) / len(labels)


def main(train_in: str, test_in: str, train_out: str, test_out: str, metrics_out: str) -> None:
    train, test = read_labels(train_in), read_labels(test_in)
    vote = majority(train)
    Path(train_out).write_text(f"{vote}\n" * len(train))
    Path(test_out).write_text(f"{vote}\n" * len(test))
    metrics = f"error(train): {error(vote, train):.6f}\nerror(test): {error(vote, test):.6f}\n"
    Path(metrics_out).write_text(metrics)


if __name__ == "__main__":
    main(*sys.argv[1:])
