"""A correct solution in plain loops and lists, which follows the handout's method."""

import math


def dot(u, v):
    total = 0.0
    for j in range(len(u)):
        total += u[j] * v[j]
    return total


def margin(w, b, X, y):
    return min(y[i] * (dot(w, X[i]) + b) for i in range(len(X))) / math.sqrt(dot(w, w))


def support_vectors(w, b, X, y):
    least = margin(w, b, X, y)
    return [i for i in reversed(range(len(X))) if abs(margin(w, b, [X[i]], [y[i]]) - least) < 1e-6]


def hinge_objective(w, b, X, y, lam):
    value, grad_w, grad_b = 0.5 * lam * dot(w, w), [lam * weight for weight in w], 0
    for i in range(len(X)):
        agreement = y[i] * (dot(w, X[i]) + b)
        if agreement < 1:
            value += (1 - agreement) / len(X)
            grad_b -= y[i] / len(X)
            for j in range(len(w)):
                grad_w[j] -= y[i] * X[i][j] / len(X)
    return [value, grad_w, grad_b]


def hard_margin_svm(X, y):
    positives = [X[i] for i in range(len(X)) if y[i] == 1]
    negatives = [X[i] for i in range(len(X)) if y[i] == -1]
    features = range(len(X[0]))
    w = [positives[-1][j] - negatives[-1][j] for j in features]
    while True:
        p = min(positives, key=lambda x: dot(w, x))
        q = max(negatives, key=lambda x: dot(w, x))
        if dot(w, p) - dot(w, q) >= 0.99 * dot(w, w):
            return w, -(dot(w, p) + dot(w, q)) / 2
        u = [w[j] - p[j] + q[j] for j in features]
        t = min(1, dot(w, u) / dot(u, u))
        w = [w[j] - t * u[j] for j in features]


print("Two points:", hard_margin_svm([[0, 0], [2, 2]], [-1, 1]))
