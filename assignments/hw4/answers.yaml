# Write each answer after its colon. A number may be a decimal, a fraction or a percentage.

# For w = [5, 12] and b = -3, what is the signed distance of x = [7, 3] with label -1? (a number)
distance:

# The only rows are [1, 2, 3] with label 1 and [3, 5, 9] with label -1. What is the best margin? (a
# number)
two_points:

# What is the hinge objective at w = 0 and b = 0.5, for three rows labelled 1 and one labelled -1?
# (a number)
hinge_at_zero:

# You delete a row that is not a support vector of the best boundary. Can the best boundary move?
# (yes or no)
deleting_a_row:

# The only rows are [3] with label 1 and [-3] with label -1. With b = 0 and lambda = 20, which
# single weight minimises the hinge objective? (a number)
best_weight:

# Everyone you discussed this homework with, or none.
collaborators:
