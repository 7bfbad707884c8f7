# Write each answer after its colon. A number may be a decimal, a fraction or a percentage.

# Lloyd's method runs on the numbers 0, 2, 3 and 16, from the centres 0 and 3. Where does the first
# centre end? (a number)
first_centre:

# k-means++ on the numbers 0, 1 and 3 draws 0 first. What is the chance that it draws 3 next? (a
# number)
second_seed:

# The variances along all of the principal components are 6, 3 and 1. What share of the total do the
# first two keep? (a number)
explained:

# A classifier has a weighted error of 0.2. After its round of AdaBoost, what do the weights of its
# mistakes add up to? (a number)
weight_on_mistakes:

# Which of these learns from labelled examples? (one of: kmeans, pca, adaboost)
needs_labels:

# Everyone you discussed this homework with, or none.
collaborators:
