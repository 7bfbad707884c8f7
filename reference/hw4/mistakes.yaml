# A mistake without `says` must still lose points. The grader finds its cause from behaviour.

# margin
margin-not-divided:
  question: margin
  says: You return a score, not a distance. Doubling w and b leaves the boundary in place, yet doubles your answer.
  edits: [{old: " / np.linalg.norm(w)", new: ""}]
  also: ["def margin(w, b, X, y):\n    return min(label * (w @ x + b) for x, label in zip(X, y))"]
margin-squared-length:
  question: margin
  says: You divide by the squared length of w. Is a square root missing?
  edits: [{old: "np.linalg.norm(w)", new: "np.dot(w, w)"}]
  also: ["def margin(w, b, X, y):\n    return min(y * (X @ w + b)) / sum(w**2)"]
margin-length-includes-bias:
  question: margin
  says: The length that you divide by includes b. Only the weights belong in it.
  edits: [{old: "np.linalg.norm(w)", new: "np.linalg.norm([*w, b])"}]
  also: ["def margin(w, b, X, y):\n    return min(y * (X @ w + b)) / (w @ w + b * b) ** 0.5"]
margin-sums-absolute-weights:
  question: margin
  says: You measure w by adding the sizes of its entries. Its length is the root of the sum of their squares.
  edits: [{old: "np.linalg.norm(w)", new: "np.abs(w).sum()"}]
margin-ignores-labels:
  question: margin
  says: Your distances are never negative. The label decides the sign, so that a row on the wrong side counts as below 0.
  edits: [{old: "y * (np.dot(X, w) + b)", new: "np.abs(np.dot(X, w) + b)"}]
  also: ["def margin(w, b, X, y):\n    return min(abs(w @ x + b) for x in X) / np.sqrt(w @ w)"]
margin-bias-outside-label:
  question: margin
  says: The label multiplies w·x but not b. Check the brackets.
  edits: [{old: "y * (np.dot(X, w) + b)", new: "(y * np.dot(X, w) + b)"}]
  also: ["def margin(w, b, X, y):\n    return min(label * np.dot(w, x) + b for x, label in zip(X, y)) / np.linalg.norm(w)"]
margin-subtracts-bias:
  question: margin
  says: You subtract b, as some books do. In this course the score is w·x + b.
  edits: [{old: "np.dot(X, w) + b", new: "np.dot(X, w) - b"}]
margin-ignores-bias:
  question: margin
  says: You measure distances to a boundary through the origin. Where does b come in?
  edits: [{old: "np.dot(X, w) + b", new: "np.dot(X, w)"}]
margin-bias-not-rescaled:
  question: margin
  says: You divide w by its length but leave b as it was, which moves the boundary.
  edits: [{old: "y * (np.dot(X, w) + b) / np.linalg.norm(w)", new: "y * (np.dot(X, w) / np.linalg.norm(w) + b)"}]
margin-is-street-width:
  question: margin
  edits: [{old: "float(np.min(", new: "float(2 * np.min("}]
margin-is-one-over-length:
  question: margin
  says: 1/‖w‖ is the margin only when the nearest row scores exactly 1. Here w has any scale, so look at the rows.
  edits: [{old: "np.min(_signed_distances(w, b, X, y))", new: "1 / np.linalg.norm(w)"}]
margin-of-furthest-row:
  question: margin
  says: You take the largest distance. The margin is set by the row that does worst.
  edits: [{old: "np.min(", new: "np.max("}]
margin-clipped-at-zero:
  question: margin
  edits: [{old: "float(np.min(_signed_distances(w, b, X, y)))", new: "max(0, np.min(_signed_distances(w, b, X, y)))"}]
margin-length-padded:
  question: margin
  says: Your answer is off when w is very short. w is never zero, so its length needs nothing added.
  edits: [{old: "np.linalg.norm(w)", new: "(np.linalg.norm(w) + 1e-8)"}]
margin-search-starts-too-low:
  question: margin
  says: Your margin never gets above some large number. Does your search for the least distance start there, and not at infinity?
  edits: [{old: "np.min(_signed_distances(w, b, X, y))", new: "min(1e9, *_signed_distances(w, b, X, y))"}]

# support_vectors
only-one-support-vector:
  question: support_vectors
  edits: [{old: "np.flatnonzero(distances - distances.min() <= 1e-6).tolist()", new: "[distances.argmin()]"}]
  also:
    - |
      def support_vectors(w, b, X, y):
          distances = list(y * (X @ w + b) / np.linalg.norm(w))
          return [distances.index(min(distances))]
support-needs-exact-tie:
  question: support_vectors
  says: You list only rows whose distance equals the least one exactly. Rows within 1e-6 of it count too.
  edits: [{old: "<= 1e-6", new: "== 0"}]
support-tolerance-on-scores:
  question: support_vectors
  says: You apply the 1e-6 to scores. It applies to distances, so that the scale of w makes no difference.
  edits: [{old: "<= 1e-6", new: "<= 1e-6 / np.linalg.norm(w)"}]
  also: ["def support_vectors(w, b, X, y):\n    scores = y * (X @ w + b)\n    return np.where(scores < scores.min() + 1e-6)[0]"]
support-relative-tolerance:
  question: support_vectors
  says: Your tolerance grows with the distance. If you use np.isclose, it needs both rtol=0 and atol=1e-6.
  edits: [{old: "distances - distances.min() <= 1e-6", new: "np.isclose(distances, distances.min(), atol=1e-6)"}]
support-tolerance-too-wide:
  question: support_vectors
  says: You let in rows that are well over 1e-6 beyond the least distance. Check the tolerance.
  edits: [{old: "<= 1e-6", new: "<= 10e-6"}]
support-length-padded:
  question: support_vectors
  says: You list too many rows when w is very short. w is never zero, so its length needs nothing added.
  edits:
    - old: "distances = _signed_distances(w, b, X, y)"
      new: "distances = y * (X @ w + b) / (np.linalg.norm(w) + 1e-12)"
support-assumes-score-one:
  question: support_vectors
  says: You look for rows that score exactly 1. That works at only one scale of w; compare with the least distance.
  edits: [{old: "distances - distances.min() <= 1e-6", new: "abs(y * (X @ w + b) - 1) <= 1e-6"}]
  also: ["def support_vectors(w, b, X, y):\n    return [i for i in range(len(X)) if abs(y[i] * (X[i] @ w + b) - 1) < 1e-6]"]
support-ignores-labels:
  question: support_vectors
  says: You pick the rows nearest to the boundary on either side. A misclassified row has a negative distance, which is less.
  edits: [{old: "distances = _signed_distances(w, b, X, y)", new: "distances = abs(_signed_distances(w, b, X, y))"}]
  also:
    - |
      def support_vectors(w, b, X, y):
          gaps = np.abs(X @ w + b) / np.linalg.norm(w)
          return [i for i, gap in enumerate(gaps) if gap < min(gaps) + 1e-6]
support-from-each-class:
  question: support_vectors
  says: You take the nearest rows of each class. There is one least distance, over all the rows together.
  edits: [{old: "distances.min()", new: "[distances[y == label].min() for label in y]"}]
support-returns-rows:
  question: support_vectors
  says: You return the rows themselves. The question asks for their indices.
  edits: [{old: "np.flatnonzero(distances - distances.min() <= 1e-6).tolist()", new: "X[distances - distances.min() <= 1e-6]"}]
support-returns-mask:
  question: support_vectors
  says: You return True or False for each row. List the indices at which it is True.
  edits: [{old: "np.flatnonzero(distances - distances.min() <= 1e-6).tolist()", new: "distances - distances.min() <= 1e-6"}]
support-counted-from-one:
  question: support_vectors
  edits: [{old: "np.flatnonzero(distances - distances.min() <= 1e-6)", new: "(1 + np.flatnonzero(distances - distances.min() <= 1e-6))"}]

# hinge
hinge-summed:
  question: hinge
  edits:
    - {old: "np.mean(np.maximum", new: "np.sum(np.maximum"}
    - {old: " / len(X)", new: ""}
    - {old: "np.mean(slopes)", new: "np.sum(slopes)"}
  also:
    - |
      def hinge_objective(w, b, X, y, lam):
          value, grad_w, grad_b = lam * (w @ w) / 2, lam * w, 0
          for x, label in zip(X, y):
              if label * (w @ x + b) < 1:
                  value, grad_w, grad_b = value + 1 - label * (w @ x + b), grad_w - label * x, grad_b - label
          return value, grad_w, grad_b
gradient-summed:
  question: hinge
  edits: [{old: " / len(X)", new: ""}, {old: "np.mean(slopes)", new: "np.sum(slopes)"}]
gradient-mean-over-violators:
  question: hinge
  says: Your gradient is averaged over only the rows that have a loss. The other rows add 0 but still count towards n.
  edits:
    - {old: "/ len(X)", new: "/ max(1, np.count_nonzero(slopes))"}
    - {old: "np.mean(slopes)", new: "slopes.sum() / max(1, np.count_nonzero(slopes))"}
  also:
    - |
      def hinge_objective(w, b, X, y, lam):
          losses = np.maximum(0, 1 - y * (X @ w + b))
          value, inside = lam / 2 * w @ w + losses.mean(), losses > 0
          if not inside.any():
              return value, lam * w, 0
          return value, lam * w - (y[:, None] * X)[inside].mean(axis=0), -y[inside].mean()
no-regulariser:
  question: hinge
  says: lam has no effect on your answer. Without the penalty on w, nothing widens the street.
  edits: [{old: "lam / 2 * (w @ w) + ", new: ""}, {old: "lam * w + ", new: ""}]
  also:
    - |
      def hinge_objective(w, b, X, y, lam):
          inside = y * (X @ w + b) < 1
          return np.mean(inside * (1 - y * (X @ w + b))), -X.T @ (inside * y) / len(y), -np.mean(inside * y)
gradient-misses-regulariser:
  question: hinge
  edits: [{old: "lam * w + ", new: ""}]
penalty-not-halved:
  question: hinge
  edits: [{old: "lam / 2 * (w @ w)", new: "lam * (w @ w)"}]
penalty-not-squared:
  question: hinge
  says: Your penalty uses the length of w. It should use the squared length.
  edits: [{old: "lam / 2 * (w @ w)", new: "lam / 2 * np.linalg.norm(w)"}]
penalty-slope-doubled:
  question: hinge
  edits: [{old: "lam * w + ", new: "2 * lam * w + "}]
penalty-divided-by-n:
  question: hinge
  says: The penalty's share of grad_w is divided by n. Only the rows' losses are averaged.
  edits: [{old: "lam * w + slopes @ X / len(X)", new: "(lam * w + slopes @ X) / len(X)"}]
bias-penalised:
  question: hinge
  says: Your penalty includes b. Only w is penalised, so that the boundary may lie anywhere.
  edits: [{old: "lam / 2 * (w @ w)", new: "lam / 2 * (w @ w + b * b)"}, {old: "np.mean(slopes)", new: "lam * b + np.mean(slopes)"}]
  also:
    - |
      def hinge_objective(w, b, X, y, lam):
          theta, A = np.append(w, b), y[:, None] * np.c_[X, np.ones(len(X))]
          gradient = lam * theta - (A @ theta < 1) @ A / len(A)
          return lam / 2 * theta @ theta + np.maximum(0, 1 - A @ theta).mean(), gradient[:-1], gradient[-1]
bias-slope-reversed:
  question: hinge
  edits: [{old: "np.mean(slopes)", new: "-np.mean(slopes)"}]
  also:
    - |
      def hinge_objective(w, b, X, y, lam):
          losses = np.clip(1 - y * (X @ w + b), 0, None)
          pull = y * (losses > 0) / len(y)
          return losses.mean() + 0.5 * lam * sum(w * w), lam * w - pull @ X, pull.sum()
loss-slope-reversed:
  question: hinge
  says: The rows' share of your gradient has the wrong sign. The score enters the loss with a minus in front.
  edits: [{old: "-y, 0)", new: "y, 0)"}]
hinge-subtracts-bias:
  question: hinge
  says: You use w·x - b, as some books do. In this course the score is w·x + b.
  edits: [{old: "1 - y * (X @ w + b)", new: "1 - y * (X @ w - b)"}, {old: "np.mean(slopes)", new: "-np.mean(slopes)"}]
hinge-bias-outside-label:
  question: hinge
  says: In your loss the label multiplies w·x but not b. Check the brackets.
  edits: [{old: "1 - y * (X @ w + b)", new: "1 - (y * (X @ w) + b)"}]
bias-left-out-of-hinge-test:
  question: hinge
  says: When you decide which rows add to the gradient, you leave b out of the score.
  edits: [{old: "shortfalls > 0", new: "y * (X @ w) < 1"}]
gradient-only-from-mistakes:
  question: hinge
  says: Only misclassified rows add to your gradient. A row that is right but has y(w·x + b) below 1 has a loss too.
  edits: [{old: "shortfalls > 0", new: "shortfalls > 1"}]
gradient-skips-rows-near-the-kink:
  question: hinge
  says: Rows just short of 1 are missing from your gradient. However small a row's loss is, its slope counts in full.
  edits: [{old: "shortfalls > 0", new: "shortfalls > 1e-3"}]
gradient-clipped:
  question: hinge
  says: Large entries of your gradient are cut off. Return the true slope, however steep it is.
  edits: [{old: "float(value), grad_w,", new: "float(value), np.clip(grad_w, -1e6, 1e6),"}]
gradient-from-every-row:
  question: hinge
  says: Every row adds to your gradient. Where the hinge is flat, its slope is 0.
  edits: [{old: "np.where(shortfalls > 0, -y, 0)", new: "-y"}]
hinge-clipped-after-mean:
  question: hinge
  says: Rows far on their own side cancel the losses of others. Take the maximum with 0 for each row, before the mean.
  edits: [{old: "np.mean(np.maximum(0, shortfalls))", new: "max(0, np.mean(shortfalls))"}]
misspelt-on-a-rare-path:
  question: hinge
  edits: [{old: "    grad_b = np.mean(slopes)", new: "    grad_b = np.mean(slopes) if slopes.any() else gard_b"}]

# hard_margin
any-separator:
  question: hard_margin
  says: Your w separates the classes, but its street is far from the widest. Do you stop as soon as they are separated?
  edits: [{old: "w @ s >= 0.995 * (w @ w)", new: "w @ s > 0"}]
perceptron-for-svm:
  question: hard_margin
  says: This is a perceptron's boundary. It separates the classes, but nothing in it seeks the widest margin.
  code: |
    def hard_margin_svm(X, y):
        centre = X.mean(axis=0)
        w, b = np.zeros(X.shape[1]), 0.0
        for _ in range(300):
            scores = y * ((X - centre) @ w + b)
            if scores.min() > 0:
                break
            i = scores.argmin()
            w, b = w + y[i] * (X[i] - centre), b + y[i]
        return w, b - w @ centre
stops-too-soon:
  question: hard_margin
  says: You come close to the best margin but stay short of 99%. Is your test for stopping too loose, or the number of steps fixed?
  edits: [{old: "0.995", new: "0.97"}]
too-few-steps:
  question: hard_margin
  edits:
    - {old: "while True:", new: "for step in range(101):"}
    - {old: "if w @ s >=", new: "if step == 100 or w @ s >="}
bisects-the-class-means:
  question: hard_margin
  says: Your w joins the two class means. The best boundary depends only on the rows nearest to it.
  code: |
    def hard_margin_svm(X, y):
        p, q = X[y == 1].mean(axis=0), X[y == -1].mean(axis=0)
        return p - q, -(p - q) @ (p + q) / 2
  also:
    - |
      def hard_margin_svm(X, y):
          p, q = (sum(x for x, label in zip(X, y) if label == side) / sum(y == side) for side in (1, -1))
          return list(p - q), (q @ q - p @ p) / 2
