"""The public checks. Written by `grader build`. Changing this copy changes no grade."""
from functools import partial
import numpy as np
from grader import Case, check, expect, passes, repeated


def expect_draws(student, case):
    draws = repeated(student.kmeans_plus_plus, case.X, case.k, times=4000)
    follows = partial(expect(draws, "the lists of indices").follows, draws=4000)
    if not passes(follows, case.chances):
        # An uneven first draw costs once: it is forgiven here if `first_is_even` sees it too.
        firsts, n = expect(draws, "the lists of indices").array((4000, case.k))[:, 0], len(case.X)
        given = {order: chance * n * np.mean(firsts == order[0]) for order, chance in case.chances.items()}
        is_rest_right = case.k > 1 and np.isclose(sum(given.values()), 1) and passes(follows, given)
        alone = Case(X=case.X, k=1, chances={(row,): 1 / n for row in range(n)})
        if not is_rest_right or passes(expect_draws, student, alone):
            follows(case.chances)


@check("seeding", cases="firsts")
def first_is_even(student, case):
    """Every row is equally likely to be the first."""
    expect_draws(student, case)


@check("seeding", cases="seconds")
def second_by_squared_distance(student, case):
    """The second row is drawn in proportion to its squared distance from the first."""
    expect_draws(student, case)


@check("seeding", cases="laters")
def later_by_the_nearest(student, case):
    """Later rows are drawn by their squared distance from the nearest of all those chosen."""
    expect_draws(student, case)


@check("adaboost", cases="rounds")
def reweights(student, case):
    """The new weights follow from the right alpha, or from yours."""
    result = student.adaboost_round(case.weights, case.y, case.predictions)
    alpha, weights = expect(result).items("alpha", "new_weights")
    right, own = np.log(1 / case.error - 1) / 2, np.clip(expect(alpha, "alpha").number(), -30, 30)
    scaled = case.weights * np.exp(-np.outer([right, own or right], case.y * case.predictions))
    ours, theirs = scaled / scaled.sum(axis=1, keepdims=True)
    if abs(expect(weights, "the new weights").array(ours.shape) - theirs).max() > 1e-5:
        expect(weights, "the new weights").equals(ours, atol=1e-5)
