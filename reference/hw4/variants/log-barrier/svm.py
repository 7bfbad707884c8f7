"""A correct solution in columns, with a folded bias, numerical gradients and an interior-point solver."""

import numpy as np


def signed_rows(X, y):
    return y.reshape(-1, 1) * np.hstack([X, np.ones((len(X), 1))])


def distances(w, b, X, y):
    return signed_rows(X, y) @ np.append(w, b).reshape(-1, 1) * (w @ w) ** -0.5


def margin(w, b, X, y):
    return -np.max(-distances(w, b, X, y), axis=0)


def support_vectors(w, b, X, y):
    return np.argwhere(distances(w, b, X, y)[:, 0] <= margin(w, b, X, y) + 1e-6)


def hinge_objective(w, b, X, y, lam):
    A, theta, h = signed_rows(X, y), np.append(w, b), 1e-6

    def value(point):
        return np.clip(1 - A @ point, 0, None).mean() + lam * np.square(point[:-1]).sum() / 2

    slopes = np.array([[value(theta + nudge) - value(theta - nudge)] for nudge in h * np.eye(len(theta))])
    return value(theta), slopes[:-1] / (2 * h), slopes[-1] / (2 * h)


def hard_margin_svm(X, y):
    centre = X.mean(axis=0)
    scale = np.abs(X - centre).max()
    A = signed_rows((X - centre) / scale, y)
    penalty = np.diag([1.0] * X.shape[1] + [0.0])
    theta, slack, price = np.zeros(A.shape[1]), np.ones(len(A)), np.ones(len(A))
    while True:
        unmet, barrier = 1 + slack - A @ theta, 0.2 * np.mean(slack * price)
        if barrier < 1e-7 and np.abs(unmet).max() < 1e-7:
            w = theta[:-1] / scale
            return w.reshape(-1, 1), np.array([theta[-1] - w @ centre])
        pull = (barrier + price * unmet) / slack
        d_theta = np.linalg.solve(penalty + A.T * (price / slack) @ A, A.T @ pull - penalty @ theta)
        d_slack = A @ d_theta - unmet
        d_price = (barrier - price * d_slack) / slack - price
        step = 0.9 / max(0.9, *(-d_slack / slack), *(-d_price / price))
        theta, slack, price = theta + step * d_theta, slack + step * d_slack, price + step * d_price


if __name__ == "__main__":
    print(hard_margin_svm(np.array([[0.0], [2.0]]), np.array([-1, 1])))
