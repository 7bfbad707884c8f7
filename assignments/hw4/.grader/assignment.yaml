# Written by `grader build`. Changing this copy changes no grade.
title: Support vector machines
questions:
  margin:
    file: svm.py
    defines: [margin]
    public: {margin_when_separated: 2.0, margin_with_mistakes: 2.0}
    hidden: {margin_when_separated: 5.0, margin_with_mistakes: 5.0}
    forbidden: {}
  support_vectors:
    file: svm.py
    defines: [support_vectors]
    uses: [margin]
    public: {finds_the_nearest_rows: 4.0, respects_the_tolerance: 2.0}
    hidden: {finds_the_nearest_rows: 7.0, respects_the_tolerance: 3.0}
    forbidden: {}
  hinge:
    file: svm.py
    defines: [hinge_objective]
    public: {hinge_value: 4.0, hinge_gradient: 6.0}
    hidden: {hinge_value: 7.0, hinge_gradient: 11.0}
    forbidden: {}
  hard_margin:
    file: svm.py
    defines: [hard_margin_svm]
    uses: [margin, support_vectors, hinge]
    public: {separates_the_classes: 3.0, widest_street: 6.0, widest_between_flowers: 3.0}
    hidden: {separates_the_classes: 3.0, widest_street: 14.0, widest_between_flowers: 3.0}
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
