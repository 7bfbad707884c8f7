title: Linear classifiers and the perceptron
limits: {call_seconds: 2, question_seconds: 10}
questions:
  sign:
    file: linear.py
    public: {sign_away_from_zero: 1, sign_at_zero: 1}
    hidden: {sign_away_from_zero: 2, sign_at_zero: 2}
  flatten:
    public: {flatten_a_digit: 1, flatten_any_shape: 1}
    hidden: {flatten_any_shape: 4}
  predict:
    uses: [sign]
    public: {lecture_line: 1, labels_rows: 2, on_the_boundary: 1}
    hidden: {labels_rows: 4, on_the_boundary: 2}
  fewest_mistakes:
    uses: [sign, predict]
    public: {picks_the_best: 3, counts_the_boundary: 1}
    hidden: {picks_the_best: 6, counts_the_boundary: 2}
  constraints:
    defines: [separation_constraints]
    public: {same_solutions: 4}
    hidden: {same_solutions: 8}
  perceptron:
    uses: [sign, predict]
    limits: {call_seconds: 6, question_seconds: 50}
    public: {lecture_experiment: 2, stops_at_the_cap: 3, converges: 4, separates_real_data: 3}
    hidden: {stops_at_the_cap: 5, converges: 8, separates_real_data: 2, long_runs: 5}
  xor:
    defines: [perceptron]
    uses: [sign, predict]
    limits: {call_seconds: 2, question_seconds: 30}
    public: {gives_up_on_xor: 3, gives_up_when_inseparable: 2}
    hidden: {gives_up_on_xor: 2, gives_up_when_inseparable: 5}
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
