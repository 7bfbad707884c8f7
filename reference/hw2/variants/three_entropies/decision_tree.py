"""A synthetic correct solution: named columns, a stack for recursion, H(X) + H(Y) - H(X, Y), no tolerance."""

import sys

import numpy as np


def bits(codes):
    p = np.bincount(codes) / codes.size
    p = p[p > 0]
    return -np.dot(p, np.log(p) / np.log(2))


def main():
    columns = [(name, int) for name in np.loadtxt(sys.argv[1], dtype=str, max_rows=1).tolist()]
    tables = [np.loadtxt(path, dtype=columns, skiprows=1) for path in sys.argv[1:3]]
    *features, target = tables[0].dtype.names
    guesses = [np.zeros(len(table), dtype=int) for table in tables]
    lines = []
    stack = [("", 0, [np.arange(len(table)) for table in tables])]
    while stack:
        prefix, depth, reached = stack.pop()
        here = tables[0][reached[0]]
        y = here[target]
        lines.append(f"{prefix}[{np.sum(y == 0)} 0/{np.sum(y == 1)} 1]")
        for guess, indices in zip(guesses, reached, strict=True):
            guess[indices] = 2 * y.sum() >= y.size
        if depth == int(sys.argv[3]) or y.min() == y.max():
            continue
        scores = {name: bits(here[name]) + bits(y) - bits(2 * here[name] + y) for name in features}
        name = max(scores, key=scores.get)
        if scores[name] == 0:
            continue
        for value in (1, 0):
            below = [
                indices[table[name][indices] == value] for table, indices in zip(tables, reached, strict=True)
            ]
            stack.append(("| " * (depth + 1) + f"{name} = {value}: ", depth + 1, below))

    for path, guess in zip(sys.argv[4:6], guesses, strict=True):
        np.savetxt(path, guess, fmt="%d", newline="\r\n")
    errors = [np.abs(guess - table[target]).mean() for guess, table in zip(guesses, tables, strict=True)]
    with open(sys.argv[6], "w") as file:
        file.write("error(train): {:.4f}\nerror(test): {:.4f}".format(*errors))
    with open(sys.argv[7], "w") as file:
        file.write("\n".join(lines))
    sys.exit(0)


main()
