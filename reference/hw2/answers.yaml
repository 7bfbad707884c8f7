five_labels: 1.875
quiz_gain: 0.3113
most_leaves: 16
deeper_is_worse: false
row_number: label entropy
