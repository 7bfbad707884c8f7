"""A synthetic correct solution: no main guard, prints, files left open, and no final newline."""
# ruff: noqa: SIM115

import sys

train = [line.strip()[-1] for line in open(sys.argv[1]).readlines()[1:]]
test = [line.strip()[-1] for line in open(sys.argv[2]).readlines()[1:]]
print("labels:", train)

vote = "0" if train.count("0") > len(train) / 2 else "1"

train_file = open(sys.argv[3], "w")
train_file.write("\n".join(vote * len(train)))
test_file = open(sys.argv[4], "w")
test_file.write("\n".join(vote * len(test)))
metrics_file = open(sys.argv[5], "w")
metrics_file.write("error(train): " + str(1 - train.count(vote) / len(train)) + "\n")
metrics_file.write("error(test): " + str(1 - test.count(vote) / len(test)))
