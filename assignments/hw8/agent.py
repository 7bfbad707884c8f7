"""Homework 8: reinforcement learning."""

import numpy as np
from environment import World


def discounted_returns(rewards: list[float], gamma: float) -> list[float]:
    """For each step, its reward plus `gamma` times the next step's return."""
    raise NotImplementedError


def value_iteration(P: np.ndarray, R: np.ndarray, gamma: float) -> tuple[np.ndarray, np.ndarray]:
    """`(V, policy)`: each state's optimal value, within 0.001, and an optimal action for it.

    `P[s, a, t]` is the chance that action a leads from state s to state t. `R[s, a]` is its expected reward.
    """
    raise NotImplementedError


def epsilon_greedy(values: np.ndarray, epsilon: float) -> int:
    """With probability `epsilon` an action drawn evenly from all of them, and otherwise any best one."""
    raise NotImplementedError


def q_update(Q: np.ndarray, state: int, action: int, reward: float, next_state: int, done: bool, rate: float, gamma: float) -> None:
    """Move `Q[state, action]` towards its target by the share `rate`, in place. Nothing follows `done`."""
    raise NotImplementedError


def q_learning(env: World, episodes: int, gamma: float) -> np.ndarray:
    """The table Q, of shape (states, actions), learned with at most `episodes` calls of `env.reset()`.

    Use only `env.n_states`, `env.n_actions`, `env.reset()` and `env.step(action)`.
    """
    raise NotImplementedError
