# Mistakes that students are told about by name.

too-few-terms:
  question: neg_sin
  says: Your answers are those of a Taylor series that stops too soon. How large is the first term that you leave out, where x is farthest from the centre of the series?
  code: |
    def neg_sin(x):
        return -sum((-1) ** k * x ** (2 * k + 1) / math.factorial(2 * k + 1) for k in range(10))
  also:
    - |
      def neg_sin(x):
          total, term = 0.0, -x
          for n in range(1, 20, 2):
              total += term
              term *= -x * x / ((n + 1) * (n + 2))
          return total
    - "TERMS = 6"
    - "def neg_sin(x): return -sum((-1) ** k * x ** (2 * k + 1) / math.factorial(2 * k + 1) for k in range(6))"
    - "def neg_sin(x): return -sum((-1) ** k * x ** (2 * k + 1) / math.factorial(2 * k + 1) for k in range(12))"

stops-at-first-negative-term:
  question: neg_sin
  says: Your series stops after one term. The terms alternate in sign, so does your stopping test look at their size?
  code: |
    def neg_sin(x):
        total, term, n = 0.0, x, 1
        while term > 1e-12:
            total += term
            term *= -x * x / ((n + 1) * (n + 2))
            n += 2
        return -total
  also:
    - |
      def neg_sin(x):
          total = 0.0
          for k in range(30):
              term = (-1) ** k * x ** (2 * k + 1) / math.factorial(2 * k + 1)
              if term < 1e-10:
                  break
              total -= term
          return total

argument-overwritten:
  question: neg_sin
  says: Your later terms are powers of the running total. Does x keep its value while you add up the series?
  code: |
    def neg_sin(x):
        for k in range(1, 15):
            x += (-1) ** k * x ** (2 * k + 1) / math.factorial(2 * k + 1)
        return -x

sign-lost-in-square-root:
  question: neg_sin
  says: The size is right, but beyond π the sign is not. Is it lost in a square root, or where you bring x nearer to 0?
  code: |
    def neg_sin(x):
        cosine = sum((-1) ** k * x ** (2 * k) / math.factorial(2 * k) for k in range(25))
        return -math.sqrt(max(0.0, 1 - cosine**2))
  also:
    - |
      def neg_sin(x):
          cosine, term = 0.0, 1.0
          for n in range(0, 60, 2):
              cosine += term
              term *= -x * x / ((n + 1) * (n + 2))
          return -(abs(1 - cosine * cosine) ** 0.5)

degrees-for-radians:
  question: neg_sin
  says: You treat x as degrees. It is in radians already.
  edits: [{old: "t = x - math.pi", new: "t = math.radians(x) - math.pi"}]
  also:
    - |
      def neg_sin(x):
          x = x * math.pi / 180
          return -sum((-1) ** k * x ** (2 * k + 1) / math.factorial(2 * k + 1) for k in range(15))

terms-do-not-alternate:
  question: neg_sin
  says: All your terms have the same sign. In Python, -1 ** k is -(1 ** k).
  code: |
    def neg_sin(x):
        return -sum(-1**k * x ** (2 * k + 1) / math.factorial(2 * k + 1) for k in range(20))

rough-pi:
  question: neg_sin
  says: Your curve is shifted a little. How many digits of π do you use? You may use math.pi.
  edits: [{old: "t = x - math.pi", new: "t = x - 3.14159"}]

sine-rounded:
  question: neg_sin
  says: Your answers are rounded too coarsely to be within 1e-6. Return them unrounded.
  code: |
    def neg_sin(x):
        return round(-sum((-1) ** k * x ** (2 * k + 1) / math.factorial(2 * k + 1) for k in range(20)), 5)
  also: ["def neg_sin(x): return round(-sum((-1) ** k * x ** (2 * k + 1) / math.factorial(2 * k + 1) for k in range(20)), 3)"]

sine-printed:
  question: neg_sin
  says: Nothing comes back from neg_sin. Printing shows a value; only return hands it to the caller.
  code: |
    def neg_sin(x):
        print(-sum((-1) ** k * x ** (2 * k + 1) / math.factorial(2 * k + 1) for k in range(20)))

f-called-late:
  question: approximate
  says: The function that you return still needs f. Could it answer from samples stored before approximate returns?
  code: |
    def approximate(f, budget):
        return lambda x: f(x)
  also:
    - |
      def approximate(f, budget):
          step = 2 * math.pi / (budget - 1)

          def g(x):
              left = x // step * step
              return f(left) + (f(left + step) - f(left)) * (x - left) / step

          return g

over-budget:
  question: approximate
  says: You call f more often than the budget allows. How many samples does your grid have, and is any taken twice?
  edits: [{old: "gaps = budget - 1", new: "gaps = budget"}, {old: "range(budget)", new: "range(budget + 1)"}]
  also:
    - |
      import numpy as np

      def approximate(f, budget):
          xs = np.linspace(0, 2 * np.pi, budget)
          ys = np.vectorize(f)(xs)
          return lambda x: np.interp(x, xs, ys)

staircase:
  question: approximate
  says: Your function is a staircase, which cannot follow a steep f. What could it do between two samples?
  edits: [{old: "t = x / step - left", new: "t = round(x / step - left)"}]
  also:
    - |
      def approximate(f, budget):
          samples = {x: f(x) for x in (2 * math.pi * i / (budget - 1) for i in range(budget))}
          return lambda x: samples[min(samples, key=lambda known: abs(known - x))]
    - |
      def approximate(f, budget):
          samples = [f(i / 15) for i in range(96)]
          return lambda x: samples[int(x * 15)]

x-rounded:
  question: approximate
  says: Your function is right for a gentle f, and a little off for a steep one. Do you round x before you use it?
  edits: [{old: "t = x / step - left", new: "t = round(x, 4) / step - left"}]

weights-swapped:
  question: approximate
  says: Between two samples your line runs the wrong way. Which sample should count most when x is next to the left one?
  edits: [{old: "(1 - t) * samples[left] + t * samples[left + 1]", new: "t * samples[left] + (1 - t) * samples[left + 1]"}]

far-end-not-sampled:
  question: approximate
  says: Your function is right at first, and wrong from some x up to 2π. Where is your last sample?
  code: |
    import numpy as np

    def approximate(f, budget):
        xs = np.linspace(0, 2 * np.pi, budget, endpoint=False)
        ys = [f(x) for x in xs]
        return lambda x: np.interp(x, xs, ys)
  also:
    - |
      def approximate(f, budget):
          step = 2 * math.pi / budget
          ys = [f(i * step) for i in range(budget)]

          def g(x):
              i = int(x / step)
              return ys[-1] if i >= budget - 1 else ys[i] + (ys[i + 1] - ys[i]) * (x / step - i)

          return g

budget-underspent:
  question: approximate
  says: Your samples are too far apart where f bends most. What does the handout's bound give for your gap?
  edits: [{old: "gaps = budget - 1", new: "gaps = 63"}]

one-polynomial:
  question: approximate
  says: One smooth polynomial of low degree cannot follow fast waves or narrow bumps. Could each sample shape only its own neighbourhood?
  code: |
    import numpy as np

    def approximate(f, budget):
        xs = np.linspace(0, 2 * np.pi, budget)
        return np.polynomial.Chebyshev.fit(xs, [f(x) for x in xs], 30)

samples-shared:
  question: approximate
  says: A second call of approximate changes the function that the first returned. Where do you keep the samples?
  edits: [{old: "    gaps = budget - 1", new: "    global samples\n    gaps = budget - 1"}]
  also:
    - |
      import numpy as np

      STORE = {}

      def approximate(f, budget):
          STORE["x"] = np.linspace(0, 2 * np.pi, budget)
          STORE["y"] = [f(x) for x in STORE["x"]]
          return lambda x: np.interp(x, STORE["x"], STORE["y"])

absolute-loss:
  question: losses
  says: Your squared loss is the plain distance. Is it squared?
  edits: [{old: "(y - y_hat) ** 2", new: "abs(y - y_hat)"}]
  also:
    - |
      def squared_loss(y, y_hat):
          return ((y_hat - y) ** 2) ** 0.5

difference-of-squares:
  question: losses
  says: You square first and subtract afterwards. Which should come first?
  edits: [{old: "(y - y_hat) ** 2", new: "y**2 - y_hat**2"}]

caret-for-power:
  question: losses
  says: In Python, ^ is not a power.
  edits: [{old: "(y - y_hat) ** 2", new: "(y - y_hat) ^ 2"}]

loss-rewards-agreement:
  question: losses
  says: Your 0-1 loss is 1 for a right prediction. A loss measures how bad a prediction is.
  edits: [{old: "int(y != y_hat)", new: "int(y == y_hat)"}]
  also:
    - |
      def zero_one_loss(y, y_hat):
          return 0 if y != y_hat else 1

labels-compared-by-identity:
  question: losses
  says: Equal labels sometimes count as different. Do you ask whether they are equal, or whether they are the same object?
  edits: [{old: "int(y != y_hat)", new: "int(y is not y_hat)"}]

labels-subtracted:
  question: losses
  says: Your 0-1 loss does arithmetic on the labels. They may be words, and any two different labels cost the same.
  edits: [{old: "int(y != y_hat)", new: "abs(y - y_hat)"}]

accuracy-for-error:
  question: error_rate
  says: You return the share of right predictions. The error rate is the share of wrong ones.
  edits: [{old: "return sum(zero_one_loss(truth, guess)", new: "return sum(1 - zero_one_loss(truth, guess)"}]
  also:
    - |
      import numpy as np

      def error_rate(y, y_hat):
          return np.mean(np.array(y) == np.array(y_hat))

count-for-rate:
  question: error_rate
  says: You return how many predictions are wrong. A rate is a share of them all.
  edits: [{old: " / len(y)", new: ""}]
  also:
    - |
      def error_rate(y, y_hat):
          return len([i for i in range(len(y)) if y[i] != y_hat[i]])

rate-rounded-down:
  question: error_rate
  says: Your rate is always a whole number. Which of Python's two divisions do you use?
  edits: [{old: " / len(y)", new: " // len(y)"}]

rate-rounded:
  question: error_rate
  says: Your rate is rounded. Return it as it is.
  code: |
    def error_rate(y, y_hat):
        return round(sum(a != b for a, b in zip(y, y_hat)) / len(y), 4)

column-against-row:
  question: error_rate
  says: You compare every label with every prediction. Are both arrays the same shape, or is one a column?
  code: |
    import numpy as np

    def error_rate(y, y_hat):
        return np.mean(np.array(y).reshape(-1, 1) != np.array(y_hat))
  also:
    - |
      def error_rate(y, y_hat):
          return sum(a != b for a in y for b in y_hat) / len(y) ** 2

last-prediction-skipped:
  question: error_rate
  says: A mistake in the last position is not counted. Where does your loop stop?
  code: |
    def error_rate(y, y_hat):
        return sum(y[i] != y_hat[i] for i in range(len(y) - 1)) / len(y)

text-against-numbers:
  question: error_rate
  says: Labels that are numbers never match. Do you turn only one side into text?
  code: |
    def error_rate(y, y_hat):
        return sum(str(a) != b for a, b in zip(y, y_hat)) / len(y)

probabilities-ignored:
  question: true_error
  says: Every entry counts the same in your answer. Should a rare example count as much as a common one?
  code: |
    def true_error(h, distribution):
        return sum(h(x) != y for x, y, _ in distribution) / len(distribution)
  also:
    - |
      def true_error(h, distribution):
          return error_rate([entry[1] for entry in distribution], [h(entry[0]) for entry in distribution])

averaged-twice:
  question: true_error
  says: You weight by the probabilities and then divide as well. They add up to 1 already.
  edits: [{old: "probability in distribution)", new: "probability in distribution) / len(distribution)"}]
  also:
    - |
      import numpy as np

      def true_error(h, distribution):
          return np.mean([p if h(x) != y else 0 for x, y, p in distribution])

true-accuracy:
  question: true_error
  says: You return the probability that h is right.
  edits: [{old: "probability * zero_one_loss(y, h(x))", new: "probability * (y == h(x))"}]
  also:
    - |
      def true_error(h, distribution):
          return 1 - sum(p for x, y, p in distribution if h(x) != y)

one-entry-for-each-x:
  question: true_error
  says: When an x is listed twice, only one of its entries counts. Each has its own probability.
  code: |
    def true_error(h, distribution):
        by_x = {x: (y, p) for x, y, p in distribution}
        return sum(p for x, (y, p) in by_x.items() if h(x) != y)

largest-label-wins:
  question: majority_vote
  says: You pick the label that comes last in the alphabet. Does your maximum compare the labels, or their counts?
  edits: [{old: "self.vote = mode(y)", new: "self.vote = max(Counter(y))"}]
  also:
    - |
      class MajorityVote:
          def train(self, X, y):
              self.label = sorted((label, y.count(label)) for label in set(y))[-1][0]

          def predict(self, X):
              return [self.label] * len(X)

two-labels-assumed:
  question: majority_vote
  says: With three labels or more, your vote is wrong. The winner may have fewer than half of the votes.
  edits:
    - old: "self.vote = mode(y)"
      new: "self.vote = y[0] if 2 * y.count(y[0]) >= len(y) else next(label for label in y if label != y[0])"

labels-built-in:
  question: majority_vote
  says: You only ever predict 0 or 1. The labels are whatever strings the training data holds.
  edits: [{old: "self.vote = mode(y)", new: "self.vote = '1' if y.count('1') >= y.count('0') else '0'"}]

as-long-as-the-training-set:
  question: majority_vote
  says: You return one prediction for each training row. How many rows was predict given?
  edits:
    - {old: "self.vote = mode(y)", new: "self.vote, self.size = mode(y), len(y)"}
    - {old: "[self.vote for _ in X]", new: "[self.vote] * self.size"}
  also:
    - |
      class MajorityVote:
          def train(self, X, y):
              self.y = y

          def predict(self, X):
              return [Counter(self.y).most_common(1)[0][0] for _ in self.y]

votes-carried-over:
  question: majority_vote
  says: After a second training, the first one's labels still vote. Where do your counts go back to zero?
  edits: [{old: "self.vote = mode(y)", new: "self.seen = getattr(self, 'seen', []) + y\n        self.vote = mode(self.seen)"}]
  also:
    - |
      class MajorityVote:
          def __init__(self):
              self.counts = Counter()

          def train(self, X, y):
              self.counts.update(y)

          def predict(self, X):
              return [self.counts.most_common(1)[0][0]] * len(X)

vote-shared:
  question: majority_vote
  says: Training one model changes another. Is the vote stored on self?
  edits: [{old: "self.vote = mode(y)", new: "MajorityVote.vote = mode(y)"}]
  also:
    - |
      class MajorityVote:
          def train(self, X, y):
              global vote
              vote = max(sorted(y), key=y.count)

          def predict(self, X):
              return [vote] * len(X)

first-label-wins:
  question: majority_vote
  says: You predict the label of the first training row. Every row has a vote.
  edits: [{old: "self.vote = mode(y)", new: "self.vote = y[0]"}]

rarest-label-wins:
  question: majority_vote
  says: You predict the label with the fewest votes.
  edits: [{old: "self.vote = mode(y)", new: "self.vote = min(y, key=y.count)"}]

labels-cut-short:
  question: majority_vote
  says: A long label comes back with its end missing. Do you keep labels in an array of fixed-width strings?
  edits: [{old: "self.vote = mode(y)", new: "self.vote = mode(y)[:10]"}]

unseen-row-gets-first-label:
  question: memorizer
  says: An unseen row gets the first training label, not the most common one.
  edits: [{old: "self.fallback = mode(y)", new: "self.fallback = y[0]"}]

repeated-rows-vote-once:
  question: memorizer
  says: Your vote for unseen rows counts a repeated training row only once. Every row has a vote.
  edits: [{old: "self.fallback = mode(y)", new: "self.fallback = mode(list(self.memory.values()))"}]
  also:
    - |
      class Memorizer:
          def train(self, X, y):
              self.table = {}
              for i in range(len(X)):
                  self.table[X[i]] = y[i]

          def predict(self, X):
              usual = Counter(self.table.values()).most_common(1)[0][0]
              return [self.table[row] if row in self.table else usual for row in X]

