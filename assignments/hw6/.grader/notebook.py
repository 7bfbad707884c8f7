# Run this cell first. It installs the checks if need be; on Colab it asks you for the kit's zip.
import glob, os, runpy, sys, zipfile

if "ipykernel" in sys.modules:
    if not os.path.isdir(".grader"):
        def _kits():
            zips = sorted(filter(zipfile.is_zipfile, glob.glob("*.zip")), key=os.path.getmtime)
            return [kit for kit in map(zipfile.ZipFile, zips) if "hw6/install.py" in kit.namelist()]
        if "google.colab" in sys.modules and not _kits():
            from google.colab import files
            files.upload()
        if _kits():
            _kits()[-1].extractall()
        assert os.path.isdir("hw6/.grader"), "Put the kit's zip beside this notebook, and run this cell again."
        os.chdir("hw6")
    if os.path.isfile("install.py"):
        runpy.run_path("install.py")["set_up_notebook"]()

import grader
grader.start()


import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

train = pd.read_csv("data/train.csv")
validation = pd.read_csv("data/validation.csv")
test = pd.read_csv("data/test.csv")
train.head()


def clean(frame: pd.DataFrame) -> pd.DataFrame:
    """A new table of numbers, with the same index and no missing values."""
    raise NotImplementedError


grader.check("clean")


def class_means(frame: pd.DataFrame, label: str) -> pd.DataFrame:
    """One row for each value of the column `label`, with the mean of each other column."""
    raise NotImplementedError


grader.check("class_means")


def pairwise_distances(A: np.ndarray, B: np.ndarray) -> np.ndarray:
    """The Euclidean distance from each row of A to each row of B, with shape (len(A), len(B))."""
    raise NotImplementedError


grader.check("distances")


class KNNClassifier:
    def __init__(self, k: int):
        self.k = k

    def fit(self, X: np.ndarray, y: np.ndarray) -> 'KNNClassifier':
        """Remember the rows X and their labels y, which are strings."""
        raise NotImplementedError

    def predict(self, X: np.ndarray) -> np.ndarray:
        """A label for each row of X."""
        raise NotImplementedError


grader.check("knn")


class LinearRegression:
    def __init__(self, l2: float = 0.0):
        self.l2 = l2

    def fit(self, X: np.ndarray, y: np.ndarray) -> 'LinearRegression':
        """Set coef_ to w, of shape (d,), and intercept_ to b."""
        raise NotImplementedError

    def predict(self, X: np.ndarray) -> np.ndarray:
        """A number for each row of X."""
        raise NotImplementedError


grader.check("linear_regression")


def logistic_loss(w: np.ndarray, b: float, X: np.ndarray, y: np.ndarray) -> tuple[float, np.ndarray, float]:
    """(loss, grad_w, grad_b) of the mean negative log-likelihood. The labels y are 0 and 1."""
    raise NotImplementedError


grader.check("logistic_loss")


class LogisticRegression:
    def __init__(self, rate: float, epochs: int):
        self.rate = rate
        self.epochs = epochs

    def fit(self, X: np.ndarray, y: np.ndarray) -> 'LogisticRegression':
        """Set coef_ to w, of shape (d,), and intercept_ to b."""
        raise NotImplementedError

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        """The probability of the label 1 for each row of X, with shape (n,)."""
        raise NotImplementedError


grader.check("logistic_regression")


class NaiveBayes:
    def __init__(self, alpha: float = 1.0):
        self.alpha = alpha

    def fit(self, X: np.ndarray, y: np.ndarray) -> 'NaiveBayes':
        """Set classes_ to the labels in y, which are strings: each once, sorted."""
        raise NotImplementedError

    def predict_log_proba(self, X: np.ndarray) -> np.ndarray:
        """ln P(class | row), with shape (n, classes) and the columns in the order of classes_."""
        raise NotImplementedError

    def sample(self, label: str, n: int) -> np.ndarray:
        """n new rows of that class, with shape (n, d)."""
        raise NotImplementedError


grader.check("naive_bayes")


grader.check("sampling")


validation_errors = None


grader.check("model_selection")


# Your code goes here.


grader.check("contest")


# Your code goes here.


grader.check("discussion")


grader.check("written")


grader.upload()
