"""A synthetic correct solution: reads one character of each line."""

import sys

import splitting

if __name__ == "__main__":
    with open(sys.argv[1]) as source, open(sys.argv[2], "w") as target:
        next(source)
        labels = [line[-2] for line in source]
        print("entropy:", round(splitting.entropy(labels), 6), file=target)
        print("error:", round(min(map(labels.count, "01")) / len(labels), 6), file=target)
