import itertools
import math

import numpy as np


def discounted_returns(rewards, gamma):
    backwards = itertools.accumulate(rewards[::-1], lambda later, reward: reward + gamma * later)
    return tuple(backwards)[::-1]


def value_iteration(P, R, gamma):
    """As many sweeps as the bound on the error asks for."""
    largest = np.abs(R).max() / (1 - gamma) + 1
    Q = R
    for _ in range(math.ceil(math.log(5e-4 / largest, gamma)) if gamma else 0):
        Q = R + gamma * (P * Q.max(axis=1)).sum(axis=2)
    return [Q.max(axis=1), np.argmax(Q, axis=1)]


def epsilon_greedy(values, epsilon):
    scores = np.random.rand(len(values)) if np.random.binomial(1, epsilon) else values
    return np.argsort(scores)[-1]


def q_update(Q, state, action, reward, next_state, done, rate, gamma):
    targets = reward + gamma * np.where(done, 0, Q[next_state])
    np.subtract.at(Q, (state, action), rate * (Q[state, action] - targets.max()))


def q_learning(env, episodes, gamma):
    """Explores less and less, and lowers each entry's rate as it is visited."""
    Q = np.zeros((env.n_states, env.n_actions))
    visits = np.zeros_like(Q)
    for epsilon in np.linspace(1, 0.05, episodes):
        state = env.reset()
        while state is not None:
            action = epsilon_greedy(Q[state], epsilon)
            next_state, reward, done = env.step(action)
            visits[state, action] += 1
            q_update(Q, state, action, reward, next_state, done, visits[state, action] ** -0.6, gamma)
            state = None if done else next_state
    return Q
