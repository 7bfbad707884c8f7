parameters: 49
xor_without_biases: false
weight_gradient: -6
bouncing_rate: 0.2
zero_start: output bias
