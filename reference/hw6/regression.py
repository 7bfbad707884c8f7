# %% [markdown]
# # Homework 6: regression and generative models
#
# You will prepare a table, write four models, choose among settings, and enter a contest. `handout.html` explains the
# ideas and has the exact rules. Fill in each cell that says so, run it, and run the check below it. Add cells wherever
# you like.
#
# Your notebook is graded by running it from the top, so keep it in an order that works that way. Write the functions
# and classes yourself: scikit-learn's estimators and distances are for `model_selection` and `contest` only.

# %% tags=["given"]
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

train = pd.read_csv("data/train.csv")
validation = pd.read_csv("data/validation.csv")
test = pd.read_csv("data/test.csv")
train.head()

# %% [markdown]
# ## `clean`
#
# Models need numbers, and tables come with gaps and words. In a numeric column, replace each missing value by the
# column's median. Replace a text column by one 0/1 column `name=value` for each of its values; a missing text gives
# all zeros. Keep the index, and leave `frame` as it is.


# %%
def clean(frame: pd.DataFrame) -> pd.DataFrame:
    """A new table of numbers, with the same index and no missing values."""
    numbers = frame.select_dtypes("number")
    return pd.get_dummies(frame.fillna(numbers.median()), prefix_sep="=")


# %% [markdown]
# ## `class_means`
#
# A first look at any labelled data: how do the classes differ? Try `class_means(train, "label")` afterwards.


# %%
def class_means(frame: pd.DataFrame, label: str) -> pd.DataFrame:
    """One row for each value of the column `label`, with the mean of each other column."""
    return frame.groupby(label).mean()


# %% [markdown]
# ## `distances`
#
# Use no Python loop or comprehension here: let NumPy broadcast. Equal rows must give 0, never NaN.


# %%
def pairwise_distances(A: np.ndarray, B: np.ndarray) -> np.ndarray:
    """The Euclidean distance from each row of A to each row of B, with shape (len(A), len(B))."""
    differences = np.asarray(A, dtype=float)[:, np.newaxis] - np.asarray(B, dtype=float)
    return np.sqrt((differences**2).sum(axis=2))


# %% [markdown]
# ## `knn`
#
# Each query gets the most common label among the $k$ training rows nearest to it. In a tied vote, any tied label will
# do. In this class and the next three, `fit` returns `self`, and fitting again forgets the earlier data.


# %%
class KNNClassifier:
    def __init__(self, k: int):
        self.k = k

    def fit(self, X: np.ndarray, y: np.ndarray) -> "KNNClassifier":
        """Remember the rows X and their labels y, which are strings."""
        self.rows, self.labels = np.array(X), np.array(y)
        return self

    def predict(self, X: np.ndarray) -> np.ndarray:
        """A label for each row of X."""
        nearest = np.argsort(pairwise_distances(X, self.rows))[:, : self.k]
        return np.array([max(votes, key=votes.count) for votes in self.labels[nearest].tolist()])


# %% [markdown]
# ## `linear_regression`
#
# Find the $w$ and $b$ that minimise $\lVert Xw + b - y \rVert^2 + \lambda \lVert w \rVert^2$, where $\lambda$ is `l2`.
# The error is a sum, not a mean, and $b$ is not penalised.


# %%
class LinearRegression:
    def __init__(self, l2: float = 0.0):
        self.l2 = l2

    def fit(self, X: np.ndarray, y: np.ndarray) -> "LinearRegression":
        """Set coef_ to w, of shape (d,), and intercept_ to b."""
        centre = np.mean(X, axis=0)
        centred = X - centre
        self.coef_ = np.linalg.solve(centred.T @ centred + self.l2 * np.eye(len(centre)), centred.T @ y)
        self.intercept_ = np.mean(y) - centre @ self.coef_
        return self

    def predict(self, X: np.ndarray) -> np.ndarray:
        """A number for each row of X."""
        return X @ self.coef_ + self.intercept_


# %% [markdown]
# ## `logistic_loss`
#
# With the score $s_i = w \cdot x_i + b$, the label 1 has the probability $\sigma(s_i) = 1 / (1 + e^{-s_i})$.
# The loss is the mean of $-\ln P(y_i)$ over the rows. It must stay right for scores as large as $\pm 1000$.


# %%
def sigmoid(scores: np.ndarray) -> np.ndarray:
    return np.exp(-np.logaddexp(0, -scores))


def logistic_loss(w: np.ndarray, b: float, X: np.ndarray, y: np.ndarray) -> tuple[float, np.ndarray, float]:
    """(loss, grad_w, grad_b) of the mean negative log-likelihood. The labels y are 0 and 1."""
    scores = np.dot(X, w) + b
    errors = sigmoid(scores) - y
    return np.mean(np.logaddexp(0, scores) - y * scores), errors @ X / len(X), np.mean(errors)


# %% [markdown]
# ## `logistic_regression`
#
# Stochastic gradient descent: start at zero, and take one step of size `rate` for each row, in the order given. Go
# through the rows `epochs` times.


