# A mistake without `says` must still lose points. The grader finds its cause from behaviour.

# sign
sign-zero-is-zero:
  question: sign
  says: Your sign gives 0 for 0, as np.sign does. In this course every number gets a class, and zero goes with the positives.
  edits: [{old: "2 * np.greater_equal(z, 0) - 1", new: "np.sign(z)"}]
  also:
    - |
      def sign(z):
          if z > 0:
              return 1
          return -1 if z < 0 else 0
sign-zero-is-negative:
  question: sign
  edits: [{old: "np.greater_equal(z, 0)", new: "np.greater(z, 0)"}]
  also: ["def sign(z):\n    return -1 if z <= 0 else 1"]
sign-gives-zero-or-one:
  question: sign
  edits: [{old: "2 * np.greater_equal(z, 0) - 1", new: "1 * np.greater_equal(z, 0)"}]
  also: ["def sign(z):\n    return 1 if z >= 0 else 0"]
sign-divides-by-size:
  question: sign
  edits: [{old: "2 * np.greater_equal(z, 0) - 1", new: "z / abs(z)"}]
sign-reads-the-sign-bit:
  question: sign
  says: Your sign gives -1 for -0.0. That number equals zero, so compare it with zero instead of copying its sign.
  edits: [{old: "2 * np.greater_equal(z, 0) - 1", new: "np.copysign(1, z)"}]
  also: ["import math\ndef sign(z):\n    return int(math.copysign(1, z))"]
sign-truncates:
  question: sign
  says: Numbers between -1 and 0 come out as 1. Is z cut to a whole number before it is compared?
  edits: [{old: "np.greater_equal(z, 0)", new: "np.greater_equal(np.trunc(z), 0)"}]
  also: ["def sign(z):\n    return 1 if int(z) >= 0 else -1"]
sign-has-a-tolerance:
  question: sign
  says: Very small negative numbers come out as 1. Only zero itself counts as zero, so no tolerance is needed.
  edits: [{old: "np.greater_equal(z, 0)", new: "np.greater_equal(z, -1e-12)"}]

# flatten
flatten-by-columns:
  question: flatten
  says: You read the image column after column. Which index should change fastest?
  edits: [{old: "np.ravel(image)", new: "np.ravel(image.T)"}]
  also:
    - |
      def flatten(image):
          height, width = image.shape
          return [image[i][j] for j in range(width) for i in range(height)]
flatten-assumes-square:
  question: flatten
  code: |
    def flatten(image):
        return np.array([image[i, j] for i in range(len(image)) for j in range(len(image))])
flatten-drops-fractions:
  question: flatten
  says: Fractional pixels lose their fractions. Are they copied into an array of integers?
  edits: [{old: "np.ravel(image)", new: "np.ravel(image).astype(int)"}]
  also: ["def flatten(image):\n    return [int(pixel) for row in image for pixel in row]"]
flatten-single-precision:
  question: flatten
  says: Your pixels lose their last digits. Are they copied into float32, which keeps only about seven?
  edits: [{old: "np.ravel(image)", new: "np.ravel(image).astype(np.float32)"}]
flatten-rescales:
  question: flatten
  edits: [{old: "np.ravel(image)", new: "np.ravel(image) / 255"}]
flatten-follows-memory:
  question: flatten
  says: You read the pixels in the order in which they lie in memory. For a transposed image that is column after column.
  edits: [{old: "np.ravel(image)", new: "np.ravel(image, order='K')"}]
  also: ["def flatten(image):\n    return [float(pixel) for pixel in np.nditer(image)]"]
flatten-keeps-two-axes:
  question: flatten
  edits: [{old: "np.ravel(image)", new: "image.reshape(1, -1)"}]

# predict
predict-ignores-bias:
  question: predict
  says: Your predictions are those of a boundary through the origin. Where does b enter the score?
  edits: [{old: "np.dot(X, w) + b", new: "np.dot(X, w)"}]
  also: ["def predict(w, b, X):\n    return [1 if sum(w * x) >= 0 else -1 for x in X]"]
predict-subtracts-bias:
  question: predict
  says: You treat b as a threshold to be beaten. In this course the bias is added to w·x.
  edits: [{old: "np.dot(X, w) + b", new: "np.dot(X, w) - b"}]
  also: ["def predict(w, b, X):\n    return [1 if w @ x >= b else -1 for x in X]"]
predict-bias-per-feature:
  question: predict
  says: The bias is counted once for every feature. It belongs in each score only once.
  edits: [{old: "np.dot(X, w) + b", new: "np.sum(X * w + b, axis=1)"}]
  also: ["def predict(w, b, X):\n    return [sign(sum(wj * xj + b for wj, xj in zip(w, x))) for x in X]"]
predict-threshold-one:
  question: predict
  says: Scores between 0 and 1 come out as -1. At what score does the class change?
  edits: [{old: "scores >= 0", new: "scores >= 1"}]
  also: ["def predict(w, b, X):\n    return [-1 if w @ x + b < 1 else 1 for x in X]"]
predict-boundary-is-zero:
  question: predict
  says: Rows on the boundary get the label 0, as np.sign would give them. They belong to class 1.
  edits: [{old: "np.where(scores >= 0, 1, -1)", new: "np.sign(scores)"}]
  also: ["def predict(w, b, X):\n    return [int(np.sign(w @ x + b)) for x in X]"]
predict-boundary-is-negative:
  question: predict
  says: Rows on the boundary get the label -1. What is sign(0)?
  edits: [{old: "scores >= 0", new: "scores > 0"}]
  also: ["def predict(w, b, X):\n    return [-sign(-(w @ x + b)) for x in X]"]
predict-zero-one-labels:
  question: predict
  edits: [{old: "scores >= 0, 1, -1", new: "scores >= 0, 1, 0"}]
  also: ["def predict(w, b, X):\n    return (X @ w + b >= 0).astype(int)"]
predict-returns-scores:
  question: predict
  says: You return the scores themselves. Each still has to be turned into a label.
  edits: [{old: "np.where(scores >= 0, 1, -1)", new: "scores"}]
predict-two-features-only:
  question: predict
  says: Your predict works only when there are two features. Take the number of features from the data.
  edits: [{old: "np.dot(X, w) + b", new: "X[:, 0] * w[0] + X[:, 1] * w[1] + b"}]
predict-score-not-reset:
  question: predict
  says: Each row's score still holds the products of the rows before it. Where does the sum start again?
  edits: [{old: "np.dot(X, w) + b", new: "np.cumsum(np.dot(X, w)) + b"}]
predict-rounds-scores:
  question: predict
  says: Scores just below zero come out as 1. Use each score as it is, with no rounding and no tolerance.
  edits: [{old: "scores >= 0", new: "np.round(scores, 9) >= 0"}]
predict-single-precision:
  question: predict
  says: Rows very near the boundary land on the wrong side. Is the score worked out in float32, which drops digits?
  edits: [{old: "np.dot(X, w) + b", new: "np.dot(np.float32(X), np.float32(w)) + np.float32(b)"}]

# fewest_mistakes
picks-the-most-mistakes:
  question: fewest_mistakes
  says: You pick the worst candidate. Are you counting the rows that it gets right, or looking for the largest count?
  edits: [{old: "np.argmin(mistakes)", new: "np.argmax(mistakes)"}]
  also:
    - |
      def fewest_mistakes(candidates, X, y):
          counts = [sum(predict(w, b, X) == y) for w, b in candidates]
          return counts.index(min(counts))
returns-the-count:
  question: fewest_mistakes
  says: You return how many mistakes the best candidate makes. The question asks for its index in the list.
  edits: [{old: "np.argmin(mistakes)", new: "np.min(mistakes)"}]
  also: ["def fewest_mistakes(candidates, X, y):\n    return min(sum(predict(w, b, X) != y) for w, b in candidates)"]
candidates-counted-from-one:
  question: fewest_mistakes
  edits: [{old: "np.argmin(mistakes)", new: "np.argmin(mistakes) + 1"}]
count-not-reset:
  question: fewest_mistakes
  says: You always pick the first candidate. Does the count of mistakes start from zero for each one?
  edits: [{old: "np.argmin(mistakes)", new: "np.argmin(np.cumsum(mistakes))"}]
best-count-not-kept:
  question: fewest_mistakes
  says: You pick the last candidate that gets anything right. When you find a better one, is its count remembered too?
  code: |
    def fewest_mistakes(candidates, X, y):
        best, fewest = 0, len(y)
        for index, (w, b) in enumerate(candidates):
            if np.sum(predict(w, b, X) != y) < fewest:
                best = index
        return best
