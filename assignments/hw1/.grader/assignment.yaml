# Written by `grader build`. Changing this copy changes no grade.
title: Function approximation
questions:
  neg_sin:
    file: approximation.py
    defines: [neg_sin]
    public: {sine_of_small_angles: 1.5, sine_curve: 2.0, sine_digits: 1.0, neg_sin_at_zero: 1/2,
      neg_sin_at_two_pi: 1/2, neg_sin_quarter_turns: 1/2}
    hidden: {sine_of_small_angles: 1.5, sine_curve: 2.0, sine_digits: 1.0, neg_sin_at_zero: 1/2,
      neg_sin_at_two_pi: 1/2, neg_sin_quarter_turns: 1/2}
    corners:
      at_zero: {points: 1.0, cases: '...', of: sine_digits, title: The result is right
          at 0 and just above it., hint: 'At 0 every term is 0, and just above it
          every term is tiny. Do you divide by one, or stop too soon?'}
      at_two_pi: {points: 1.0, cases: '...', of: sine_digits, title: "The result is\
          \ right at 2\u03C0 and just below it.", hint: "2\u03C0 belongs to the interval,\
          \ and a series is least accurate far from its centre."}
      quarter_turns: {points: 1.0, cases: '...', of: sine_exactly, title: "The result\
          \ is right at \u03C0/2, \u03C0 and 3\u03C0/2, and just beside them.", hint: 'If
          you treat parts of the interval differently, try the points where one part
          ends.'}
    forbidden:
      functions: [math.sin, math.cos, math.tan, math.asin, math.acos, math.atan, math.atan2,
        cmath.sin, cmath.cos, cmath.tan, cmath.asin, cmath.acos, cmath.atan, cmath.exp,
        cmath.rect, numpy.sin, numpy.cos, numpy.tan, numpy.sinc, numpy.arcsin, numpy.arccos,
        numpy.arctan, numpy.arctan2]
      complex_numbers: true
  approximate:
    file: approximation.py
    defines: [approximate]
    public: {follows_gentle_f: 1.0, follows_steep_f: 1.0, follows_bends: 1.0, within_budget: 1.0,
      two_approximations: 0.5, approximate_ends: 0.5}
    hidden: {follows_gentle_f: 1.0, follows_steep_f: 2.0, follows_bends: 1.0, within_budget: 1.0,
      two_approximations: 0.5, approximate_ends: 1.5}
    corners:
      ends:
        points: [0.5, 1.5]
        cases: '...'
        of: follows_steep_f
        title: "The returned function is right at 0 and at 2\u03C0, and close to them."
        hint: "Is there a sample at each end? Which two samples does x = 2\u03C0 lie\
          \ between?"
    limits: {question_seconds: 25.0}
    forbidden: {}
  losses:
    file: evaluation.py
    defines: [squared_loss, zero_one_loss]
    public: {losses_squared_loss: 0.5, losses_zero_one_loss: 0.5, losses_close_numbers: 1/2,
      losses_lookalike_labels: 1/2}
    hidden: {losses_squared_loss: 1.5, losses_zero_one_loss: 1.5, losses_close_numbers: 1/2,
      losses_lookalike_labels: 1/2}
    parts:
      squared_loss:
        points: [0.5, 1.5]
        inputs: '...'
        compare: within 1e-9, within 0.0001%
        title: squared_loss is the square of the difference.
      zero_one_loss:
        points: [0.5, 1.5]
        inputs: '...'
        title: zero_one_loss is 1 for different labels and 0 for equal ones.
    corners:
      close_numbers: {points: 1.0, when: abs(y - y_hat) <= 1e-4 * abs(y), of: losses_squared_loss,
        title: 'Equal numbers have a loss of 0, and close ones a small loss.', hint: One
          formula serves for all numbers. It needs no test for closeness.}
      lookalike_labels: {points: 1.0, cases: '...', of: losses_zero_one_loss, title: Labels
          that only look alike are different., hint: 'Compare the labels as they are,
          without converting or trimming them.'}
    forbidden: {}
  error_rate:
    file: evaluation.py
    defines: [error_rate]
    uses: [losses]
    public: {error_rate_answers: 2.0, error_rate_all_or_none: 1/2, error_rate_unusual_lists: 1/2}
    hidden: {error_rate_answers: 2.0, error_rate_all_or_none: 1/2, error_rate_unusual_lists: 1/2}
    parts:
      answers:
        points: [2.0, 2.0]
        inputs: '...'
        compare: within 1e-9, within 0.0001%
        title: The error rate is the share of predictions that are wrong.
    corners:
      all_or_none: {points: 1.0, when: 'error_rate(y, y_hat) in (0, 1)', of: error_rate_answers,
        title: 'No mistakes give 0, and only mistakes give 1.'}
      unusual_lists: {points: 1.0, cases: '...', of: error_rate_answers, title: Long
          lists and labels that only look alike are counted exactly., hint: 'Compare
          the labels as they are, and do not round.'}
    forbidden: {}
  true_error:
    file: evaluation.py
    defines: [true_error]
    uses: [losses]
    public: {true_error_answers: 2.0, true_error_repeated_x: 1/2, true_error_extremes: 1/2}
    hidden: {true_error_answers: 3.0, true_error_repeated_x: 1/2, true_error_extremes: 1/2}
    parts:
      answers:
        points: [2.0, 3.0]
        inputs: '...'
        call: true_error(Function(h), distribution)
        compare: within 1e-9, within 0.0001%
        title: The true error is the total probability of the examples that h gets
          wrong.
    corners:
      repeated_x: {points: 1.0, when: 'len({x for x, _, _ in distribution}) < len(distribution)',
        cases: '...', of: true_error_answers, title: Every entry of a repeated x counts.,
        hint: A dictionary or a set keeps only one of them.}
      extremes: {points: 1.0, cases: '...', of: true_error_answers, title: 'Probabilities
          and errors can be 0, 1 or tiny.'}
    forbidden: {}
  majority_vote:
    file: classifiers.py
    defines: [MajorityVote]
    public: {vote_retrained: 0.5, vote_two_models: 0.5, majority_vote_answers: 1.0,
      majority_vote_many_labels: 1/2, majority_vote_one_label: 1/2, majority_vote_tie: 1/2,
      majority_vote_any_strings: 0.5, majority_vote_large_tables: 0.5}
    hidden: {vote_retrained: 0.5, vote_two_models: 0.5, majority_vote_answers: 3.0,
      majority_vote_many_labels: 1/2, majority_vote_one_label: 1/2, majority_vote_tie: 1/2}
    parts:
      answers:
        points: [1.0, 3.0]
        inputs: '...'
        call: model = MajorityVote(); model.train(X, y); model.predict(rows)
        title: Every row given to predict gets the more common of two training labels.
    corners:
      many_labels: {points: 1.0, cases: '...', of: majority_vote_answers, title: The
          most common of three or more labels wins., hint: 'The winner needs the most
          votes, not more than half.'}
      one_label: {points: 1.0, cases: '...', of: majority_vote_answers, title: Training
          data with a single label works., hint: There is then no runner-up to compare
          with.}
      tie: {points: 1.0, cases: '...', of: vote_allowed, title: A tied vote goes to
          one of the tied labels.}
      any_strings:
        points: [0.5, 0.0]
        cases: '...'
        of: majority_vote_answers
        title: Strings may be long, empty or nearly alike.
        hint: Keep and compare them as they are. An empty string counts as false in
          an `if`.
      large_tables:
        points: [0.5, 0.0]
        cases: '...'
        of: majority_vote_answers
        title: Tables may have hundreds of rows and dozens of labels.
    forbidden: {}
  memorizer:
    file: classifiers.py
    defines: [Memorizer]
    uses: [majority_vote]
    public: {memorizer_retrained: 0.5, memorizer_two_models: 0.5, memorizer_answers: 1.5,
      memorizer_unseen: 0.5, memorizer_unseen_in_a_tie: 0.5, memorizer_repeated_rows: 1/2,
      memorizer_lookalike_rows: 0.5, memorizer_any_size: 0.5}
    hidden: {memorizer_retrained: 0.5, memorizer_two_models: 0.5, memorizer_answers: 3.5,
      memorizer_unseen: 1.0, memorizer_repeated_rows: 1/2, memorizer_lookalike_rows: 1.0}
    parts:
      answers:
        points: [1.5, 3.5]
        inputs: '...'
        call: model = Memorizer(); model.train(X, y); model.predict(rows)
        title: A row from the training data gets its own label.
        hint: Rows match only when all of their values do. A tuple can be a dictionary
          key as it is.
    corners:
      unseen:
        points: [0.5, 1.0]
        cases: '...'
        of: memorizer_answers
        title: Any other row gets the most common training label.
        hint: Every training row has a vote, repeated rows included.
      unseen_in_a_tie:
        points: [0.5, 0.0]
        cases: '...'
        of: memorizer_allowed
        title: When that vote is tied, an unseen row gets one of the tied labels.
      repeated_rows: {points: 1.0, cases: '...', of: memorizer_allowed, title: A row
          seen with several labels gets one of those labels.}
      lookalike_rows:
        points: [0.5, 1.0]
        cases: '...'
        of: memorizer_answers
        title: Rows that only look alike are different.
        hint: Joining, sorting, trimming or converting the values can make two rows
          into one.
      any_size:
        points: [0.5, 0.0]
        cases: '...'
        of: memorizer_answers
        title: Tables may have one row or hundreds.
    forbidden: {}
  stump:
    file: classifiers.py
    defines: [DecisionStump]
    uses: [majority_vote]
    public: {stump_retrained: 0.5, stump_two_models: 0.5, stump_answers: 0.5, stump_many_values: 0.5,
      stump_no_contest: 1/2, stump_tie: 1/2, stump_unseen: 0.5, stump_unseen_in_a_tie: 0.5,
      stump_any_strings: 0.5, stump_large_tables: 0.5}
    hidden: {stump_retrained: 0.5, stump_two_models: 0.5, stump_answers: 3.0, stump_many_values: 1.0,
      stump_no_contest: 1/2, stump_tie: 1/2, stump_unseen: 1.0}
    parts:
      answers:
        points: [0.5, 3.0]
        inputs: '...'
        call: model = DecisionStump(feature); model.train(X, y); model.predict(rows)
        title: Each of two values of the feature gets the most common label among
          its own rows.
        hint: Features are counted from 0.
    corners:
      many_values:
        points: [0.5, 1.0]
        cases: '...'
        of: stump_answers
        title: A feature may have three or more values.
      no_contest: {points: 1.0, cases: '...', of: stump_answers, title: 'Branches
          may agree, a branch may have one label, and there may be one branch.', hint: 'Each
          branch holds its own vote, whatever the others elect.'}
      tie: {points: 1.0, cases: '...', of: stump_allowed, title: A tied branch gets
          one of its tied labels., hint: The overall winner may not be one of them.}
      unseen:
        points: [0.5, 1.0]
        cases: '...'
        of: stump_answers
        title: A value not seen in training gets the most common training label.
        hint: Take that vote over all the training rows, not over the branches.
      unseen_in_a_tie:
        points: [0.5, 0.0]
        cases: '...'
        of: stump_allowed
        title: When that vote is tied, an unseen value gets one of the tied labels.
      any_strings:
        points: [0.5, 0.0]
        cases: '...'
        of: stump_answers
        title: Strings may be long, empty or nearly alike.
        hint: Keep and compare them as they are. An empty string counts as false in
          an `if`.
      large_tables:
        points: [0.5, 0.0]
        cases: '...'
        of: stump_answers
        title: Tables may have hundreds of rows and dozens of labels.
    forbidden: {}
  majority_vote_program:
    file: majority_vote.py
    program: true
    uses: [losses, error_rate, majority_vote]
    public: {program_vote: 2.0, program_rows: 0.5, program_metrics: 1.0, program_replaces: 0.5,
      majority_vote_program_tie: 1/2, majority_vote_program_one_label: 1/2, majority_vote_program_column_names: 0.5,
      majority_vote_program_long_files: 0.5}
    hidden: {program_vote: 3.0, program_rows: 1.0, program_metrics: 1.5, program_replaces: 0.5,
      majority_vote_program_tie: 1/2, majority_vote_program_one_label: 1/2}
    corners:
      tie: {points: 1.0, cases: '...', of: program_in_full, title: 'A tie goes to
          1, and a lead of one vote wins.', hint: 'Python''s round(0.5) is 0, np.argmax
          picks the first of equals, and a set has no fixed order.'}
      one_label: {points: 1.0, cases: '...', of: program_in_full, title: A file may
          hold only zeros or only ones., hint: The other label then has no count at
          all.}
      column_names:
        points: [0.5, 0.0]
        cases: '...'
        of: program_in_full
        title: Columns may have any names, even 0 or 1.
        hint: The header is the first line, whatever it holds.
      long_files:
        points: [0.5, 0.0]
        cases: '...'
        of: program_in_full
        title: Files may have hundreds of rows.
        hint: A count kept in 8 bits cannot pass 255, and NumPy shortens a long array
          when it prints one.
    limits: {question_seconds: 50.0}
    forbidden: {}
  written:
    file: answers.yaml
    asks:
      majority_error: {prompt: 'What is the training error of majority vote on the
          commuting table?', kind: number, points: 2.0}
      stump_error: {prompt: 'What is the training error of the stump on Sky, on the
          commuting table?', kind: number, points: 2.0}
      lowest_error: {prompt: 'What is the lowest training error that any function
          of Sky and Wind can have on the commuting table?', kind: number, points: 2.0}
      samples_needed: {prompt: "By the handout's bound for joining samples with straight\
          \ lines, what is the fewest evenly spaced samples, both ends included, that\
          \ guarantee an error of at most 0.001 on [0, 2\u03C0] when |f''| \u2264\
          \ 10?", kind: number, points: 2.0}
      stump_can_lose: {prompt: 'Can a stump have a higher training error than majority
          vote trained on the same rows?', kind: boolean, points: 2.0}
    forbidden: {}
hidden_feedback: hints
