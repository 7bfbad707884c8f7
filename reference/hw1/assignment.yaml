title: Function approximation
hidden_feedback: hints
questions:
  neg_sin:
    file: approximation.py
    public: {sine_of_small_angles: 2, sine_curve: 4}
    hidden: {sine_anywhere: 6}
    limits: {question_seconds: 10}
    forbidden:
      functions:
        [math.sin, math.cos, math.tan, math.asin, math.acos, math.atan, math.atan2,
         cmath.sin, cmath.cos, cmath.tan, cmath.asin, cmath.acos, cmath.atan, cmath.exp, cmath.rect,
         numpy.sin, numpy.cos, numpy.tan, numpy.sinc, numpy.arcsin, numpy.arccos, numpy.arctan, numpy.arctan2]
      complex_numbers: true
  approximate:
    public: {close_to_f: 3, within_budget: 2}
    hidden: {close_to_f: 4, within_budget: 2, two_approximations: 1}
    limits: {question_seconds: 25}
  losses:
    file: evaluation.py
    defines: [squared_loss, zero_one_loss]
    public: {squared: 1, zero_one: 1}
    hidden: {squared: 2, zero_one: 2}
    limits: {question_seconds: 5}
  error_rate:
    uses: [losses]
    public: {share_of_mistakes: 3}
    hidden: {share_of_mistakes: 3}
    limits: {question_seconds: 5}
  true_error:
    uses: [losses]
    public: {chance_of_a_mistake: 3}
    hidden: {chance_of_a_mistake: 4}
    limits: {question_seconds: 5}
  majority_vote:
    file: classifiers.py
    defines: [MajorityVote]
    public: {vote_winner: 3, vote_retrained: 1}
    hidden: {vote_winner: 3, vote_tied: 1, vote_retrained: 1, vote_two_models: 1}
    limits: {question_seconds: 10}
  memorizer:
    defines: [Memorizer]
    uses: [majority_vote]
    public: {memorizer_seen: 2, memorizer_unseen: 2, memorizer_two_models: 1}
    hidden: {memorizer_seen: 2, memorizer_unseen: 2, memorizer_choices: 1, memorizer_retrained: 1, memorizer_two_models: 1}
  stump:
    defines: [DecisionStump]
    uses: [majority_vote]
    public: {stump_branches: 3, stump_unseen: 1, stump_two_models: 1}
    hidden: {stump_branches: 3, stump_unseen: 1, stump_tied: 1, stump_retrained: 1, stump_two_models: 1}
  majority_vote_program:
    file: majority_vote.py
    program: true
    public: {program_labels: 3, program_metrics: 2, program_tied: 1}
    hidden: {program_labels: 3, program_metrics: 3, program_tied: 1}
    limits: {question_seconds: 50}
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
