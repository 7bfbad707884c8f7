"""NumPy and SciPy's routines, with scikit-learn where the handout allows it."""

import numpy as np
import pandas as pd
from scipy.special import expit, log_expit, log_softmax
from sklearn.base import BaseEstimator
from sklearn.neighbors import KNeighborsClassifier


def clean(frame):
    result = pd.DataFrame(index=frame.index)
    for name in frame:
        values = frame[name].to_numpy()
        if values.dtype == object:
            codes, words = pd.factorize(values)
            for code, word in enumerate(words):
                result[name + "=" + word] = np.uint8(codes == code)
        else:
            result[name] = np.nan_to_num(values, nan=np.nanmedian(values))
    return result


def class_means(frame, label):
    values, codes = np.unique(frame[label].to_numpy(), return_inverse=True)
    members, others = np.eye(len(values))[codes].T, frame.drop(columns=label)
    means = members @ others.to_numpy(float) / members.sum(axis=1, keepdims=True)
    return pd.DataFrame(means, index=values, columns=others.columns)


def pairwise_distances(A, B):
    differences = A[:, None, :] - B[None, :, :]
    return np.einsum("ijk,ijk->ij", differences, differences) ** 0.5


class KNNClassifier(BaseEstimator):
    def __init__(self, k):
        self.k = k

    def fit(self, X, y):
        self.X_ = X
        self.classes_, self.codes_ = np.unique(y, return_inverse=True)
        return self

    def predict(self, X):
        nearest = np.argpartition(pairwise_distances(X, self.X_), self.k - 1, axis=1)[:, : self.k]
        return self.classes_[np.eye(len(self.classes_))[self.codes_[nearest]].sum(axis=1).argmax(axis=1)]


class LinearRegression:
    def __init__(self, l2=0.0):
        self.l2 = l2

    def fit(self, X, y):
        n, d = X.shape
        design = np.block([[X, np.ones((n, 1))], [np.sqrt(self.l2) * np.eye(d), np.zeros((d, 1))]])
        self.theta = np.linalg.lstsq(design, np.append(y, np.zeros(d)), rcond=None)[0]
        return self

    @property
    def coef_(self):
        return self.theta[:-1]

    @property
    def intercept_(self):
        return self.theta[-1]

    def predict(self, X):
        return np.c_[X, np.ones(len(X))] @ self.theta


def logistic_loss(w, b, X, y):
    s = X @ w + b
    return (
        -np.mean(y * log_expit(s) + (1 - y) * log_expit(-s)),
        X.T @ (expit(s) - y) / len(y),
        (expit(s) - y).mean(),
    )


class LogisticRegression:
    def __init__(self, rate, epochs):
        self.rate, self.epochs = rate, epochs

    def fit(self, X, y):
        self.coef_, self.intercept_ = np.zeros(X.shape[1]), 0.0
        for step in range(self.epochs * len(X)):
            i = step % len(X)
            _, grad_w, grad_b = logistic_loss(self.coef_, self.intercept_, X[i : i + 1], y[i : i + 1])
            self.coef_ -= self.rate * grad_w
            self.intercept_ -= self.rate * grad_b
        return self

    def predict_proba(self, X):
        return expit(X @ self.coef_ + self.intercept_)


class NaiveBayes:
    def __init__(self, alpha=1.0):
        self.alpha = alpha

    def fit(self, X, y):
        self.classes_ = np.unique(y)
        members = self.classes_[:, None] == y
        self.prior = members.mean(axis=1)
        self.theta = (members @ X + self.alpha) / (members.sum(axis=1)[:, None] + 2 * self.alpha)
        return self

    def predict_log_proba(self, X):
        chances = np.where(X[:, None, :] == 1, self.theta, 1 - self.theta)
        return log_softmax(np.log(chances).sum(axis=2) + np.log(self.prior), axis=1)

    def sample(self, label, n):
        theta = self.theta[np.searchsorted(self.classes_, label)]
        return np.column_stack([np.random.choice([0.0, 1.0], n, p=[1 - p, p]) for p in theta])


train, validation = pd.read_csv("data/train.csv"), pd.read_csv("data/validation.csv")
validation_errors = {}
for k in np.array([1, 3, 5, 9, 15]):
    model = KNeighborsClassifier(k).fit(train.iloc[:, :-1], train["label"])
    validation_errors[k] = 1 - model.score(validation.iloc[:, :-1], validation["label"])
