"""Homework 2: how mixed are the labels before any split?

    python inspection.py INPUT OUTPUT

INPUT is a tab-separated table of 0s and 1s with a header; the label is the last column.
OUTPUT gets the labels' entropy in bits, and the error rate of a majority vote:

    entropy: 0.970951
    error: 0.400000
"""

if __name__ == "__main__":
    raise NotImplementedError
