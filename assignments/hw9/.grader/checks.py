"""The public checks. Written by `grader build`. Changing this copy changes no grade."""
from grader import check, expect, repeated


def expect_draws(student, case):
    draws = repeated(student.kmeans_plus_plus, case.X, case.k, times=4000)
    expect(draws, "the lists of indices").follows(case.chances, draws=4000)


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
