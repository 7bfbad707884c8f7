"""The solution against linear algebra and SciPy, and the grades of work that is wrong in known ways."""

import re
import sys

import numpy as np
import pytest
from scipy.optimize import linprog
from scipy.signal import lfilter
from scipy.stats import chisquare

from grader.course.course import Course

slow = pytest.mark.slow


@pytest.fixture(scope="module")
def hw8(repo):
    return Course(repo).assignment("hw8")


@pytest.fixture(scope="module")
def agent(hw8):
    return hw8.solution("agent.py")


def cases_of(hw8, question):
    names = hw8.manifest.questions[question].public
    return [case for name in names for hidden in (False, True) for case in hw8.cases(name, hidden)]


def world_of(hw8, case):
    worlds = hw8.solution("environment.py")
    return (worlds.GridWorld if "layout" in case.world else worlds.World)(**case.world)


def optimal_values(P, R, gamma):
    """The least V with V[s] >= R[s, a] + gamma P[s, a] V for every action."""
    rows = gamma * P - np.eye(len(P))[:, None, :]
    return linprog(np.ones(len(P)), rows.reshape(-1, len(P)), -R.ravel(), bounds=(None, None)).x


def test_returns_are_a_linear_filter(hw8, agent):
    for case in cases_of(hw8, "returns"):
        filtered = lfilter([1], [1, -case.gamma], np.array(case.rewards[::-1], float))[::-1]
        assert agent.discounted_returns(case.rewards, case.gamma) == pytest.approx(filtered)


@slow
def test_stored_values_solve_the_linear_program_and_actions_tie_or_differ_clearly(hw8):
    for case in cases_of(hw8, "value_iteration"):
        V = optimal_values(case.P, case.R, case.gamma)
        np.testing.assert_allclose(case.V, V, atol=1e-6)
        shortfall = V[:, None] - case.R - case.gamma * case.P @ V
        assert (shortfall[case.best] < 1e-6).all()
        assert (shortfall[~case.best] > 0.01).all()


def test_epsilon_greedy_has_the_handouts_chances(agent):
    np.random.seed(0)
    counts = np.bincount([agent.epsilon_greedy(np.array([1.0, 5, 2, 3]), 0.2) for _ in range(10_000)])
    assert chisquare(counts, [500, 8500, 500, 500]).pvalue > 0.001


def test_updates_converge_to_the_linear_programs_values(hw8, agent):
    world = hw8.solution("environment.py").GridWorld(["S.#", ".X.", "..G"])
    Q = np.zeros((9, 4))
    for _ in range(100):
        for state, actions in enumerate(world.outcomes):
            for action, [(_, after, reward)] in enumerate(actions):
                agent.q_update(Q, state, action, reward, after, not world.outcomes[after], 0.5, 0.9)
    assert Q.max(axis=1) == pytest.approx(optimal_values(*world.model(), 0.9), abs=1e-6)


def test_the_written_answers_and_the_handouts_examples(hw8, agent):
    Q = np.array([[4.0, 2, 0], [2, 10, -3], [6, 4, 0]])
    agent.q_update(Q, 0, 0, 1, 1, False, 0.25, 0.9)
    agent.q_update(Q, 0, 1, 1, 2, False, 0.25, 0.5)
    assert Q[0] == pytest.approx([5.5, 2.5, 0])
    assert agent.discounted_returns([2, 0, -4, 8], 0.5)[0] == 2
    assert agent.discounted_returns([1, 0, 8], 0.5) == [3, 4, 8]
    assert agent.value_iteration(np.ones((1, 1, 1)), np.array([[3.0]]), 0.8)[0] == pytest.approx([15])
    V, policy = agent.value_iteration(np.eye(2)[[[0, 1], [1, 1]]], np.array([[1.0, 0], [4, 4]]), 0.5)
    assert (V, policy[0]) == (pytest.approx([4, 8]), 1)


def test_a_world_follows_its_model_and_refuses_misuse(hw8):
    world = hw8.solution("environment.py").World([[[(0.25, 1, 8), (0.75, 2, 0)]], [], []], 0, seed=1)
    with pytest.raises(RuntimeError, match="call reset"):
        world.step(0)
    ends = [(world.reset(), *world.step(np.int64(0)))[1] for _ in range(4000)]
    assert chisquare(np.bincount(ends)[1:], 4000 * world.model()[0][0, 0, 1:]).pvalue > 0.001
    world.reset()
    for action in -1, 1, 0.5, None, [0, 0]:
        with pytest.raises(ValueError, match="whole number from 0 to 0"):
            world.step(action)


@slow
def test_the_suggested_settings_find_the_best_policy_in_every_world(hw8, agent):
    for case in cases_of(hw8, "q_learning"):
        P, R = (world := world_of(hw8, case)).model()
        assert world.n_states <= 50
        assert case.episodes >= 1000
        assert case.best == pytest.approx(optimal_values(P, R, case.gamma)[world.start])
        for seed in range(5):
            np.random.seed(seed)
            chosen = range(len(P)), agent.q_learning(world, case.episodes, case.gamma).argmax(axis=1)
            V = np.linalg.solve(np.eye(len(P)) - case.gamma * P[chosen], R[chosen])
            assert V[world.start] == pytest.approx(case.best)


def test_the_handouts_code_runs(repo, run):
    code = re.search(r"```python\n(from agent.*?)```", (repo / "handouts/hw8.md").read_text("utf-8"), re.S)[1]
    printed = run(sys.executable, "-B", "-c", code, cwd=repo / "reference/hw8").stdout
    assert printed.count("# G") == 2


@slow
def test_wrong_helpers_cost_nothing_in_q_learning_however_it_calls_them(grade):
    results = grade(
        "hw8",
        *("epsilon: float) -> int", "epsilon: float, rng=None) -> int"),
        *("Q[state], 0.3", "Q[state], 0.3, rng=np.random.default_rng()"),
        *("np.argmax(values)", "np.argmin(values)"),
        *("max(Q[next_state])", "min(Q[next_state])"),
        *("- Q[state][action])", "- Q[state][action])\n    return Q"),
        *("            q_update(", "            Q = q_update("),
        file="agent.py",
    )
    assert set(results.lost) == {"epsilon_greedy", "q_update"}


@slow
def test_each_small_mistake_costs_its_own_rule(grade):
    results = grade(
        "hw8",
        *("< 1e-9", "< 1e-3"),
        *("0.0 if done else ", ""),
        *("range(episodes)", "range(episodes + 1)"),
        file="agent.py",
    )
    assert results.lost == {"value_iteration": 3, "q_update": 3, "q_learning": 3}
    assert "You called reset()" in results.public("q_learning")["output"]
    assert "Work on a copy" not in results.public("q_update")["output"]
