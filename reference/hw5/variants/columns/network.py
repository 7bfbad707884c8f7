"""A synthetic correct solution: examples as columns, in-place updates, mini-batches, prints and a demo."""

import numpy as np


def depth(layers):
    return np.int64(len(layers))


def width(layers):
    return np.max([layer[0].shape[0] for layer in layers])


def forward(layers, X, activation):
    H = X.T
    for W, b in layers:
        H = W.dot(H) + b.reshape(-1, 1)
        if activation == "relu":
            H[H < 0] = 0
        elif activation == "sigmoid":
            H = 1.0 / (1.0 + np.exp(-np.clip(H, -50, 50)))
        elif activation == "tanh":
            H = np.tanh(H)
        else:
            H = 2 * (H >= 0).astype(int) - 1
    return H.T


def xor_network():
    first = [np.array([[0.3, 0.3], [0.7, 0.7]]), np.array([[0.1], [-0.1]])]
    second = [np.array([[1, -1]]), np.array([-1.5])]
    copy = [np.array([[2.0]]), np.array([0.0])]
    return first, second, copy


def gradients(layers, X, y):
    inputs, scores = [X.T], []
    for W, b in layers:
        scores.append(W @ inputs[-1] + b.reshape(-1, 1))
        inputs.append(np.tanh(scores[-1]))
    residual = inputs.pop() - y[None, :]
    back = 2 * residual
    result = [None] * len(layers)
    for k in range(len(layers))[::-1]:
        back = back / np.cosh(scores[k]) ** 2
        result[k] = (back @ inputs[k].T / y.size, back.mean(axis=1, keepdims=True))
        back = layers[k][0].T @ back
    return np.square(residual).sum() / y.size, tuple(result)


def gradient_descent(gradient, start, rate, steps):
    for _ in range(steps):
        start -= rate * gradient(start)
    return start


def train(X, y, hidden, seed):
    np.random.seed(seed)
    hidden.append(1)
    best, best_loss = None, np.inf
    for attempt in range(3):
        layers, fan_in = [], X.shape[1]
        for size in hidden:
            limit = np.sqrt(6 / (fan_in + size))
            layers.append([np.random.uniform(-limit, limit, (size, fan_in)), np.zeros((size, 1))])
            fan_in = size
        for _ in range(1500):
            batch = np.random.permutation(len(X))[:16]
            for layer, (dW, db) in zip(layers, gradients(layers, X[batch], y[batch])[1], strict=True):
                layer[0] -= 0.05 * dW
                layer[1] -= 0.05 * db
        loss = gradients(layers, X, y)[0]
        print(f"attempt {attempt}: loss ≈ {loss:.4f}")
        if loss < best_loss:
            best, best_loss = layers, loss
        if loss < 0.1:
            break
    return best


print(forward([(np.eye(2), np.zeros(2))], np.ones((1, 2)), "tanh"))
