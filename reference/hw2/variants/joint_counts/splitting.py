"""A synthetic correct solution: plain loops, the joint formula, no tolerance."""

import math


def tally(items):
    counts = {}
    for item in items:
        counts[item] = counts.get(item, 0) + 1
    return counts


def entropy(labels):
    total = 0
    for count in tally(labels).values():
        total += count / len(labels) * math.log(len(labels) / count, 2)
    return total


def mutual_information(values, labels):
    n = len(labels)
    by_value, by_label = tally(values), tally(labels)
    total = 0
    for (value, label), count in tally(zip(values, labels, strict=True)).items():
        total += count / n * math.log((count / n) / ((by_value[value] / n) * (by_label[label] / n)), 2)
    return total


def best_feature(X, y):
    best, most = 0, -1
    for j in range(len(X[0])):
        information = mutual_information([row[j] for row in X], y)
        if information > most:
            best, most = j, information
    return best


print("entropy of a coin ≈", entropy(["heads", "tails"]))
