# Written by `grader build`. Changing this copy changes no grade.
title: Linear classifiers and the perceptron
questions:
  sign:
    file: linear.py
    defines: [sign]
    public: {sign_away_from_zero: 1.0, sign_at_zero: 1.0}
    hidden: {sign_away_from_zero: 2.0, sign_at_zero: 2.0}
    forbidden: {}
  flatten:
    file: linear.py
    defines: [flatten]
    public: {flatten_a_digit: 1.0, flatten_any_shape: 1.0}
    hidden: {flatten_any_shape: 4.0}
    forbidden: {}
  predict:
    file: linear.py
    defines: [predict]
    uses: [sign]
    public: {lecture_line: 1.0, labels_rows: 2.0, on_the_boundary: 1.0}
    hidden: {labels_rows: 4.0, on_the_boundary: 2.0}
    forbidden: {}
  fewest_mistakes:
    file: linear.py
    defines: [fewest_mistakes]
    uses: [sign, predict]
    public: {picks_the_best: 3.0, counts_the_boundary: 1.0}
    hidden: {picks_the_best: 6.0, counts_the_boundary: 2.0}
    forbidden: {}
  constraints:
    file: linear.py
    defines: [separation_constraints]
    public: {same_solutions: 4.0}
    hidden: {same_solutions: 8.0}
    forbidden: {}
  perceptron:
    file: linear.py
    defines: [perceptron]
    uses: [sign, predict]
    public: {lecture_experiment: 2.0, stops_at_the_cap: 3.0, converges: 4.0, separates_real_data: 3.0}
    hidden: {stops_at_the_cap: 5.0, converges: 8.0, separates_real_data: 2.0, long_runs: 5.0}
    limits: {call_seconds: 6.0, question_seconds: 50.0}
    forbidden: {}
  xor:
    file: linear.py
    defines: [perceptron]
    uses: [sign, predict]
    public: {gives_up_on_xor: 3.0, gives_up_when_inseparable: 2.0}
    hidden: {gives_up_on_xor: 2.0, gives_up_when_inseparable: 5.0}
    limits: {call_seconds: 2.0, question_seconds: 30.0}
    forbidden: {}
  written:
    file: answers.yaml
    asks:
      crossing: {prompt: 'The boundary of w = [3, -4], b = 2 crosses the second axis
          at the point (0, t). What is t?', kind: number, points: 2.0}
      replayed_score: {prompt: "A perceptron updates on the row [2, -1] with label\
          \ -1, then on the row [1, -3] with label 1. What score w\xB7x + b does it\
          \ now give to x = [4, 5]?", kind: number, points: 2.0}
      novikoff: {prompt: "What is Novikoff's bound on the number of updates when R\
          \ = 3 and \u03B3 = 0.25?", kind: number, points: 2.0}
      xor_mistakes: {prompt: 'What is the fewest mistakes that a linear classifier
          can make on the four XOR points?', kind: number, points: 2.0}
      xor_with_product: {prompt: 'Give each XOR point a third feature, the product
          of its first two. Does the perceptron converge now?', kind: boolean, points: 2.0}
    forbidden: {}
limits: {call_seconds: 2.0, question_seconds: 10.0}
