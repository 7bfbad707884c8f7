"""Homework 8: reinforcement learning."""

import numpy as np
from environment import World


def discounted_returns(rewards: list[float], gamma: float) -> list[float]:
    """For each step, its reward plus `gamma` times the next step's return."""
    returns, following = [], 0.0
    for reward in reversed(rewards):
        following = reward + gamma * following
        returns.append(following)
    return returns[::-1]


def value_iteration(P: np.ndarray, R: np.ndarray, gamma: float) -> tuple[np.ndarray, np.ndarray]:
    """`(V, policy)`: each state's optimal value, within 0.001, and an optimal action for it.

    `P[s, a, t]` is the chance that action a leads from state s to state t. `R[s, a]` is its expected reward.
    """
    V = np.zeros(len(R))
    while True:
        Q = R + gamma * (P @ V)
        previous, V = V, Q.max(axis=1)
        if np.abs(V - previous).max() < 1e-9:
            return V, Q.argmax(axis=1)


def epsilon_greedy(values: np.ndarray, epsilon: float) -> int:
    """With probability `epsilon` an action drawn evenly from all of them, and otherwise any best one."""
    if np.random.random() < epsilon:
        return np.random.randint(len(values))
    return int(np.argmax(values))


def q_update(
    Q: np.ndarray,
    state: int,
    action: int,
    reward: float,
    next_state: int,
    done: bool,
    rate: float,
    gamma: float,
) -> None:
    """Move `Q[state, action]` towards its target by the share `rate`, in place. Nothing follows `done`."""
    future = 0.0 if done else max(Q[next_state])
    Q[state][action] += rate * (reward + gamma * future - Q[state][action])


def q_learning(env: World, episodes: int, gamma: float) -> np.ndarray:
    """The table Q, of shape (states, actions), learned with at most `episodes` calls of `env.reset()`.

    Use only `env.n_states`, `env.n_actions`, `env.reset()` and `env.step(action)`.
    """
    Q = np.zeros((env.n_states, env.n_actions))
    for _ in range(episodes):
        state, done = env.reset(), False
        while not done:
            action = epsilon_greedy(Q[state], 0.3)
            next_state, reward, done = env.step(action)
            q_update(Q, state, action, reward, next_state, done, 0.2, gamma)
            state = next_state
    return Q
