# Write each answer after its colon. A number may be a decimal, a fraction or a percentage.

# What is half of a half? (a number)
quarter:

# Is two odd? (yes or no)
odd:

# Which is a colour? (one of: red, loud)
colour:

# Everyone you discussed this homework with, or none.
collaborators:
