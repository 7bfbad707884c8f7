title: Neural networks
provided: {network.py: [Layers]}
questions:
  shape:
    file: network.py
    defines: [depth, width]
    parts:
      depth: {inputs: stacks, points: [1, 2], title: "depth counts the layers, the output layer included."}
      width: {inputs: stacks, points: [0.5, 1.5], title: width is the number of neurons in the widest layer.}
    corners:
      wide_ends:
        of: width
        when: has_a_wide_end(layers)
        points: 1
        title: The output layer can be the widest, but the input is not a layer.
  forward:
    parts:
      tanh: {inputs: passes("tanh"), compare: &six_digits "within 0.0001%, within 1e-7", points: [0.5, 1.5], title: "With biases of 0, networks of tanh neurons give the right outputs."}
      sigmoid: {inputs: passes("sigmoid"), compare: *six_digits, points: [0.5, 1.5], title: "With biases of 0, networks of sigmoid neurons give the right outputs."}
      relu: {inputs: passes("relu"), compare: *six_digits, points: [0.5, 1.5], title: "With biases of 0, networks of relu neurons give the right outputs."}
      sign: {inputs: passes("sign"), points: [0.5, 1.5], title: "With biases of 0, networks of sign neurons give the right outputs."}
      biases: {inputs: biased_passes, compare: *six_digits, points: [0.5, 1.5], title: Each neuron's bias is added to its score.}
    corners:
      zero_score:
        cases: zero_passes
        points: [0.5, 1.5]
        title: A score of exactly 0 has the sign 1, and any negative score, however tiny, has the sign -1.
      large_scores:
        cases: large_passes
        points: 1
        title: Scores in the hundreds and thousands are handled.
        hint: np.exp(1000) is infinite, and infinity divided by infinity is nan. relu has no ceiling.
      size_one:
        cases: narrow_passes
        points: 1
        title: The result has two axes, even for one row, one input or one neuron.
  xor_network:
    public: {computes_xor: 8}
  gradients:
    uses: [forward]
    public: {loss_value: 1, order_and_shapes: 1, scale_of_the_slopes: 1, output_layer: 1, bias_slopes: 1, back_through_weights: 2.5, back_through_tanh: 1}
    hidden: {loss_value: 2, order_and_shapes: 1, scale_of_the_slopes: 2, output_layer: 2, bias_slopes: 2, back_through_weights: 6.5, back_through_tanh: 3}
    corners:
      any_size:
        of: all_layers
        cases: odd_sizes
        points: 1
        title: The gradients are right from one layer to many, and for one row or hundreds.
      saturated:
        of: all_layers
        cases: saturated_problems
        points: 1
        title: A neuron with a huge score passes no error back.
        hint: Far from 0, exp and cosh overflow. Use np.tanh, and work out the slope from the neuron's output.
      soft_targets: {of: all_layers, cases: soft_problems, points: 1, title: A target may be any number between -1 and 1.}
  gradient_descent:
    public: {reaches_the_bottom: 1, first_step: 0.5, later_steps: 1}
    hidden: {reaches_the_bottom: 3, first_step: 1.5, later_steps: 2}
    corners:
      no_steps: {of: later_steps, cases: no_descents, points: 1, title: After 0 steps you are still at the start.}
      tiny_or_overshooting:
        of: later_steps
        cases: wild_descents
        points: 1
        title: Every step is taken as it is, however tiny, and even if it overshoots.
        hint: Do not stop early, shrink the rate, limit the gradient or round.
      thousands: {of: later_steps, cases: long_descents, points: 1, title: Thousands of steps are all taken.}
  train:
    uses: [forward, gradients, gradient_descent]
    limits: {call_seconds: 5, question_seconds: 55}
    public: {learns_xor: 2, learns_shapes: 2, diagnoses_cells: 1, builds_the_layers: 1}
    hidden: {learns_xor: 3, learns_shapes: 4, diagnoses_cells: 3, builds_the_layers: 2}
    corners:
      sorted_rows:
        of: diagnoses_cells
        cases: sorted_cell_training
        points: 2
        title: The rows may come sorted by label.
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
