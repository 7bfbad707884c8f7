title: From stumps to trees
questions:
  entropy:
    file: splitting.py
    inputs: two_labels
    points: [1, 3.5]
    compare: within 1e-6
    title: The entropy of two labels is right.
    hint: Use each label's share of the list, and logarithms to base 2.
    corners:
      one_label:
        {when: len(set(labels)) == 1, points: 1, title: A list with one label has entropy 0.,
         hint: A label that does not occur adds nothing.}
      many_labels:
        {cases: many_labels, points: [0.5, 1], title: Each of three or more labels has its own term.}
      any_strings:
        {cases: lookalike_labels, points: [0.5, 0], title: &strings Strings that only look alike are different.,
         hint: &exactly "Count them as they are, without converting, trimming or joining them."}
      long_lists: {cases: long_labels, points: [0.5, 0], title: &long "Lists may be long, and a label very rare."}

  mutual_information:
    uses: [entropy]
    public: {ranks_features: 0.5}
    hidden: {ranks_features: 1.5}
    parts:
      even_groups:
        {inputs: even_groups, points: [0.5, 1.5], compare: within 1e-6,
         title: It is right for two groups of the same size.,
         hint: "Group the labels by the feature's value, and subtract the groups' average entropy from that of all the labels."}
      uneven_groups:
        {inputs: uneven_groups, points: [0.5, 2], compare: within 1e-6,
         title: It is right for two groups of different sizes., hint: Each group's entropy counts by its share of the rows.}
      many_groups:
        {inputs: many_groups, points: [0.5, 2], compare: within 1e-6,
         title: It is right for any number of values and labels., hint: Each string in `values` has a group of its own.}
    corners:
      pure_group:
        {of: even_groups, cases: pure_groups, points: 1, title: "A group may have one label, or one row.",
         hint: "Its entropy is 0, and the logarithm of 0 is undefined."}
      no_information:
        {of: even_groups, cases: useless_columns, points: 1,
         title: "It is 0 for one value, for one label, and for groups with the same mix."}
      any_strings: {of: even_groups, cases: lookalike_columns, points: [0.5, 0], title: *strings, hint: *exactly}
      long_lists: {of: even_groups, cases: long_columns, points: [0.5, 0], title: *long}

  best_feature:
    uses: [entropy, mutual_information]
    inputs: clear_choices
    points: [0.5, 1.5]
    title: The feature with the most mutual information is chosen.
    hint: "X is a list of rows, and a feature is a column. Return its index, counted from 0."
    public: {follows_the_best: 0.5}
    hidden: {follows_the_best: 3.5}
    corners:
      first_or_last:
        {cases: outer_choices, points: [0.5, 1], title: "The best feature may be the first, the last or the only one.",
         hint: X holds no labels.}
      tie:
        {cases: tied_choices, points: [0.5, 1.5], title: "Among equally good features, the first is chosen.",
         hint: "Go through the columns in order, and replace the best so far only with a strictly better one."}
      no_gain:
        {cases: useless_choices, points: 1, title: "If every gain is 0, the answer is 0.",
         hint: "A constant column has a gain of 0, like any other that tells you nothing."}
      narrow_lead:
        {cases: narrow_choices, points: [0.5, 0], title: A lead of 0.0000001 is still a lead.,
         hint: &tolerance "Compare gains as `a > b + 1e-9`, without rounding. np.isclose allows more, even with atol=1e-9, unless you also pass rtol=0."}
      any_strings: {cases: lookalike_choices, points: [0.5, 0], title: *strings, hint: *exactly}
      large_tables: {cases: large_choices, points: [0.5, 0], title: Tables may have hundreds of rows.}

  inspection_program:
    file: inspection.py
    program: true
    uses: [entropy]
    limits: {question_seconds: 20}
    public: {label_entropy: 0.5, majority_error: 0.5, exact_numbers: 0.5, replaces_output: 0.5}
    hidden: {label_entropy: 2, majority_error: 2, exact_numbers: 1.5}
    corners:
      one_label:
        {of: inspects_in_full, cases: unanimous_files, points: 1, title: A file may hold only one of the labels.,
         hint: "The other has a share of 0, and the logarithm of 0 is undefined. How often is the vote wrong then?"}
      tie: {of: inspects_in_full, cases: tied_files, points: [0.5, 0], title: The two labels may be equally common.}
      column_names:
        {of: inspects_in_full, cases: oddly_named_files, points: [0.5, 0], title: &names "Columns may have names such as 0, x1 or file.",
         hint: &header "The header is the first line, whatever it holds. Keep names apart from values, and as text: np.genfromtxt(names=True) changes some."}
      long_files: {of: inspects_in_full, cases: long_files, points: [0.5, 0], title: A file may have over a thousand rows.}

  tree_predictions:
    file: decision_tree.py
    program: true
    uses: [entropy, mutual_information, best_feature]
    limits: {call_seconds: 3, question_seconds: 40}
    public: {one_split: 1, two_levels: 0.5, every_row: 0.5, depth_limit: 1, splits_by_information: 0.5, any_shape: 0.5, error_rates: 1, replaces_predictions: 0.5}
    hidden: {one_split: 2, two_levels: 4.5, every_row: 1.5, depth_limit: 2, splits_by_information: 1.5, any_shape: 1.5, error_rates: 2}
    corners:
      depth_zero:
        {of: predicts_in_full, cases: single_votes, points: 1, title: With MAX_DEPTH 0 the tree is a majority vote.}
      tied_leaf:
        {of: predicts_in_full, cases: tied_leaves, points: [0.5, 1], title: A leaf with a tied vote predicts 1.,
         hint: "Python's round(0.5) is 0, np.argmax picks the first of equals, and a set has no fixed order."}
      tied_root:
        {of: predicts_in_full, cases: tied_roots, points: [0.5, 0],
         title: "A root that is a leaf, at MAX_DEPTH 0 or on XOR, also gives a tie to 1."}
      one_label:
        {of: predicts_in_full, cases: pure_nodes, points: [0.5, 1],
         title: "A node whose rows all have one label is a leaf, even the root.",
         hint: "Test for it by counting labels, before you look at gains."}
      no_gain:
        {of: predicts_in_full, cases: gainless_nodes, points: [0.5, 1],
         title: "A node where no feature has any gain is a leaf, and votes.",
         hint: "That holds even if its labels are mixed, and two splits together would sort them out."}
      identical_rows:
        {of: predicts_in_full, cases: identical_rows, points: [0.5, 0],
         title: Identical rows with different labels end in a leaf that votes.,
         hint: A split there would leave one branch with no rows.}
      agreeing_leaves:
        {of: predicts_in_full, cases: agreeing_leaves, points: [0.5, 0],
         title: The two leaves of a split may predict the same label.}
      equal_features:
        {of: predicts_in_full, cases: tied_features, points: [0.5, 1],
         title: "Among equally good features, the first column is used.",
         hint: "Go through the columns in the file's order, not in a set or by name. Columns that agree in the training file can differ in the test file."}
      deep_equal_features:
        {of: predicts_in_full, cases: deep_ties, points: [0.5, 0],
         title: The first of equal columns is also used far down in a wide table.,
         hint: A set of column numbers is not always in order.}
      feature_reused:
        {of: predicts_in_full, cases: reused_features, points: 1,
         title: A feature used in one branch is still free in the other.}
      small_gains:
        {of: predicts_in_full, cases: small_gains, points: 1,
         title: "A gain or a lead of 0.0000001 counts, and so does one odd label in a thousand.", hint: *tolerance}
      column_names: {of: predicts_in_full, cases: oddly_named_trees, points: 1, title: *names, hint: *header}
      large_tables:
        {of: predicts_in_full, cases: large_trees, points: [0.5, 0], title: Real data and long files work.}

  tree_printout:
    program: true
    uses: [entropy, mutual_information, best_feature]
    limits: {call_seconds: 3, question_seconds: 40}
    public: {prints_counts: 0.5, prints_branches: 0.5, prints_bars: 0.5, prints_in_order: 0.5, prints_exactly: 0.5, replaces_printout: 0.5}
    hidden: {prints_counts: 1.5, prints_branches: 1.5, prints_bars: 1.5, prints_in_order: 1.5, prints_exactly: 1.5}
    corners:
      root_alone:
        {of: prints_any_tree, cases: single_votes, points: 1, title: With MAX_DEPTH 0 the printout is the root's counts.}
      no_idle_split:
        {of: prints_the_same_splits, cases: idle_splits, points: [0.5, 1],
         title: The printout shows no split that has no gain.,
         hint: Such a split may change no prediction. A node with one label has none to gain.}
      agreeing_leaves:
        {of: prints_the_same_splits, cases: agreeing_subtrees, points: [0.5, 0],
         title: A split with gain is shown even if both of its leaves predict the same label.}
      column_names: {of: prints_any_tree, cases: oddly_named_trees, points: [0.5, 0], title: *names, hint: *header}
      large_trees:
        {of: prints_any_tree, cases: large_printouts, points: [1, 0], title: Deep trees and large counts are printed in full.}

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
