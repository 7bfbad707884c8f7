"""The checks of homework 8. Those that only compare with the solution are in assignment.yaml."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
from environment import GridWorld, World

from grader import (
    Case,
    StaffObject,
    Student,
    arguments_after,
    check,
    expect,
    fail,
    passes,
    repeated,
    sliding_score,
    unchanged,
)

ROUGHLY = 0.05
"""A run that stops a little early loses only the check on precision."""


def values_and_policy(student: Student, case: Case) -> list[Any]:
    return expect(student.value_iteration(case.P, case.R, case.gamma)).items("V", "policy")


def expect_values(V: Any, case: Case, within: float = ROUGHLY) -> None:
    expect(V, "V").equals(case.V, rel=0, atol=within)


def expect_optimal(policy: Any, case: Case) -> None:
    states, actions = case.R.shape
    for state, action in enumerate(expect(policy, "the policy").integers(states)):
        if not 0 <= action < actions:
            fail(
                f"The policy has {action} for state {state}, and the actions are 0 to {actions - 1}.",
                got=policy,
            )
        if not case.best[state, action]:
            fail(
                f"In state {state} your policy takes action {action}, which is worth "
                f"{case.shortfall[state, action]:.3g} less than action {case.best[state].argmax()}.",
                got=policy,
            )


@check("value_iteration", cases="certain_moves")
def values_of_certain_moves(student: Student, case: Case) -> None:
    """When each action leads to one state for certain, V is about right.

    A state's value is that of its best action: the reward, plus gamma times the value of the next state.
    """
    expect_values(values_and_policy(student, case)[0], case)


@check("value_iteration", cases="chancy_moves")
def values_of_chancy_moves(student: Student, case: Case) -> None:
    """When an action may lead to several states, V is about right.

    Weigh each next state's value by its chance, which is on the last axis of P.
    """
    expect_values(values_and_policy(student, case)[0], case)


@check("value_iteration", cases="slow_convergence")
def converges(student: Student, case: Case) -> None:
    """V is within 0.001 of the optimal values, even for gamma = 0.95.

    The error that remains can be 19 times the largest change in the last sweep.
    """
    expect_values(values_and_policy(student, case)[0], case, within=1e-3)


@check("value_iteration", cases="choices")
def policy_is_optimal(student: Student, case: Case) -> None:
    """The policy takes an optimal action in every state.

    Rank the actions by the same sum that gives V: the reward, plus gamma times the expected next value.
    """
    expect_optimal(values_and_policy(student, case)[1], case)


@check("value_iteration", cases="plain_processes")
def leaves_the_model(student: Student, case: Case) -> None:
    """value_iteration leaves P and R unchanged.

    After `Q = R`, a `Q += ...` changes R too.
    """
    V, policy = expect(unchanged(student.value_iteration, case.P, case.R, case.gamma)).items("V", "policy")
    if not passes(expect_values, V, case):
        expect_optimal(policy, case)


@check("value_iteration", cases="plain_processes")
def solves(student: Student, case: Case) -> None:
    """V is about right, and the policy is optimal."""
    V, policy = values_and_policy(student, case)
    expect_values(V, case)
    expect_optimal(policy, case)


def choices(student: Student, case: Case, epsilon: float, times: int) -> list[int]:
    drawn = repeated(student.epsilon_greedy, case.values, epsilon, times=times)
    return expect(drawn, "the actions").integers(times).tolist()


def expect_mixture(
    actions: list[Any], values: np.ndarray, epsilon: float, explored: Sequence[int] = ()
) -> None:
    """Exploring is even, or else like `explored`. Any best action will do, so the best count as one outcome."""
    explored = explored or range(len(values))
    chances: dict[int | str, float] = {
        action: epsilon * count / len(explored) for action, count in Counter(explored).items()
    }
    if epsilon < 1:
        best = np.flatnonzero(values == values.max()).tolist()
        name = best[0] if len(best) == 1 else "a best action"
        chances[name] = 1 - epsilon + sum(chances.pop(action, 0) for action in best)
        actions = [name if action in best else action for action in actions]
    expect(actions, "the actions").follows(chances, draws=len(actions))


def expect_choices(student: Student, case: Case) -> None:
    expect_mixture(choices(student, case, case.epsilon, case.draws), case.values, case.epsilon)


@check("epsilon_greedy", cases="never_exploring")
def takes_the_best(student: Student, case: Case) -> None:
    """With epsilon = 0, the action is always the best one.

    Return the position of the largest value, counting from 0, and not the value itself.
    """
    expect_choices(student, case)


@check("epsilon_greedy", cases="always_exploring")
def explores_evenly(student: Student, case: Case) -> None:
    """With epsilon = 1, every action is equally likely, the best one included.

    `random.randint` includes its upper end and NumPy's does not. Do not set a seed inside the function.
    """
    expect_choices(student, case)


@check("epsilon_greedy", cases="sometimes_exploring")
def explores_as_often_as_asked(student: Student, case: Case) -> None:
    """In between, the share epsilon of the calls explore.

    Draw one number evenly from 0 to 1 to decide whether to explore, and a new one for the action.
    """
    actions = choices(student, case, case.epsilon, case.draws)
    if passes(expect_mixture, actions, case.values, case.epsilon):
        return
    # Uneven exploring is charged by the check above, so this one takes the student's own as given.
    own = choices(student, case, 1.0, 4 * case.draws)
    is_uneven = len(set(actions)) > 1 and not passes(expect_mixture, own[:1000], case.values, 1.0)
    if not (is_uneven and passes(expect_mixture, actions, case.values, case.epsilon, own)):
        expect_mixture(actions, case.values, case.epsilon)


@check("epsilon_greedy", cases="watched_values")
def leaves_the_values(student: Student, case: Case) -> None:
    """epsilon_greedy leaves the values unchanged.

    They are a row of the caller's table Q.
    """
    unchanged(student.epsilon_greedy, case.values, case.epsilon)
    answers = [student.epsilon_greedy(np.roll(case.values, by), 0.0) for by in range(len(case.values))]
    answers += repeated(student.epsilon_greedy, case.values, 1.0, times=case.draws)
    actions = {expect(answer, "the action").integer() for answer in answers}
    assert len(actions) > 1, "Every call gave the same action, whatever the values."


def transition(case: Case) -> tuple[Any, ...]:
    return case.Q, case.state, case.action, case.reward, case.next_state, case.done, case.rate, case.gamma


def expect_update(student: Student, case: Case) -> None:
    """A table that is returned instead loses only the check on working in place."""
    Q = arguments_after(student.q_update, *transition(case))[0]
    if np.array_equal(Q, case.Q):
        returned = student.q_update(*transition(case))
        if isinstance(returned, np.ndarray) and returned.shape == case.Q.shape:
            Q = returned
    expect(Q, "Q after the call").equals(case.after, atol=1e-9)


@check("q_update", cases="unknown_futures")
def moves_towards_the_reward(student: Student, case: Case) -> None:
    """When the next state's row is all zeros, one entry moves towards the reward by the share `rate`.

    The rate multiplies the whole difference between the target and the old entry.
    """
    expect_update(student, case)


@check("q_update", cases="known_futures")
def looks_one_step_ahead(student: Student, case: Case) -> None:
    """The target includes gamma times the largest entry in the next state's row.

    Gamma multiplies that entry alone.
    """
    expect_update(student, case)


@check("q_update", cases="last_steps")
def stops_at_the_end(student: Student, case: Case) -> None:
    """After `done`, the target is the reward alone.

    The next state's row need not be zeros, and the rate still applies.
    """
    expect_update(student, case)


@check("q_update", cases="plain_steps")
def works_in_place(student: Student, case: Case) -> None:
    """The call changes Q[state, action] in the caller's own array, and no other entry.

    Assign to the entry. A copy, or a new array under the name Q, is lost when the function returns.
    """
    Q = arguments_after(student.q_update, *transition(case))[0]
    changed = expect(Q, "Q after the call").array(case.Q.shape) != case.Q
    changed[case.state, case.action] = False
    if changed.any():
        fail(f"The call changed Q{np.argwhere(changed)[0].tolist()}, which is another entry.", got=Q)
    if Q[case.state, case.action] == case.Q[case.state, case.action]:
        fail("The call left Q as it was.", expected=case.after, got=Q)


def learn(student: Student, case: Case, most_resets: int) -> tuple[World, np.ndarray]:
    """The world, and the greedy policy of the table that the student learns in it."""
    world = GridWorld(**case.world) if "layout" in case.world else World(**case.world)
    env = StaffObject(world, offers=["n_states", "n_actions", "reset", "step"])
    Q = student.q_learning(env, case.episodes, case.gamma)
    if env.calls["reset"] > most_resets:
        fail(f"You called reset() {env.calls['reset']} times, and `episodes` is {case.episodes}.")
    return world, expect(Q, "Q").array((world.n_states, world.n_actions)).argmax(axis=1)


def score(world: World, policy: np.ndarray, case: Case) -> Any:
    P, R = world.model()
    states = np.arange(world.n_states)
    value = np.linalg.solve(np.eye(world.n_states) - case.gamma * P[states, policy], R[states, policy])[
        world.start
    ]
    progress = max(0.0, (value - case.poor) / (case.best - case.poor))
    taken = f"\n{world.draw(policy)}" if isinstance(world, GridWorld) else f" {policy.tolist()}."
    detail = (
        f"Your greedy policy is worth {value:.3g} from the start, a poor one {case.poor:.3g} "
        f"and the best {case.best:.3g}. Its actions are:{taken}"
    )
    return sliding_score("progress towards the best policy", progress, zero_at=0, full_at=0.9, detail=detail)


def learns(student: Student, case: Case) -> Any:
    """A few resets too many lose only the check that counts them."""
    return score(*learn(student, case, most_resets=3 * case.episodes), case)


@check("q_learning", cases="short_worlds")
def keeps_to_its_episodes(student: Student, case: Case) -> Any:
    """A world of two steps is learned with at most `episodes` calls of reset().

    Every call counts, one before the loop too. Begin each episode in the state that reset() returns.
    """
    return score(*learn(student, case, most_resets=case.episodes), case)


@check("q_learning", cases="maze_worlds")
def solves_mazes(student: Student, case: Case) -> Any:
    """The greedy policy finds a short way to the goal of a maze.

    Update Q after every step, the last one too, and then move on to the next state.
    """
    return learns(student, case)


@check("q_learning", cases="prize_worlds")
def finds_the_better_prize(student: Student, case: Case) -> Any:
    """The agent finds a large prize when a small one is easier to come by.

    An agent that explores too little keeps to the first action that pays.
    """
    return learns(student, case)


@check("q_learning", cases="patient_worlds")
def waits_for_a_far_prize(student: Student, case: Case) -> Any:
    """With a large gamma, the policy passes a small prize for a large one further on.

    Only the term with gamma carries a reward back to earlier states. Are `rate` and `gamma` in the right order?
    """
    return learns(student, case)


@check("q_learning", cases="impatient_worlds")
def takes_a_near_prize(student: Student, case: Case) -> Any:
    """With a small gamma, the policy prefers a small prize now to a large one later.

    Use the gamma that you are given.
    """
    return learns(student, case)


@check("q_learning", cases="gambling_worlds")
def averages_over_luck(student: Student, case: Case) -> Any:
    """When outcomes are random, the policy takes the action that is best on average.

    A rate near 1 remembers only an action's last result.
    """
    return learns(student, case)
