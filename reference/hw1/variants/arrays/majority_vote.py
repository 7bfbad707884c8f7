"""A synthetic correct solution: argparse, labels in scientific notation, and an unused import."""

import argparse

import numpy as np
import pandas as pd  # noqa: F401

if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    for name in ("train_input", "test_input", "train_out", "test_out", "metrics_out"):
        parser.add_argument(name)
    args = parser.parse_args()

    train = np.genfromtxt(args.train_input, delimiter="\t", skip_header=1)[:, -1]
    test = np.loadtxt(args.test_input, skiprows=1)[:, -1]
    vote = float(train.mean() >= 0.5)
    np.savetxt(args.train_out, np.full(len(train), vote))
    np.savetxt(args.test_out, np.full(len(test), vote))
    with open(args.metrics_out, "w") as out:
        print(f"error(train): {np.mean(train != vote):e}", file=out)
        print(f"error(test): {np.mean(test != vote):e}", file=out)
