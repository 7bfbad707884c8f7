"""The inputs of homework 8."""

import numpy as np
from agent import q_update, value_iteration
from environment import GridWorld, World
from hypothesis import assume
from hypothesis import strategies as st

from grader.strategies import Cases, integer_arrays

seeds = st.integers(0, 2**32 - 1)


def halves(least, most):
    return st.integers(2 * least, 2 * most).map(lambda twice: twice / 2)


def episodes(lengths=(2, 8), gammas=(0.5, 0.25, 0.9, 0.99), rewards=None):
    rewards = st.lists(
        halves(-9, 9) if rewards is None else rewards, min_size=lengths[0], max_size=lengths[1]
    )
    return st.fixed_dictionaries({"rewards": rewards.filter(any), "gamma": st.sampled_from(gammas)})


def few(strategy):
    return Cases(strategy, public=8, hidden=20)


def several(strategy):
    return Cases(strategy, public=25, hidden=60)


long_episodes = Cases(
    episodes(lengths=(3, 8)) | episodes(lengths=(20, 100), gammas=(0.9, 0.99)),
    public=25,
    hidden=60,
    fixed=[{"rewards": [0.0] * 99 + [5.0], "gamma": 0.99}, {"rewards": [0.0] * 20 + [9.0], "gamma": 0.5}],
)


# Value iteration


@st.composite
def decision_processes(
    draw,
    states=(2, 5),
    actions=(2, 4),
    gammas=(0.5, 0.75, 0.8),
    rewards=(0, 10),
    paths=4,
    tied=False,
    ends=False,
):
    """Each action spreads its chance over `paths` equal shares, so that every entry of P is exact."""
    S, A, gamma = draw(st.integers(*states)), draw(st.integers(*actions)), draw(st.sampled_from(gammas))
    rng = np.random.default_rng(draw(seeds))
    P = np.eye(S)[rng.integers(S, size=(S, A, paths))].mean(axis=2)
    R = rng.integers(2 * rewards[0], 2 * rewards[1], size=(S, A), endpoint=True) / 2
    if ends:
        final = rng.integers(S)
        P[final], R[final] = np.eye(S)[final], 0
    V, policy = value_iteration(P, R, gamma)
    if tied:
        for state in range(S):
            twin = (policy[state] + rng.integers(1, A)) % A
            gap = rng.choice([0, 0, 1 / 64])  # or it falls just short
            P[state, twin], R[state, twin] = P[state, policy[state]], R[state, policy[state]] - gap
    shortfall = V[:, None] - (R + gamma * P @ V)
    assume((shortfall < 0.05).sum() == S + (S if tied else 0) + (A - 1 if ends else 0))
    best = shortfall < 0.005
    return {"P": P, "R": R, "gamma": gamma, "V": V, "best": best, "shortfall": shortfall.round(6)}


def needs_foresight(case):
    return not case["best"][np.arange(len(case["R"])), case["R"].argmax(axis=1)].all()


certain_moves = several(decision_processes(paths=1))
chancy_moves = several(decision_processes())
choices = several((decision_processes(paths=1, states=(2, 8)) | decision_processes()).filter(needs_foresight))
slow_convergence = few(decision_processes(states=(2, 20), gammas=(0.95, 0.9), rewards=(0, 10), paths=2))
plain_processes = few(decision_processes())
costs = few(decision_processes(rewards=(-10, -1)) | decision_processes(rewards=(-10, 3)))
tied_actions = few(decision_processes(actions=(3, 4), tied=True))
final_states = few(decision_processes(states=(3, 6), ends=True))
no_future = few(decision_processes(gammas=(0.0,)))
single = few(decision_processes(states=(1, 1)) | decision_processes(actions=(1, 1)))


# Exploring


@st.composite
def action_values(draw, epsilons, draws, actions=(2, 6), values=(0, 9), tied=False):
    row = draw(st.lists(halves(*values), min_size=actions[0], max_size=actions[1], unique=True))
    if tied:
        row.insert(draw(st.integers(0, len(row))), max(row))
    return {"values": np.array(row), "epsilon": draw(st.sampled_from(epsilons)), "draws": draws}


def written_out(draws, *rows):
    return [{"values": np.array(row, float), "epsilon": epsilon, "draws": draws} for row, epsilon in rows]


never_exploring = Cases(
    action_values([0.0], 20), public=12, hidden=25, fixed=written_out(2000, ([1, 1.25, 0.5], 0.0))
)
always_exploring = Cases(
    action_values([1.0], 1500),
    public=1,
    hidden=2,
    fixed=written_out(1500, ([1, 3], 1.0), ([2, 0, 4, 1, 3, 2.5, 0.5], 1.0)),
)
sometimes_exploring = Cases(
    action_values([0.2, 0.3, 0.6, 0.8], 4000),
    public=1,
    hidden=2,
    fixed=written_out(5000, ([1, 3, 2], 0.4), ([4, 1], 0.05)),
)
watched_values = few(action_values([0.0, 1.0], 30, actions=(3, 6)))
negative_values = few(action_values([0.0], 20, values=(-9, -1)))
tied_values = Cases(
    action_values([0.0], 50, tied=True),
    public=6,
    hidden=15,
    fixed=written_out(2000, ([0, 0, 0], 1.0), ([3, 1, 3, 2], 0.5), ([0, 0], 0.0))
    + written_out(50, ([1, 1.0005, 1], 0.0)),
)
one_action = Cases(fixed=written_out(20, ([2], 0.0), ([-1], 0.5), ([0], 1.0)))


# One update


@st.composite
def transitions(draw, done=False, values=(1, 9), future=True, stays=False, rewards=None):
    """Without `future`, the next state's row is all zeros and gamma is 1, so that neither can matter."""
    S, A = draw(st.integers(2, 4)), draw(st.integers(2, 4))
    Q = draw(integer_arrays((S, A), *values)).astype(float)
    state, next_state = draw(st.permutations(range(S)))[:2]
    action = draw(st.integers(0, A - 1))
    if not future:
        Q[next_state] = 0
    if stays and draw(st.integers(0, 3)) < 3:
        action = int(Q[state].argmax())
    case = {
        "Q": Q,
        "state": state,
        "action": action,
        "reward": draw(halves(-9, 9) if rewards is None else rewards),
        "next_state": state if stays else next_state,
        "done": done,
        "rate": draw(st.sampled_from([0.25, 0.5, 0.1, 1.0])),
        "gamma": draw(st.sampled_from([0.5, 0.75, 0.9])) if future else 1.0,
    }
    after = Q.copy()
    q_update(**case | {"Q": after})
    assume(np.abs(after - Q).max() > 0.01)
    return case | {"after": after}


unknown_futures = several(transitions(future=False))
known_futures = several(transitions())
last_steps = several(transitions(done=True))
# No mistake in the formula cancels this reward, so the entry still moves.
plain_steps = few(transitions(rewards=st.just(-37.3)))
costly_futures = few(transitions(values=(-9, -1)))
standing_still = few(transitions(stays=True))


# Worlds. Each tests one thing, and leaves room for any sensible rate and way of exploring.


def learning_case(world, gamma, episodes, poor=-np.inf):
    """`poor` is the value of a tempting policy that earns nothing, as does always taking the same action."""
    P, R = world.model()
    steady = [np.linalg.solve(np.eye(len(P)) - gamma * P[:, a], R[:, a]) for a in range(world.n_actions)]
    poor = max(poor, *(V[world.start] for V in steady))
    best = value_iteration(P, R, gamma)[0][world.start]
    assume(best - poor > 0.1)
    if isinstance(world, GridWorld):
        made_from = {"layout": world.layout}
    else:
        made_from = {"outcomes": world.outcomes, "start": world.start, "seed": world.seed}
    return {"world": made_from, "gamma": gamma, "episodes": episodes, "poor": poor, "best": best}