label-in-the-key:
  question: memorizer
  says: You never recognise a training row, so everything gets the majority. Is what you look up the same as what you stored?
  edits: [{old: "dict(zip(X, y, strict=True))", new: "{(*row, label): label for row, label in zip(X, y)}"}]
  also:
    - |
      class Memorizer:
          def train(self, X, y):
              self.rows, self.y = [list(row) for row in X], y

          def predict(self, X):
              return [self.y[self.rows.index(row)] if row in self.rows else mode(self.y) for row in X]

one-feature-is-a-match:
  question: memorizer
  says: Rows that share one value count as the same row. All of their values have to agree.
  edits:
    - old: "self.memory.get(row, self.fallback)"
      new: "next((label for known, label in self.memory.items() if any(map(str.__eq__, known, row))), self.fallback)"

row-joined-into-a-string:
  question: memorizer
  says: Different rows look alike to your memorizer. Do you join a row into one string? A value can hold any character, even the one that you join with.
  edits:
    - {old: "dict(zip(X, y, strict=True))", new: "dict(zip(map(''.join, X), y))"}
    - {old: "self.memory.get(row,", new: "self.memory.get(''.join(row),"}
  also:
    - |
      class Memorizer:
          def train(self, X, y):
              self.table, self.usual = dict(zip(map(",".join, X), y)), mode(y)

          def predict(self, X):
              return [self.table.get(",".join(row), self.usual) for row in X]

column-order-ignored:
  question: memorizer
  says: Rows with the same values in other columns count as the same row. The place of each value matters.
  edits:
    - {old: "dict(zip(X, y, strict=True))", new: "dict(zip(map(frozenset, X), y))"}
    - {old: "self.memory.get(row,", new: "self.memory.get(frozenset(row),"}

rows-carried-over:
  question: memorizer
  says: After a second training, the first one's rows are still remembered. Where is the memory emptied?
  edits: [{old: "dict(zip(X, y, strict=True))", new: "getattr(self, 'memory', {}) | dict(zip(X, y))"}]
  also:
    - |
      class Memorizer:
          def __init__(self):
              self.table = {}

          def train(self, X, y):
              self.table.update(zip(X, y))
              self.usual = mode(y)

          def predict(self, X):
              return [self.table.get(row, self.usual) for row in X]

memory-shared:
  question: memorizer
  says: Training one memorizer changes another. Does each have a memory of its own, on self?
  edits: [{old: "self.memory = ", new: "Memorizer.memory = "}]
  also:
    - |
      class Memorizer:
          def __init__(self, table={}):
              self.table = table

          def train(self, X, y):
              self.table.clear()
              self.table.update(zip(X, y))
              self.usual = mode(y)

          def predict(self, X):
              return [self.table.get(row, self.usual) for row in X]

second-branch-opposite:
  question: stump
  says: Your second branch never agrees with the first. Each branch holds its own vote, and both may elect the same label.
  edits:
    - old: "        self.overall = mode(y)"
      new: |2-
                self.overall = mode(y)
                if len(branches) == len(set(y)) == 2:
                    first, second = branches
                    (self.votes[second],) = set(y) - {self.votes[first]}

two-values-assumed:
  question: stump
  says: Your stump has only two branches. A feature can have any number of values, each with its own vote.
  edits:
    - {old: "branches.setdefault(row[self.feature], [])", new: "branches.setdefault(row[self.feature] == X[0][self.feature], [])"}
    - {old: "self.overall = mode(y)", new: "self.overall, self.first = mode(y), X[0][self.feature]"}
    - {old: "self.votes.get(row[self.feature],", new: "self.votes.get(row[self.feature] == self.first,"}

branches-vote-for-unseen:
  question: stump
  says: For an unseen value you give each branch one vote. Each training row should have one.
  edits: [{old: "self.overall = mode(y)", new: "self.overall = mode(list(self.votes.values()))"}]

