# Mistakes that students are told about by name.

two-labels-assumed:
  question: entropy
  says: You treat the labels as one label and all the rest. Each different label needs a term of its own.
  edits:
    - old: "    return -sum(p * math.log2(p) for p in shares)"
      new: "    return -sum(p * math.log2(p) for p in (shares[0], 1 - shares[0]) if p)"

labels-assumed-zero-and-one:
  question: entropy
  says: You count only the labels "0" and "1". Here a label can be any string.
  code: |
    def entropy(labels):
        shares = [labels.count(label) / len(labels) for label in ("0", "1")]
        return -sum(p * math.log2(p) for p in shares if p)

entropy-term-for-each-row:
  question: entropy
  says: You add a term for every row. The sum has one term for each different label.
  edits: [{old: "for count in Counter(labels).values()]", new: "for count in map(labels.count, labels)]"}]
  also:
    - |
      def entropy(labels):
          return -sum(c * c / len(labels) * math.log2(c / len(labels)) for c in Counter(labels).values())

entropy-rounded:
  question: entropy
  says: You round the entropy. Return it in full, since later steps subtract entropies that are nearly equal.
  edits: [{old: "-sum(p * math.log2(p) for p in shares)", new: "round(-sum(p * math.log2(p) for p in shares), 4)"}]

entropy-scaled-to-one:
  question: entropy
  says: Your entropy never exceeds 1. With more than two labels it can; the base of the logarithm stays 2.
  edits: [{old: "math.log2(p)", new: "math.log(p, max(2, len(shares)))"}]

groups-not-weighted:
  question: mutual_information
  says: You give every group the same weight. Should a group of one row count as much as a group of twenty?
  edits: [{old: "len(group) / len(labels) * entropy(group)", new: "entropy(group) / len(groups)"}]
  also:
    - |
      def mutual_information(values, labels):
          parts = [entropy([y for x, y in zip(values, labels) if x == v]) for v in set(values)]
          return entropy(labels) - sum(parts) / len(parts)

group-entropies-added:
  question: mutual_information
  says: You add up the groups' entropies as they are. Each needs its share of the rows as a weight.
  edits: [{old: "len(group) / len(labels) * entropy(group)", new: "entropy(group)"}]
  also:
    - |
      def mutual_information(values, labels):
          result = entropy(labels)
          for v in sorted(set(values)):
              result -= entropy([labels[i] for i in range(len(values)) if values[i] == v])
          return result

conditional-entropy-returned:
  question: mutual_information
  says: You return the entropy that is left after the split. Mutual information is how much of it went away.
  edits: [{old: "return entropy(labels) - remaining", new: "return remaining"}]
  also:
    - |
      def mutual_information(values, labels):
          return entropy(list(zip(values, labels))) - entropy(values)

feature-entropy-used:
  question: mutual_information
  says: You start from the entropy of the feature's values. Whose uncertainty does the split reduce?
  edits: [{old: "return entropy(labels) - remaining", new: "return entropy(values) - remaining"}]

two-values-assumed:
  question: mutual_information
  says: You make two groups, whatever the feature. Each different value needs a group of its own.
  edits: [{old: "groups.setdefault(value, [])", new: "groups.setdefault(value == values[0], [])"}]

group-counts-do-not-add-up:
  question: mutual_information
  says: Your groups lose rows. Do their sizes add up to the length of the list?
  edits:
    - old: "        groups.setdefault(value, []).append(label)"
      new: "        groups[value] = groups[value] + [label] if value in groups else []"

last-among-equals:
  question: best_feature
  says: When features are equally good you choose the last. Which one does the handout ask for?
  edits: [{old: "next(j for j", new: "max(j for j"}]
  also:
    - |
      def best_feature(X, y):
          return max((mutual_information(list(column), y), j) for j, column in enumerate(zip(*X)))[1]

least-information-chosen:
  question: best_feature
  says: You choose the feature that tells you least. Conditional entropy should be low, mutual information high.
  edits: [{old: "max(gains) - gain <", new: "gain - min(gains) <"}]

