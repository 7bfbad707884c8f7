"""A synthetic correct solution: the csv module, Windows line ends, a neighbouring module and sys.exit."""

import csv
import sys

from evaluation import error_rate


def labels_of(path):
    with open(path, newline="") as file:
        reader = csv.DictReader(file, delimiter="\t")
        return [row[reader.fieldnames[-1]] for row in reader]


def main(arguments):
    labels = {"train": labels_of(arguments[0]), "test": labels_of(arguments[1])}
    vote = max("10", key=labels["train"].count)
    with open(arguments[4], "w", newline="\r\n") as metrics:
        for (name, y), path in zip(labels.items(), arguments[2:4], strict=True):
            with open(path, "w", newline="") as file:
                csv.writer(file).writerows([vote] for _ in y)
            metrics.write(f"error({name}): {round(error_rate(y, [vote] * len(y)), 4)}\n")
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