feature-counted-from-one:
  question: stump
  says: Your stump looks at the column before the one asked for. The notation counts from 1, but `feature` counts from 0.
  edits: [{old: "self.feature = feature", new: "self.feature = feature - 1"}]
  also:
    - |
      class DecisionStump:
          def __init__(self, feature):
              self.d = feature

          def train(self, X, y):
              self.column, self.y = [row[self.d - 1] for row in X], y

          def predict(self, X):
              return [
                  mode([b for a, b in zip(self.column, self.y) if a == row[self.d - 1]] or self.y) for row in X
              ]

feature-ignored:
  question: stump
  says: Your stump always splits on the first column. Does it use `feature`?
  edits: [{old: "self.feature = feature", new: "self.feature = 0"}]

last-row-decides:
  question: stump
  says: Each branch takes the label of its last row. It should take the most common label of all its rows.
  edits: [{old: "{value: mode(labels) for", new: "{value: labels[-1] for"}]
  also:
    - |
      class DecisionStump:
          def __init__(self, feature):
              self.d = feature

          def train(self, X, y):
              self.table, self.usual = {row[self.d]: label for row, label in zip(X, y)}, mode(y)

          def predict(self, X):
              return [self.table.get(row[self.d], self.usual) for row in X]

tied-branch-gets-overall-winner:
  question: stump
  says: A tied branch gets the overall winner, even when that is not one of the tied labels.
  edits:
    - old: "in branches.items()}"
      new: "in branches.items() if list(Counter(labels).values()).count(labels.count(mode(labels))) == 1}"

branches-carried-over:
  question: stump
  says: After a second training, the first one's branches are still there. Where are they cleared?
  edits: [{old: "self.votes = {", new: "self.votes = getattr(self, 'votes', {}) | {"}]

branches-shared:
  question: stump
  says: Training one stump changes another. Does each have branches of its own, on self?
  edits: [{old: "self.votes = {", new: "DecisionStump.votes = {"}]

first-row-decides:
  question: stump
  says: Each branch takes the label of its first row. It should take the most common label of all its rows.
  edits: [{old: "{value: mode(labels) for", new: "{value: labels[0] for"}]

unseen-value-gets-first-label:
  question: stump
  says: An unseen value gets the first training label, not the most common one.
  edits: [{old: "self.overall = mode(y)", new: "self.overall = y[0]"}]

values-built-in:
  question: stump
  says: Your stump knows only the values Yes and No. Take the values from the training rows.
  edits: [{old: "in branches.items()}", new: "in branches.items() if value in ('Yes', 'No')}"}]

overall-vote-in-every-branch:
  question: stump
  says: Every branch predicts the majority of the whole table. Each should count only its own rows.
  edits: [{old: "{value: mode(labels) for", new: "{value: mode(y) for"}]

tie-goes-to-zero:
  question: majority_vote_program
  says: Your program gives a tied vote to 0. The handout gives it to 1.
  edits: [{old: ">= labels.count(0)", new: "> labels.count(0)"}]
  also:
    - |
      def majority(labels):
          return round(sum(labels) / len(labels))

tie-goes-to-first-row:
  question: majority_vote_program
  says: In a tie your program picks the label that it met first. A tie goes to 1, whatever the order of the rows.
  code: |
    def majority(labels):
        return max(labels, key=labels.count)
  also:
    - |
      import statistics

      def majority(labels):
          return statistics.mode(labels)

one-class-taken-for-a-tie:
  question: majority_vote_program
  says: When every training label is 0, you predict 1. Is a single label a tie?
  code: |
    def majority(labels):
        counts = {label: labels.count(label) for label in labels}
        return 1 if len(set(counts.values())) == 1 else max(counts, key=counts.get)
  also:
    - |
      import numpy as np

      def majority(labels):
          values, counts = np.unique(labels, return_counts=True)
          return 1 if counts.min() == counts.max() else int(values[counts.argmax()])

test-labels-vote:
  question: majority_vote_program
  says: Your test predictions follow the test file's own majority. A classifier learns from the training file alone.
  edits:
    - {old: 'f"{vote}\n" * len(test)', new: 'f"{majority(test)}\n" * len(test)'}
    - {old: "error(vote, test)", new: "error(majority(test), test)"}

header-counted:
  question: majority_vote_program
  says: You write one prediction too many. Is the header a row of data?
  code: |
    def read_labels(path):
        return [int(line[-1]) if line[-1] in "01" else -1 for line in Path(path).read_text().splitlines()]