no-best-when-all-are-wrong:
  question: fewest_mistakes
  says: When every candidate gets every row wrong, you pick none. What does your best count start at?
  code: |
    def fewest_mistakes(candidates, X, y):
        best, fewest = None, len(y)
        for index, (w, b) in enumerate(candidates):
            mistakes = np.sum(predict(w, b, X) != y)
            if mistakes < fewest:
                best, fewest = index, mistakes
        return best
boundary-always-a-mistake:
  question: fewest_mistakes
  says: A row on the boundary is counted as a mistake whatever its label. It is predicted 1, which may be right.
  edits: [{old: "np.sum(predict(w, b, X) != y)", new: "np.sum(y * (X @ w + b) <= 0)"}]
  also: ["def fewest_mistakes(candidates, X, y):\n    return np.argmax([np.mean(np.sign(X @ w + b) == y) for w, b in candidates])"]
boundary-never-a-mistake:
  question: fewest_mistakes
  says: A row on the boundary is never counted as a mistake. It is predicted 1, which may be wrong.
  edits: [{old: "np.sum(predict(w, b, X) != y)", new: "np.sum(y * (X @ w + b) < 0)"}]
mistakes-cancel-out:
  question: fewest_mistakes
  says: Mistakes on the two classes cancel each other in your count. Each wrong row should add one.
  edits: [{old: "np.sum(predict(w, b, X) != y)", new: "abs(np.sum(predict(w, b, X) - y))"}]
mistakes-weighed-by-score:
  question: fewest_mistakes
  says: You add up how wrong the rows are. The recipe only counts them, so a near miss costs as much as a far one.
  edits: [{old: "np.sum(predict(w, b, X) != y)", new: "np.sum(np.maximum(0, -y * (X @ w + b)))"}]

# constraints
constraint-bias-misses-label:
  question: constraints
  says: The column for b is 1 in every row. The label multiplies the whole score, the bias included.
  edits: [{old: "y[:, np.newaxis] * np.column_stack([X, ones])", new: "np.column_stack([y[:, np.newaxis] * X, ones])"}]
  also: ["def separation_constraints(X, y):\n    return [[*(label * x), 1] for x, label in zip(X, y)], [1] * len(y)"]
constraint-bias-first:
  question: constraints
  says: Your column for b comes first. The unknowns are ordered with the weights first and the bias last.
  edits: [{old: "[X, ones]", new: "[ones, X]"}]
  also: ["def separation_constraints(X, y):\n    return [[label, *(label * x)] for x, label in zip(X, y)], [1] * len(y)"]
constraint-no-bias-column:
  question: constraints
  says: A has a column for each weight but none for b, which is an unknown too.
  edits: [{old: "np.column_stack([X, ones])", new: "X"}]
constraint-bound-is-zero:
  question: constraints
  edits: [{old: "return A, ones", new: "return A, 0 * ones"}]
constraint-bound-is-not-one:
  question: constraints
  says: Your constraints are right far from the bound, but ask for something other than 1. What is in c, and is it scaled as A is?
  edits: [{old: "return A, ones", new: "return A, ones + 1e-6"}]
  also: ["def separation_constraints(X, y):\n    return np.c_[X * y[:, None], y], y"]
constraint-label-on-the-right:
  question: constraints
  says: You moved the label to the right-hand side. Dividing an inequality by -1 turns it round.
  edits: [{old: "return A, ones", new: "return np.column_stack([X, ones]), y"}]
  also: ["def separation_constraints(X, y):\n    return [[*x, 1] for x in X], list(y)"]
constraints-reversed:
  question: constraints
  says: Both sides are negated, as for a solver that wants "at most". Here A times the unknowns must be at least c.
  edits: [{old: "return A, ones", new: "return -A, -ones"}]
constraints-ignore-labels:
  question: constraints
  says: Your constraints put every row on the positive side. Where do the labels come in?
  edits: [{old: "y[:, np.newaxis] * np.column_stack", new: "np.column_stack"}]
constraints-drop-fractions:
  question: constraints
  says: The entries of A lose their fractions. Is it an array of integers?
  edits: [{old: "return A, ones", new: "return A.astype(int), ones"}]
constraints-miss-last-row:
  question: constraints
  says: The last row of the data has no constraint. Where does your loop end?
  edits: [{old: "return A, ones", new: "return A[:-1], ones[:-1]"}]

# perceptron: the step
bias-never-updated:
  question: perceptron
  says: Your boundary always passes through the origin. Does each update move b?
  edits: [{old: "b += y[i]", new: "pass"}]
  also:
    - |
      def perceptron(X, y, max_updates):
          w, updates = np.zeros(X.shape[1]), []
          while len(updates) < max_updates and (y * (X @ w) <= 0).any():
              i = np.flatnonzero(y * (X @ w) <= 0)[-1]
              w = w + y[i] * X[i]
              updates.append(i)
          return w, 0, (y * (X @ w) > 0).all(), updates
bias-step-reversed:
  question: perceptron
  says: Your bias moves the wrong way. The score is w·x + b, so a missed positive row should raise b.
  edits: [{old: "b += y[i]", new: "b -= y[i]"}]
  also:
    - |
      def perceptron(X, y, max_updates):
          w, threshold, updates = np.zeros(X.shape[1]), 0, []
          while (wrong := np.flatnonzero((X @ w >= threshold) != (y > 0))).size and len(updates) < max_updates:
              w, threshold = w + y[wrong[-1]] * X[wrong[-1]], threshold - y[wrong[-1]]
              updates.append(wrong[-1])
          return w, threshold, wrong.size == 0, updates
bias-step-ignores-label:
  question: perceptron
  says: Your bias goes up at every update. Which way should it go for a row labelled -1?
  edits: [{old: "b += y[i]", new: "b += 1"}]
bias-once-per-feature:
  question: perceptron
  says: Your bias moves once for every feature. Is its update inside the loop over the weights?
  edits: [{old: "b += y[i]", new: "b += len(w) * y[i]"}]
  also:
    - |
      def perceptron(X, y, max_updates):
          w, b, updates = [0.0] * X.shape[1], 0, []
          while (wrong := np.flatnonzero(y * (X @ w + b) <= 0)).size and len(updates) < max_updates:
              i = wrong[-1]
              for j in range(len(w)):
                  w[j] += y[i] * X[i, j]
                  b += y[i]
              updates.append(i)
          return w, b, wrong.size == 0, updates
weight-step-ignores-label:
  question: perceptron
  says: The row is always added to w. What should happen when its label is -1?
  edits: [{old: "w += y[i] * X[i]", new: "w += X[i]"}]
only-last-weight-updated:
  question: perceptron
  says: Only your last weight ever changes. Is the update inside the loop over the features?
  edits: [{old: "w += y[i] * X[i]", new: "w[-1] += y[i] * X[i, -1]"}]
update-subtracts:
  question: perceptron
  says: Each update pushes the row further onto the wrong side. Should the step be added or subtracted?
  edits: [{old: "w += y[i] * X[i]", new: "w -= y[i] * X[i]"}, {old: "b += y[i]", new: "b -= y[i]"}]
  also:
    - |
      def perceptron(X, y, max_updates):
          w, b, updates = np.zeros(X.shape[1]), 0, []
          while (wrong := np.flatnonzero(predict(w, b, X) != y)).size and len(updates) < max_updates:
              guess = predict(w, b, X)[wrong[-1]]
              w, b = w + guess * X[wrong[-1]], b + guess
              updates.append(wrong[-1])
          return w, b, wrong.size == 0, updates
step-doubled:
  question: perceptron
  says: Your steps are twice too long. Label minus prediction is the rule for labels 0 and 1; with -1 and 1 it gives 2.
  edits: [{old: "w += y[i] * X[i]", new: "w += 2 * y[i] * X[i]"}, {old: "b += y[i]", new: "b += 2 * y[i]"}]
  also:
    - |
      def perceptron(X, y, max_updates):
          w, b, updates = np.zeros(X.shape[1]), 0, []
          while (error := y - predict(w, b, X)).any() and len(updates) < max_updates:
              i = np.flatnonzero(error)[-1]
              w, b = w + error[i] * X[i], b + error[i]
              updates.append(i)
          return w, b, not error.any(), updates
learning-rate:
  question: perceptron
  says: All your steps are scaled by one number. This perceptron has no learning rate, and returns w and b as the updates left them.
  edits: [{old: "w += y[i] * X[i]", new: "w += 0.1 * y[i] * X[i]"}, {old: "b += y[i]", new: "b += 0.1 * y[i]"}]
  also:
    - |
      def perceptron(X, y, max_updates, rate=0.01):
          w, b, updates = np.zeros(X.shape[1]), 0, []
          while (wrong := np.flatnonzero(y * (X @ w + b) <= 0)).size and len(updates) < max_updates:
              w, b = w + rate * y[wrong[-1]] * X[wrong[-1]], b + rate * y[wrong[-1]]
              updates.append(wrong[-1])
          return w, b, wrong.size == 0, updates
starts-away-from-zero:
  question: perceptron
  says: Your w and b do not both start at zero, so they are not the sum of your updates.
  edits: [{old: "np.zeros(X.shape[1])", new: "np.ones(X.shape[1])"}]
integer-weights:
  question: perceptron
  says: Your weights lose their fractions. Is w an array of integers?
  edits:
    - {old: "np.zeros(X.shape[1])", new: "np.zeros(X.shape[1], dtype=int)"}
    - {old: "w += y[i] * X[i]", new: "w[:] = w + y[i] * X[i]"}
weights-sized-by-rows:
  question: perceptron
  edits: [{old: "np.zeros(X.shape[1])", new: "np.zeros(len(X))"}]
two-weights-only:
  question: perceptron
  edits: [{old: "np.zeros(X.shape[1])", new: "np.zeros(2)"}]
returns-unit-weights:
  question: perceptron
  edits: [{old: "    return w, float(b),", new: "    size = np.linalg.norm(w) or 1\n    return w / size, b / size,"}]

# perceptron: which rows are updated
label-misses-bias:
  question: perceptron
  says: In your test for a mistake the label multiplies w·x but not b. Check the brackets.
  edits: [{old: "wrong = predict(w, b, X) != y", new: "wrong = y * (X @ w) + b <= 0"}]
  also:
    - |
      def perceptron(X, y, max_updates):
          w, b, updates = np.zeros(X.shape[1]), 0, []
          while True:
              before = len(updates)
              for i in range(len(X)):
                  if y[i] * np.dot(w, X[i]) + b <= 0:
                      if len(updates) == max_updates:
                          return w, b, False, updates
                      w, b = w + y[i] * X[i], b + y[i]
                      updates.append(i)
              if len(updates) == before:
                  return w, b, True, updates
bias-left-out-of-test:
  question: perceptron
  says: You update b, but leave it out when you test whether a row is misclassified.
  edits: [{old: "wrong = predict(w, b, X) != y", new: "wrong = predict(w, 0, X) != y"}]
bias-subtracted-in-test:
  question: perceptron
  says: Your test for a mistake subtracts b, while your update assumes that it is added.
  edits: [{old: "wrong = predict(w, b, X) != y", new: "wrong = predict(w, -b, X) != y"}]
updates-on-small-scores:
  question: perceptron
  says: You also update on rows that are right but have a small score. The perceptron updates only on mistakes.
  edits: [{old: "wrong = predict(w, b, X) != y", new: "wrong = y * (X @ w + b) < 1"}]
updates-on-every-row:
  question: perceptron
  says: Your list holds every row in turn, right or wrong. Update, and record, only on a misclassified row.
  edits: [{old: "int(wrong.argmax())", new: "len(updates) % len(X)"}]
never-updates:
  question: perceptron
  says: You never make an update. At the start every score is exactly 0; does your test see any mistake there?
  edits: [{old: "wrong = predict(w, b, X) != y", new: "wrong = y * (X @ w + b) < 0"}]
  also:
    - |
      def perceptron(X, y, max_updates):
          w, b, updates = np.zeros(X.shape[1]), 0, []
          while len(updates) < max_updates and min(y * (X @ w + b)) < 0:
              i = np.argmin(y * (X @ w + b))
              w, b = w + y[i] * X[i], b + y[i]
              updates.append(i)
          return w, b, min(y * (X @ w + b)) >= 0, updates
stale-mistakes:
  question: perceptron
  says: You list the wrong rows once and then update on them all. An update may already have fixed the next one.
  code: |
    def perceptron(X, y, max_updates):
        w, b, updates = np.zeros(X.shape[1]), 0, []
        while (wrong := np.flatnonzero(predict(w, b, X) != y)).size and len(updates) < max_updates:
            for i in wrong[: max_updates - len(updates)]:
                w, b = w + y[i] * X[i], b + y[i]
                updates.append(i)
        return w, b, wrong.size == 0, updates
zero-one-predictions:
  question: perceptron
  says: Rows labelled -1 always look wrong to your loop. Is it comparing them with predictions of 0 and 1?
  edits: [{old: "wrong = predict(w, b, X) != y", new: "wrong = (X @ w + b >= 0) != y"}]
last-row-skipped:
  question: perceptron
  says: Your loop never looks at the last row. Where does its range end?
  edits: [{old: "wrong = predict(w, b, X) != y", new: "wrong = (predict(w, b, X) != y)[:-1]"}]

# perceptron: the list of updates
rows-counted-from-one:
  question: perceptron
  says: The indices in updates are one too large. The first row has index 0.
  edits: [{old: "updates.append(i)", new: "updates.append(i + 1)"}]
updates-not-recorded:
  question: perceptron
  edits: [{old: "updates.append(i)", new: "pass"}]
returns-update-count:
  question: perceptron
  says: You return how many updates there were. The fourth item should list which rows they used.
  edits: [{old: "converged, updates\n", new: "converged, len(updates)\n"}]
repeated-rows-dropped:
  question: perceptron
  says: Each row appears in your list at most once. A row that is used again must be listed again.
  edits: [{old: "converged, updates\n", new: "converged, list(dict.fromkeys(updates))\n"}]
indices-of-shuffled-rows:
  question: perceptron
  says: Your list refers to the rows after you reordered them. Record each row's index in the X that you were given.
  edits: [{old: "    updates = []\n", new: "    updates = []\n    X, y = X[::-1], y[::-1]\n"}]
updates-shared-between-calls:
  question: perceptron
  says: Your list still holds the updates of earlier calls. Make a new list inside the function.
  edits:
    - {old: "max_updates: int)", new: "max_updates: int, updates=[])"}
    - {old: "    updates = []\n", new: ""}
returns-nothing:
  question: perceptron
  says: Your perceptron returns nothing. Printing the result is not enough.
  edits: [{old: "return w, float(b), converged, updates", new: "print(w, b, converged, updates)"}]

# perceptron: stopping
one-pass-only:
  question: perceptron
  says: You go through the rows only once. An update can spoil an earlier row, so keep going until all are right.
  code: |
    def perceptron(X, y, max_updates):
        w, b, updates = np.zeros(X.shape[1]), 0, []
        for i in range(len(X)):
            if sign(X[i] @ w + b) != y[i] and len(updates) < max_updates:
                w, b = w + y[i] * X[i], b + y[i]
                updates.append(i)
        return w, b, all(predict(w, b, X) == y), updates
zero-score-is-negative:
  question: perceptron
  says: You leave a row labelled -1 with a score of exactly 0. In this course sign(0) is 1, so that row is still wrong.
  code: |
    def perceptron(X, y, max_updates):
        w, b, updates = np.zeros(X.shape[1]), 0, []
        while (wrong := np.flatnonzero((X @ w + b > 0) != (y > 0))).size and len(updates) < max_updates:
            w, b = w + y[wrong[0]] * X[wrong[0]], b + y[wrong[0]]
            updates.append(wrong[0])
        return w, b, wrong.size == 0, updates
one-class-shortcut:
  question: perceptron
  edits: [{old: "    updates = []\n", new: "    updates = []\n    if len(set(y)) == 1:\n        return w, b, True, updates\n"}]
gives-up-at-own-limit:
  question: perceptron
  says: Your loop gives up early on long runs. Does it have a limit of its own, on passes or on updates? Only max_updates should limit it.
  code: |
    def perceptron(X, y, max_updates):
        w, b, updates = np.zeros(X.shape[1]), 0, []
        for _ in range(1000):
            before = len(updates)
            for i in range(len(X)):
                if y[i] * (X[i] @ w + b) <= 0 and len(updates) < max_updates:
                    w, b = w + y[i] * X[i], b + y[i]
                    updates.append(i)
            if len(updates) == before:
                break
        return w, b, all(predict(w, b, X) == y), updates
one-row-left-unchecked:
  question: perceptron
  says: You stop after n - 1 right rows in a row. One update need not fix its own row, so that row needs another look.
  code: |
    def perceptron(X, y, max_updates):
        w, b, updates, i, streak = np.zeros(X.shape[1]), 0, [], 0, 0
        while streak < max(1, len(X) - 1):
            if sign(X[i] @ w + b) == y[i]:
                streak += 1
            elif len(updates) == max_updates:
                return w, b, False, updates
            else:
                w, b, streak = w + y[i] * X[i], b + y[i], 0
                updates.append(i)
            i = (i + 1) % len(X)
        return w, b, True, updates
cap-counts-rows-visited:
  question: perceptron
  says: You spend the cap on every row that you look at. Only an update counts towards max_updates.
  code: |
    def perceptron(X, y, max_updates):
        w, b, updates = np.zeros(X.shape[1]), 0, []
        for step in range(max_updates):
            i = step % len(X)
            if sign(X[i] @ w + b) != y[i]:
                w, b = w + y[i] * X[i], b + y[i]
                updates.append(i)
        return w, b, all(predict(w, b, X) == y), updates
overshoots-the-cap:
  question: perceptron
  says: You make more updates than max_updates allows. Count updates, not passes, and test the count before each one.
  edits: [{old: "range(max_updates)", new: "range(max_updates + 1)"}]
  also:
    - |
      def perceptron(X, y, max_updates):
          w, b, updates = np.zeros(X.shape[1]), 0, []
          while len(updates) < max_updates and any(predict(w, b, X) != y):
              for i in range(len(X)):
                  if sign(X[i] @ w + b) != y[i]:
                      w, b = w + y[i] * X[i], b + y[i]
                      updates.append(i)
          return w, b, all(predict(w, b, X) == y), updates
    - |
      def perceptron(X, y, max_updates):
          w, b, updates = np.zeros(X.shape[1]), 0, []
          while (wrong := np.flatnonzero(predict(w, b, X) != y)).size:
              w, b = w + y[wrong[0]] * X[wrong[0]], b + y[wrong[0]]
              updates.append(wrong[0])
              if len(updates) >= max_updates:
                  break
          return w, b, all(predict(w, b, X) == y), updates
stops-one-short-of-the-cap:
  question: perceptron
  edits: [{old: "range(max_updates)", new: "range(1, max_updates)"}]
content-with-few-mistakes:
  question: perceptron
  says: You stop when nearly all the rows are right. The perceptron goes on until every one is.
  edits: [{old: "if not wrong.any():", new: "if wrong.mean() < 0.01:"}]
never-reports-convergence:
  question: perceptron
  says: You separate the data but still report False. Where does converged become True?
  edits: [{old: "bool(np.all(predict(w, b, X) == y))", new: "False"}]

# xor
claims-convergence:
  question: xor
  says: You report convergence when it was the cap that ended the loop. Is every row right at that point?
  edits: [{old: "bool(np.all(predict(w, b, X) == y))", new: "True"}]
  also:
    - |
      def perceptron(X, y, max_updates):
          w, b, updates = np.zeros(X.shape[1]), 0, []
          while len(updates) < max_updates and min(y * (X @ w + b)) <= 0:
              i = np.argmin(y * (X @ w + b))
              w, b = w + y[i] * X[i], b + y[i]
              updates.append(i)
          return w, b, len(updates) <= max_updates, updates
no-cap:
  question: xor
  edits: [{old: "for _ in range(max_updates):", new: "while True:"}]
stops-when-weights-repeat:
  question: xor
  says: You stop when w and b come back to earlier values. Carry on until max_updates updates are made.
  edits:
    - {old: "    updates = []\n", new: "    updates, seen = [], set()\n"}
    - {old: "if not wrong.any():\n            break\n", new: "if not wrong.any() or (*w, b) in seen:\n            break\n        seen.add((*w, b))\n"}
returns-best-weights-seen:
  question: xor
  says: You return the best weights met on the way. Return the latest ones, which the updates add up to.
  code: |
    def perceptron(X, y, max_updates):
        w, b, updates = np.zeros(X.shape[1]), 0, []
        history = [(w, b)]
        while (wrong := np.flatnonzero(predict(w, b, X) != y)).size and len(updates) < max_updates:
            w, b = w + y[wrong[0]] * X[wrong[0]], b + y[wrong[0]]
            updates.append(wrong[0])
            history.append((w, b))
        w, b = min(history, key=lambda pair: np.sum(predict(*pair, X) != y))
        return w, b, wrong.size == 0, updates
