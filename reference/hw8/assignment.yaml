title: Reinforcement learning
support: [environment.py]
limits: {call_seconds: 3, question_seconds: 20}
questions:
  returns:
    file: agent.py
    defines: [discounted_returns]
    parts:
      two_steps:
        inputs: few(episodes(lengths=(2, 2)))
        points: [1, 2]
        title: The last return is the last reward, and the one before adds gamma times that.
        hint: Return one number for each step, in the order of the steps.
      many_steps:
        inputs: long_episodes
        points: [1.5, 2.5]
        compare: within 1e-4
        title: Each return is its own reward plus gamma times the next return.
        hint: Work backwards from the last step. A step's own reward is not discounted.
      precision:
        inputs: long_episodes
        points: [0.5, 0.5]
        compare: within 1e-6
        title: The returns are right to the stated precision.
        hint: Use 64-bit floats, and count even the most distant rewards.
      arguments:
        inputs: few(episodes(lengths=(2, 2)))
        call: unchanged(discounted_returns, rewards, gamma)
        points: [0.5, 0.5]
        title: The right returns come with `rewards` unchanged.
        hint: "`rewards.reverse()`, and writing the returns into `rewards`, change the caller's list."
    corners:
      whole_numbers:
        cases: few(episodes(rewards=st.integers(-9, 9)))
        points: [0.5, 0.5]
        title: Rewards that are ints give returns with fractions.
        hint: An array made from ints, as by np.zeros_like, cuts off the fraction of whatever is put in it.
      gamma_0_or_1:
        cases: few(episodes(gammas=(0.0, 1.0), lengths=(2, 2)))
        points: [0.5, 0.5]
        title: Gamma may be 0 or 1.
      one_step:
        cases: few(episodes(lengths=(1, 1)))
        points: [0.5, 0.5]
        title: An episode may have a single step.
  value_iteration:
    public: {values_of_certain_moves: 2, values_of_chancy_moves: 2, converges: 1, policy_is_optimal: 2,
             leaves_the_model: 0.5}
    hidden: {values_of_certain_moves: 3, values_of_chancy_moves: 3, converges: 2, policy_is_optimal: 4,
             leaves_the_model: 0.5}
    corners:
      negative_rewards:
        of: solves
        cases: costs
        points: [0.5, 0.5]
        title: Rewards and values may be negative.
        hint: A value can fall from sweep to sweep, and the best action can be worth less than 0.
      tie:
        of: policy_is_optimal
        cases: tied_actions
        points: [0.5, 0.5]
        title: When actions tie, or nearly do, the policy takes one of the best.
      gamma_0:
        of: solves
        cases: no_future
        points: [0.25, 0.25]
        title: With gamma = 0, only the next reward counts.
      final_state:
        of: values_of_chancy_moves
        cases: final_states
        points: [0.5, 0.5]
        title: A state may lead only to itself, and pay nothing.
        hint: Its value never changes. Stop only when the largest change, over all the states, is small.
      one_state_or_action:
        of: solves
        cases: single
        points: [0.25, 0.25]
        title: There may be a single state, or a single action.
  epsilon_greedy:
    public: {takes_the_best: 2, explores_evenly: 1, explores_as_often_as_asked: 2, leaves_the_values: 0.5}
    hidden: {takes_the_best: 2, explores_evenly: 2, explores_as_often_as_asked: 3, leaves_the_values: 0.5}
    corners:
      negative_values:
        of: takes_the_best
        cases: negative_values
        points: [0.5, 0.5]
        title: The best action may have a negative value.
        hint: A search for the largest value cannot start from 0.
      tie:
        of: takes_the_best
        cases: tied_values
        points: [0.5, 1]
        title: Any of several best actions will do, and exploring still covers all of them.
      one_action:
        of: takes_the_best
        cases: one_action
        points: [0.25, 0.25]
        title: There may be a single action.
  q_update:
    public: {moves_towards_the_reward: 1, looks_one_step_ahead: 1.5, stops_at_the_end: 1, works_in_place: 2}
    hidden: {moves_towards_the_reward: 2, looks_one_step_ahead: 2.5, stops_at_the_end: 2, works_in_place: 2}
    corners:
      negative_values:
        of: looks_one_step_ahead
        cases: costly_futures
        points: [0.5, 0.5]
        title: The next state's best entry may be negative.
      same_state:
        of: looks_one_step_ahead
        cases: standing_still
        points: [0.5, 0.5]
        title: The next state may be the same state.
        hint: Read the next state's row before you change the entry.
  q_learning:
    uses: [epsilon_greedy, q_update]
    limits: {call_seconds: 10, question_seconds: 60}
    public: {keeps_to_its_episodes: 1, solves_mazes: 3, finds_the_better_prize: 2, waits_for_a_far_prize: 1,
             takes_a_near_prize: 1, averages_over_luck: 1}
    hidden: {keeps_to_its_episodes: 2, solves_mazes: 4, finds_the_better_prize: 2, waits_for_a_far_prize: 2,
             takes_a_near_prize: 2, averages_over_luck: 1}
  written:
    file: answers.yaml
    asks:
      first_return:
        prompt: "An episode's rewards are 2, 0, -4 and 8. With gamma = 0.5, what is the return of its first step?"
        kind: number
        points: 2
      endless_value:
        prompt: "A state's only action pays 3 and leads back to that state. With gamma = 0.8, what is its value?"
        kind: number
        points: 2
      best_action_chance:
        prompt: "There are 5 actions, and one is best. With epsilon = 0.2, what is the chance that it is chosen?"
        kind: number
        points: 2
      updated_entry:
        prompt: >-
          Q[s, a] is 4. Taking a pays 1 and leads to a state, not final, whose row of Q is [2, 10, -3].
          With rate = 0.25 and gamma = 0.9, what is Q[s, a] after the update?
        kind: number
        points: 2
      random_actions:
        prompt: >-
          An agent always acts at random, so that it tries every action in every state without end. With suitably
          shrinking rates, does Q-learning still converge to the optimal Q?
        kind: boolean
        points: 2