first-row-skipped:
  question: majority_vote_program
  says: You lose the first row of each file. Is the header skipped twice?
  edits: [{old: "_header, *rows", new: "_header, _first, *rows"}]
  also:
    - |
      import numpy as np

      def read_labels(path):
          return np.loadtxt(path, skiprows=1, dtype=int)[1:, -1].tolist()

last-row-lost:
  question: majority_vote_program
  says: You lose the last row of each file. Is there really an empty line at the end to drop?
  edits: [{old: "for row in rows]", new: "for row in rows[:-1]]"}]
  also:
    - |
      def read_labels(path):
          return [int(line.split()[-1]) for line in open(path).readlines()[1:-1]]

wrong-label-column:
  question: majority_vote_program
  says: You read the labels from the third column. They are in the last, however many there are.
  edits: [{old: "[-1]", new: "[2]"}]

line-ending-in-the-label:
  question: majority_vote_program
  says: No label ever equals your prediction. Does each still have its line ending attached?
  edits: [{old: "label != vote", new: 'f"{label}\n" != str(vote)'}]

accuracy-reported:
  question: majority_vote_program
  says: Your metrics are the share of right predictions. The error is the share of wrong ones.
  edits: [{old: "label != vote", new: "label == vote"}]
  also:
    - |
      def error(vote, labels):
          return labels.count(vote) / len(labels)

test-error-from-minority:
  question: majority_vote_program
  says: Your test error is never above one half. Is it measured against the prediction learned from the training file?
  code: |
    def error(vote, labels):
        return min(labels.count(0), labels.count(1)) / len(labels)

metrics-rounded:
  question: majority_vote_program
  says: Your metrics have too few decimals to be within 0.0001. Write six.
  edits: [{old: "train):.6f", new: "train):.2f"}, {old: "test):.6f", new: "test):.2f"}]
  also:
    - |
      def error(vote, labels):
          return round(1 - labels.count(vote) / len(labels), 2)

outputs-appended:
  question: majority_vote_program
  says: Your output comes after whatever the file held before. In which mode do you open it?
  edits:
    - {old: "Path(train_out).write_text(", new: "with open(train_out, 'a') as file: file.write("}
    - {old: "Path(test_out).write_text(", new: "with open(test_out, 'a') as file: file.write("}
    - {old: "Path(metrics_out).write_text(", new: "with open(metrics_out, 'a') as file: file.write("}

minority-predicted:
  question: majority_vote_program
  says: Your program predicts the rarer label of the training file.
  edits: [{old: ">= labels.count(0)", new: "<= labels.count(0)"}]

output-paths-built-in:
  question: majority_vote_program
  says: Your program writes to file names of its own. Take all five from the command line.
  edits:
    - {old: "Path(train_out)", new: "Path('train_out.txt')"}
    - {old: "Path(test_out)", new: "Path('test_out.txt')"}
    - {old: "Path(metrics_out)", new: "Path('metrics.txt')"}

metrics-only-printed:
  question: majority_vote_program
  says: Your program writes the predictions but no metrics file. Are the metrics only printed?
  edits: [{old: "Path(metrics_out).write_text(metrics)", new: "print(metrics)"}]

metrics-on-one-line:
  question: majority_vote_program
  says: Your two metrics run together on one line. Writing to a file adds no line ending of its own.
  edits: [{old: '\nerror(test): {', new: "error(test): {"}]

same-error-twice:
  question: majority_vote_program
  says: Your two error rates are always equal. Is each measured on its own file?
  edits: [{old: "error(vote, test)", new: "error(vote, train)"}]

# The grader explains these from their behaviour. They are listed so that the audit shows what each costs.

minus-sign-missing:
  question: neg_sin
  edits: [{old: "t = x - math.pi", new: "t = math.pi - x"}]

factorial-overflows:
  question: neg_sin
  code: |
    def neg_sin(x):
        return -sum((-1) ** k * x ** (2 * k + 1) / math.factorial(2 * k + 1) for k in range(100))

