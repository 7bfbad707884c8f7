# Written by `grader build`. Changing this copy changes no grade.
title: Support vector machines
questions:
  margin:
    file: svm.py
    defines: [margin]
    public: {margin_least: 1.5, margin_length: 0.5, margin_bias: 0.5, margin_wrong_side: 0.5,
      margin_one_label: 1/2, margin_tiny_or_huge: 1/2}
    hidden: {margin_least: 3.5, margin_length: 2.5, margin_bias: 1.5, margin_wrong_side: 1.5,
      margin_one_label: 1/2, margin_tiny_or_huge: 1/2}
    parts:
      least:
        points: [1.5, 3.5]
        inputs: '...'
        title: "When w has length 1 and b is 0, the margin is the least y(w\xB7x)."
      length:
        points: [0.5, 2.5]
        inputs: '...'
        title: A score becomes a distance when it is divided by the length of w.
      bias:
        points: [0.5, 1.5]
        inputs: '...'
        title: The bias is part of each score and no part of the length.
    corners:
      wrong_side:
        points: [0.5, 1.5]
        cases: '...'
        of: margin_least
        title: The margin is 0 or less when a row is on the boundary or on the wrong
          side.
        hint: The least signed distance then belongs to the row that is furthest on
          the wrong side.
      one_label: {points: 1.0, cases: '...', of: margin_least, title: The margin is
          right when all the labels are the same.}
      tiny_or_huge: {points: 1.0, cases: '...', of: margin_least, title: The margin
          is right for tiny and huge values., hint: 'w is never zero, so add nothing
          to its length. A search for the least value starts at infinity.'}
    forbidden: {}
  support_vectors:
    file: svm.py
    defines: [support_vectors]
    uses: [margin]
    public: {support_vectors_least: 2.0, support_vectors_bias: 1.0, support_vectors_tie: 1.0,
      support_vectors_near_tie: 1.0, support_vectors_wrong_side: 0.5, support_vectors_one_label: 1/2}
    hidden: {support_vectors_least: 4.0, support_vectors_bias: 2.0, support_vectors_tie: 1.0,
      support_vectors_near_tie: 1.0, support_vectors_wrong_side: 1.5, support_vectors_one_label: 1/2}
    parts:
      least:
        points: [2.0, 4.0]
        inputs: '...'
        compare: in any order
        title: With b = 0 and no tie, the list holds the index of the row with the
          least signed distance.
      bias:
        points: [1.0, 2.0]
        inputs: '...'
        title: The bias is part of each row's signed distance.
    corners:
      tie:
        points: [1.0, 1.0]
        cases: '...'
        of: support_vectors_least
        title: Rows that tie for the least signed distance are all listed.
      near_tie:
        points: [1.0, 1.0]
        cases: '...'
        of: support_vectors_least
        title: A row counts as tied if its signed distance is at most 1e-6 above the
          least.
        hint: The 1e-6 is a fixed distance. It does not grow with the margin, and
          does not depend on the length of w.
      wrong_side:
        points: [0.5, 1.5]
        cases: '...'
        of: support_vectors_least
        title: When rows are on the wrong side, the one that is furthest there is
          listed.
      one_label: {points: 1.0, cases: '...', of: support_vectors_least, title: The
          list is right when all the labels are the same.}
    forbidden: {}
  hinge:
    file: svm.py
    defines: [hinge_objective]
    public: {hinge_loss: 2.0, loss_slopes: 1.0, bias_slope: 1.0, takes_the_mean: 1.0,
      penalty: 1.0, penalty_slopes: 1.0, with_a_bias: 1.0, hinge_no_loss: 1/2, hinge_zeros: 0.5,
      hinge_one_label: 0.5, hinge_fine_or_huge: 1/2}
    hidden: {hinge_loss: 2.0, loss_slopes: 3.0, bias_slope: 3.0, takes_the_mean: 3.0,
      penalty: 2.0, penalty_slopes: 3.0, with_a_bias: 1.0, hinge_no_loss: 1/2, hinge_fine_or_huge: 1/2}
    corners:
      no_loss: {points: 1.0, cases: '...', of: with_a_bias, title: 'When no row has
          any loss, only the penalty is left.'}
      zeros:
        points: [0.5, 0.0]
        cases: '...'
        of: with_a_bias
        title: lam or w may be zero.
      one_label:
        points: [0.5, 0.0]
        cases: '...'
        of: with_a_bias
        title: All the labels may be the same, and there may be one row.
      fine_or_huge: {points: 1.0, cases: '...', of: with_a_bias, title: 'A row just
          short of the kink counts in full, and a steep slope is not cut off.'}
    forbidden: {}
  hard_margin:
    file: svm.py
    defines: [hard_margin_svm]
    uses: [margin, support_vectors, hinge]
    public: {separates_the_classes: 2.0, centres_the_boundary: 2.0, seeks_a_wide_street: 5.0,
      finds_the_widest_street: 2.0, hard_margin_lone_or_repeated: '1'}
    hidden: {separates_the_classes: 2.0, centres_the_boundary: 2.0, seeks_a_wide_street: 10.0,
      finds_the_widest_street: 5.0, hard_margin_lone_or_repeated: '1'}
    corners:
      lone_or_repeated: {points: 2.0, cases: '...', of: seeks_a_wide_street, title: 'A
          class may have a single row, and rows may repeat.'}
    limits: {call_seconds: 5.0, question_seconds: 120.0}
    forbidden: {}
  written:
    file: answers.yaml
    asks:
      distance: {prompt: 'For w = [5, 12] and b = -3, what is the signed distance
          of x = [7, 3] with label -1?', kind: number, points: 2.0, tolerance: 0.01}
      two_points: {prompt: 'The only rows are [1, 2, 3] with label 1 and [3, 5, 9]
          with label -1. What is the best margin?', kind: number, points: 2.0}
      hinge_at_zero: {prompt: 'What is the hinge objective at w = 0 and b = 0.5, for
          three rows labelled 1 and one labelled -1?', kind: number, points: 2.0}
      deleting_a_row: {prompt: 'You delete a row that is not a support vector of the
          best boundary. Can the best boundary move?', kind: boolean, points: 2.0}
      best_weight: {prompt: "The only rows are [3] with label 1 and [-3] with label\
          \ -1. With b = 0 and \u03BB = 20, which single weight minimises the hinge\
          \ objective?", kind: number, points: 2.0}
    forbidden: {}
limits: {call_seconds: 2.0, question_seconds: 8.0}
