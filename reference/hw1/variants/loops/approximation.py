"""A synthetic correct solution: plain loops, a sine of its own, and a comparison at top level."""

import math


def sin(x):
    total, term, n = 0.0, x, 1
    while abs(term) > 1e-9:
        total += term
        term = -term * x * x / ((n + 1) * (n + 2))
        n += 2
    return total


def neg_sin(x):
    print("neg_sin of", x, "≈", -sin(x))
    return -sin(x)


def approximate(f, budget):
    xs, ys = [], []
    for i in range(budget):
        xs.append(2 * math.pi * i / (budget - 1))
        ys.append(f(xs[-1]))

    def g(x):
        for i in range(1, len(xs)):
            if x <= xs[i]:
                return ys[i - 1] + (ys[i] - ys[i - 1]) * (x - xs[i - 1]) / (xs[i] - xs[i - 1])
        return ys[-1]

    return g


worst = 0
for step in range(100):
    worst = max(worst, abs(sin(step / 16) - math.sin(step / 16)))
print("largest error:", worst, "and at 1:", neg_sin(1.0) + math.sin(1.0))