# %%
class LogisticRegression:
    def __init__(self, rate: float, epochs: int):
        self.rate = rate
        self.epochs = epochs

    def fit(self, X: np.ndarray, y: np.ndarray) -> "LogisticRegression":
        """Set coef_ to w, of shape (d,), and intercept_ to b."""
        w, b = np.zeros(X.shape[1]), 0.0
        for _ in range(self.epochs):
            for row, label in zip(X, y, strict=True):
                _, grad_w, grad_b = logistic_loss(w, b, np.array([row]), np.array([label]))
                w, b = w - self.rate * grad_w, b - self.rate * grad_b
        self.coef_, self.intercept_ = w, b
        return self

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        """The probability of the label 1 for each row of X, with shape (n,)."""
        return sigmoid(np.dot(X, self.coef_) + self.intercept_)


# %% [markdown]
# ## `naive_bayes`
#
# The features are 0 and 1. A class's prior is its share of the rows, and within a class
# $P(x_j = 1 \mid c) = (\text{ones} + \alpha) / (\text{rows} + 2\alpha)$. Work with logarithms, so that 3,000 features
# are no trouble. `sample` is the next question.


# %%
class NaiveBayes:
    def __init__(self, alpha: float = 1.0):
        self.alpha = alpha

    def fit(self, X: np.ndarray, y: np.ndarray) -> "NaiveBayes":
        """Set classes_ to the labels in y, which are strings: each once, sorted."""
        self.classes_, counts = np.unique(y, return_counts=True)
        ones = np.array([X[y == label].sum(axis=0) for label in self.classes_])
        self.log_prior = np.log(counts)
        self.chances = (ones + self.alpha) / (counts[:, np.newaxis] + 2 * self.alpha)
        return self

    def predict_log_proba(self, X: np.ndarray) -> np.ndarray:
        """ln P(class | row), with shape (n, classes) and the columns in the order of classes_."""
        joint = self.log_prior + X @ np.log(self.chances).T + (1 - X) @ np.log(1 - self.chances).T
        return joint - np.logaddexp.reduce(joint, axis=1, keepdims=True)

    def sample(self, label: str, n: int) -> np.ndarray:
        """n new rows of that class, with shape (n, d)."""
        chances = self.chances[list(self.classes_).index(label)]
        return np.random.default_rng().binomial(1, chances, size=(n, len(chances)))


# %% [markdown]
# ## `sampling`
#
# A generative model can make up data. Fill in `sample` in the class above, and run that cell again. Draw every entry
# independently, with the class's smoothed probability for its feature.

# %% [markdown]
# ## `model_selection`
#
# Set `validation_errors` to a Series or dict from each $k$ in 1, 3, 5, 9 and 15 to the error rate on `validation` of
# $k$-nearest neighbours fitted to `train`. Use the features as they are.


# %%
def features(frame: pd.DataFrame) -> np.ndarray:
    return frame.drop(columns="label").to_numpy()


def validation_error(k: int) -> float:
    model = KNNClassifier(k)
    model.fit(features(train), train["label"].to_numpy())
    return np.mean(model.predict(features(validation)) != validation["label"].to_numpy())


validation_errors = pd.Series({k: validation_error(k) for k in (1, 3, 5, 9, 15)})

# %% [markdown]
# ## `contest`
#
# Predict the label of every row of `test`, by any method, and write `predictions.csv` with the columns `id` and
# `label`. Points rise from none at 60% accuracy, which is the majority vote's, to all at 90%. If you import from
# scikit-learn, keep its `LinearRegression` and `LogisticRegression` from replacing yours: write
# `from sklearn import linear_model`. To save the file:
#
# ```python
# pd.DataFrame({"id": test["id"], "label": labels}).to_csv("predictions.csv", index=False)
# ```

# %%
known = pd.concat([train, validation])
useful = ["temperature", "speed", "humidity"]
scale = known[useful].std() * [1, 1, 3]
contestant = KNNClassifier(9)
contestant.fit((known[useful] / scale).to_numpy(), known["label"].to_numpy())
labels = contestant.predict((test[useful] / scale).to_numpy())
pd.DataFrame({"id": test["id"], "label": labels}).to_csv("predictions.csv", index=False)

# %% [markdown]
# ## `discussion`
#
# Plot the validation error against $k$, with labelled axes. Then write a paragraph: which $k$ would you choose, why is
# the error higher for a very small or a very large $k$, and is the lowest validation error a fair estimate of the
# error on new data? A person marks this.

# %% [markdown]
# ### Your answer to `discussion`

# %%
plt.plot(validation_errors.index, validation_errors.to_numpy(), marker="o")
plt.xlabel("k")
plt.ylabel("validation error rate")
plt.show()

# %% [markdown]
# I would choose the k at the bottom of the curve. With k = 1 a single unusual neighbour decides, so the classifier
# follows the noise in the training rows. With a very large k the vote takes in castings from far away, and tends to the
# majority label. The lowest of five errors is a little optimistic, as it was picked for being low on these 200 rows;
# a fair estimate needs rows that played no part in the choice.

# %% [markdown]
# ## `written`
#
# Five short questions are in [answers.yaml](answers.yaml). Answer them there, and save that file. On Colab,
# double-click it under Files, in the folder `hw6`.
