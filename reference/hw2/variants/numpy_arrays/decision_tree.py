"""A synthetic correct solution: argparse, np.savetxt, used columns deleted, inspection.py imported."""

import argparse

import numpy as np
from inspection import label_entropy, load


class Tree:
    def __init__(self, data, columns, budget):
        y = data[:, -1]
        self.counts = np.bincount(y.astype(int), minlength=2)
        self.column = None
        if budget == 0 or not columns:
            return
        information = []
        for x in data[:, :-1].T:
            p = x.mean()
            information.append(
                label_entropy(y) - (1 - p) * label_entropy(y[x == 0]) - p * label_entropy(y[x == 1])
            )
        k = int(np.argmax(information))
        if information[k] > 0:
            self.column, rest = columns[k], columns[:k] + columns[k + 1 :]
            self.sides = [Tree(np.delete(data[data[:, k] == v], k, axis=1), rest, budget - 1) for v in (0, 1)]

    def predict(self, data):
        if self.column is None:
            return np.full(len(data), float(self.counts[1] >= self.counts[0]))
        return np.where(data[:, self.column] == 1, self.sides[1].predict(data), self.sides[0].predict(data))

    def show(self, names, file, level=1):
        print(f"[{self.counts[0]} 0/{self.counts[1]} 1]", file=file)
        if self.column is not None:
            for v in (0, 1):
                print("| " * level + f"{names[self.column]} = {v}: ", end="", file=file)
                self.sides[v].show(names, file, level + 1)


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    for name in ("train", "test", "depth", "train_out", "test_out", "metrics_out", "print_out"):
        parser.add_argument(name, type=int if name == "depth" else str)
    args = parser.parse_args()
    train, test = load(args.train), load(args.test)
    names = np.loadtxt(args.train, dtype=str, max_rows=1)
    tree = Tree(train, list(range(len(names) - 1)), args.depth)
    np.savetxt(args.train_out, tree.predict(train))
    np.savetxt(args.test_out, tree.predict(test))
    with open(args.metrics_out, "w") as file:
        for name, data in (("train", train), ("test", test)):
            print(f"error({name}):", np.mean(tree.predict(data) != data[:, -1]), file=file)
    with open(args.print_out, "w") as file:
        tree.show(names, file)
