# Written by `grader build`. Changing this copy changes no grade.
title: Linear classifiers and the perceptron
questions:
  sign:
    file: linear.py
    defines: [sign]
    public: {sign_answers: 1.0, sign_zero: 1/2, sign_tiny_or_huge: 1/2}
    hidden: {sign_answers: 3.0, sign_zero: 1/2, sign_tiny_or_huge: 1/2}
    parts:
      answers:
        points: [1.0, 3.0]
        inputs: '...'
        title: Positive numbers give 1 and negative numbers give -1.
    corners:
      zero: {points: 1.0, when: z == 0, of: sign_answers, title: Zero gives 1., hint: 'So
          does -0.0, which equals zero.'}
      tiny_or_huge: {points: 1.0, when: z != 0 and not 1e-3 <= abs(z) <= 1e3, of: sign_answers,
        title: Tiny and huge numbers keep their sign., hint: 'Compare z with 0 exactly,
          with no rounding and no tolerance.'}
    forbidden: {}
  flatten:
    file: linear.py
    defines: [flatten]
    public: {flatten_answers: 1.0, flatten_exact_values: 1/2, flatten_transposed: 1/2}
    hidden: {flatten_answers: 3.0, flatten_exact_values: 1/2, flatten_transposed: 1/2}
    parts:
      answers:
        points: [1.0, 3.0]
        inputs: '...'
        compare: within 0
        title: An image of any height and width is read row after row.
    corners:
      exact_values: {points: 1.0, cases: '...', of: flatten_answers, title: Fractions
          and very large pixels keep every digit.}
      transposed: {points: 1.0, cases: '...', of: flatten_answers, title: An image
          made by transposing another is read row after row too., hint: 'NumPy keeps
          such an image column after column in memory. Follow its indices, not its
          memory.'}
    forbidden: {}
  predict:
    file: linear.py
    defines: [predict]
    uses: [sign]
    public: {predict_weights: 2.0, predict_bias: 1.0, predict_boundary: 0.5, predict_near_boundary: 1/2}
    hidden: {predict_weights: 2.0, predict_bias: 2.0, predict_boundary: 1.5, predict_near_boundary: 1/2}
    parts:
      weights:
        points: [2.0, 2.0]
        inputs: '...'
        title: "With b = 0, each row gets the sign of w\xB7x."
      bias:
        points: [1.0, 2.0]
        inputs: '...'
        title: The bias is added to each row's score.
    corners:
      boundary:
        points: [0.5, 1.5]
        cases: '...'
        of: predict_weights
        title: A row exactly on the boundary is labelled 1.
        hint: Its score is 0, and sign(0) is 1.
      near_boundary: {points: 1.0, cases: '...', of: predict_weights, title: 'Only
          the sign of a score matters, however tiny or huge the numbers are.', hint: 'Compare
          each score with 0 exactly, in 64-bit floats.'}
    forbidden: {}
  fewest_mistakes:
    file: linear.py
    defines: [fewest_mistakes]
    uses: [sign, predict]
    public: {picks_the_best: 1.0, counts_with_the_bias: 1.0, fewest_mistakes_boundary: 0.5,
      fewest_mistakes_near_boundary: 1/2, fewest_mistakes_tie: 1/2, fewest_mistakes_little_choice: 1/2}
    hidden: {picks_the_best: 3.0, counts_with_the_bias: 2.0, fewest_mistakes_boundary: 1.5,
      fewest_mistakes_near_boundary: 1/2, fewest_mistakes_tie: 1/2, fewest_mistakes_little_choice: 1/2}
    corners:
      boundary:
        points: [0.5, 1.5]
        cases: '...'
        of: picks_the_best
        title: A row on a candidate's boundary is predicted to be 1.
        hint: So a score of 0 is a mistake when the label is -1, and is correct when
          the label is 1.
      near_boundary: {points: 1.0, cases: '...', of: picks_the_best, title: 'Only
          the sign of a score matters, however tiny or huge the numbers are.'}
      tie: {points: 1.0, cases: '...', of: picks_the_best, title: 'When candidates
          tie, one of the best is chosen.'}
      little_choice: {points: 1.0, cases: '...', of: picks_the_best, title: 'There
          is a best candidate even if it is the only one, or all the labels are the
          same.'}
    forbidden: {}
  constraints:
    file: linear.py
    defines: [separation_constraints]
    public: {weight_columns: 1.0, bias_column: 1.0, bound_is_one: 1.0, constraints_fractions: 1/2,
      constraints_one_label_or_inseparable: 1/2}
    hidden: {weight_columns: 3.0, bias_column: 2.0, bound_is_one: 2.0, constraints_fractions: 1/2,
      constraints_one_label_or_inseparable: 1/2}
    corners:
      fractions: {points: 1.0, cases: '...', of: same_solutions, title: 'The constraints
          are right for fractional, tiny and large values.'}
      one_label_or_inseparable: {points: 1.0, cases: '...', of: same_solutions, title: 'The
          constraints are right when all the labels are the same, or nothing separates
          the rows.'}
    forbidden: {}
  perceptron:
    file: linear.py
    defines: [perceptron]
    uses: [sign, predict]
    public: {moves_the_weights: 1.0, moves_the_bias: 1.0, updates_on_mistakes: 1.0,
      stops_at_the_cap: 1.0, reports_truthfully: 1.0, separates: 2.0, separates_off_origin: 1.0,
      separates_real_data: 1.0, perceptron_zero_score: '1', perceptron_zero_cap: 1.0,
      perceptron_long_runs: 1.0}
    hidden: {moves_the_weights: 3.0, moves_the_bias: 2.0, updates_on_mistakes: 2.0,
      stops_at_the_cap: 2.0, reports_truthfully: 1.0, separates: 6.0, separates_off_origin: 3.0,
      perceptron_zero_score: '1'}
    corners:
      zero_score: {points: 2.0, cases: '...', of: zero_is_positive, title: 'A score
          of exactly 0 predicts 1, from the start and even if all the labels are the
          same.', hint: 'So a row with score 0 is right if its label is 1, and still
          needs an update if its label is -1.'}
      zero_cap:
        points: [1.0, 0.0]
        cases: '...'
        of: makes_no_update
        title: With max_updates = 0, the start is returned.
      long_runs:
        points: [1.0, 0.0]
        cases: '...'
        of: never_gives_up
        title: A run goes on for thousands of passes if it has to.
        hint: Let max_updates be the only limit on your loop, and stop early only
          when no row at all is wrong.
    limits: {call_seconds: 6.0, question_seconds: 50.0}
    forbidden: {}
  xor:
    file: linear.py
    defines: [perceptron]
    uses: [sign, predict]
    public: {keeps_trying: 1.0, ends_at_the_cap: 1.0, reports_failure: 2.0, returns_the_latest: 1.0}
    hidden: {keeps_trying: 3.0, ends_at_the_cap: 2.0, reports_failure: 2.0}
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