bisects-the-closest-pair:
  question: hard_margin
  says: You split the closest pair of rows. The nearest points of the two hulls may lie between rows.
  code: |
    def hard_margin_svm(X, y):
        pairs = [(p, q) for p in X[y == 1] for q in X[y == -1]]
        p, q = min(pairs, key=lambda pair: np.linalg.norm(pair[0] - pair[1]))
        return p - q, -(p - q) @ (p + q) / 2
bias-has-wrong-sign:
  question: hard_margin
  says: Your w is right, and so is the size of b, but not its sign. The score is w·x + b.
  edits: [{old: "-(w @ p + w @ q)", new: "(w @ p + w @ q)"}]
  also:
    - |
      def hard_margin_svm(X, y):
          gaps = np.array([p - q for p in X[y > 0] for q in X[y < 0]])
          w = gaps.mean(axis=0)
          while (s := gaps[np.argmin(gaps @ w)]) @ w < 0.992 * w @ w:
              w = w + min(1, w @ (w - s) / np.sum((w - s) ** 2)) * (s - w)
          return w, (min(X[y > 0] @ w) + max(X[y < 0] @ w)) / 2
classes-swapped:
  question: hard_margin
  says: Your boundary is in the right place but faces the wrong way. w should point towards the rows labelled 1.
  edits: [{old: "X[y == 1], X[y == -1]", new: "X[y == -1], X[y == 1]"}]
  also:
    - |
      def hard_margin_svm(X, y):
          gaps = np.array([q - p for p in X[y > 0] for q in X[y < 0]])
          w = gaps[-1]
          while (s := gaps[np.argmin(gaps @ w)]) @ w < 0.992 * w @ w:
              w = w + min(1, w @ (w - s) / np.sum((w - s) ** 2)) * (s - w)
          return w, -(min(X[y < 0] @ w) + max(X[y > 0] @ w)) / 2
boundary-touches-a-class:
  question: hard_margin
  says: Your boundary runs through the nearest row of one class. It belongs midway between the two.
  edits: [{old: "-(w @ p + w @ q) / 2", new: "-(w @ p)"}]
  also:
    - |
      def hard_margin_svm(X, y):
          gaps = np.array([p - q for p in X[y > 0] for q in X[y < 0]])
          w = gaps[-1]
          while (s := gaps[np.argmin(gaps @ w)]) @ w < 0.992 * w @ w:
              w = w + min(1, w @ (w - s) / np.sum((w - s) ** 2)) * (s - w)
          return w, -max(X[y < 0] @ w)
bias-not-midway:
  question: hard_margin
  says: Your w is good, but b does not put the boundary midway between the nearest rows of the two classes.
  edits: [{old: "-(w @ p + w @ q) / 2", new: "-(w @ p + w @ q)"}]
svm-without-bias:
  question: hard_margin
  says: Your boundary always passes through the origin. Once you have w, where should b put it?
  edits: [{old: "-(w @ p + w @ q) / 2", new: "0"}]
bias-from-class-means:
  question: hard_margin
  edits: [{old: "-(w @ p + w @ q) / 2", new: "-w @ (positives.mean(axis=0) + negatives.mean(axis=0)) / 2"}]
bias-for-centred-data:
  question: hard_margin
  edits: [{old: "    positives, negatives =", new: "    X = X - X.mean(axis=0)\n    positives, negatives ="}]
features-rescaled:
  question: hard_margin
  says: You give each feature a scale of its own. That changes distances, and so changes which boundary is widest.
  edits:
    - {old: "    positives, negatives =", new: "    scale = np.where(X.std(axis=0) > 0, X.std(axis=0), 1)\n    X = X / scale\n    positives, negatives ="}
    - {old: "return w, float(", new: "return w / scale, float("}
step-leaves-the-hull:
  question: hard_margin
  edits: [{old: "min(1, (w @ u) / (u @ u))", new: "(w @ u) / (u @ u)"}]
