"""A synthetic correct solution: rows as dictionaries, splitting.py imported, files never closed, prints."""
# ruff: noqa: SIM115

import csv
import sys

from splitting import mutual_information

reader = csv.DictReader(open(sys.argv[1]), delimiter="\t")
train = list(reader)
test = list(csv.DictReader(open(sys.argv[2]), delimiter="\t"))
*features, target = reader.fieldnames
tree_file = open(sys.argv[7], "w")


def learn(rows, unused, depth):
    labels = [row[target] for row in rows]
    tree_file.write(f"[{labels.count('0')} 0 / {labels.count('1')} 1]\n")
    chosen, most = None, 0
    if depth < int(sys.argv[3]):
        for name in unused:
            information = mutual_information([row[name] for row in rows], labels)
            print("│" * depth, name, information)
            if information > most:
                chosen, most = name, information
    if chosen is None:
        return max("10", key=labels.count)
    node = {"feature": chosen}
    for value in "01":
        tree_file.write("| " * (depth + 1) + chosen + " = " + value + ": ")
        rest = [name for name in unused if name != chosen]
        node[value] = learn([row for row in rows if row[chosen] == value], rest, depth + 1)
    return node


def classify(node, row):
    return node if isinstance(node, str) else classify(node[row[node["feature"]]], row)


tree = learn(train, features, 0)
metrics = open(sys.argv[6], "w")
for part, rows, path in (("train", train, sys.argv[4]), ("test", test, sys.argv[5])):
    guesses = [classify(tree, row) for row in rows]
    open(path, "w").write("\n".join(guesses))
    right = len([1 for i in range(len(rows)) if guesses[i] == rows[i][target]])
    metrics.write(f"error({part}): {1 - right / len(rows)}\n")
