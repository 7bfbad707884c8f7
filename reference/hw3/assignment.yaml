title: Linear classifiers and the perceptron
limits: {call_seconds: 2, question_seconds: 10}
questions:
  sign:
    file: linear.py
    inputs: numbers
    points: [1, 3]
    title: Positive numbers give 1 and negative numbers give -1.
    corners:
      zero: {when: z == 0, points: 1, title: Zero gives 1., hint: "So does -0.0, which equals zero."}
      tiny_or_huge:
        when: z != 0 and not 1e-3 <= abs(z) <= 1e3
        points: 1
        title: Tiny and huge numbers keep their sign.
        hint: Compare z with 0 exactly, with no rounding and no tolerance.
  flatten:
    inputs: images
    points: [1, 3]
    compare: within 0
    title: An image of any height and width is read row after row.
    corners:
      exact_values: {cases: fine_images, points: 1, title: Fractions and very large pixels keep every digit.}
      transposed:
        cases: transposed_images
        points: 1
        title: An image made by transposing another is read row after row too.
        hint: NumPy keeps such an image column after column in memory. Follow its indices, not its memory.
  predict:
    uses: [sign]
    parts:
      weights: {inputs: through_origin, points: [2, 2], title: "With b = 0, each row gets the sign of w·x."}
      bias: {inputs: off_origin, points: [1, 2], title: The bias is added to each row's score.}
    corners:
      boundary:
        cases: on_boundary
        points: [0.5, 1.5]
        title: A row exactly on the boundary is labelled 1.
        hint: Its score is 0, and sign(0) is 1.
      near_boundary:
        cases: near_boundary
        points: 1
        title: Only the sign of a score matters, however tiny or huge the numbers are.
        hint: Compare each score with 0 exactly, in 64-bit floats.
  fewest_mistakes:
    uses: [sign, predict]
    public: {picks_the_best: 1, counts_with_the_bias: 1}
    hidden: {picks_the_best: 3, counts_with_the_bias: 2}
    corners:
      boundary:
        cases: boundary_contests
        points: [0.5, 1.5]
        title: A row on a candidate's boundary is predicted to be 1.
        hint: So a score of 0 is a mistake when the label is -1, and is correct when the label is 1.
      near_boundary:
        cases: fine_contests
        points: 1
        title: Only the sign of a score matters, however tiny or huge the numbers are.
      tie: {cases: tied_contests, points: 1, title: "When candidates tie, one of the best is chosen."}
      little_choice:
        cases: poor_contests
        points: 1
        title: There is a best candidate even if it is the only one, or all the labels are the same.
  constraints:
    defines: [separation_constraints]
    public: {weight_columns: 1, bias_column: 1, bound_is_one: 1}
    hidden: {weight_columns: 3, bias_column: 2, bound_is_one: 2}
    corners:
      fractions:
        of: same_solutions
        cases: scaled_constraints
        points: 1
        title: The constraints are right for fractional, tiny and large values.
      one_label_or_inseparable:
        of: same_solutions
        cases: odd_constraints
        points: 1
        title: The constraints are right when all the labels are the same, or nothing separates the rows.
  perceptron:
    uses: [sign, predict]
    limits: {call_seconds: 6, question_seconds: 50}
    public: {moves_the_weights: 1, moves_the_bias: 1, updates_on_mistakes: 1, stops_at_the_cap: 1,
             reports_truthfully: 1, separates: 2, separates_off_origin: 1, separates_real_data: 1}
    hidden: {moves_the_weights: 3, moves_the_bias: 2, updates_on_mistakes: 2, stops_at_the_cap: 2,
             reports_truthfully: 1, separates: 6, separates_off_origin: 3}
    corners:
      zero_score:
        of: zero_is_positive
        cases: zero_scores
        points: 2
        title: A score of exactly 0 predicts 1, from the start and even if all the labels are the same.
        hint: So a row with score 0 is right if its label is 1, and still needs an update if its label is -1.
      zero_cap:
        of: makes_no_update
        cases: zero_caps
        points: [1, 0]
        title: With max_updates = 0, the start is returned.
      long_runs:
        of: never_gives_up
        cases: long_runs
        points: [1, 0]
        title: A run goes on for thousands of passes if it has to.
        hint: Let max_updates be the only limit on your loop, and stop early only when no row at all is wrong.
  xor:
    defines: [perceptron]
    uses: [sign, predict]
    limits: {call_seconds: 2, question_seconds: 30}
    public: {keeps_trying: 1, ends_at_the_cap: 1, reports_failure: 2, returns_the_latest: 1}
    hidden: {keeps_trying: 3, ends_at_the_cap: 2, reports_failure: 2}
  written:
    file: answers.yaml
    asks:
      crossing:
        prompt: "The boundary of w = [3, -4], b = 2 crosses the second axis at the point (0, t). What is t?"
        kind: number
        points: 2
      replayed_score:
        prompt: >-
          A perceptron updates on the row [2, -1] with label -1, then on the row [1, -3] with label 1.
          What score w·x + b does it now give to x = [4, 5]?
        kind: number
        points: 2
      novikoff:
        prompt: "What is Novikoff's bound on the number of updates when R = 3 and γ = 0.25?"
        kind: number
        points: 2
      xor_mistakes:
        prompt: "What is the fewest mistakes that a linear classifier can make on the four XOR points?"
        kind: number
        points: 2
      xor_with_product:
        prompt: "Give each XOR point a third feature, the product of its first two. Does the perceptron converge now?"
        kind: boolean
        points: 2