last-feature-skipped:
  question: best_feature
  says: You never choose the last column. Here X holds features only; the labels are in y.
  edits: [{old: "range(len(X[0]))", new: "range(max(1, len(X[0]) - 1))"}]

no-feature-when-all-gains-are-zero:
  question: best_feature
  says: You return no valid index when no feature tells you anything. They are then all equal, and one is first.
  edits: [{old: "    return next(j", new: "    return -1 if max(gains) <= 0 else next(j"}]
  also:
    - |
      def best_feature(X, y):
          best, most = -1, 0
          for j, column in enumerate(zip(*X)):
              if mutual_information(list(column), y) > most:
                  best, most = j, mutual_information(list(column), y)
          return best

gains-compared-with-isclose:
  question: best_feature
  says: You take gains that agree to five digits for equal. np.isclose does that whatever its atol, unless you also pass rtol=0.
  edits: [{old: "max(gains) - gain < ROUNDING", new: "max(gains) - gain <= 1e-8 + 1e-5 * max(gains)"}]
  also:
    - |
      import numpy as np
      def best_feature(X, y):
          gains = np.array([mutual_information(list(column), y) for column in zip(*X)])
          return np.isclose(gains, gains.max()).argmax()

constant-columns-skipped:
  question: best_feature
  says: When every gain is 0 you skip constant columns. They are as good as the others then, and the first wins.
  edits: [{old: "if max(gains) - gain < ROUNDING)", new: "if max(gains) - gain < ROUNDING and (len({row[j] for row in X}) > 1 or len(set(X)) == 1))"}]

header-counted-as-a-row:
  question: inspection_program
  says: You count the header as a row of data. Skip the first line.
  edits: [{old: ".splitlines()[1:]", new: ".splitlines()"}]

first-row-skipped:
  question: inspection_program
  says: You lose the first row of data. Is the header skipped twice?
  edits: [{old: ".splitlines()[1:]", new: ".splitlines()[2:]"}]

error-of-last-label-met:
  question: inspection_program
  says: Your error depends on the order of the rows. It is the share of the rarer label, wherever that comes.
  edits: [{old: "1 - max(shares)", new: "1 - labels.count(labels[0]) / len(labels)"}]

one-label-has-error-one:
  question: inspection_program
  says: When all the labels are the same, your error is 1. How often is the vote wrong then?
  edits: [{old: "1 - max(shares)", new: "min(shares)"}]
  also:
    - |
      from collections import Counter
      def main(source, target):
          counts = Counter(line.split()[-1] for line in open(source).readlines()[1:])
          n = sum(counts.values())
          entropy = -sum(c / n * math.log2(c / n) for c in counts.values())
          open(target, "w").write(f"entropy: {entropy}\nerror: {counts.most_common()[-1][1] / n}")

accuracy-written-as-error:
  question: inspection_program
  says: You write how often the vote is right. The error is how often it is wrong.
  edits: [{old: "1 - max(shares)", new: "max(shares)"}]
  also:
    - |
      import numpy as np
      def main(source, target):
          y = np.loadtxt(source, skiprows=1)[:, -1]
          p = np.unique(y, return_counts=True)[1] / y.size
          Path(target).write_text(f"entropy: {-p @ np.log2(p)}\nerror: {np.mean(y == (y.mean() >= 0.5))}\n")

inspection-appended:
  question: inspection_program
  says: You add to the end of an output file that already exists. What does it hold after a second run?
  edits: [{old: "Path(target).write_text(", new: 'open(target, "a").write('}]

inspection-rounded:
  question: inspection_program
  says: Your numbers have too few decimals to be within 0.0001. Write six.
  edits: [{old: "{entropy:.6f}", new: "{entropy:.2f}"}]
  also:
    - |
      def main(source, target):
          labels = [line.split()[-1] for line in open(source)][1:]
          shares = [labels.count(label) / len(labels) for label in set(labels)]
          entropy = -sum(p * math.log2(p) for p in shares)
          Path(target).write_text(f"entropy: {round(entropy, 3)}\nerror: {round(1 - max(shares), 3)}")

