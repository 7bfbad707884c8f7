"""pandas for nearly everything."""

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype


def clean(frame):
    parts = []
    for name, column in frame.items():
        if is_numeric_dtype(column):
            parts.append(column.fillna(column.quantile(0.5)))
        else:
            parts += [column.eq(value).rename(f"{name}={value}") for value in column.dropna().unique()]
    return pd.concat(parts[::-1], axis=1).astype(float)


def class_means(frame, label):
    return frame.pivot_table(index=label, aggfunc="mean").iloc[::-1]


def pairwise_distances(A, B):
    A, B = np.asarray(A), np.asarray(B)
    return np.sqrt(np.maximum((A**2).sum(axis=1)[:, None] - 2 * A @ B.T + (B**2).sum(axis=1), 0))


class KNNClassifier:
    def __init__(self, k):
        self.k = k

    def fit(self, X, y):
        self.X, self.y = X, np.asarray(y)
        return self

    def predict(self, X):
        is_near = pd.DataFrame(pairwise_distances(self.X, X)).rank(method="first") <= self.k
        return is_near.groupby(self.y).sum().idxmax()


class LinearRegression:
    def __init__(self, l2=0.0):
        self.l2 = l2

    def fit(self, X, y):
        table = pd.DataFrame(X).assign(y=y)
        scatter = table.cov() * (len(table) - 1)
        inverse = np.linalg.inv(scatter.iloc[:-1, :-1] + self.l2 * np.eye(X.shape[1]))
        self.coef_ = pd.Series(inverse @ scatter["y"].iloc[:-1].to_numpy())
        self.intercept_ = (table["y"] - pd.DataFrame(X).dot(self.coef_)).mean()
        return self

    def predict(self, X):
        return pd.DataFrame(X).dot(self.coef_) + self.intercept_


def logistic_loss(w, b, X, y):
    signs = 2 * y - 1
    margins = pd.Series(signs * (X @ w + b))
    slopes = -signs * (1 - np.tanh(margins / 2)) / 2
    return np.logaddexp(0, -margins).mean(), (X.T * slopes.to_numpy()).mean(axis=1), slopes.mean()


class LogisticRegression:
    def __init__(self, rate, epochs):
        self.rate, self.epochs = rate, epochs

    def fit(self, X, y):
        theta = np.zeros(X.shape[1] + 1)
        for *row, label in pd.concat([pd.DataFrame(X).assign(one=1.0, y=y)] * self.epochs).to_numpy():
            theta -= self.rate * (1 / (1 + np.exp(-theta @ row)) - label) * np.array(row)
        self.coef_, self.intercept_ = theta[:-1], theta[-1]
        return self

    def predict_proba(self, X):
        return pd.Series((1 + np.tanh((X @ self.coef_ + self.intercept_) / 2)) / 2)


class NaiveBayes:
    def __init__(self, alpha=1.0):
        self.alpha = alpha

    def fit(self, X, y):
        groups = pd.DataFrame(X).groupby(y)
        self.theta = (groups.sum() + self.alpha).div(groups.size() + 2 * self.alpha, axis=0)
        self.prior, self.classes_ = groups.size() / len(X), self.theta.index
        return self

    def predict_log_proba(self, X):
        theta = self.theta.to_numpy()
        joint = (
            X @ np.log(theta / (1 - theta)).T + np.log1p(-theta).sum(axis=1) + np.log(self.prior.to_numpy())
        )
        joint -= joint.max(axis=1, keepdims=True)
        return joint - np.log(np.exp(joint).sum(axis=1, keepdims=True))

    def sample(self, label, n):
        return np.random.rand(n, self.theta.shape[1]) < self.theta.loc[label].to_numpy()


train, validation = (pd.read_csv(f"data/{name}.csv") for name in ("train", "validation"))
y_train, y_validation = train.pop("label"), validation.pop("label")
guesses = pd.DataFrame(
    {k: KNNClassifier(k).fit(train, y_train).predict(validation) for k in (1, 3, 5, 9, 15)}
)
validation_errors = guesses.ne(y_validation, axis=0).mean().round(4)
