title: Neural networks
provided: {network.py: [Layers]}
questions:
  shape:
    file: network.py
    defines: [depth, width]
    public: {counts_layers: 1, finds_widest_layer: 1}
    hidden: {counts_layers: 2, finds_widest_layer: 2}
  forward:
    public: {smooth_activations: 2, sign_neurons: 1, large_scores: 1}
    hidden: {smooth_activations: 5, sign_neurons: 3, large_scores: 2}
  xor_network:
    public: {computes_xor: 8}
  gradients:
    uses: [forward]
    public: {loss_value: 2, single_neuron: 3, backpropagation: 4, saturated_neurons: 1}
    hidden: {loss_value: 3, single_neuron: 4, backpropagation: 8, deep_backpropagation: 4, saturated_neurons: 1}
  gradient_descent:
    public: {few_steps: 3, long_runs: 1}
    hidden: {few_steps: 4, long_runs: 4}
  train:
    uses: [forward, gradients, gradient_descent]
    limits: {call_seconds: 5, question_seconds: 55}
    public: {learns_xor: 3, learns_a_ring: 2, diagnoses_cells: 2}
    hidden: {learns_xor_at_any_size: 4, learns_other_shapes: 6, diagnoses_other_cells: 3}
  written:
    file: answers.yaml
    asks:
      parameters:
        prompt: A network has 3 inputs, then layers of 5, 4 and 1 neurons. How many weights and biases does it have in all?
        kind: number
        points: 2
      xor_without_biases:
        prompt: If every bias is 0, can a wide and deep enough tanh network get the sign of all four XOR rows right?
        kind: boolean
        points: 2
      weight_gradient:
        prompt: One tanh neuron has w = 0 and b = 0. The only row is x = 3 with y = 1. What is the derivative of the loss with respect to w?
        kind: number
        points: 2
      bouncing_rate:
        prompt: Gradient descent minimises 5x² from x = 1. At which rate does it jump between 1 and -1 for ever?
        kind: number
        points: 2
      zero_start:
        prompt: A tanh network with one hidden layer starts with every weight and bias at 0. Which of them can gradient descent ever change?
        kind: choice
        choices: [none, output bias, all biases, output layer, all]
        points: 2
