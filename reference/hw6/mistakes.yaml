# clean
clean-fills-with-the-mean:
  question: clean
  says: Your gaps are filled with the column's mean. The median is asked for, as one extreme value cannot drag it far.
  edits: [{old: "numbers.median()", new: "numbers.mean()"}]
clean-fills-with-zero:
  question: clean
  says: Your gaps are filled with 0. Use the median of the values that the column does have.
  edits: [{old: "numbers.median()", new: "dict.fromkeys(numbers, 0)"}]
clean-joins-with-an-underscore:
  question: clean
  says: Your new columns are called `name_value`, which is pandas' default. They should be `name=value`.
  edits: [{old: ', prefix_sep="="', new: ""}]
clean-drops-the-first-value:
  question: clean
  says: One value of each text column has no column of its own. Keep them all.
  edits: [{old: 'prefix_sep="="', new: 'prefix_sep="=", drop_first=True'}]
clean-counts-missing-as-a-value:
  question: clean
  says: A missing text gets a column of its own. It should only leave the other columns at 0.
  code: |
    def clean(frame):
        filled = frame.fillna(frame.select_dtypes("number").median())
        return pd.get_dummies(filled.fillna("nan"), prefix_sep="=")
clean-resets-the-index:
  question: clean
  says: Your result is indexed 0, 1, 2 and so on. It should keep the index of `frame`.
  edits: [{old: 'prefix_sep="=")', new: 'prefix_sep="=").reset_index(drop=True)'}]
clean-changes-the-frame:
  question: clean
  code: |
    def clean(frame):
        for name in frame.select_dtypes("number"):
            frame[name] = frame[name].fillna(frame[name].median())
        return pd.get_dummies(frame, prefix_sep="=")
# class_means
means-are-sums:
  question: class_means
  says: You add up each class's values, but do not divide by the number of its rows.
  edits: [{old: "groupby(label).mean()", new: "groupby(label).sum()"}]
means-keep-the-label-as-a-column:
  question: class_means
  says: The label is a column of your result. It should be the index.
  edits: [{old: "groupby(label)", new: "groupby(label, as_index=False)"}]
means-assume-the-name:
  question: class_means
  says: You group by a column that is literally called "label". The argument `label` holds the column's name.
  edits: [{old: "groupby(label)", new: 'groupby("label")'}]
# distances
distances-are-squared:
  question: distances
  says: These are the squared distances. Take the square root.
  edits: [{old: "np.sqrt((differences**2).sum(axis=2))", new: "(differences**2).sum(axis=2)"}]
  also: ["def pairwise_distances(A, B):\n    return (A**2).sum(1)[:, None] - 2 * A @ B.T + (B**2).sum(1)"]
distances-are-manhattan:
  question: distances
  says: You add up the absolute differences. The Euclidean distance adds their squares, and takes the root of the sum.
  edits: [{old: "np.sqrt((differences**2).sum(axis=2))", new: "np.sqrt(differences**2).sum(axis=2)"}]
distances-are-transposed:
  question: distances
  says: Your rows belong to B and your columns to A. It should be the other way round.
  edits: [{old: ".sum(axis=2))", new: ".sum(axis=2)).T"}]
distances-root-of-a-negative:
  question: distances
  code: |
    def pairwise_distances(A, B):
        return np.sqrt((A**2).sum(1)[:, None] - 2 * A @ B.T + (B**2).sum(1))
distances-in-a-loop:
  question: distances
  code: |
    def pairwise_distances(A, B):
        return np.array([np.linalg.norm(B - row, axis=1) for row in A])
# knn
knn-takes-the-farthest:
  question: knn
  says: The farthest rows vote. `argsort` puts the smallest distances first.
  edits: [{old: "np.argsort(pairwise", new: "np.argsort(-pairwise"}]
knn-ignores-k:
  question: knn
  says: Only the nearest row votes, whatever k is.
  edits: [{old: ": self.k]", new: ":1]"}]
knn-skips-the-nearest:
  question: knn
  says: The nearest row gets no vote. A query is not one of the training rows, so there is nothing to skip.
  edits: [{old: "[:, : self.k]", new: "[:, 1 : self.k + 1]"}]
knn-takes-the-largest-label:
  question: knn
  says: Of the neighbours' labels, you take the last in alphabetical order. Compare their counts instead.
  edits: [{old: "max(votes, key=votes.count)", new: "max(votes)"}]
knn-fit-returns-nothing:
  question: knn
  edits: [{old: "np.array(X), np.array(y)\n        return self", new: "np.array(X), np.array(y)"}]
# linear_regression
linear-has-no-intercept:
  question: linear_regression
  says: Your line goes through the origin. Fit b too, with a column of ones or by centring the data.
  edits:
    - {old: "centred = X - centre", new: "centred = X"}
    - {old: "np.mean(y) - centre @ self.coef_", new: "0.0"}
linear-penalises-the-intercept:
  question: linear_regression
  says: Your penalty shrinks the intercept too. Leave its entry of the diagonal at 0.
  edits:
    - old: "self.coef_ = np.linalg.solve(centred.T @ centred + self.l2 * np.eye(len(centre)), centred.T @ y)"
      new: "A = np.c_[X, np.ones(len(X))]; t = np.linalg.solve(A.T @ A + self.l2 * np.eye(A.shape[1]), A.T @ y)"
    - {old: "self.intercept_ = np.mean(y) - centre @ self.coef_", new: "self.coef_, self.intercept_ = t[:-1], t[-1]"}
linear-penalises-the-mean-error:
  question: linear_regression
  says: Your penalty is n times too strong, as if the squared errors were averaged. Here they are summed.
  edits: [{old: "self.l2 * np.eye", new: "len(X) * self.l2 * np.eye"}]
