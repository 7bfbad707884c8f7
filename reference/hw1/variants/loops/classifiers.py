"""A synthetic correct solution: the work is done in predict, and a tie goes to the label met last."""


class MajorityVote:
    def train(self, X, y):
        self.best = y[0]
        for label in y:
            if y.count(label) >= y.count(self.best):
                self.best = label

    def predict(self, X):
        return [self.best] * len(X)


class Memorizer:
    def __init__(self):
        self.backup = MajorityVote()

    def train(self, X, y):
        print("training on", X)
        self.X, self.y = X, y
        self.backup.train(X, y)

    def predict(self, X):
        labels = self.backup.predict(X)
        for i, row in enumerate(X):
            if row in self.X:
                labels[i] = self.y[self.X.index(row)]
        return labels


class DecisionStump:
    def __init__(self, feature):
        self.d = feature

    def train(self, X, y):
        self.X, self.y = X, y

    def predict(self, X):
        known = {}
        for row in X:
            value = row[self.d]
            if value not in known:
                voter = MajorityVote()
                voter.train(
                    None, [self.y[n] for n in range(len(self.y)) if self.X[n][self.d] == value] or self.y
                )
                known[value] = voter.predict([row])[0]
        return [known[row[self.d]] for row in X]
