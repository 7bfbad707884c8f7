# Write each answer after its colon. A number may be a decimal, a fraction or a percentage.

# A network has 3 inputs, then layers of 5, 4 and 1 neurons. How many weights and biases does it
# have in all? (a number)
parameters:

# If every bias is 0, can a wide and deep enough tanh network get the sign of all four XOR rows
# right? (yes or no)
xor_without_biases:

# One tanh neuron has w = 0 and b = 0. The only row is x = 3 with y = 1. What is the derivative of
# the loss with respect to w? (a number)
weight_gradient:

# Gradient descent minimises 5x^2 from x = 1. At which rate does it jump between 1 and -1 for ever?
# (a number)
bouncing_rate:

# A tanh network with one hidden layer starts with every weight and bias at 0. Which of them can
# gradient descent ever change? (one of: none, output bias, all biases, output layer, all)
zero_start:

# Everyone you discussed this homework with, or none.
collaborators:
