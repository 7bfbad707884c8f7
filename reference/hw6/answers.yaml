training_error: 0
ridge_slope: 0.5
first_loss: 0.6931
smoothed_chance: 0.125
generative: naive Bayes
