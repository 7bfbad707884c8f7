"""A synthetic correct solution: plain Python lists and loops, one row at a time."""

import math
import random


def depth(layers):
    count = 0
    for _ in layers:
        count += 1
    return count


def width(layers):
    return sorted(len(W) for W, _ in layers)[-1]


def activate(z, name):
    if name == "sign":
        return -1 if z < 0 else 1
    if name == "tanh":
        return math.tanh(z)
    if name == "sigmoid":
        return 1 / (1 + math.exp(-z))
    return z if z > 0 else 0


def trace(layers, x, name):
    values = [list(x)]
    for W, b in layers:
        outputs = []
        for j in range(len(W)):
            z = b[j]
            for i, value in enumerate(values[-1]):
                z += W[j][i] * value
            outputs.append(activate(z, name))
        values.append(outputs)
    return values


def forward(layers, X, activation):
    return [trace(layers, x, activation)[-1] for x in X]


def xor_network():
    return [([[1, -1], [-1, 1]], [-1, -1]), ([[1, 1]], [0])]


def gradients(layers, X, y):
    n = len(X)
    loss = 0.0
    grads = [[[[0.0] * len(row) for row in W], [0.0] * len(b)] for W, b in layers]
    for x, target in zip(X, y, strict=True):
        values = trace(layers, x, "tanh")
        loss += (values[-1][0] - target) ** 2 / n
        blame = [2 * (values[-1][0] - target) / n]
        for k in range(len(layers) - 1, -1, -1):
            earlier = [0.0] * len(values[k])
            for j, output in enumerate(values[k + 1]):
                delta = blame[j] * (1 - output) * (1 + output)
                grads[k][1][j] += delta
                for i, value in enumerate(values[k]):
                    grads[k][0][j][i] += delta * value
                    earlier[i] += delta * layers[k][0][j][i]
            blame = earlier
    return [loss, grads]


def gradient_descent(gradient, start, rate, steps):
    point = [float(value) for value in start]
    while steps > 0:
        slope = gradient(point)
        point = [point[i] - rate * slope[i] for i in range(len(point))]
        steps -= 1
    return point


def train(X, y, hidden, seed):
    random.seed(seed)
    rows = list(zip(X.tolist(), y.tolist(), strict=True))
    sizes = [len(X[0])] + hidden + [1]
    for _ in range(10):
        layers = []
        for k in range(1, len(sizes)):
            W = [[random.uniform(-0.7, 0.7) for _ in range(sizes[k - 1])] for _ in range(sizes[k])]
            layers.append((W, [random.uniform(-0.5, 0.5) for _ in W]))
        for _ in range(4000 // len(rows)):
            random.shuffle(rows)
            total = 0
            for x, target in rows:
                loss, grads = gradients(layers, [x], [target])
                total += loss
                for (W, b), (dW, db) in zip(layers, grads, strict=True):
                    for j in range(len(W)):
                        b[j] -= 0.03 * db[j]
                        for i in range(len(W[j])):
                            W[j][i] -= 0.03 * dW[j][i]
            if total / len(rows) < 0.08:
                return layers
    return layers