def shuffled(rng, outcomes):
    """The world that starts in state 0 and ends in the last, with new numbers for states and actions."""
    number = rng.permutation(len(outcomes)).tolist()
    assume(number[0] != 0)
    table = [[] for _ in outcomes]
    for state, actions in enumerate(outcomes):
        for action in rng.permutation(len(actions)):
            table[number[state]].append([(p, number[to], reward) for p, to, reward in actions[action]])
    return World(table, number[0], int(rng.integers(1000)))


def sure(state, reward):
    return [(1, state, reward)]


END = -1


@st.composite
def two_steps(draw):
    rng, others = np.random.default_rng(draw(seeds)), draw(st.integers(1, 2))
    rooms = [[sure(1, 1), *[sure(END, -5)] * others], [sure(END, 2), *[sure(END, -5)] * others], []]
    return learning_case(shuffled(rng, rooms), 0.9, draw(st.integers(1000, 1200)))


@st.composite
def hidden_prizes(draw):
    """Every action pays something, so an agent that never explores keeps to the first that it tries."""
    rng = np.random.default_rng(draw(seeds))
    rooms = [[sure(1, 0), sure(END, 1), sure(END, 1)], [sure(END, 10), sure(END, 3), sure(END, 3)], []]
    return learning_case(shuffled(rng, rooms), 0.9, 1500, poor=0.9 * 3)


@st.composite
def forks(draw, gamma):
    """Past a gate, 2 can be had at once, or 12 two steps later."""
    rng = np.random.default_rng(draw(seeds))
    gate, fork = [sure(1, 0), sure(END, -1)], [sure(END, 2), sure(2, 0)]
    rooms = [gate, fork, [sure(3, 0)] * 2, [sure(END, 12)] * 2, []]
    return learning_case(shuffled(rng, rooms), gamma, 1000, poor=gamma * min(2, 12 * gamma**2))


@st.composite
def gambles(draw):
    """The best action sometimes does worse than the others, so its last result alone misleads."""
    rng = np.random.default_rng(draw(seeds))
    door = [[(0.25, 1, 0), (0.25, 2, 0), (0.5, 3, 0)], sure(END, -1)]
    tables = [[[(0.85, END, 8), (0.15, END, -0.001)], sure(END, 0)]] * 3
    return learning_case(shuffled(rng, [door, *tables, []]), 0.9, 1000)


def random_walk(world):
    """The chance that random moves reach the goal, and how many of them an episode takes."""
    P, _ = world.model()
    cells = np.array(list("".join(world.layout)))
    moves = P.mean(axis=1) * np.isin(cells, ["S", "."])[:, None]
    visits = np.linalg.lstsq((np.eye(len(P)) - moves).T, np.eye(len(P))[world.start], rcond=None)[0]
    return visits[cells == "G"].sum(), visits.sum()


@st.composite
def mazes(draw):
    rng = np.random.default_rng(draw(seeds))
    rows, columns = draw(st.sampled_from([(3, 4), (4, 5), (5, 5), (5, 6), (6, 8), (7, 7)]))
    while True:
        cells = rng.choice(list(".#X"), rows * columns, p=[0.72, 0.18, 0.1])
        start, goal = rng.choice(len(cells), 2, replace=False)
        cells[start], cells[goal] = "S", "G"
        down, across = abs(start // columns - goal // columns), abs(start % columns - goal % columns)
        if down and across and 4 <= down + across <= 7 and "X" in cells:
            world = GridWorld(["".join(row) for row in cells.reshape(rows, columns)])
            chance, length = random_walk(world)
            if chance > 0.07 and length < 25:
                return learning_case(world, draw(st.sampled_from([0.9, 0.95])), 1000)


short_worlds = Cases(two_steps(), public=1, hidden=1)
maze_worlds = Cases(mazes(), public=2, hidden=3)
prize_worlds = Cases(hidden_prizes(), public=1, hidden=2)
patient_worlds = Cases(forks(0.9), public=1, hidden=1)
impatient_worlds = Cases(forks(0.3), public=1, hidden=1)
gambling_worlds = Cases(gambles(), public=1, hidden=2)
