"""Majority vote as a whole program.

    python majority_vote.py TRAIN TEST TRAIN_OUT TEST_OUT METRICS_OUT

TRAIN and TEST are tab-separated files with a header. Every value is 0 or 1, and the label comes last.
Predict the most common label of TRAIN, or 1 in a tie. Write one prediction a line to TRAIN_OUT and
TEST_OUT, and two lines to METRICS_OUT:

    error(train): 0.250000
    error(test): 0.333333
"""

if __name__ == "__main__":
    raise NotImplementedError
