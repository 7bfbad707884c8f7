shifted_softmax: 0.75
block_parameters: 872
uniform_loss: 4.159
relative_position: true
cold_sampling: the largest logit