inspection-in-nats:
  question: inspection_program
  says: Your entropy is about 0.693 times the right one. Which base of logarithm gives bits?
  edits: [{old: "math.log2(", new: "math.log("}]

output-name-built-in:
  question: inspection_program
  says: You do not write to the file that is named on the command line.
  edits: [{old: "Path(target)", new: 'Path("inspect.txt")'}]

row-miscounted:
  question: inspection_program
  says: Your formulas are right, but for one row more or fewer than the file has. How many labels do you read?
  edits: [{old: ".splitlines()[1:]", new: ".splitlines()[1:-1]"}]

predictions-appended:
  question: tree_predictions
  says: You add to the end of output files that already exist. Each run should overwrite them.
  edits: [{old: "Path(metrics_out).write_text(", new: 'open(metrics_out, "a").write('}]

nearly-pure-node-is-a-leaf:
  question: tree_predictions
  says: You stop at a node where almost all the labels agree. Even one odd row can give a split some gain.
  edits: [{old: "if depth < max_depth:", new: "if depth < max_depth and min(node.zeros, node.ones) >= 0.01 * len(rows):"}]
  also:
    - |
      def gain(rows, feature):
          if max(label_counts(rows)) / len(rows) > 0.99:
              return 0
          return label_entropy(rows) - sum(len(p) * label_entropy(p) for p in branches(rows, feature)) / len(rows)

tree-gains-compared-with-isclose:
  question: tree_predictions
  says: Your tree takes gains that agree to five digits for equal. np.isclose does that whatever its atol, unless you also pass rtol=0.
  edits: [{old: "max(gains) - value < ROUNDING", new: "max(gains) - value <= 1e-8 + 1e-5 * max(gains)"}]

splits-without-gain:
  question: tree_predictions
  says: You split a node although no feature has mutual information above 0 there. Such a node is a leaf.
  code: |
    def grow(rows, max_depth, depth=0):
        node = Node(rows)
        useful = [j for j in range(len(rows[0]) - 1) if all(branches(rows, j))]
        if depth < max_depth and node.zeros and node.ones and useful:
            node.feature = max(useful, key=lambda j: gain(rows, j))
            node.children = [grow(part, max_depth, depth + 1) for part in branches(rows, node.feature)]
        return node
  also:
    - |
      def grow(rows, max_depth):
          node, best = Node(rows), -1
          if max_depth == 0 or len({row[-1] for row in rows}) == 1:
              return node
          for j in range(len(rows[0]) - 1):
              if len({row[j] for row in rows}) == 2 and gain(rows, j) > best:
                  node.feature, best = j, gain(rows, j)
          if best > -1:
              node.children = [grow(part, max_depth - 1) for part in branches(rows, node.feature)]
          return node

tree-takes-last-among-equals:
  question: tree_predictions
  says: When features are equally good you split on the last. The first column should win.
  edits: [{old: "next(j for j", new: "max(j for j"}]
  also:
    - |
      def grow(rows, max_depth):
          node = Node(rows)
          best, node.feature = max((gain(rows, j), j) for j in range(len(rows[0]) - 1))
          if max_depth and best > 0:
              node.children = [grow(part, max_depth - 1) for part in branches(rows, node.feature)]
          return node

tied-vote-goes-to-zero:
  question: tree_predictions
  says: A leaf with as many 0s as 1s predicts 0 in your tree. Where should a tie go?
  edits: [{old: "node.ones >= node.zeros", new: "node.ones > node.zeros"}]
  also:
    - |
      def predict(node, row):
          if node.children:
              return predict(node.children[row[node.feature]], row)
          return round(node.ones / (node.zeros + node.ones))

tied-vote-follows-row-order:
  question: tree_predictions
  says: A tied leaf of yours predicts whichever label it met first. A tie goes to 1 in any order of the rows.
  edits:
    - {old: "        self.feature = 0\n", new: "        self.feature, self.first = 0, rows[0][-1]\n"}
    - old: "return 1 if node.ones >= node.zeros else 0"
      new: "return node.first if node.ones == node.zeros else int(node.ones > node.zeros)"
  also:
    - |
      from collections import Counter
      class Node:
          def __init__(self, rows):
              self.zeros, self.ones = label_counts(rows)
              self.vote = Counter(row[-1] for row in rows).most_common(1)[0][0]
              self.children = []

      def predict(node, row):
          return predict(node.children[row[node.feature]], row) if node.children else node.vote

one-label-taken-for-a-tie:
  question: tree_predictions
  says: A leaf whose labels are all 0 predicts 1 in your tree. Is a single label being taken for a tie?
  edits: [{old: "node.ones >= node.zeros", new: "node.ones >= node.zeros or not node.ones"}]

one-level-too-deep:
  question: tree_predictions
  says: Your tree goes one level deeper than MAX_DEPTH. With MAX_DEPTH 0 the root is a leaf.
  edits: [{old: "if depth < max_depth:", new: "if depth <= max_depth:"}]
  also:
    - |
      def grow(rows, max_depth):
          node = Node(rows)
          gains = [gain(rows, j) for j in range(len(rows[0]) - 1)]
          if max_depth < 0 or max(gains) <= 0:
              return node
          node.feature = gains.index(max(gains))
          node.children = [grow(part, max_depth - 1) for part in branches(rows, node.feature)]
          return node

one-level-too-shallow:
  question: tree_predictions
  says: Your tree stops one level short of MAX_DEPTH. The root has depth 0, so MAX_DEPTH 1 allows one split.
  edits: [{old: "max_depth: int, depth: int = 0", new: "max_depth: int, depth: int = 1"}]
  also:
    - |
      def grow(rows, max_depth):
          node = Node(rows)
          node.feature = max(range(len(rows[0]) - 1), key=lambda j: gain(rows, j))
          if max_depth > 1 and gain(rows, node.feature) > 0:
              node.children = [grow(part, max_depth - 1) for part in branches(rows, node.feature)]
          return node

depth-zero-means-no-limit:
  question: tree_predictions
  says: With MAX_DEPTH 0 you grow a whole tree. It should be a single leaf.
  edits: [{old: "if depth < max_depth:", new: "if not max_depth or depth < max_depth:"}]
  also:
    - |
      def grow(rows, max_depth, depth=0):
          node = Node(rows)
          node.feature = max(range(len(rows[0]) - 1), key=lambda j: gain(rows, j))
          if gain(rows, node.feature) > 0:
              stop = depth + 1 == max_depth
              node.children = [Node(p) if stop else grow(p, max_depth, depth + 1) for p in branches(rows, node.feature)]
          return node

depth-compared-as-text:
  question: tree_predictions
  says: A MAX_DEPTH of two digits goes wrong. Command-line arguments are text; is yours turned into a number?
  edits: [{old: "if depth < max_depth:", new: "if str(depth) < str(max_depth):"}]

branches-share-used-features:
  question: tree_predictions
  says: A feature used in one branch is missing from the other. Do both branches change the same list?
  code: |
    def grow(rows, max_depth, depth=0, used=[]):
        node = Node(rows)
        gains = {j: gain(rows, j) for j in range(len(rows[0]) - 1) if j not in used}
        if depth < max_depth and gains and max(gains.values()) > ROUNDING:
            node.feature = max(gains, key=gains.get)
            used.append(node.feature)
            node.children = [grow(part, max_depth, depth + 1) for part in branches(rows, node.feature)]
        return node
  also:
    - |
      def grow(rows, max_depth, free=None):
          node = Node(rows)
          free = list(range(len(rows[0]) - 1)) if free is None else free
          ranked = sorted(free, key=lambda j: -gain(rows, j))
          if max_depth and ranked and gain(rows, ranked[0]) > 0:
              node.feature = ranked[0]
              free.remove(node.feature)
              node.children = [grow(part, max_depth - 1, free) for part in branches(rows, node.feature)]
          return node

