# Written by `grader build`. Changing this copy changes no grade.
title: Neural networks
questions:
  shape:
    file: network.py
    defines: [depth, width]
    public: {shape_depth: 1.0, shape_width: 0.5, shape_wide_ends: 1/2}
    hidden: {shape_depth: 2.0, shape_width: 1.5, shape_wide_ends: 1/2}
    parts:
      depth:
        points: [1.0, 2.0]
        inputs: '...'
        title: depth counts the layers, the output layer included.
      width:
        points: [0.5, 1.5]
        inputs: '...'
        title: width is the number of neurons in the widest layer.
    corners:
      wide_ends: {points: 1.0, when: has_a_wide_end(layers), of: shape_width, title: 'The
          output layer can be the widest, but the input is not a layer.'}
    forbidden: {}
  forward:
    file: network.py
    defines: [forward]
    public: {forward_tanh: 0.5, forward_sigmoid: 0.5, forward_relu: 0.5, forward_sign: 0.5,
      forward_biases: 0.5, forward_zero_score: 0.5, forward_large_scores: 1/2, forward_size_one: 1/2}
    hidden: {forward_tanh: 1.5, forward_sigmoid: 1.5, forward_relu: 1.5, forward_sign: 1.5,
      forward_biases: 1.5, forward_zero_score: 1.5, forward_large_scores: 1/2, forward_size_one: 1/2}
    parts:
      tanh:
        points: [0.5, 1.5]
        inputs: '...'
        compare: within 0.0001%, within 1e-7
        title: With biases of 0, networks of tanh neurons give the right outputs.
      sigmoid:
        points: [0.5, 1.5]
        inputs: '...'
        compare: within 0.0001%, within 1e-7
        title: With biases of 0, networks of sigmoid neurons give the right outputs.
      relu:
        points: [0.5, 1.5]
        inputs: '...'
        compare: within 0.0001%, within 1e-7
        title: With biases of 0, networks of relu neurons give the right outputs.
      sign:
        points: [0.5, 1.5]
        inputs: '...'
        title: With biases of 0, networks of sign neurons give the right outputs.
      biases:
        points: [0.5, 1.5]
        inputs: '...'
        compare: within 0.0001%, within 1e-7
        title: Each neuron's bias is added to its score.
    corners:
      zero_score:
        points: [0.5, 1.5]
        cases: '...'
        of: forward_tanh
        title: A score of exactly 0 has the sign 1, and any negative score, however
          tiny, has the sign -1.
      large_scores: {points: 1.0, cases: '...', of: forward_tanh, title: Scores in
          the hundreds and thousands are handled., hint: 'np.exp(1000) is infinite,
          and infinity divided by infinity is nan. relu has no ceiling.'}
      size_one: {points: 1.0, cases: '...', of: forward_tanh, title: 'The result has
          two axes, even for one row, one input or one neuron.'}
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
    public: {loss_value: 1.0, order_and_shapes: 1.0, scale_of_the_slopes: 1.0, output_layer: 1.0,
      bias_slopes: 1.0, back_through_weights: 2.5, back_through_tanh: 1.0, gradients_any_size: 1/2,
      gradients_saturated: 1/2, gradients_soft_targets: 1/2}
    hidden: {loss_value: 2.0, order_and_shapes: 1.0, scale_of_the_slopes: 2.0, output_layer: 2.0,
      bias_slopes: 2.0, back_through_weights: 6.5, back_through_tanh: 3.0, gradients_any_size: 1/2,
      gradients_saturated: 1/2, gradients_soft_targets: 1/2}
    corners:
      any_size: {points: 1.0, cases: '...', of: all_layers, title: 'The gradients
          are right from one layer to many, and for one row or hundreds.'}
      saturated: {points: 1.0, cases: '...', of: all_layers, title: A neuron with
          a huge score passes no error back., hint: 'Far from 0, exp and cosh overflow.
          Use np.tanh, and work out the slope from the neuron''s output.'}
      soft_targets: {points: 1.0, cases: '...', of: all_layers, title: A target may
          be any number between -1 and 1.}
    forbidden: {}
  gradient_descent:
    file: network.py
    defines: [gradient_descent]
    public: {reaches_the_bottom: 1.0, first_step: 0.5, later_steps: 1.0, gradient_descent_no_steps: 1/2,
      gradient_descent_tiny_or_overshooting: 1/2, gradient_descent_thousands: 1/2}
    hidden: {reaches_the_bottom: 3.0, first_step: 1.5, later_steps: 2.0, gradient_descent_no_steps: 1/2,
      gradient_descent_tiny_or_overshooting: 1/2, gradient_descent_thousands: 1/2}
    corners:
      no_steps: {points: 1.0, cases: '...', of: later_steps, title: After 0 steps
          you are still at the start.}
      tiny_or_overshooting: {points: 1.0, cases: '...', of: later_steps, title: 'Every
          step is taken as it is, however tiny, and even if it overshoots.', hint: 'Do
          not stop early, shrink the rate, limit the gradient or round.'}
      thousands: {points: 1.0, cases: '...', of: later_steps, title: Thousands of
          steps are all taken.}
    forbidden: {}
  train:
    file: network.py
    defines: [train]
    uses: [forward, gradients, gradient_descent]
    public: {learns_xor: 2.0, learns_shapes: 2.0, diagnoses_cells: 1.0, builds_the_layers: 1.0,
      train_sorted_rows: '1'}
    hidden: {learns_xor: 3.0, learns_shapes: 4.0, diagnoses_cells: 3.0, builds_the_layers: 2.0,
      train_sorted_rows: '1'}
    corners:
      sorted_rows: {points: 2.0, cases: '...', of: diagnoses_cells, title: The rows
          may come sorted by label.}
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
