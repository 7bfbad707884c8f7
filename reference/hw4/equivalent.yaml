- file: svm.py
  old: "return np.flatnonzero(distances - distances.min() <= 1e-6).tolist()"
  new: "return np.flatnonzero(distances - distances.min() < 1e-6).tolist()"
  reason: They differ only at exactly 1e-6, where rounding would decide.
- file: svm.py
  old: "slopes = np.where(shortfalls > 0, -y, 0)  # of each row's loss, with respect to its score"
  new: "slopes = np.where(shortfalls >= 0, -y, 0)  # of each row's loss, with respect to its score"
  reason: They differ only at a kink, which the contract rules out.
- file: svm.py
  old: "w = positives[0] - negatives[0]"
  new: "w = positives[-1] - negatives[0]"
  reason: The search may start from any positive row.
- file: svm.py
  old: "w = positives[0] - negatives[0]"
  new: "w = positives[0] - negatives[-1]"
  reason: The search may start from any negative row.
- file: svm.py
  old: "if w @ s >= 0.995 * (w @ w):"
  new: "if w @ s > 0.995 * (w @ w):"
  reason: Either test stops above 99% of the best margin.
