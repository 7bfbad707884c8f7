title: Support vector machines
limits: {call_seconds: 2, question_seconds: 8}
questions:
  margin:
    file: svm.py
    public: {margin_when_separated: 2, margin_with_mistakes: 2}
    hidden: {margin_when_separated: 5, margin_with_mistakes: 5}
  support_vectors:
    uses: [margin]
    public: {finds_the_nearest_rows: 4, respects_the_tolerance: 2}
    hidden: {finds_the_nearest_rows: 7, respects_the_tolerance: 3}
  hinge:
    defines: [hinge_objective]
    public: {hinge_value: 4, hinge_gradient: 6}
    hidden: {hinge_value: 7, hinge_gradient: 11}
  hard_margin:
    defines: [hard_margin_svm]
    uses: [margin, support_vectors, hinge]
    limits: {call_seconds: 5, question_seconds: 120}
    public: {separates_the_classes: 3, widest_street: 6, widest_between_flowers: 3}
    hidden: {separates_the_classes: 3, widest_street: 14, widest_between_flowers: 3}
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