tree-branches-not-weighted:
  question: tree_predictions
  says: Your tree chooses its splits as if both branches were equally large. Weigh each by its share of the rows.
  edits:
    - old: "len(part) / len(rows) * label_entropy(part) for"
      new: "(len(part) / len(rows) if len(part) in (0, len(rows)) else 0.5) * label_entropy(part) for"

splits-on-error-rate:
  question: tree_predictions
  says: You choose splits by how many mistakes they save. Use mutual information, which also rewards purer branches.
  code: |
    def gain(rows, feature):
        return min(label_counts(rows)) - sum(min(label_counts(part)) for part in branches(rows, feature))
  also:
    - |
      def label_entropy(rows):
          return min(label_counts(rows)) / len(rows) if rows else 0

splits-on-gini:
  question: tree_predictions
  says: You choose splits by Gini impurity. This homework uses entropy, which sometimes prefers another feature.
  code: |
    def label_entropy(rows):
        return 1 - sum((count / len(rows)) ** 2 for count in label_counts(rows) if count)

second-branch-gets-opposite-label:
  question: tree_predictions
  says: Your two branches always predict different labels. Each takes its own vote, and they may agree.
  code: |
    def predict(node, row):
        while node.children:
            first, second = node.children
            if row[node.feature] and not first.children and not second.children:
                return int(first.ones < first.zeros)
            node = node.children[row[node.feature]]
        return int(node.ones >= node.zeros)

tree-relearned-on-test-file:
  question: tree_predictions
  says: Your test predictions come from a tree grown on the test file. Learn from the training file only.
  edits:
    - old: "    Path(test_out).write_text(\"\".join(f\"{predict(tree, row)}"
      new: "    other = grow(test, int(max_depth))\n    Path(test_out).write_text(\"\".join(f\"{predict(other, row)}"

metrics-hold-accuracy:
  question: tree_predictions
  says: Your metrics say how often the tree is right. The error is how often it is wrong.
  edits: [{old: "predict(tree, row) != row[-1]", new: "predict(tree, row) == row[-1]"}]
  also:
    - |
      def error_rate(tree, rows):
          return 1 - sum(abs(predict(tree, row) - row[-1]) for row in rows) / len(rows)

test-error-over-training-rows:
  question: tree_predictions
  says: You divide the test mistakes by the number of training rows. The two files differ in length.
  edits: [{old: "error_rate(tree, test)", new: "error_rate(tree, test) * len(test) / len(train)"}]

metrics-rounded:
  question: tree_predictions
  says: Your error rates have too few decimals. Write at least six.
  edits: [{old: "{train_error:.6f}", new: "{train_error:.3f}"}, {old: "{test_error:.6f}", new: "{test_error:.3f}"}]
  also:
    - |
      def error_rate(tree, rows):
          return round(len([row for row in rows if predict(tree, row) != row[-1]]) / len(rows), 3)

leaf-copies-one-row:
  question: tree_predictions
  says: A leaf of yours predicts the label of one of its rows, the first or the last. Its labels can be mixed, so take a vote.
  edits:
    - {old: "        self.feature = 0\n", new: "        self.feature, self.first = 0, rows[0][-1]\n"}
    - {old: "return 1 if node.ones >= node.zeros else 0", new: "return node.first"}
  also:
    - |
      class Node:
          def __init__(self, rows):
              self.zeros, self.ones = label_counts(rows)
              self.children, self.label = [], rows[-1][-1]

      def predict(node, row):
          return predict(node.children[row[node.feature]], row) if node.children else node.label

depth-ignored:
  question: tree_predictions
  says: Your tree grows as far as it can, whatever MAX_DEPTH is. Does a child know that it is deeper than its parent?
  edits: [{old: "max_depth, depth + 1) for part", new: "max_depth, depth) for part"}]

last-row-lost:
  question: tree_predictions
  says: You lose the last row of each file. Is there really an empty line at the end to drop?
  edits: [{old: "for line in lines]", new: "for line in lines[:-1]]"}]

tree-skips-first-row:
  question: tree_predictions
  says: You lose the first row of each file. Is the header skipped twice?
  edits: [{old: "header, *lines", new: "header, _, *lines"}]

mistakes-counted:
  question: tree_predictions
  says: Your metrics say how many predictions are wrong. The error is their share of the file's rows.
  edits: [{old: "for row in rows) / len(rows)", new: "for row in rows)"}]

same-error-twice:
  question: tree_predictions
  says: Your two error rates are always equal. Is each measured on its own file?
  edits: [{old: "error_rate(tree, test)", new: "error_rate(tree, train)"}]
  also: ["def error_rate(tree, rows):\n    rows = read_table(sys.argv[2])[1]\n    return sum(predict(tree, row) != row[-1] for row in rows) / len(rows)"]

printout-empty:
  question: tree_printout
  says: Your program creates PRINT_OUT, but nothing is written to it. Where do the tree's lines go?
  edits: [{old: "Path(print_out).write_text(printout(tree, names))", new: "Path(print_out).touch()\n    print(printout(tree, names))"}]
  also:
    - |
      def printout(node, names):
          print(node.zeros, node.ones)
          return ""

one-branch-printed-first:
  question: tree_printout
  says: You print the 1 branch before the 0 branch.
  edits: [{old: "in enumerate(node.children):", new: "in reversed(list(enumerate(node.children))):"}]
  also:
    - |
      def printout(tree, names):
          lines, stack = [], [("", 0, tree)]
          while stack:
              prefix, depth, node = stack.pop()
              lines.append("%s[%d 0/%d 1]" % (prefix, node.zeros, node.ones))
              for value, child in enumerate(node.children):
                  stack.append(("| " * (depth + 1) + "%s = %d: " % (names[node.feature], value), depth + 1, child))
          return "\n".join(lines)

printed-level-by-level:
  question: tree_printout
  says: You print the tree level by level. Finish everything below the 0 branch before starting the 1 branch.
  code: |
    def printout(tree, names):
        text, queue = "", [("", 0, tree)]
        for prefix, depth, node in queue:
            text += f"{prefix}[{node.zeros} 0/{node.ones} 1]\n"
            for value, child in enumerate(node.children):
                queue.append(("| " * (depth + 1) + f"{names[node.feature]} = {value}: ", depth + 1, child))
        return text

counts-swapped:
  question: tree_printout
  says: Your two counts have changed places. The number before the 0 counts the rows with label 0.
  edits: [{old: "{node.zeros} 0/{node.ones} 1", new: "{node.ones} 0/{node.zeros} 1"}]

zero-count-left-out:
  question: tree_printout
  says: You leave out a label that does not occur in a node. Show both counts, even a count of 0.
  edits:
    - old: 'f"[{node.zeros} 0/{node.ones} 1]\n"'
      new: '"[" + "/".join(f"{n} {y}" for y, n in enumerate([node.zeros, node.ones]) if n) + "]\n"'

one-bar-too-few:
  question: tree_printout
  says: Your lines have one bar too few. The root's children are at depth 1.
  edits: [{old: '"| " * (depth + 1)', new: '"| " * depth'}]
  also:
    - |
      def printout(node, names, indent=""):
          parts = [f"[{node.zeros} 0/{node.ones} 1]\n"]
          for value, child in enumerate(node.children):
              parts += [indent, f"{names[node.feature]} = {value}: ", printout(child, names, indent + "| ")]
          return "".join(parts)

names-shift-after-a-split:
  question: tree_printout
  says: Below the root your lines name the wrong feature. Are the names and the columns still in step after a split?
  code: |
    def printout(node, names, depth=0, used=()):
        text = f"[{node.zeros} 0/{node.ones} 1]\n"
        for value, child in enumerate(node.children):
            name = names[node.feature - sum(j < node.feature for j in used)]
            text += "| " * (depth + 1) + f"{name} = {value}: " + printout(child, names, depth + 1, (*used, node.feature))
        return text

agreeing-leaves-merged:
  question: tree_printout
  says: You drop a split whose two leaves predict the same label. It has gain, so it belongs in the tree.
  edits:
    - old: "node.feature)]\n    return node"
      new: "node.feature)]\n    if not any(c.children for c in node.children) and len({c.ones >= c.zeros for c in node.children}) == 1:\n        node.children = []\n    return node"

