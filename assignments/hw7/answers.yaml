# Write each answer after its colon. A number may be a decimal, a fraction or a percentage.

# What is the second entry of the softmax of (1000, 1000 + ln 3)? (a number)
shifted_softmax:

# How many numbers do the parameters of Block(8, 2) hold in all? (a number)
block_parameters:

# A model gives the same logit to each of 64 tokens. What is its next-token loss? (a number)
uniform_loss:

# A query is rotated for position s and a key for position t. Does their dot product stay the same
# if both move 5 positions later? (yes or no)
relative_position:

# As the temperature falls towards 0, with top_k = 3, which token does sample give? (one of: the
# largest logit, the smallest logit, any of the three evenly, any token evenly)
cold_sampling:

# Everyone you discussed this homework with, or none.
collaborators:
