title: Function approximation
hidden_feedback: hints
questions:
  neg_sin:
    file: approximation.py
    public: {sine_of_small_angles: 1.5, sine_curve: 2, sine_digits: 1}
    hidden: {sine_of_small_angles: 1.5, sine_curve: 2, sine_digits: 1}
    corners:
      at_zero:
        {of: sine_digits, cases: near_zero, points: 1, title: The result is right at 0 and just above it.,
         hint: "At 0 every term is 0, and just above it every term is tiny. Do you divide by one, or stop too soon?"}
      at_two_pi:
        {of: sine_digits, cases: near_two_pi, points: 1, title: The result is right at 2π and just below it.,
         hint: "2π belongs to the interval, and a series is least accurate far from its centre."}
      quarter_turns:
        {of: sine_exactly, cases: near_quarter_turns, points: 1,
         title: "The result is right at π/2, π and 3π/2, and just beside them.",
         hint: "If you treat parts of the interval differently, try the points where one part ends."}
    forbidden:
      functions:
        [math.sin, math.cos, math.tan, math.asin, math.acos, math.atan, math.atan2,
         cmath.sin, cmath.cos, cmath.tan, cmath.asin, cmath.acos, cmath.atan, cmath.exp, cmath.rect,
         numpy.sin, numpy.cos, numpy.tan, numpy.sinc, numpy.arcsin, numpy.arccos, numpy.arctan, numpy.arctan2]
      complex_numbers: true

  approximate:
    limits: {question_seconds: 25}
    public: {follows_gentle_f: 1, follows_steep_f: 1, follows_bends: 1, within_budget: 1, two_approximations: 0.5}
    hidden: {follows_gentle_f: 1, follows_steep_f: 2, follows_bends: 1, within_budget: 1, two_approximations: 0.5}
    corners:
      ends:
        {of: follows_steep_f, cases: ends_of_functions, points: [0.5, 1.5],
         title: "The returned function is right at 0 and at 2π, and close to them.",
         hint: "Is there a sample at each end? Which two samples does x = 2π lie between?"}

  losses:
    file: evaluation.py
    defines: [squared_loss, zero_one_loss]
    parts:
      squared_loss:
        {inputs: number_pairs, points: [0.5, 1.5], compare: &unrounded "within 1e-9, within 0.0001%",
         title: squared_loss is the square of the difference.}
      zero_one_loss:
        {inputs: label_pairs, points: [0.5, 1.5], title: zero_one_loss is 1 for different labels and 0 for equal ones.}
    corners:
      close_numbers:
        {of: squared_loss, when: abs(y - y_hat) <= 1e-4 * abs(y), points: 1,
         title: "Equal numbers have a loss of 0, and close ones a small loss.",
         hint: One formula serves for all numbers. It needs no test for closeness.}
      lookalike_labels:
        {of: zero_one_loss, cases: lookalike_pairs, points: 1, title: Labels that only look alike are different.,
         hint: "Compare the labels as they are, without converting or trimming them."}

  error_rate:
    uses: [losses]
    inputs: prediction_lists
    points: [2, 2]
    compare: *unrounded
    title: The error rate is the share of predictions that are wrong.
    corners:
      all_or_none:
        {when: "error_rate(y, y_hat) in (0, 1)", points: 1, title: "No mistakes give 0, and only mistakes give 1."}
      unusual_lists:
        {cases: unusual_lists, points: 1, title: Long lists and labels that only look alike are counted exactly.,
         hint: "Compare the labels as they are, and do not round."}

  true_error:
    uses: [losses]
    inputs: known_distributions
    call: true_error(Function(h), distribution)
    points: [2, 3]
    compare: *unrounded
    title: The true error is the total probability of the examples that h gets wrong.
    corners:
      repeated_x:
        {when: "len({x for x, _, _ in distribution}) < len(distribution)", cases: repeating_distributions, points: 1,
         title: Every entry of a repeated x counts., hint: A dictionary or a set keeps only one of them.}
      extremes:
        {cases: extreme_distributions, points: 1, title: "Probabilities and errors can be 0, 1 or tiny."}

  majority_vote:
    file: classifiers.py
    defines: [MajorityVote]
    inputs: two_way_votes
    call: model = MajorityVote(); model.train(X, y); model.predict(rows)
    points: [1, 3]
    title: Every row given to predict gets the more common of two training labels.
    public: {vote_retrained: 0.5, vote_two_models: 0.5}
    hidden: {vote_retrained: 0.5, vote_two_models: 0.5}
    corners:
      many_labels:
        {cases: many_way_votes, points: 1, title: The most common of three or more labels wins.,
         hint: "The winner needs the most votes, not more than half."}
      one_label:
        {cases: unanimous_votes, points: 1, title: Training data with a single label works.,
         hint: There is then no runner-up to compare with.}
      tie:
        {of: vote_allowed, cases: close_votes, points: 1, title: A tied vote goes to one of the tied labels.}
      any_strings:
        {cases: unusual_votes, points: [0.5, 0], title: &strings "Strings may be long, empty or nearly alike.",
         hint: &exactly "Keep and compare them as they are. An empty string counts as false in an `if`."}
      large_tables:
        {cases: large_votes, points: [0.5, 0], title: &large Tables may have hundreds of rows and dozens of labels.}

  memorizer:
    defines: [Memorizer]
    uses: [majority_vote]
    inputs: seen_rows
    call: model = Memorizer(); model.train(X, y); model.predict(rows)
    points: [1.5, 3.5]
    title: A row from the training data gets its own label.
    hint: Rows match only when all of their values do. A tuple can be a dictionary key as it is.
    public: {memorizer_retrained: 0.5, memorizer_two_models: 0.5}
    hidden: {memorizer_retrained: 0.5, memorizer_two_models: 0.5}
    corners:
      unseen:
        {cases: unseen_rows, points: [0.5, 1], title: Any other row gets the most common training label.,
         hint: "Every training row has a vote, repeated rows included."}
      unseen_in_a_tie:
        {of: memorizer_allowed, cases: unseen_rows_in_a_tie, points: [0.5, 0],
         title: "When that vote is tied, an unseen row gets one of the tied labels."}
      repeated_rows:
        {of: memorizer_allowed, cases: repeated_rows, points: 1,
         title: A row seen with several labels gets one of those labels.}
      lookalike_rows:
        {cases: lookalike_rows, points: [0.5, 1], title: Rows that only look alike are different.,
         hint: "Joining, sorting, trimming or converting the values can make two rows into one."}
      any_size:
        {cases: memories_of_any_size, points: [0.5, 0], title: Tables may have one row or hundreds.}

  stump:
    defines: [DecisionStump]
    uses: [majority_vote]
    inputs: two_branches
    call: model = DecisionStump(feature); model.train(X, y); model.predict(rows)
    points: [0.5, 3]
    title: Each of two values of the feature gets the most common label among its own rows.
    hint: Features are counted from 0.
    public: {stump_retrained: 0.5, stump_two_models: 0.5}
    hidden: {stump_retrained: 0.5, stump_two_models: 0.5}
    corners:
      many_values:
        {cases: many_branches, points: [0.5, 1], title: A feature may have three or more values.}
      no_contest:
        {cases: uncontested_branches, points: 1,
         title: "Branches may agree, a branch may have one label, and there may be one branch.",
         hint: "Each branch holds its own vote, whatever the others elect."}
      tie:
        {of: stump_allowed, cases: tied_branches, points: 1, title: A tied branch gets one of its tied labels.,
         hint: The overall winner may not be one of them.}
      unseen:
        {cases: unseen_values, points: [0.5, 1],
         title: A value not seen in training gets the most common training label.,
         hint: "Take that vote over all the training rows, not over the branches."}
      unseen_in_a_tie:
        {of: stump_allowed, cases: unseen_values_in_a_tie, points: [0.5, 0],
         title: "When that vote is tied, an unseen value gets one of the tied labels."}
      any_strings: {cases: unusual_branches, points: [0.5, 0], title: *strings, hint: *exactly}
      large_tables: {cases: large_stumps, points: [0.5, 0], title: *large}

  majority_vote_program:
    file: majority_vote.py
    program: true
    uses: [losses, error_rate, majority_vote]
    limits: {question_seconds: 50}
    public: {program_vote: 2, program_rows: 0.5, program_metrics: 1, program_replaces: 0.5}
    hidden: {program_vote: 3, program_rows: 1, program_metrics: 1.5, program_replaces: 0.5}
    corners:
      tie:
        {of: program_in_full, cases: close_files, points: 1, title: "A tie goes to 1, and a lead of one vote wins.",
         hint: "Python's round(0.5) is 0, np.argmax picks the first of equals, and a set has no fixed order."}
      one_label:
        {of: program_in_full, cases: unanimous_files, points: 1, title: A file may hold only zeros or only ones.,
         hint: The other label then has no count at all.}
      column_names:
        {of: program_in_full, cases: oddly_named_files, points: [0.5, 0],
         title: "Columns may have any names, even 0 or 1.", hint: "The header is the first line, whatever it holds."}
      long_files:
        {of: program_in_full, cases: long_files, points: [0.5, 0], title: Files may have hundreds of rows.,
         hint: "A count kept in 8 bits cannot pass 255, and NumPy shortens a long array when it prints one."}

  written:
    file: answers.yaml
    asks:
      majority_error:
        prompt: What is the training error of majority vote on the commuting table?
        kind: number
        points: 2
      stump_error:
        prompt: What is the training error of the stump on Sky, on the commuting table?
        kind: number
        points: 2
      lowest_error:
        prompt: What is the lowest training error that any function of Sky and Wind can have on the commuting table?
        kind: number
        points: 2
      samples_needed:
        prompt: >-
          By the handout's bound for joining samples with straight lines, what is the fewest evenly spaced
          samples, both ends included, that guarantee an error of at most 0.001 on [0, 2π] when |f''| ≤ 10?
        kind: number
        points: 2
      stump_can_lose:
        prompt: Can a stump have a higher training error than majority vote trained on the same rows?
        kind: boolean
        points: 2