printout-appended:
  question: tree_printout
  says: You add the tree to the end of PRINT_OUT, so an earlier run's tree stays above it. Overwrite the file.
  edits: [{old: "Path(print_out).write_text(", new: 'open(print_out, "a").write('}]

pure-node-split:
  question: tree_printout
  says: You split nodes whose labels all agree. Test for a single label before you look at gains.
  edits:
    - old: "node.feature)]\n    return node"
      new: "node.feature)]\n        elif not (node.zeros and node.ones) and all(branches(rows, 0)):\n            node.children = [Node(part) for part in branches(rows, 0)]\n    return node"
  also:
    - |
      def label_entropy(rows):
          return -sum(c / len(rows) * math.log2(c / len(rows) + 1e-12) for c in label_counts(rows) if c)

      def grow(rows, max_depth):
          node = Node(rows)
          node.feature = max(range(len(rows[0]) - 1), key=lambda j: gain(rows, j))
          if max_depth and gain(rows, node.feature) > 0:
              node.children = [grow(part, max_depth - 1) for part in branches(rows, node.feature)]
          return node

# The grader explains these from their behaviour. They are listed so that the audit shows what each costs.

natural-logarithm:
  question: entropy
  edits: [{old: "math.log2(p)", new: "math.log(p)"}]

entropy-negative:
  question: entropy
  edits: [{old: "return -sum(p", new: "return sum(p"}]

pairs-joined-into-one-string:
  question: mutual_information
  edits:
    - old: "return entropy(labels) - remaining"
      new: "return entropy(labels) + entropy(values) - entropy([x + y for x, y in zip(values, labels)])"

index-counted-from-one:
  question: best_feature
  edits: [{old: "enumerate(gains)", new: "enumerate(gains, 1)"}]

gains-rounded-before-comparing:
  question: best_feature
  edits: [{old: "ROUNDING = 1e-9", new: "ROUNDING = 1e-3"}]

log-of-zero:
  question: inspection_program
  edits: [{old: "in set(labels)", new: 'in "01"'}, {old: "p * math.log2(1 / p)", new: "-p * math.log2(p)"}]

header-told-by-its-last-character:
  question: inspection_program
  edits: [{old: "Path(source).read_text().splitlines()[1:]", new: "[line for line in Path(source).read_text().splitlines() if line[-1] in '01']"}]

empty-branch-predicts-a-constant:
  question: tree_predictions
  code: |
    def grow(rows, max_depth, depth=0, used=()):
        node = Node(rows)
        unused = [j for j in range(len(rows[0]) - 1) if j not in used] if rows else []
        if depth < max_depth and node.zeros and node.ones and unused:
            node.feature = max(unused, key=lambda j: gain(rows, j))
            used = (*used, node.feature)
            node.children = [grow(part, max_depth, depth + 1, used) for part in branches(rows, node.feature)]
        return node

empty-branch-crashes:
  question: tree_predictions
  edits: [{old: "if max(gains) > ROUNDING:", new: "if node.zeros and node.ones:"}]

unseen-value-crashes:
  question: tree_predictions
  code: |
    def grow(rows, max_depth, depth=0):
        node = Node(rows)
        gains = [gain(rows, j) for j in range(len(rows[0]) - 1)]
        if depth < min(max_depth, len(gains)) and node.zeros and node.ones:
            node.feature = gains.index(max(gains))
            parts = enumerate(branches(rows, node.feature))
            node.children = [grow(part, max_depth, depth + 1) if part else None for _, part in parts]
        return node

    def printout(node, names, depth=0):
        text = f"[{node.zeros} 0/{node.ones} 1]\n"
        for value, child in enumerate(node.children):
            if child:
                text += "| " * (depth + 1) + f"{names[node.feature]} = {value}: " + printout(child, names, depth + 1)
        return text

no-gain-takes-first-label:
  question: tree_predictions
  edits:
    - {old: "node.feature)]\n    return node", new: "node.feature)]\n        else:\n            node.label = rows[0][-1]\n    return node"}
    - {old: "return 1 if node.ones >= node.zeros else 0", new: "return getattr(node, 'label', int(node.ones >= node.zeros))"}

no-gain-crashes:
  question: tree_predictions
  edits:
    - {old: "if max(gains) > ROUNDING:", new: "if node.zeros and node.ones:"}
    - {old: "if max(gains) - value < ROUNDING)", new: "if value == max(gains) > 0)"}

small-gain-ignored:
  question: tree_predictions
  edits: [{old: "if max(gains) > ROUNDING:", new: "if max(gains) > 1e-4:"}]

root-entropy-reused:
  question: tree_predictions
  code: |
    def grow(rows, max_depth, depth=0, root=None):
        node, root = Node(rows), root or label_entropy(rows)
        gains = {
            j: gain(rows, j) - label_entropy(rows) + root for j in range(len(rows[0]) - 1) if all(branches(rows, j))
        }
        if depth < max_depth and gains and max(gains.values()) > ROUNDING:
            node.feature = max(gains, key=gains.get)
            node.children = [grow(part, max_depth, depth + 1, root) for part in branches(rows, node.feature)]
        return node

features-kept-in-a-set:
  question: tree_predictions
  edits:
    - old: "next(j for j, value in enumerate(gains) if max(gains) - value < ROUNDING)"
      new: "max((int(name) for name in {str(j) for j in range(len(gains))}), key=gains.__getitem__)"

stops-when-rows-are-constant:
  question: tree_predictions
  edits: [{old: "if depth < max_depth:", new: "if depth < max_depth and any(len(set(row[:-1])) > 1 for row in rows):"}]

last-feature-never-used:
  question: tree_predictions
  edits: [{old: "if depth < max_depth:", new: "if depth < min(max_depth, len(rows[0]) - 2):"}]

tree-skips-last-feature:
  question: tree_predictions
  edits: [{old: "range(len(rows[0]) - 1)", new: "range(len(rows[0]) - 2)"}]

tied-node-is-a-leaf:
  question: tree_predictions
  edits: [{old: "if depth < max_depth:", new: "if depth < max_depth and node.zeros != node.ones:"}]

pure-root-crashes:
  question: tree_predictions
  edits: [{old: "    tree = grow(", new: "    _, _ = {row[-1] for row in train}\n    tree = grow("}]

splits-at-any-gain:
  question: tree_predictions
  edits: [{old: "if max(gains) > ROUNDING:", new: "if max(gains) >= 0:"}]

tied-vote-follows-set-order:
  question: tree_predictions
  edits: [{old: "return 1 if node.ones >= node.zeros else 0", new: "return max({0, 1}, key=[node.zeros, node.ones].__getitem__)"}]

name-taken-for-a-label:
  question: tree_predictions
  edits:
    - {old: "    tree = grow(", new: "    globals()['NAMES'] = names\n    tree = grow("}
    - {old: "    while node.children:", new: "    while node.children and NAMES[node.feature] not in ('0', '1'):"}

used-column-split-again:
  question: tree_printout
  edits:
    - old: "node.feature)]\n    return node"
      new: "node.feature)]\n        elif depth == len(gains) and node.zeros and node.ones:\n            node.children = [Node(part) for part in branches(rows, 0)]\n    return node"

counts-overflow:
  question: tree_printout
  edits: [{old: "{node.zeros} 0/{node.ones} 1", new: "{node.zeros % 256} 0/{node.ones % 256} 1"}]

names-changed-by-genfromtxt:
  question: tree_printout
  edits:
    - {old: "import sys", new: "import sys\nimport numpy as np"}
    - {old: "printout(tree, names))", new: "printout(tree, np.genfromtxt(train_in, names=True).dtype.names))"}

digit-stripped-from-a-name:
  question: tree_printout
  edits: [{old: "{names[node.feature]} =", new: "{names[node.feature].rstrip('01')} ="}]
