# Write each answer after its colon. A number may be a decimal, a fraction or a percentage.

# What is the training error of majority vote on the commuting table? (a number)
majority_error:

# What is the training error of the stump on Sky, on the commuting table? (a number)
stump_error:

# What is the lowest training error that any function of Sky and Wind can have on the commuting
# table? (a number)
lowest_error:

# By the handout's bound for joining samples with straight lines, what is the fewest evenly spaced
# samples, both ends included, that guarantee an error of at most 0.001 on [0, 2pi] when |f''| <=
# 10? (a number)
samples_needed:

# Can a stump have a higher training error than majority vote trained on the same rows? (yes or no)
stump_can_lose:

# Everyone you discussed this homework with, or none.
collaborators:
