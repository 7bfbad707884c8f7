# Written by `grader build`. Changing this copy changes no grade.
title: From stumps to trees
questions:
  entropy:
    file: splitting.py
    defines: [entropy]
    public: {entropy_answers: 1.0, entropy_one_label: 1/2, entropy_many_labels: 0.5,
      entropy_any_strings: 0.5, entropy_long_lists: 0.5}
    hidden: {entropy_answers: 3.5, entropy_one_label: 1/2, entropy_many_labels: 1.0}
    parts:
      answers:
        points: [1.0, 3.5]
        inputs: '...'
        compare: within 1e-6
        title: The entropy of two labels is right.
        hint: Use each label's share of the list, and logarithms to base 2.
    corners:
      one_label: {points: 1.0, when: len(set(labels)) == 1, of: entropy_answers, title: A
          list with one label has entropy 0., hint: A label that does not occur adds
          nothing.}
      many_labels:
        points: [0.5, 1.0]
        cases: '...'
        of: entropy_answers
        title: Each of three or more labels has its own term.
      any_strings:
        points: [0.5, 0.0]
        cases: '...'
        of: entropy_answers
        title: Strings that only look alike are different.
        hint: Count them as they are, without converting, trimming or joining them.
      long_lists:
        points: [0.5, 0.0]
        cases: '...'
        of: entropy_answers
        title: Lists may be long, and a label very rare.
    forbidden: {}
  mutual_information:
    file: splitting.py
    defines: [mutual_information]
    uses: [entropy]
    public: {ranks_features: 0.5, mutual_information_even_groups: 0.5, mutual_information_uneven_groups: 0.5,
      mutual_information_many_groups: 0.5, mutual_information_pure_group: 1/2, mutual_information_no_information: 1/2,
      mutual_information_any_strings: 0.5, mutual_information_long_lists: 0.5}
    hidden: {ranks_features: 1.5, mutual_information_even_groups: 1.5, mutual_information_uneven_groups: 2.0,
      mutual_information_many_groups: 2.0, mutual_information_pure_group: 1/2, mutual_information_no_information: 1/2}
    parts:
      even_groups:
        points: [0.5, 1.5]
        inputs: '...'
        compare: within 1e-6
        title: It is right for two groups of the same size.
        hint: Group the labels by the feature's value, and subtract the groups' average
          entropy from that of all the labels.
      uneven_groups:
        points: [0.5, 2.0]
        inputs: '...'
        compare: within 1e-6
        title: It is right for two groups of different sizes.
        hint: Each group's entropy counts by its share of the rows.
      many_groups:
        points: [0.5, 2.0]
        inputs: '...'
        compare: within 1e-6
        title: It is right for any number of values and labels.
        hint: Each string in `values` has a group of its own.
    corners:
      pure_group: {points: 1.0, cases: '...', of: mutual_information_even_groups,
        title: 'A group may have one label, or one row.', hint: 'Its entropy is 0,
          and the logarithm of 0 is undefined.'}
      no_information: {points: 1.0, cases: '...', of: mutual_information_even_groups,
        title: 'It is 0 for one value, for one label, and for groups with the same
          mix.'}
      any_strings:
        points: [0.5, 0.0]
        cases: '...'
        of: mutual_information_even_groups
        title: Strings that only look alike are different.
        hint: Count them as they are, without converting, trimming or joining them.
      long_lists:
        points: [0.5, 0.0]
        cases: '...'
        of: mutual_information_even_groups
        title: Lists may be long, and a label very rare.
    forbidden: {}
  best_feature:
    file: splitting.py
    defines: [best_feature]
    uses: [entropy, mutual_information]
    public: {follows_the_best: 0.5, best_feature_answers: 0.5, best_feature_first_or_last: 0.5,
      best_feature_tie: 0.5, best_feature_no_gain: 1/2, best_feature_narrow_lead: 0.5,
      best_feature_any_strings: 0.5, best_feature_large_tables: 0.5}
    hidden: {follows_the_best: 3.5, best_feature_answers: 1.5, best_feature_first_or_last: 1.0,
      best_feature_tie: 1.5, best_feature_no_gain: 1/2}
    parts:
      answers:
        points: [0.5, 1.5]
        inputs: '...'
        title: The feature with the most mutual information is chosen.
        hint: X is a list of rows, and a feature is a column. Return its index, counted
          from 0.
    corners:
      first_or_last:
        points: [0.5, 1.0]
        cases: '...'
        of: best_feature_answers
        title: The best feature may be the first, the last or the only one.
        hint: X holds no labels.
      tie:
        points: [0.5, 1.5]
        cases: '...'
        of: best_feature_answers
        title: Among equally good features, the first is chosen.
        hint: Go through the columns in order, and replace the best so far only with
          a strictly better one.
      no_gain: {points: 1.0, cases: '...', of: best_feature_answers, title: 'If every
          gain is 0, the answer is 0.', hint: 'A constant column has a gain of 0,
          like any other that tells you nothing.'}
      narrow_lead:
        points: [0.5, 0.0]
        cases: '...'
        of: best_feature_answers
        title: A lead of 0.0000001 is still a lead.
        hint: Compare gains as `a > b + 1e-9`, without rounding. np.isclose allows
          more, even with atol=1e-9, unless you also pass rtol=0.
      any_strings:
        points: [0.5, 0.0]
        cases: '...'
        of: best_feature_answers
        title: Strings that only look alike are different.
        hint: Count them as they are, without converting, trimming or joining them.
      large_tables:
        points: [0.5, 0.0]
        cases: '...'
        of: best_feature_answers
        title: Tables may have hundreds of rows.
    forbidden: {}
  inspection_program:
    file: inspection.py
    program: true
    uses: [entropy]
    public: {label_entropy: 0.5, majority_error: 0.5, exact_numbers: 0.5, replaces_output: 0.5,
      inspection_program_one_label: 1/2, inspection_program_tie: 0.5, inspection_program_column_names: 0.5,
      inspection_program_long_files: 0.5}
    hidden: {label_entropy: 2.0, majority_error: 2.0, exact_numbers: 1.5, inspection_program_one_label: 1/2}
    corners:
      one_label: {points: 1.0, cases: '...', of: inspects_in_full, title: A file may
          hold only one of the labels., hint: 'The other has a share of 0, and the
          logarithm of 0 is undefined. How often is the vote wrong then?'}
      tie:
        points: [0.5, 0.0]
        cases: '...'
        of: inspects_in_full
        title: The two labels may be equally common.
      column_names:
        points: [0.5, 0.0]
        cases: '...'
        of: inspects_in_full
        title: Columns may have names such as 0, x1 or file.
        hint: 'The header is the first line, whatever it holds. Keep names apart from
          values, and as text: np.genfromtxt(names=True) changes some.'
      long_files:
        points: [0.5, 0.0]
        cases: '...'
        of: inspects_in_full
        title: A file may have over a thousand rows.
    limits: {question_seconds: 20.0}
    forbidden: {}
  tree_predictions:
    file: decision_tree.py
    program: true
    uses: [entropy, mutual_information, best_feature]
    public: {one_split: 1.0, two_levels: 0.5, every_row: 0.5, depth_limit: 1.0, splits_by_information: 0.5,
      any_shape: 0.5, error_rates: 1.0, replaces_predictions: 0.5, tree_predictions_depth_zero: 1/2,
      tree_predictions_tied_leaf: 0.5, tree_predictions_tied_root: 0.5, tree_predictions_one_label: 0.5,
      tree_predictions_no_gain: 0.5, tree_predictions_identical_rows: 0.5, tree_predictions_agreeing_leaves: 0.5,
      tree_predictions_equal_features: 0.5, tree_predictions_deep_equal_features: 0.5,
      tree_predictions_feature_reused: 1/2, tree_predictions_small_gains: 1/2, tree_predictions_column_names: 1/2,
      tree_predictions_large_tables: 0.5}
    hidden: {one_split: 2.0, two_levels: 4.5, every_row: 1.5, depth_limit: 2.0, splits_by_information: 1.5,
      any_shape: 1.5, error_rates: 2.0, tree_predictions_depth_zero: 1/2, tree_predictions_tied_leaf: 1.0,
      tree_predictions_one_label: 1.0, tree_predictions_no_gain: 1.0, tree_predictions_equal_features: 1.0,
      tree_predictions_feature_reused: 1/2, tree_predictions_small_gains: 1/2, tree_predictions_column_names: 1/2}
    corners:
      depth_zero: {points: 1.0, cases: '...', of: predicts_in_full, title: With MAX_DEPTH
          0 the tree is a majority vote.}
      tied_leaf:
        points: [0.5, 1.0]
        cases: '...'
        of: predicts_in_full
        title: A leaf with a tied vote predicts 1.
        hint: Python's round(0.5) is 0, np.argmax picks the first of equals, and a
          set has no fixed order.
      tied_root:
        points: [0.5, 0.0]
        cases: '...'
        of: predicts_in_full
        title: A root that is a leaf, at MAX_DEPTH 0 or on XOR, also gives a tie to
          1.
      one_label:
        points: [0.5, 1.0]
        cases: '...'
        of: predicts_in_full
        title: A node whose rows all have one label is a leaf, even the root.
        hint: Test for it by counting labels, before you look at gains.
      no_gain:
        points: [0.5, 1.0]
        cases: '...'
        of: predicts_in_full
        title: A node where no feature has any gain is a leaf, and votes.
        hint: That holds even if its labels are mixed, and two splits together would
          sort them out.
      identical_rows:
        points: [0.5, 0.0]
        cases: '...'
        of: predicts_in_full
        title: Identical rows with different labels end in a leaf that votes.
        hint: A split there would leave one branch with no rows.
      agreeing_leaves:
        points: [0.5, 0.0]
        cases: '...'
        of: predicts_in_full
        title: The two leaves of a split may predict the same label.
      equal_features:
        points: [0.5, 1.0]
        cases: '...'
        of: predicts_in_full
        title: Among equally good features, the first column is used.
        hint: Go through the columns in the file's order, not in a set or by name.
          Columns that agree in the training file can differ in the test file.
      deep_equal_features:
        points: [0.5, 0.0]
        cases: '...'
        of: predicts_in_full
        title: The first of equal columns is also used far down in a wide table.
        hint: A set of column numbers is not always in order.
      feature_reused: {points: 1.0, cases: '...', of: predicts_in_full, title: A feature
          used in one branch is still free in the other.}
      small_gains: {points: 1.0, cases: '...', of: predicts_in_full, title: 'A gain
          or a lead of 0.0000001 counts, and so does one odd label in a thousand.',
        hint: 'Compare gains as `a > b + 1e-9`, without rounding. np.isclose allows
          more, even with atol=1e-9, unless you also pass rtol=0.'}
      column_names: {points: 1.0, cases: '...', of: predicts_in_full, title: 'Columns
          may have names such as 0, x1 or file.', hint: 'The header is the first line,
          whatever it holds. Keep names apart from values, and as text: np.genfromtxt(names=True)
          changes some.'}
      large_tables:
        points: [0.5, 0.0]
        cases: '...'
        of: predicts_in_full
        title: Real data and long files work.
    limits: {call_seconds: 3.0, question_seconds: 40.0}
    forbidden: {}
  tree_printout:
    file: decision_tree.py
    program: true
    uses: [entropy, mutual_information, best_feature]
    public: {prints_counts: 0.5, prints_branches: 0.5, prints_bars: 0.5, prints_in_order: 0.5,
      prints_exactly: 0.5, replaces_printout: 0.5, tree_printout_root_alone: 1/2,
      tree_printout_no_idle_split: 0.5, tree_printout_agreeing_leaves: 0.5, tree_printout_column_names: 0.5,
      tree_printout_large_trees: 1.0}
    hidden: {prints_counts: 1.5, prints_branches: 1.5, prints_bars: 1.5, prints_in_order: 1.5,
      prints_exactly: 1.5, tree_printout_root_alone: 1/2, tree_printout_no_idle_split: 1.0}
    corners:
      root_alone: {points: 1.0, cases: '...', of: prints_any_tree, title: With MAX_DEPTH
          0 the printout is the root's counts.}
      no_idle_split:
        points: [0.5, 1.0]
        cases: '...'
        of: prints_the_same_splits
        title: The printout shows no split that has no gain.
        hint: Such a split may change no prediction. A node with one label has none
          to gain.
      agreeing_leaves:
        points: [0.5, 0.0]
        cases: '...'
        of: prints_the_same_splits
        title: A split with gain is shown even if both of its leaves predict the same
          label.
      column_names:
        points: [0.5, 0.0]
        cases: '...'
        of: prints_any_tree
        title: Columns may have names such as 0, x1 or file.
        hint: 'The header is the first line, whatever it holds. Keep names apart from
          values, and as text: np.genfromtxt(names=True) changes some.'
      large_trees:
        points: [1.0, 0.0]
        cases: '...'
        of: prints_any_tree
        title: Deep trees and large counts are printed in full.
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
