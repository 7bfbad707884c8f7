"""Three first classifiers.

X is a list of rows, each a tuple of strings, and y lists their labels, which are strings too. There may be
any number of different labels. In a tied vote, any of the tied labels will do. Training again forgets the
earlier training, and two models share nothing.
"""

from collections import Counter


def mode(labels: list[str]) -> str:
    """The most common label; in a tie, the one met first."""
    return max(labels, key=Counter(labels).get)


class MajorityVote:
    """Predicts the most common training label, whatever the row."""

    def train(self, X: list[tuple[str, ...]], y: list[str]) -> None:
        """Learn from the rows X and their labels y."""
        self.vote = mode(y)

    def predict(self, X: list[tuple[str, ...]]) -> list[str]:
        """Return one label for each row of X, in order."""
        return [self.vote for _ in X]


class Memorizer:
    """Predicts the label of an identical training row, or else the most common training label.

    Where identical training rows have different labels, any of those labels will do.
    """

    def train(self, X: list[tuple[str, ...]], y: list[str]) -> None:
        """Learn from the rows X and their labels y."""
        self.memory = dict(zip(X, y, strict=True))
        self.fallback = mode(y)

    def predict(self, X: list[tuple[str, ...]]) -> list[str]:
        """Return one label for each row of X, in order."""
        return [self.memory.get(row, self.fallback) for row in X]


class DecisionStump:
    """Predicts the most common label among the training rows with the same value of one feature.

    A value that no training row had gets the most common label of all the training rows.
    """

    def __init__(self, feature: int) -> None:
        """`feature` is the column to look at, counted from 0."""
        self.feature = feature

    def train(self, X: list[tuple[str, ...]], y: list[str]) -> None:
        """Learn from the rows X and their labels y."""
        branches: dict[str, list[str]] = {}
        for row, label in zip(X, y, strict=True):
            branches.setdefault(row[self.feature], []).append(label)
        self.votes = {value: mode(labels) for value, labels in branches.items()}
        self.overall = mode(y)

    def predict(self, X: list[tuple[str, ...]]) -> list[str]:
        """Return one label for each row of X, in order."""
        return [self.votes.get(row[self.feature], self.overall) for row in X]
