"""A synthetic correct solution: np.genfromtxt, an epsilon inside the logarithm, Windows line ends."""

import argparse

import numpy as np

parser = argparse.ArgumentParser()
parser.add_argument("source")
parser.add_argument("target", type=argparse.FileType("wb"))
args = parser.parse_args()

table = np.genfromtxt(args.source, delimiter="\t", dtype=str)
p = np.array([np.mean(table[1:, -1] == label) for label in "01"])
args.target.write(f"entropy: {-p @ np.log2(p + 1e-12):.5e}\r\nerror: {p.min():.5f}\r\n".encode())
