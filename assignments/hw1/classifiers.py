"""Three first classifiers.

X is a list of rows, each a tuple of strings, and y lists their labels, which are strings too. There may be
any number of different labels. In a tied vote, any of the tied labels will do. Training again forgets the
earlier training, and two models share nothing.
"""


class MajorityVote:
    """Predicts the most common training label, whatever the row."""

    def train(self, X: list[tuple[str, ...]], y: list[str]) -> None:
        """Learn from the rows X and their labels y."""
        raise NotImplementedError

    def predict(self, X: list[tuple[str, ...]]) -> list[str]:
        """Return one label for each row of X, in order."""
        raise NotImplementedError


class Memorizer:
    """Predicts the label of an identical training row, or else the most common training label.

    Where identical training rows have different labels, any of those labels will do.
    """

    def train(self, X: list[tuple[str, ...]], y: list[str]) -> None:
        """Learn from the rows X and their labels y."""
        raise NotImplementedError

    def predict(self, X: list[tuple[str, ...]]) -> list[str]:
        """Return one label for each row of X, in order."""
        raise NotImplementedError


class DecisionStump:
    """Predicts the most common label among the training rows with the same value of one feature.

    A value that no training row had gets the most common label of all the training rows.
    """

    def __init__(self, feature: int) -> None:
        """`feature` is the column to look at, counted from 0."""
        raise NotImplementedError

    def train(self, X: list[tuple[str, ...]], y: list[str]) -> None:
        """Learn from the rows X and their labels y."""
        raise NotImplementedError

    def predict(self, X: list[tuple[str, ...]]) -> list[str]:
        """Return one label for each row of X, in order."""
        raise NotImplementedError