linear-ignores-the-penalty:
  question: linear_regression
  says: "`l2` has no effect on your fit. Add it to the diagonal of XᵀX."
  edits: [{old: "self.l2 * np.eye", new: "(1e-9 if self.l2 else 0) * np.eye"}]
linear-predicts-without-the-intercept:
  question: linear_regression
  says: Your fit is right, but `predict` leaves out the intercept.
  edits: [{old: "return X @ self.coef_ + self.intercept_", new: "return X @ self.coef_"}]
# logistic_loss
loss-is-a-sum:
  question: logistic_loss
  says: Your loss is the sum over the rows. It should be their mean.
  edits: [{old: "np.mean(np.logaddexp", new: "np.sum(np.logaddexp"}]
loss-gradients-are-sums:
  question: logistic_loss
  says: Your loss is a mean, but your gradients are sums. Divide them by the number of rows too.
  edits: [{old: "errors @ X / len(X), np.mean(errors)", new: "errors @ X, np.sum(errors)"}]
loss-gradients-point-downhill:
  question: logistic_loss
  says: Your gradients have the wrong sign. They are those of the log-likelihood, and the loss is its negative.
  edits: [{old: "sigmoid(scores) - y", new: "y - sigmoid(scores)"}]
loss-takes-the-log-of-zero:
  question: logistic_loss
  edits:
    - old: "np.mean(np.logaddexp(0, scores) - y * scores)"
      new: "-np.mean(y * np.log(sigmoid(scores)) + (1 - y) * np.log(1 - sigmoid(scores)))"
loss-clips-the-probability:
  question: logistic_loss
  says: Clipping the probability avoids infinity, but caps the loss of a very wrong row. Work from the score itself.
  edits:
    - old: "np.mean(np.logaddexp(0, scores) - y * scores)"
      new: "-np.mean(np.log(np.maximum(sigmoid((2 * y - 1) * scores), 1e-15)))"
# logistic_regression
descent-takes-whole-batches:
  question: logistic_regression
  says: You take one step for each epoch, on all the rows at once. Take one step for each row.
  edits:
    - {old: "for row, label in zip(X, y, strict=True):", new: "for _ in [0]:"}
    - {old: "np.array([row]), np.array([label])", new: "X, y"}
descent-climbs:
  question: logistic_regression
  says: Your steps go along the gradient, which makes the loss rise. Subtract it.
  edits: [{old: "w - self.rate * grad_w, b - self.rate * grad_b", new: "w + self.rate * grad_w, b + self.rate * grad_b"}]
descent-leaves-the-bias:
  question: logistic_regression
  says: Your intercept stays at 0. It takes a step for each row too.
  edits: [{old: "b - self.rate * grad_b", new: "b"}]
descent-goes-on-from-the-last-fit:
  question: logistic_regression
  edits:
    - old: "w, b = np.zeros(X.shape[1]), 0.0"
      new: 'w, b = getattr(self, "coef_", np.zeros(X.shape[1])), getattr(self, "intercept_", 0.0)'
# naive_bayes
bayes-is-not-normalised:
  question: naive_bayes
  says: You return ln P(class, row). Subtract ln P(row), so that each row's probabilities add up to 1.
  edits: [{old: "joint - np.logaddexp.reduce(joint, axis=1, keepdims=True)", new: "joint - np.log(np.exp(self.log_prior).sum())"}]
bayes-ignores-the-zeros:
  question: naive_bayes
  says: Only the features that are 1 count in your likelihood. One that is 0 contributes 1 - P(x = 1 | class).
  edits: [{old: " + (1 - X) @ np.log(1 - self.chances).T", new: ""}]
bayes-has-no-prior:
  question: naive_bayes
  says: Every class has the same prior in your model. It should be the class's share of the rows.
  edits: [{old: "np.log(counts)", new: "0 * counts"}]
bayes-smooths-by-one-alpha:
  question: naive_bayes
  says: You add alpha to the denominator once. A feature has two values, so it is added twice.
  edits: [{old: "2 * self.alpha", new: "self.alpha"}]
bayes-divides-by-all-rows:
  question: naive_bayes
  says: You divide a class's count of ones by the number of all rows. Divide by the number of that class's rows.
  edits: [{old: "counts[:, np.newaxis] + 2", new: "len(X) + 2"}]
bayes-underflows:
  question: naive_bayes
  edits: [{old: "np.logaddexp.reduce(joint, axis=1, keepdims=True)", new: "np.log(np.exp(joint).sum(axis=1, keepdims=True))"}]
# sampling
sample-shares-a-random-number:
  question: sampling
  edits: [{old: ".binomial(1, chances, size=(n, len(chances)))", new: ".random((n, 1)) < chances"}]
sample-repeats-one-row:
  question: sampling
  edits: [{old: ".binomial(1, chances, size=(n, len(chances)))", new: ".binomial(1, chances) * np.ones((n, 1))"}]
sample-is-inverted:
  question: sampling
  edits: [{old: ".binomial(1, chances, size=(n, len(chances)))", new: ".random((n, len(chances))) > chances"}]
sample-is-not-smoothed:
  question: sampling
  edits:
    - {old: "self.log_prior = np.log(counts)", new: "self.log_prior, self.shares = np.log(counts), ones / counts[:, None]"}
    - {old: "chances = self.chances[list", new: "chances = self.shares[list"}
# model_selection
selection-gives-accuracy:
  question: model_selection
  edits: [{old: '!= validation["label"]', new: '== validation["label"]'}]
selection-scores-the-training-rows:
  question: model_selection
  edits: [{old: 'features(validation)) != validation["label"]', new: 'features(train)) != train["label"]'}]
