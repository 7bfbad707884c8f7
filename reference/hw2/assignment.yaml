title: From stumps to trees
questions:
  entropy:
    file: splitting.py
    public: {two_labels: 2, many_labels: 1}
    hidden: {two_labels: 2, many_labels: 3}
  mutual_information:
    uses: [entropy]
    public: {two_values: 2, many_values: 2}
    hidden: {two_values: 3, many_values: 5}
  best_feature:
    uses: [entropy, mutual_information]
    public: {clear_winner: 2, first_among_equals: 1, narrow_winner: 1}
    hidden: {clear_winner: 4, first_among_equals: 3, narrow_winner: 1}
  inspection_program:
    file: inspection.py
    program: true
    limits: {call_seconds: 2, question_seconds: 20}
    public: {label_entropy: 1, majority_error: 2, replaces_output: 1}
    hidden: {label_entropy: 3, majority_error: 3}
  tree_predictions:
    file: decision_tree.py
    program: true
    limits: {call_seconds: 3, question_seconds: 40}
    public: {votes_and_stumps: 3, grows_a_tree: 3, error_rates: 2, equal_features: 1, stopping_rule: 1, deep_trees: 1, replaces_predictions: 1}
    hidden: {votes_and_stumps: 3, grows_a_tree: 5, error_rates: 3, equal_features: 3, stopping_rule: 3, deep_trees: 4}
  tree_printout:
    program: true
    limits: {call_seconds: 3, question_seconds: 40}
    public: {prints_stumps: 1, prints_trees: 2, prints_first_feature: 1, prints_no_idle_split: 1, replaces_printout: 1}
    hidden: {prints_stumps: 1, prints_trees: 3, prints_first_feature: 1, prints_no_idle_split: 2, prints_deep_trees: 2}
  written:
    file: answers.yaml
    asks:
      five_labels:
        prompt: Five labels have the shares 1/2, 1/4, 1/8, 1/16 and 1/16. What is their entropy, in bits?
        kind: number
        points: 2
      quiz_gain:
        prompt: Four rows with x = 0 have the labels -, -, +, +. Four rows with x = 1 all have +. What is I(Y; X), in bits, to three decimals?
        kind: number
        points: 2
      most_leaves:
        prompt: A table has 1,000 rows and 4 features of 0s and 1s. With MAX_DEPTH 6, how many leaves can its tree have at most?
        kind: number
        points: 2
      deeper_is_worse:
        prompt: Is there any table on which raising MAX_DEPTH by 1 raises the training error?
        kind: boolean
        points: 2
      row_number:
        prompt: A feature has a different value in every row. What does its mutual information with the labels always equal?
        kind: choice
        choices: [zero, one bit, label entropy, feature entropy]
        points: 2
