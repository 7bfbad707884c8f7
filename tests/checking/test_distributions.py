import math

import numpy as np
import pytest
from scipy import stats

from grader import expect
from grader.checking import distributions
from grader.checking.failing import CheckFailed

CHANCES = [0.7, 0.2, 0.1]


def reason(draws, distribution):
    with pytest.raises(CheckFailed) as failed:
        expect(draws, "the actions").follows(distribution, draws=len(draws))
    return failed.value.message


def test_right_draws_pass_in_any_form():
    random = np.random.default_rng(0)
    for _ in range(20):
        draws = random.choice(3, 1000, p=CHANCES)
        expect(draws).follows(CHANCES, draws=1000)
        expect(np.array(list("abc"))[draws]).follows(dict(zip("abc", CHANCES, strict=True)), draws=1000)
    expect(random.integers(2, size=(500, 2)) * 1.0).follows(
        {(a, b): 0.25 for a in (0, 1) for b in (0, 1)}, draws=500
    )
    expect(random.normal(size=2000)).follows(stats.norm.cdf, draws=2000)
    expect([2] * 5).follows([0, 0, 1], draws=5)


def test_wrong_draws_are_told_which_outcome_came_too_often():
    random = np.random.default_rng(0)
    assert "Too often: 2 came" in reason(random.choice(3, 3000, p=[0.62, 0.2, 0.18]), CHANCES)
    assert "included 3, which should never come" in reason([0, 3], CHANCES)
    assert "Too often: a value from" in reason(random.normal(0, 1.5, size=2000), stats.norm.cdf)
    assert "independently" in reason([0, 1] * 200, [0.5, 0.5])
    assert "single number" in reason([[0, 1]], CHANCES)
    assert "is None" in reason([None], CHANCES)


@pytest.mark.parametrize(("draws", "chance"), [(10, 0.01), (40, 0.5), (1000, 0.003), (2000, 0.3)])
def test_the_exact_chance_of_failing_right_draws_is_within_the_bound(draws, chance):
    rejected = [
        count
        for count in range(draws + 1)
        if distributions._surprise({0: count, 1: draws - count}, {0: chance, 1: 1 - chance})
    ]
    assert rejected
    assert math.fsum(stats.binom.pmf(rejected, draws, chance)) <= distributions.FALSE_FAILURE / 2


def test_chances_that_do_not_add_up_are_the_authors_error():
    with pytest.raises(ValueError, match="add up to 1"):
        expect([0]).follows([0.5, 0.4], draws=1)
