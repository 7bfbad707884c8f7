# Written by `grader build`. Changing this copy changes no grade.
title: From stumps to trees
questions:
  entropy:
    file: splitting.py
    defines: [entropy]
    public: {two_labels: 2.0, many_labels: 1.0}
    hidden: {two_labels: 2.0, many_labels: 3.0}
    forbidden: {}
  mutual_information:
    file: splitting.py
    defines: [mutual_information]
    uses: [entropy]
    public: {two_values: 2.0, many_values: 2.0}
    hidden: {two_values: 3.0, many_values: 5.0}
    forbidden: {}
  best_feature:
    file: splitting.py
    defines: [best_feature]
    uses: [entropy, mutual_information]
    public: {clear_winner: 2.0, first_among_equals: 1.0, narrow_winner: 1.0}
    hidden: {clear_winner: 4.0, first_among_equals: 3.0, narrow_winner: 1.0}
    forbidden: {}
  inspection_program:
    file: inspection.py
    program: true
    public: {label_entropy: 1.0, majority_error: 2.0, replaces_output: 1.0}
    hidden: {label_entropy: 3.0, majority_error: 3.0}
    limits: {call_seconds: 2.0, question_seconds: 20.0}
    forbidden: {}
  tree_predictions:
    file: decision_tree.py
    program: true
    public: {votes_and_stumps: 3.0, grows_a_tree: 3.0, error_rates: 2.0, equal_features: 1.0,
      stopping_rule: 1.0, deep_trees: 1.0, replaces_predictions: 1.0}
    hidden: {votes_and_stumps: 3.0, grows_a_tree: 5.0, error_rates: 3.0, equal_features: 3.0,
      stopping_rule: 3.0, deep_trees: 4.0}
    limits: {call_seconds: 3.0, question_seconds: 40.0}
    forbidden: {}
  tree_printout:
    file: decision_tree.py
    program: true
    public: {prints_stumps: 1.0, prints_trees: 2.0, prints_first_feature: 1.0, prints_no_idle_split: 1.0,
      replaces_printout: 1.0}
    hidden: {prints_stumps: 1.0, prints_trees: 3.0, prints_first_feature: 1.0, prints_no_idle_split: 2.0,
      prints_deep_trees: 2.0}
    limits: {call_seconds: 3.0, question_seconds: 40.0}
    forbidden: {}
  written:
    file: answers.yaml
    asks:
      five_labels: {prompt: 'Five labels have the shares 1/2, 1/4, 1/8, 1/16 and 1/16.
          What is their entropy, in bits?', kind: number, points: 2.0}
      quiz_gain: {prompt: 'Four rows with x = 0 have the labels -, -, +, +. Four rows
          with x = 1 all have +. What is I(Y; X), in bits, to three decimals?', kind: number,
        points: 2.0}
      most_leaves: {prompt: 'A table has 1,000 rows and 4 features of 0s and 1s. With
          MAX_DEPTH 6, how many leaves can its tree have at most?', kind: number,
        points: 2.0}
      deeper_is_worse: {prompt: 'Is there any table on which raising MAX_DEPTH by
          1 raises the training error?', kind: boolean, points: 2.0}
      row_number:
        prompt: A feature has a different value in every row. What does its mutual
          information with the labels always equal?
        kind: choice
        points: 2.0
        choices: [zero, one bit, label entropy, feature entropy]
    forbidden: {}
