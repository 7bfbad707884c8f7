# Write each answer after its colon. A number may be a decimal, a fraction or a percentage.

# No two training rows are equal. What is the error rate of 1-nearest neighbour on those same rows?
# (a number)
training_error:

# Fit LinearRegression(l2=2) to x = -1, 1 with y = 2, 4. What is w? (a number)
ridge_slope:

# What is the logistic loss at w = 0 and b = 0, on any data? (a number)
first_loss:

# A feature is 0 in all 6 rows of a class. With alpha = 1, what is its probability of being 1 in
# that class? (a number)
smoothed_chance:

# Which of these models learns how the features are distributed? (one of: linear regression,
# logistic regression, naive Bayes)
generative:

# Everyone you discussed this homework with, or none.
collaborators:
