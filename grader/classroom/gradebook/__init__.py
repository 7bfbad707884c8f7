"""Course grades: scores from many sources, joined to a roster, under the late policy and the weights."""
