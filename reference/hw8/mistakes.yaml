# returns
returns-run-forwards:
  question: returns
  says: Your sums run from the first step to the last. A return looks ahead, so work backwards from the last step.
  edits: [{old: "reversed(rewards)", new: rewards}, {old: "returns[::-1]", new: returns}]
returns-left-reversed:
  question: returns
  says: Your returns are right, but the last step's comes first.
  edits: [{old: "returns[::-1]", new: returns}]
returns-discount-their-own-reward:
  question: returns
  says: Each step's own reward is multiplied by gamma too. Only what comes later is discounted.
  edits: [{old: "following = reward + gamma * following", new: "following = gamma * (reward + following)"}]
returns-look-one-step-ahead:
  question: returns
  says: Each return adds the next reward only. It should add the next return, which holds all the later rewards.
  code: |
    def discounted_returns(rewards, gamma):
        return [now + gamma * after for now, after in zip(rewards, [*rewards[1:], 0])]
returns-cut-to-ints:
  question: returns
  code: |
    def discounted_returns(rewards, gamma):
        returns, following = np.zeros_like(rewards), 0
        for at in reversed(range(len(rewards))):
            returns[at] = following = rewards[at] + gamma * following
        return returns
rewards-reversed-in-place:
  question: returns
  edits: [{old: "    for reward in reversed(rewards):", new: "    rewards.reverse()\n    for reward in rewards:"}]

# value_iteration
stops-too-early:
  question: value_iteration
  says: Your values are nearly right, but the sweeps stop too soon. The error left is far larger than the last change.
  edits: [{old: "< 1e-9", new: "< 1e-3"}]
change-keeps-its-sign:
  question: value_iteration
  says: Your sweeps stop as soon as no value rises. Values can fall too, so measure the size of each change.
  edits: [{old: "np.abs(V - previous).max()", new: "(V - previous).max()"}]
averages-the-actions:
  question: value_iteration
  says: You average over a state's actions, which gives the value of acting at random. Take the best one.
  edits: [{old: "Q.max(axis=1)", new: "Q.mean(axis=1)"}]
discounts-the-reward:
  question: value_iteration
  says: Gamma multiplies the reward too. It applies only to the next state's value.
  edits: [{old: "R + gamma * (P @ V)", new: "gamma * (R + P @ V)"}]
follows-the-likeliest-state:
  question: value_iteration
  says: Only the likeliest next state counts in your sum. Weigh every next state by its chance.
  edits: [{old: "(P @ V)", new: "V[P.argmax(axis=2)]"}]
policy-takes-the-next-reward:
  question: value_iteration
  says: Your policy takes the largest immediate reward, whatever follows.
  edits: [{old: "Q.argmax(axis=1)", new: "R.argmax(axis=1)"}]
policy-forgets-gamma:
  question: value_iteration
  edits: [{old: "Q.argmax(axis=1)", new: "(R + P @ V).argmax(axis=1)"}]
values-never-negative:
  question: value_iteration
  edits: [{old: "Q.max(axis=1)", new: "Q.max(axis=1, initial=0)"}]

# epsilon_greedy
epsilon-reversed:
  question: epsilon_greedy
  edits: [{old: "np.random.random() < epsilon", new: "np.random.random() > epsilon"}]
never-explores-the-best:
  question: epsilon_greedy
  edits:
    - old: "return np.random.randint(len(values))"
      new: "return (np.argmax(values) + np.random.randint(1, max(len(values), 2))) % len(values)"
never-explores-the-last:
  question: epsilon_greedy
  edits: [{old: "randint(len(values))", new: "randint(max(len(values) - 1, 1))"}]
decides-by-a-normal-draw:
  question: epsilon_greedy
  edits: [{old: "np.random.random()", new: "np.random.randn()"}]
seeds-every-call:
  question: epsilon_greedy
  edits: [{old: "    if np.random.random()", new: "    np.random.seed(0)\n    if np.random.random()"}]

# q_update
ignores-done:
  question: q_update
  says: The next state's row still counts after `done`. Nothing follows a final state, so the target is the reward alone.
  edits: [{old: "0.0 if done else max(Q[next_state])", new: "max(Q[next_state])"}]
looks-at-the-same-row:
  question: q_update
  says: You take the maximum over the row of `state`. The target looks ahead, to the row of `next_state`.
  edits: [{old: "max(Q[next_state])", new: "max(Q[state])"}]
repeats-the-action:
  question: q_update
  says: Your target takes the same action again in the next state. It should take the best one there.
  edits: [{old: "max(Q[next_state])", new: "Q[next_state][action]"}]
never-subtracts-the-entry:
  question: q_update
  says: You add a share of the target. Add a share of its difference from the old entry, or Q grows forever.
  edits: [{old: " - Q[state][action])", new: ")"}]
overwrites-the-entry:
  question: q_update
  says: You replace the entry by the correction. Add the correction to it.
  edits: [{old: "+= rate", new: "= rate"}]
updates-a-copy:
  question: q_update
  edits:
    - {old: "    future = 0.0", new: "    Q = Q.copy()\n    future = 0.0"}
    - {old: "- Q[state][action])", new: "- Q[state][action])\n    return Q"}

# q_learning
never-explores:
  question: q_learning
  edits: [{old: "Q[state], 0.3", new: "Q[state], 0"}]
never-moves-on:
  question: q_learning
  edits: [{old: "            state = next_state\n", new: ""}]
own-gamma:
  question: q_learning
  edits: [{old: "0.2, gamma)", new: "0.2, 0.9)"}]
one-reset-too-many:
  question: q_learning
  edits: [{old: "range(episodes)", new: "range(episodes + 1)"}]
skips-the-last-update:
  question: q_learning
  edits: [{old: "            q_update(Q, state", new: "            done or q_update(Q, state"}]
keeps-only-the-last-result:
  question: q_learning
  edits: [{old: "0.2, gamma)", new: "1.0, gamma)"}]
