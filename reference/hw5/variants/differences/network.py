"""A synthetic correct solution: gradients by central differences, training by cross-entropy with momentum."""

import numpy as np


def depth(layers):
    return float(len(layers))


def width(layers):
    widest = 0
    for W, _ in layers:
        if W.shape[0] > widest:
            widest = W.shape[0]
    return widest


def forward(layers, X, activation):
    for W, b in layers:
        Z = np.hstack([X, np.ones((len(X), 1))]) @ np.vstack([W.T, b])
        match activation:
            case "sign":
                X = np.where(Z < 0, -1, 1)
            case "tanh":
                X = np.tanh(Z)
            case "sigmoid":
                X = np.exp(-np.logaddexp(0, -Z))
            case "relu":
                X = Z * (Z > 0)
    return X


def xor_network():
    return [(np.ones((2, 2)), np.array([0.0, -2.0])), (np.array([[1.0, -1.0]]), np.array([-2.0]))]


def gradients(layers, X, y):
    def loss():
        return np.mean((forward(layers, X, "tanh").ravel() - y) ** 2)

    def slopes(array):
        result = np.zeros(array.shape)
        for index in np.ndindex(array.shape):
            kept = array[index]
            array[index] = kept + 1e-6
            above = loss()
            array[index] = kept - 1e-6
            result[index] = (above - loss()) / 2e-6
            array[index] = kept
        return result

    return loss(), [(slopes(W), slopes(b)) for W, b in layers]


def gradient_descent(gradient, start, rate, steps):
    travelled = np.zeros(len(start))
    for _ in range(steps):
        travelled += gradient(start - rate * travelled)
    return (start - rate * travelled).reshape(-1, 1)


def train(X, y, hidden, seed):
    rng = np.random.default_rng(seed)
    sizes = [X.shape[1], *hidden, 1]
    Ws = [rng.normal(0, 0.6, sizes[k : k + 2]) for k in range(len(sizes) - 1)]
    bs = [rng.normal(0, 0.2, size) for size in sizes[1:]]
    speeds = [np.zeros_like(array) for array in Ws + bs]
    for _ in range(600):
        Hs = [X]
        for W, b in zip(Ws, bs, strict=True):
            Hs.append(np.tanh(Hs[-1] @ W + b))
        delta = (Hs.pop() - y[:, None]) / len(y)
        dWs, dbs = [], []
        for W, H in zip(Ws[::-1], Hs[::-1], strict=True):
            dWs.insert(0, H.T @ delta)
            dbs.insert(0, delta.sum(0))
            delta = (delta @ W.T) * (1 - H * H)
        for array, speed, slope in zip(Ws + bs, speeds, dWs + dbs, strict=True):
            speed[...] = 0.9 * speed - 0.05 * slope
            array += speed
    return [(W.T, b) for W, b in zip(Ws, bs, strict=True)]
