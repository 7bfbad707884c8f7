"""A synthetic correct solution: csv, no main guard, files never closed."""
# ruff: noqa: SIM115

import csv
import sys

from splitting import entropy, tally

labels = [row[-1] for row in csv.reader(open(sys.argv[1]), delimiter="\t")][1:]
out = open(sys.argv[2], "w")
out.write("entropy: " + str(entropy(labels)) + "\n")
out.write("error: " + str((len(labels) - max(tally(labels).values())) / len(labels)) + "\n")
