# Written by `grader build`. Changing this copy changes no grade.
title: Reinforcement learning
questions:
  returns:
    file: agent.py
    defines: [discounted_returns]
    public: {returns_two_steps: 1.0, returns_many_steps: 1.5, returns_precision: 0.5,
      returns_arguments: 0.5, returns_whole_numbers: 0.5, returns_gamma_0_or_1: 0.5,
      returns_one_step: 0.5}
    hidden: {returns_two_steps: 2.0, returns_many_steps: 2.5, returns_precision: 0.5,
      returns_arguments: 0.5, returns_whole_numbers: 0.5, returns_gamma_0_or_1: 0.5,
      returns_one_step: 0.5}
    parts:
      two_steps:
        points: [1.0, 2.0]
        inputs: '...'
        title: The last return is the last reward, and the one before adds gamma times
          that.
        hint: Return one number for each step, in the order of the steps.
      many_steps:
        points: [1.5, 2.5]
        inputs: '...'
        compare: within 1e-4
        title: Each return is its own reward plus gamma times the next return.
        hint: Work backwards from the last step. A step's own reward is not discounted.
      precision:
        points: [0.5, 0.5]
        inputs: '...'
        compare: within 1e-6
        title: The returns are right to the stated precision.
        hint: Use 64-bit floats, and count even the most distant rewards.
      arguments:
        points: [0.5, 0.5]
        inputs: '...'
        call: unchanged(discounted_returns, rewards, gamma)
        title: The right returns come with `rewards` unchanged.
        hint: '`rewards.reverse()`, and writing the returns into `rewards`, change
          the caller''s list.'
    corners:
      whole_numbers:
        points: [0.5, 0.5]
        cases: '...'
        of: returns_two_steps
        title: Rewards that are ints give returns with fractions.
        hint: An array made from ints, as by np.zeros_like, cuts off the fraction
          of whatever is put in it.
      gamma_0_or_1:
        points: [0.5, 0.5]
        cases: '...'
        of: returns_two_steps
        title: Gamma may be 0 or 1.
      one_step:
        points: [0.5, 0.5]
        cases: '...'
        of: returns_two_steps
        title: An episode may have a single step.
    forbidden: {}
  value_iteration:
    file: agent.py
    defines: [value_iteration]
    public: {values_of_certain_moves: 2.0, values_of_chancy_moves: 2.0, converges: 1.0,
      policy_is_optimal: 2.0, leaves_the_model: 0.5, value_iteration_negative_rewards: 0.5,
      value_iteration_tie: 0.5, value_iteration_gamma_0: 0.25, value_iteration_final_state: 0.5,
      value_iteration_one_state_or_action: 0.25}
    hidden: {values_of_certain_moves: 3.0, values_of_chancy_moves: 3.0, converges: 2.0,
      policy_is_optimal: 4.0, leaves_the_model: 0.5, value_iteration_negative_rewards: 0.5,
      value_iteration_tie: 0.5, value_iteration_gamma_0: 0.25, value_iteration_final_state: 0.5,
      value_iteration_one_state_or_action: 0.25}
    corners:
      negative_rewards:
        points: [0.5, 0.5]
        cases: '...'
        of: solves
        title: Rewards and values may be negative.
        hint: A value can fall from sweep to sweep, and the best action can be worth
          less than 0.
      tie:
        points: [0.5, 0.5]
        cases: '...'
        of: policy_is_optimal
        title: When actions tie, or nearly do, the policy takes one of the best.
      gamma_0:
        points: [0.25, 0.25]
        cases: '...'
        of: solves
        title: With gamma = 0, only the next reward counts.
      final_state:
        points: [0.5, 0.5]
        cases: '...'
        of: values_of_chancy_moves
        title: A state may lead only to itself, and pay nothing.
        hint: Its value never changes. Stop only when the largest change, over all
          the states, is small.
      one_state_or_action:
        points: [0.25, 0.25]
        cases: '...'
        of: solves
        title: There may be a single state, or a single action.
    forbidden: {}
  epsilon_greedy:
    file: agent.py
    defines: [epsilon_greedy]
    public: {takes_the_best: 2.0, explores_evenly: 1.0, explores_as_often_as_asked: 2.0,
      leaves_the_values: 0.5, epsilon_greedy_negative_values: 0.5, epsilon_greedy_tie: 0.5,
      epsilon_greedy_one_action: 0.25}
    hidden: {takes_the_best: 2.0, explores_evenly: 2.0, explores_as_often_as_asked: 3.0,
      leaves_the_values: 0.5, epsilon_greedy_negative_values: 0.5, epsilon_greedy_tie: 1.0,
      epsilon_greedy_one_action: 0.25}
    corners:
      negative_values:
        points: [0.5, 0.5]
        cases: '...'
        of: takes_the_best
        title: The best action may have a negative value.
        hint: A search for the largest value cannot start from 0.
      tie:
        points: [0.5, 1.0]
        cases: '...'
        of: takes_the_best
        title: Any of several best actions will do, and exploring still covers all
          of them.
      one_action:
        points: [0.25, 0.25]
        cases: '...'
        of: takes_the_best
        title: There may be a single action.
    forbidden: {}
  q_update:
    file: agent.py
    defines: [q_update]
    public: {moves_towards_the_reward: 1.0, looks_one_step_ahead: 1.5, stops_at_the_end: 1.0,
      works_in_place: 2.0, q_update_negative_values: 0.5, q_update_same_state: 0.5}
    hidden: {moves_towards_the_reward: 2.0, looks_one_step_ahead: 2.5, stops_at_the_end: 2.0,
      works_in_place: 2.0, q_update_negative_values: 0.5, q_update_same_state: 0.5}
    corners:
      negative_values:
        points: [0.5, 0.5]
        cases: '...'
        of: looks_one_step_ahead
        title: The next state's best entry may be negative.
      same_state:
        points: [0.5, 0.5]
        cases: '...'
        of: looks_one_step_ahead
        title: The next state may be the same state.
        hint: Read the next state's row before you change the entry.
    forbidden: {}
  q_learning:
    file: agent.py
    defines: [q_learning]
    uses: [epsilon_greedy, q_update]
    public: {keeps_to_its_episodes: 1.0, solves_mazes: 3.0, finds_the_better_prize: 2.0,
      waits_for_a_far_prize: 1.0, takes_a_near_prize: 1.0, averages_over_luck: 1.0}
    hidden: {keeps_to_its_episodes: 2.0, solves_mazes: 4.0, finds_the_better_prize: 2.0,
      waits_for_a_far_prize: 2.0, takes_a_near_prize: 2.0, averages_over_luck: 1.0}
    limits: {call_seconds: 10.0, question_seconds: 60.0}
    forbidden: {}
  written:
    file: answers.yaml
    asks:
      first_return: {prompt: 'An episode''s rewards are 2, 0, -4 and 8. With gamma
          = 0.5, what is the return of its first step?', kind: number, points: 2.0}
      endless_value: {prompt: 'A state''s only action pays 3 and leads back to that
          state. With gamma = 0.8, what is its value?', kind: number, points: 2.0}
      best_action_chance: {prompt: 'There are 5 actions, and one is best. With epsilon
          = 0.2, what is the chance that it is chosen?', kind: number, points: 2.0}
      updated_entry: {prompt: 'Q[s, a] is 4. Taking a pays 1 and leads to a state,
          not final, whose row of Q is [2, 10, -3]. With rate = 0.25 and gamma = 0.9,
          what is Q[s, a] after the update?', kind: number, points: 2.0}
      random_actions: {prompt: 'An agent always acts at random, so that it tries every
          action in every state without end. With suitably shrinking rates, does Q-learning
          still converge to the optimal Q?', kind: boolean, points: 2.0}
    forbidden: {}
limits: {call_seconds: 3.0, question_seconds: 20.0}
support: [environment.py]
