# Written by `grader build`. Changing this copy changes no grade.
title: Neural networks
questions:
  shape:
    file: network.py
    defines: [depth, width]
    public: {counts_layers: 1.0, finds_widest_layer: 1.0}
    hidden: {counts_layers: 2.0, finds_widest_layer: 2.0}
    forbidden: {}
  forward:
    file: network.py
    defines: [forward]
    public: {smooth_activations: 2.0, sign_neurons: 1.0, large_scores: 1.0}
    hidden: {smooth_activations: 5.0, sign_neurons: 3.0, large_scores: 2.0}
    forbidden: {}
  xor_network:
    file: network.py
    defines: [xor_network]
    public: {computes_xor: 8.0}
    forbidden: {}
  gradients:
    file: network.py
    defines: [gradients]
    uses: [forward]
    public: {loss_value: 2.0, single_neuron: 3.0, backpropagation: 4.0, saturated_neurons: 1.0}
    hidden: {loss_value: 3.0, single_neuron: 4.0, backpropagation: 8.0, deep_backpropagation: 4.0,
      saturated_neurons: 1.0}
    forbidden: {}
  gradient_descent:
    file: network.py
    defines: [gradient_descent]
    public: {few_steps: 3.0, long_runs: 1.0}
    hidden: {few_steps: 4.0, long_runs: 4.0}
    forbidden: {}
  train:
    file: network.py
    defines: [train]
    uses: [forward, gradients, gradient_descent]
    public: {learns_xor: 3.0, learns_a_ring: 2.0, diagnoses_cells: 2.0}
    hidden: {learns_xor_at_any_size: 4.0, learns_other_shapes: 6.0, diagnoses_other_cells: 3.0}
    limits: {call_seconds: 5.0, question_seconds: 55.0}
    forbidden: {}
  written:
    file: answers.yaml
    asks:
      parameters: {prompt: 'A network has 3 inputs, then layers of 5, 4 and 1 neurons.
          How many weights and biases does it have in all?', kind: number, points: 2.0}
      xor_without_biases: {prompt: 'If every bias is 0, can a wide and deep enough
          tanh network get the sign of all four XOR rows right?', kind: boolean, points: 2.0}
      weight_gradient: {prompt: 'One tanh neuron has w = 0 and b = 0. The only row
          is x = 3 with y = 1. What is the derivative of the loss with respect to
          w?', kind: number, points: 2.0}
      bouncing_rate: {prompt: "Gradient descent minimises 5x\xB2 from x = 1. At which\
          \ rate does it jump between 1 and -1 for ever?", kind: number, points: 2.0}
      zero_start:
        prompt: A tanh network with one hidden layer starts with every weight and
          bias at 0. Which of them can gradient descent ever change?
        kind: choice
        points: 2.0
        choices: [none, output bias, all biases, output layer, all]
    forbidden: {}
provided:
  network.py: [Layers]
