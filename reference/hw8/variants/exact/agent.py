import numpy as np

rng = np.random.default_rng()


def discounted_returns(rewards, gamma):
    n = len(rewards)
    return np.linalg.solve(np.eye(n) - gamma * np.eye(n, k=1), rewards)


def value_iteration(P, R, gamma):
    """Policy iteration."""
    states = np.arange(len(R))
    policy = np.zeros(len(R), int)
    while True:
        V = np.linalg.solve(np.eye(len(R)) - gamma * P[states, policy], R[states, policy])
        Q = R + gamma * np.einsum("sat,t->sa", P, V)
        if np.all(Q.max(axis=1) < V + 1e-9):
            return V, policy
        policy = Q.argmax(axis=1)


def epsilon_greedy(values, epsilon):
    best = values == np.max(values)
    return rng.choice(len(values), p=epsilon / len(values) + (1 - epsilon) * best / best.sum())


def q_update(Q, state, action, reward, next_state, done, rate, gamma):
    Q[state, action] += rate * (reward + gamma * Q[next_state].max() * (1 - done) - Q[state, action])
    return Q


def q_learning(env, episodes, gamma):
    """Acts at random, counts what happens, and plans on the counts."""
    S, A = env.n_states, env.n_actions
    tries, moves, paid = np.zeros((S, A)), np.zeros((S, A, S)), np.zeros((S, A))
    for _ in range(episodes):
        state, done = env.reset(), False
        while not done:
            action = rng.integers(A)
            after, reward, done = env.step(action)
            tries[state, action] += 1
            paid[state, action] += reward
            moves[state, action, after] += not done
            state = after
    P, R = moves / np.maximum(tries, 1)[..., None], paid / np.maximum(tries, 1)
    R[tries == 0] = -100
    return R + gamma * P @ value_iteration(P, R, gamma)[0]
