"""Worlds for an agent to learn in. Grading always uses the staff's copy of this file."""

import random

import numpy as np

LONGEST_EPISODE = 10_000

Outcome = tuple[float, int, float]
"""Its chance, the next state and the reward."""


class World:
    """`outcomes[state][action]` lists what may follow. A final state has no actions: its entry is `[]`."""

    def __init__(self, outcomes: list[list[list[Outcome]]], start: int, seed: int | None = None) -> None:
        self.outcomes, self.start, self.seed = outcomes, start, seed
        self.n_states, self.n_actions = len(outcomes), len(outcomes[start])
        self._random = random.Random(seed)
        self._state: int | None = None
        self._steps = 0

    def reset(self) -> int:
        """Begin an episode, and return its first state."""
        self._state, self._steps = self.start, 0
        return self.start

    def step(self, action: int) -> tuple[int, float, bool]:
        """Take an action. Returns the next state, the reward, and whether the episode is over."""
        if self._state is None:
            raise RuntimeError(
                "no episode is under way: call reset() at the start, and again once `done` is true"
            )
        if type(action) is not int or not 0 <= action < self.n_actions:
            action = self._as_action(action)
        self._steps += 1
        if self._steps > LONGEST_EPISODE:
            raise RuntimeError(
                f"this episode has not ended after {LONGEST_EPISODE} steps, so the agent is going round in circles"
            )
        luck = self._random.random()
        for outcome in self.outcomes[self._state][action]:
            luck -= outcome[0]
            if luck < 0:
                break
        _, state, reward = outcome
        done = not self.outcomes[state]
        self._state = None if done else state
        return state, float(reward), done

    def model(self) -> tuple[np.ndarray, np.ndarray]:
        """`(P, R)`, as `value_iteration` takes them. A final state leads to itself, and pays nothing."""
        P = np.zeros((self.n_states, self.n_actions, self.n_states))
        R = np.zeros((self.n_states, self.n_actions))
        for state, actions in enumerate(self.outcomes):
            if not actions:
                P[state, :, state] = 1
            for action, outcomes in enumerate(actions):
                for chance, next_state, reward in outcomes:
                    P[state, action, next_state] += chance
                    R[state, action] += chance * reward
        return P, R

    def _as_action(self, action: object) -> int:
        number = np.asarray(action)
        if number.size != 1 or number.item() not in range(self.n_actions):
            raise ValueError(f"an action is a whole number from 0 to {self.n_actions - 1}, not {action!r}")
        return int(number.item())

    def __repr__(self) -> str:
        rows = "".join(f"    {actions},\n" for actions in self.outcomes)
        return f"World([\n{rows}], start={self.start}, seed={self.seed})"


class GridWorld(World):
    """A maze of rows such as "S.#G": the start, a free cell, a wall and a goal. X is a pit.

    The cell in row r and column c is the state r * columns + c. A move into a wall or off the edge goes nowhere.
    """

    MOVES = ((-1, 0), (0, 1), (1, 0), (0, -1))
    """Up, right, down and left."""
    REWARDS = {"S": -1, ".": -1, "G": 10, "X": -10}
    """For ending a move on each kind of cell."""

    def __init__(self, layout: list[str]) -> None:
        self.layout, cells = layout, "".join(layout)
        if len(set(map(len, layout))) != 1 or cells.count("S") != 1 or set(cells) - set("S.#GX"):
            raise ValueError("a layout is a list of equally long rows of . # G and X, with one S")
        outcomes = [
            [[self._outcome(state, move)] for move in self.MOVES] if cell in "S." else []
            for state, cell in enumerate(cells)
        ]
        super().__init__(outcomes, cells.index("S"))

    def draw(self, policy: np.ndarray) -> str:
        """The layout, with an arrow for the action that `policy` takes in each free cell."""
        columns = len(self.layout[0])
        cells = [
            "^>v<"[policy[state]] if cell in "S." else cell for state, cell in enumerate("".join(self.layout))
        ]
        return "\n".join(" ".join(cells[at : at + columns]) for at in range(0, len(cells), columns))

    def _outcome(self, state: int, move: tuple[int, int]) -> Outcome:
        rows, columns = len(self.layout), len(self.layout[0])
        row, column = state // columns + move[0], state % columns + move[1]
        if not (0 <= row < rows and 0 <= column < columns) or self.layout[row][column] == "#":
            row, column = divmod(state, columns)
        return 1, row * columns + column, self.REWARDS[self.layout[row][column]]

    def __repr__(self) -> str:
        return f"GridWorld({self.layout})"
