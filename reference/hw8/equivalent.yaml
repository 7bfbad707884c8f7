- file: agent.py
  old: "if np.abs(V - previous).max() < 1e-9:"
  new: "if np.abs(V - previous).max() <= 1e-9:"
  reason: Either stops far inside the stated precision.
- file: agent.py
  old: "if np.abs(V - previous).max() < 1e-9:"
  new: "if np.abs(V - previous).max() < 2e-09:"
  reason: Either stops far inside the stated precision.
- file: agent.py
  old: "if np.random.random() < epsilon:"
  new: "if np.random.random() <= epsilon:"
  reason: A draw equals epsilon with a chance of at most 2^-53.
- file: agent.py
  old: "action = epsilon_greedy(Q[state], 0.3)"
  new: "action = epsilon_greedy(Q[state], 0.6)"
  reason: How much to explore is the student's choice.
- file: agent.py
  old: "q_update(Q, state, action, reward, next_state, done, 0.2, gamma)"
  new: "q_update(Q, state, action, reward, next_state, done, 0.4, gamma)"
  reason: The rate is the student's choice.
