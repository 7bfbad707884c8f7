import random


def discounted_returns(rewards, gamma):
    return [sum(gamma**k * r for k, r in enumerate(rewards[t:])) for t in range(len(rewards))]


def value_iteration(P, R, gamma):
    """Each new value is used at once, within its sweep."""
    states, actions = range(len(R)), range(len(R[0]))
    V = [0.0 for _ in states]

    def worth(s, a):
        return R[s][a] + gamma * sum(P[s][a][t] * V[t] for t in states)

    change = 1
    while change > 1e-5:
        change = 0
        for s in states:
            value = max(worth(s, a) for a in actions)
            change, V[s] = max(change, abs(value - V[s])), value
    return V, [max(reversed(actions), key=lambda a: worth(s, a)) for s in states]


def epsilon_greedy(values, epsilon):
    actions = list(range(len(values)))
    if random.random() >= epsilon:
        actions = [a for a in actions if values[a] == max(values)]
    return random.choice(actions)


def q_update(Q, state, action, reward, next_state, done, rate, gamma):
    target = reward
    if not done:
        target += gamma * max(Q[next_state])
    Q[state][action] = (1 - rate) * Q[state][action] + rate * target


def q_learning(env, episodes, gamma):
    Q = [[0.0] * env.n_actions for _ in range(env.n_states)]
    for _ in range(episodes):
        s = env.reset()
        for _ in range(200):
            a = epsilon_greedy(Q[s], 0.1)
            t, r, done = env.step(a)
            q_update(Q, s, a, r, t, done, rate=0.1, gamma=gamma)
            if done:
                break
            s = t
    return Q