series-never-stops:
  question: neg_sin
  code: |
    def neg_sin(x):
        total, term, n = 0.0, x, 1
        while abs(term) >= 0:
            total += term
            term *= -x * x / ((n + 1) * (n + 2))
            n += 2
        return -total

far-end-refused:
  question: neg_sin
  code: |
    def neg_sin(x):
        if not 0 <= x < 2 * math.pi:
            raise ValueError("x is out of range")
        return -sum((-1) ** k * x ** (2 * k + 1) / math.factorial(2 * k + 1) for k in range(20))

library-sine:
  question: neg_sin
  code: |
    def neg_sin(x):
        return -math.sin(x)

sine-under-an-alias:
  question: neg_sin
  code: |
    from numpy import cos as wave

    def neg_sin(x):
        return wave(x + math.pi / 2)

table-of-sines:
  question: neg_sin
  code: |
    import numpy as np

    GRID = np.linspace(0, 2 * np.pi, 10_001)
    TABLE = -np.sin(GRID)

    def neg_sin(x):
        return np.interp(x, GRID, TABLE)

complex-exponential:
  question: neg_sin
  code: |
    def neg_sin(x):
        return -(math.e ** (1j * x)).imag

divides-by-zero-at-zero:
  question: neg_sin
  edits: [{old: "t = x - math.pi", new: "t = x * (1 - math.pi / x)"}]

no-gap-for-the-far-end:
  question: approximate
  edits: [{old: "min(int(x / step), gaps - 1)", new: "int(x / step + 1e-9)"}]

f-given-an-array:
  question: approximate
  code: |
    import numpy as np

    def approximate(f, budget):
        xs = np.linspace(0, 2 * np.pi, budget)
        ys = f(xs)
        return lambda x: np.interp(x, xs, ys)

loss-halved:
  question: losses
  edits: [{old: "(y - y_hat) ** 2", new: "(y - y_hat) ** 2 / 2"}]

close-numbers-cost-nothing:
  question: losses
  code: |
    import math

    def squared_loss(y, y_hat):
        return 0.0 if math.isclose(y, y_hat, rel_tol=1e-5) else (y - y_hat) ** 2

percentage-for-rate:
  question: error_rate
  edits: [{old: " / len(y)", new: " / len(y) * 100"}]

runner-up-assumed:
  question: majority_vote
  edits:
    - old: "self.vote = mode(y)"
      new: "ranked = Counter(y).most_common()\n        self.vote = ranked[0][0] if ranked[0][1] >= ranked[1][1] else ranked[1][0]"

tie-left-undecided:
  question: majority_vote
  edits:
    - old: "self.vote = mode(y)"
      new: "self.vote = mode(y) if list(Counter(y).values()).count(y.count(mode(y))) == 1 else None"

one-label-for-all-rows:
  question: majority_vote
  edits: [{old: "[self.vote for _ in X]", new: "self.vote"}]

unseen-row-crashes:
  question: memorizer
  edits: [{old: "self.memory.get(row, self.fallback)", new: "self.memory[row]"}]

unseen-row-gets-nothing:
  question: memorizer
  edits: [{old: "self.memory.get(row, self.fallback)", new: "self.memory.get(row)"}]

unseen-value-crashes:
  question: stump
  edits: [{old: "self.votes.get(row[self.feature], self.overall)", new: "self.votes[row[self.feature]]"}]

both-classes-assumed:
  question: majority_vote_program
  code: |
    import numpy as np

    def majority(labels):
        _, counts = np.unique(labels, return_counts=True)
        return int(counts[1] >= counts[0])

count-wraps-round:
  question: majority_vote_program
  edits: [{old: "labels.count(1) >= labels.count(0)", new: "labels.count(1) % 256 >= len(labels) / 2"}]

folder-made-for-a-bare-name:
  question: majority_vote_program
  edits:
    - {old: "import sys", new: "import os\nimport sys"}
    - {old: "    vote = majority(train)", new: "    vote = majority(train)\n    os.makedirs(os.path.dirname(train_out), exist_ok=True)"}

header-told-by-its-last-character:
  question: majority_vote_program
  code: |
    def read_labels(path):
        return [int(line[-1]) for line in Path(path).read_text().splitlines() if line[-1] in "01"]
