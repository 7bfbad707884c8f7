from datetime import timedelta
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.classroom.gradebook.course_grade import GradedPart, course_grade
from grader.classroom.gradebook.scores import PartScore
from grader.course.policy import HomeworkPolicy, Policy

DUE = {"hw1": "01-20", "hw2": "02-01", "hw3": "02-12", "hw4": "03-12"}
POLICY = Policy(
    timezone="America/New_York",
    weights={"homework": 60, "exam": 40},
    homework={
        name: HomeworkPolicy(f"2027-{day} 23:59", 2 if name == "hw3" else None) for name, day in DUE.items()
    },
    parts=["programming", "written"],
    grace_days=6,
    grace_days_per_homework=3,
    late_multipliers=[0.75, 0.5, 0.25],
    cutoff_days=3,
)
MINUTE = 1 / 1440
lateness = st.fixed_dictionaries({name: st.integers(-4, 20).map(lambda n: n / 4) for name in DUE})


def scores(**days_late):
    """Full scores, with the programming part late by so many days."""
    return {
        GradedPart(name, part): PartScore("graded", 10, 10, POLICY.due(name) + timedelta(days=late))
        for name, days in days_late.items()
        for part, late in (("programming", days), ("written", -2))
    }


def outcomes(scores, **extensions):
    return {outcome.item: outcome for outcome in course_grade(POLICY, scores, extensions).outcomes}


@pytest.mark.parametrize(
    ("late", "item", "percent", "spent"),
    [
        ({"hw3": 3}, "hw3", 75, 2),
        ({"hw1": 3, "hw2": 0, "hw3": 2, "hw4": 3}, "hw4", 50, 1),
        ({"hw1": 3, "hw2": 3, "hw3": 3}, "hw3", 25, 0),
        ({"hw2": 3 + MINUTE}, "hw2", 0, 0),
        ({"hw2": MINUTE}, "hw2", 100, 1),
    ],
)
def test_worked_examples(late, item, percent, spent):
    outcome = outcomes(scores(**late))[item]
    assert (outcome.percent, outcome.grace_spent) == (percent, spent)


@given(lateness)
def test_budgets_hold_and_no_day_is_charged_while_grace_is_left(late):
    result = course_grade(POLICY, scores(**late), {})
    homework = result.outcomes[:4]
    assert sum(outcome.grace_spent for outcome in homework) == 6 - result.grace_left <= 6
    for outcome in homework:
        limit = 2 if outcome.item == "hw3" else 3
        assert outcome.grace_spent <= min(limit, outcome.days_late)
        if 0 < outcome.percent < 100:
            assert outcome.grace_spent == limit or result.grace_left == 0


@given(lateness, st.randoms())
def test_input_order_is_irrelevant(late, random):
    shuffled = dict(random.sample(list(scores(**late).items()), 8))
    assert outcomes(shuffled) == outcomes(scores(**late))


@given(lateness, st.sampled_from(list(DUE)))
def test_an_extension_is_as_good_as_being_on_time(late, name):
    extended = outcomes(scores(**late), **{name: POLICY.due(name) + timedelta(days=5)})
    punctual = outcomes(scores(**late | {name: 0}))
    assert [o.percent for o in extended.values()] == [o.percent for o in punctual.values()]


@given(lateness, st.sets(st.sampled_from(list(DUE)), min_size=1))
def test_a_score_given_while_times_are_unknown_stands_when_they_are_known(late, unknown):
    untimed = {GradedPart(name, "programming"): PartScore("graded", 10, 10) for name in unknown}
    early, eventual = outcomes(scores(**late) | untimed), outcomes(scores(**late))
    for name in DUE:
        assert early[name].percent in (None, eventual[name].percent)
        assert (early[name].percent is None) == bool(early[name].waiting_for)
    assert all(early[name].percent is None for name in unknown)


def test_ungraded_work_is_no_zero_but_spends_its_grace_days():
    waiting = PartScore("ungraded", 0, 10, POLICY.due("hw1") + timedelta(days=2), "not graded yet")
    result = course_grade(POLICY, scores(hw1=0, hw2=0) | {GradedPart("hw1", "written"): waiting}, {})
    assert (result.so_far, result.weight_graded, result.final, result.grace_left) == (100, 15, None, 4)


def test_weights_with_excused_homework():
    excused = {GradedPart("hw4", part): PartScore("excused") for part in POLICY.parts}
    result = course_grade(
        POLICY, scores(hw1=0, hw2=0, hw3=3) | excused | {GradedPart("exam"): PartScore("graded", 1, 2)}, {}
    )
    assert result.final == pytest.approx(20 + 20 + 15 + 20)


@given(
    st.lists(st.tuples(st.integers(0, 10), st.integers(1, 9), st.booleans()), min_size=4, max_size=6),
    st.integers(1, 3),
)
def test_no_other_choice_of_dropped_homework_gives_more(homework, count):
    rules = {
        f"hw{n}": HomeworkPolicy("2027-01-20 23:59", weight=w, never_drop=fixed)
        for n, (_, w, fixed) in enumerate(homework)
    }
    given = {
        GradedPart(f"hw{n}", "programming"): PartScore("graded", points, 10, handed_in=False)
        for n, (points, _, _) in enumerate(homework)
    }
    droppable = [n for n, (_, _, fixed) in enumerate(homework) if not fixed]
    choices = [choice for size in range(count + 1) for choice in combinations(droppable, size)]
    kept = [[each for n, each in enumerate(homework) if n not in choice] for choice in choices]
    best = max(10 * sum(p * w for p, w, _ in each) / sum(w for _, w, _ in each) for each in kept)
    assert course_grade(Policy(homework=rules, drop_lowest=count), given, {}).final == pytest.approx(best)
