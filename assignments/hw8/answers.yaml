# Write each answer after its colon. A number may be a decimal, a fraction or a percentage.

# An episode's rewards are 2, 0, -4 and 8. With gamma = 0.5, what is the return of its first step?
# (a number)
first_return:

# A state's only action pays 3 and leads back to that state. With gamma = 0.8, what is its value? (a
# number)
endless_value:

# There are 5 actions, and one is best. With epsilon = 0.2, what is the chance that it is chosen? (a
# number)
best_action_chance:

# Q[s, a] is 4. Taking a pays 1 and leads to a state, not final, whose row of Q is [2, 10, -3]. With
# rate = 0.25 and gamma = 0.9, what is Q[s, a] after the update? (a number)
updated_entry:

# An agent always acts at random, so that it tries every action in every state without end. With
# suitably shrinking rates, does Q-learning still converge to the optimal Q? (yes or no)
random_actions:

# Everyone you discussed this homework with, or none.
collaborators:
