"""A correct solution that makes every free choice at random and returns NumPy types."""

import numpy as np

rng = np.random.default_rng()


def sign(z):
    return np.where(z < 0, -1.0, 1.0)


def flatten(image):
    return image.reshape(-1).astype(float)


def predict(w, b, X):
    return sign((X * w).sum(axis=1) + b)


def fewest_mistakes(candidates, X, y):
    accuracy = np.array([np.mean(predict(w, b, X) == y) for w, b in candidates])
    return rng.choice(np.flatnonzero(accuracy == accuracy.max()))


def separation_constraints(X, y):
    A = np.c_[X * y.reshape(-1, 1), y]
    lengths, order = np.linalg.norm(A, axis=1), rng.permutation(len(A))
    return (A / lengths[:, None])[order], (1 / lengths)[order]


def perceptron(X, y, max_updates):
    w, b, updates = np.zeros_like(X[0]), np.float64(0), []
    wrong = np.flatnonzero(predict(w, b, X) != y)
    while len(wrong) > 0 and len(updates) < max_updates:
        i = wrong[rng.integers(len(wrong))]
        w += y[i] * X[i]
        b += y[i]
        updates.append(i)
        wrong = np.flatnonzero(predict(w, b, X) != y)
    return w, b, np.bool_(len(wrong) == 0), np.array(updates)
