"""Homework 2: learn a decision tree, predict with it and print it.

    python decision_tree.py TRAIN TEST MAX_DEPTH TRAIN_OUT TEST_OUT METRICS_OUT PRINT_OUT

TRAIN and TEST are tab-separated tables of 0s and 1s with a header; the label is the last column.

Split on the feature with the most mutual information (the first column among equals), but only while that is
above 0 and the node's depth is below MAX_DEPTH. The root has depth 0. A leaf predicts its majority; a tie, 1.

TRAIN_OUT and TEST_OUT get one prediction a line. METRICS_OUT gets two lines:

    error(train): 0.214286
    error(test): 0.285714

PRINT_OUT gets the tree, depth first, the 0 branch first, with each node's counts of label 0 and label 1:

    [14 0/14 1]
    | chest_pain = 0: [4 0/12 1]
    | | thalassemia = 0: [3 0/4 1]
    | | thalassemia = 1: [1 0/8 1]
    | chest_pain = 1: [10 0/2 1]
"""

import math
import sys
from pathlib import Path

Rows = list[list[int]]

ROUNDING = 1e-9


class Node:
    """A leaf, until it is given a feature and a child for each of its values."""

    def __init__(self, rows: Rows) -> None:
        self.zeros, self.ones = label_counts(rows)
        self.feature = 0
        self.children: list[Node] = []


def read_table(path: str) -> tuple[list[str], Rows]:
    header, *lines = Path(path).read_text().splitlines()
    return header.split("\t"), [[int(cell) for cell in line.split("\t")] for line in lines]


def label_counts(rows: Rows) -> tuple[int, int]:
    ones = sum(row[-1] for row in rows)
    return len(rows) - ones, ones


def label_entropy(rows: Rows) -> float:
    return -sum(count / len(rows) * math.log2(count / len(rows)) for count in label_counts(rows) if count)


def branches(rows: Rows, feature: int) -> list[Rows]:
    return [[row for row in rows if row[feature] == value] for value in (0, 1)]


def gain(rows: Rows, feature: int) -> float:
    remaining = sum(len(part) / len(rows) * label_entropy(part) for part in branches(rows, feature))
    return label_entropy(rows) - remaining


def grow(rows: Rows, max_depth: int, depth: int = 0) -> Node:
    node = Node(rows)
    if depth < max_depth:
        # A feature used further up is constant here, so its gain is 0.
        gains = [gain(rows, feature) for feature in range(len(rows[0]) - 1)]
        if max(gains) > ROUNDING:
            node.feature = next(j for j, value in enumerate(gains) if max(gains) - value < ROUNDING)
            node.children = [grow(part, max_depth, depth + 1) for part in branches(rows, node.feature)]
    return node


def predict(node: Node, row: list[int]) -> int:
    while node.children:
        node = node.children[row[node.feature]]
    return 1 if node.ones >= node.zeros else 0


def error_rate(tree: Node, rows: Rows) -> float:
    return sum(predict(tree, row) != row[-1] for row in rows) / len(rows)


def printout(node: Node, names: list[str], depth: int = 0) -> str:
    text = f"[{node.zeros} 0/{node.ones} 1]\n"
    for value, child in enumerate(node.children):
        text += "| " * (depth + 1) + f"{names[node.feature]} = {value}: " + printout(child, names, depth + 1)
    return text


def main(arguments: list[str]) -> None:
    train_in, test_in, max_depth, train_out, test_out, metrics_out, print_out = arguments
    names, train = read_table(train_in)
    _, test = read_table(test_in)
    tree = grow(train, int(max_depth))

    Path(train_out).write_text("".join(f"{predict(tree, row)}\n" for row in train))
    Path(test_out).write_text("".join(f"{predict(tree, row)}\n" for row in test))
    train_error, test_error = error_rate(tree, train), error_rate(tree, test)
    Path(metrics_out).write_text(f"error(train): {train_error:.6f}\nerror(test): {test_error:.6f}\n")
    Path(print_out).write_text(printout(tree, names))


if __name__ == "__main__":
    main(sys.argv[1:])
