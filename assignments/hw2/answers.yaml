# Write each answer after its colon. A number may be a decimal, a fraction or a percentage.

# Five labels have the shares 1/2, 1/4, 1/8, 1/16 and 1/16. What is their entropy, in bits? (a
# number)
five_labels:

# Four rows with x = 0 have the labels -, -, +, +. Four rows with x = 1 all have +. What is I(Y; X),
# in bits, to three decimals? (a number)
quiz_gain:

# A table has 1,000 rows and 4 features of 0s and 1s. With MAX_DEPTH 6, how many leaves can its tree
# have at most? (a number)
most_leaves:

# Is there any table on which raising MAX_DEPTH by 1 raises the training error? (yes or no)
deeper_is_worse:

# A feature has a different value in every row. What does its mutual information with the labels
# always equal? (one of: zero, one bit, label entropy, feature entropy)
row_number:

# Everyone you discussed this homework with, or none.
collaborators:
