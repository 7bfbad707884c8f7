"""A correct solution that works in columns, folds the bias into the weights and updates on the worst row."""

import numpy as np


def sign(z):
    return int(np.sign(z)) or 1


def flatten(image):
    return image.reshape(image.size, 1)


def with_ones(X):
    return np.insert(X, 0, 1.0, axis=1)


def predict(w, b, X):
    return 1 - 2 * (with_ones(X) @ np.r_[b, w].reshape(-1, 1) < 0)


def fewest_mistakes(candidates, X, y):
    thetas = np.array([[b, *w] for w, b in candidates])
    return ((thetas @ with_ones(X).T >= 0) == (y > 0)).sum(axis=1).argmax()


def separation_constraints(X, y):
    X *= y[:, None]
    A = np.unique(np.column_stack([X, y]), axis=0)
    return 2 * A, np.full((len(A), 1), 2.0)


def perceptron(X, y, max_updates):
    signed = with_ones(X) * y[:, None]
    theta, updates = np.zeros((signed.shape[1], 1)), ()
    while (signed @ theta).min() <= 0 and len(updates) < max_updates:
        worst = (signed @ theta).argmin()
        theta += signed[[worst]].T
        updates += (worst,)
    return theta[1:], theta[0], (signed @ theta).min() > 0, updates


if __name__ == "__main__":
    print(perceptron(np.array([[1.0], [2.0]]), np.array([-1, 1]), 100))
