# Written by `grader build`. Changing this copy changes no grade.
title: Function approximation
questions:
  neg_sin:
    file: approximation.py
    defines: [neg_sin]
    public: {sine_of_small_angles: 2.0, sine_curve: 4.0}
    hidden: {sine_anywhere: 6.0}
    limits: {question_seconds: 10.0}
    forbidden:
      functions: [math.sin, math.cos, math.tan, math.asin, math.acos, math.atan, math.atan2,
        cmath.sin, cmath.cos, cmath.tan, cmath.asin, cmath.acos, cmath.atan, cmath.exp,
        cmath.rect, numpy.sin, numpy.cos, numpy.tan, numpy.sinc, numpy.arcsin, numpy.arccos,
        numpy.arctan, numpy.arctan2]
      complex_numbers: true
  approximate:
    file: approximation.py
    defines: [approximate]
    public: {close_to_f: 3.0, within_budget: 2.0}
    hidden: {close_to_f: 4.0, within_budget: 2.0, two_approximations: 1.0}
    limits: {question_seconds: 25.0}
    forbidden: {}
  losses:
    file: evaluation.py
    defines: [squared_loss, zero_one_loss]
    public: {squared: 1.0, zero_one: 1.0}
    hidden: {squared: 2.0, zero_one: 2.0}
    limits: {question_seconds: 5.0}
    forbidden: {}
  error_rate:
    file: evaluation.py
    defines: [error_rate]
    uses: [losses]
    public: {share_of_mistakes: 3.0}
    hidden: {share_of_mistakes: 3.0}
    limits: {question_seconds: 5.0}
    forbidden: {}
  true_error:
    file: evaluation.py
    defines: [true_error]
    uses: [losses]
    public: {chance_of_a_mistake: 3.0}
    hidden: {chance_of_a_mistake: 4.0}
    limits: {question_seconds: 5.0}
    forbidden: {}
  majority_vote:
    file: classifiers.py
    defines: [MajorityVote]
    public: {vote_winner: 3.0, vote_retrained: 1.0}
    hidden: {vote_winner: 3.0, vote_tied: 1.0, vote_retrained: 1.0, vote_two_models: 1.0}
    limits: {question_seconds: 10.0}
    forbidden: {}
  memorizer:
    file: classifiers.py
    defines: [Memorizer]
    uses: [majority_vote]
    public: {memorizer_seen: 2.0, memorizer_unseen: 2.0, memorizer_two_models: 1.0}
    hidden: {memorizer_seen: 2.0, memorizer_unseen: 2.0, memorizer_choices: 1.0, memorizer_retrained: 1.0,
      memorizer_two_models: 1.0}
    forbidden: {}
  stump:
    file: classifiers.py
    defines: [DecisionStump]
    uses: [majority_vote]
    public: {stump_branches: 3.0, stump_unseen: 1.0, stump_two_models: 1.0}
    hidden: {stump_branches: 3.0, stump_unseen: 1.0, stump_tied: 1.0, stump_retrained: 1.0,
      stump_two_models: 1.0}
    forbidden: {}
  majority_vote_program:
    file: majority_vote.py
    program: true
    public: {program_labels: 3.0, program_metrics: 2.0, program_tied: 1.0}
    hidden: {program_labels: 3.0, program_metrics: 3.0, program_tied: 1.0}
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
