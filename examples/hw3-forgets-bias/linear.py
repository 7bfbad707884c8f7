"""A synthetic submission for homework 3. It is correct, except that the perceptron never updates its bias."""

import numpy as np


def sign(z):
    return 1 if z >= 0 else -1


def flatten(image):
    return image.reshape(-1)


def predict(w, b, X):
    return np.array([sign(score) for score in X @ w + b])


def fewest_mistakes(candidates, X, y):
    counts = [int((predict(w, b, X) != y).sum()) for w, b in candidates]
    return counts.index(min(counts))


def separation_constraints(X, y):
    A = np.array([[*(y[i] * X[i]), y[i]] for i in range(len(X))])
    return A, np.ones(len(X))


def perceptron(X, y, max_updates):
    w = np.zeros(X.shape[1])
    b = 0.0
    updates = []
    converged = False
    while not converged:
        converged = True
        for i in range(len(X)):
            if sign(w @ X[i] + b) != y[i]:
                if len(updates) == max_updates:
                    return w, b, False, updates
                w = w + y[i] * X[i]
                updates.append(i)
                converged = False
    return w, b, converged, updates
