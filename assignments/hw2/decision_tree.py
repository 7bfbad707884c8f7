"""Homework 2: learn a decision tree, predict with it and print it.

    python decision_tree.py TRAIN TEST MAX_DEPTH TRAIN_OUT TEST_OUT METRICS_OUT PRINT_OUT

TRAIN and TEST are tab-separated tables of 0s and 1s with a header; the label is the last column.

Split on the feature with the most mutual information (the first column among equals), but only while that is
above 0 and the node's depth is below MAX_DEPTH. The root has depth 0. A leaf predicts its majority; a tie, 1.

TRAIN_OUT and TEST_OUT get one prediction a line. METRICS_OUT gets two lines:

    error(train): 0.214286
    error(test): 0.285714

PRINT_OUT gets the tree, depth first, the 0 branch first, with each node's counts of label 0 and label 1:

    [14 0/14 1]
    | chest_pain = 0: [4 0/12 1]
    | | thalassemia = 0: [3 0/4 1]
    | | thalassemia = 1: [1 0/8 1]
    | chest_pain = 1: [10 0/2 1]
"""

if __name__ == "__main__":
    raise NotImplementedError
