# Write each answer after its colon. A number may be a decimal, a fraction or a percentage.

# The boundary of w = [3, -4], b = 2 crosses the second axis at the point (0, t). What is t? (a
# number)
crossing:

# A perceptron updates on the row [2, -1] with label -1, then on the row [1, -3] with label 1. What
# score w*x + b does it now give to x = [4, 5]? (a number)
replayed_score:

# What is Novikoff's bound on the number of updates when R = 3 and gamma = 0.25? (a number)
novikoff:

# What is the fewest mistakes that a linear classifier can make on the four XOR points? (a number)
xor_mistakes:

# Give each XOR point a third feature, the product of its first two. Does the perceptron converge
# now? (yes or no)
xor_with_product:

# Everyone you discussed this homework with, or none.
collaborators:
