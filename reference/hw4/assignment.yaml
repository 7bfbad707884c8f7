title: Support vector machines
limits: {call_seconds: 2, question_seconds: 8}
questions:
  margin:
    file: svm.py
    parts:
      least:
        inputs: unit_separated
        points: [1.5, 3.5]
        title: When w has length 1 and b is 0, the margin is the least y(w·x).
      length:
        inputs: origin_separated
        points: [0.5, 2.5]
        title: A score becomes a distance when it is divided by the length of w.
      bias: {inputs: shifted_separated, points: [0.5, 1.5], title: The bias is part of each score and no part of the length.}
    corners:
      wrong_side:
        cases: misclassified
        points: [0.5, 1.5]
        title: The margin is 0 or less when a row is on the boundary or on the wrong side.
        hint: The least signed distance then belongs to the row that is furthest on the wrong side.
      one_label: {cases: one_label_margins, points: 1, title: The margin is right when all the labels are the same.}
      tiny_or_huge:
        cases: extreme_margins
        points: 1
        title: The margin is right for tiny and huge values.
        hint: w is never zero, so add nothing to its length. A search for the least value starts at infinity.
  support_vectors:
    uses: [margin]
    parts:
      least:
        inputs: origin_supports
        points: [2, 4]
        title: With b = 0 and no tie, the list holds the index of the row with the least signed distance.
        compare: in any order
      bias: {inputs: shifted_supports, points: [1, 2], title: The bias is part of each row's signed distance.}
    corners:
      tie: {cases: ties, points: [1, 1], title: Rows that tie for the least signed distance are all listed.}
      near_tie:
        cases: near_ties
        points: [1, 1]
        title: A row counts as tied if its signed distance is at most 1e-6 above the least.
        hint: The 1e-6 is a fixed distance. It does not grow with the margin, and does not depend on the length of w.
      wrong_side:
        cases: misclassified_supports
        points: [0.5, 1.5]
        title: When rows are on the wrong side, the one that is furthest there is listed.
      one_label: {cases: one_label_supports, points: 1, title: The list is right when all the labels are the same.}
  hinge:
    defines: [hinge_objective]
    public: {hinge_loss: 2, loss_slopes: 1, bias_slope: 1, takes_the_mean: 1, penalty: 1, penalty_slopes: 1, with_a_bias: 1}
    hidden: {hinge_loss: 2, loss_slopes: 3, bias_slope: 3, takes_the_mean: 3, penalty: 2, penalty_slopes: 3, with_a_bias: 1}
    corners:
      no_loss:
        of: with_a_bias
        cases: lossless
        points: 1
        title: When no row has any loss, only the penalty is left.
      zeros: {of: with_a_bias, cases: zero_objectives, points: [0.5, 0], title: lam or w may be zero.}
      one_label: {of: with_a_bias, cases: one_label_objectives, points: [0.5, 0], title: "All the labels may be the same, and there may be one row."}
      fine_or_huge:
        of: with_a_bias
        cases: extreme_objectives
        points: 1
        title: A row just short of the kink counts in full, and a steep slope is not cut off.
  hard_margin:
    defines: [hard_margin_svm]
    uses: [margin, support_vectors, hinge]
    limits: {call_seconds: 5, question_seconds: 120}
    public: {separates_the_classes: 2, centres_the_boundary: 2, seeks_a_wide_street: 5, finds_the_widest_street: 2}
    hidden: {separates_the_classes: 2, centres_the_boundary: 2, seeks_a_wide_street: 10, finds_the_widest_street: 5}
    corners:
      lone_or_repeated:
        of: seeks_a_wide_street
        cases: sparse_streets
        points: 2
        title: A class may have a single row, and rows may repeat.
  written:
    file: answers.yaml
    asks:
      distance:
        prompt: "For w = [5, 12] and b = -3, what is the signed distance of x = [7, 3] with label -1?"
        kind: number
        points: 2
        tolerance: 0.01
      two_points:
        prompt: "The only rows are [1, 2, 3] with label 1 and [3, 5, 9] with label -1. What is the best margin?"
        kind: number
        points: 2
      hinge_at_zero:
        prompt: "What is the hinge objective at w = 0 and b = 0.5, for three rows labelled 1 and one labelled -1?"
        kind: number
        points: 2
      deleting_a_row:
        prompt: "You delete a row that is not a support vector of the best boundary. Can the best boundary move?"
        kind: boolean
        points: 2
      best_weight:
        prompt: >-
          The only rows are [3] with label 1 and [-3] with label -1. With b = 0 and λ = 20, which single
          weight minimises the hinge objective?
        kind: number
        points: 2
