"""The public checks. Written by `grader build`. Changing this copy changes no grade."""
import math
from grader import Boundary, Case, Student, check, expect, fail
REQUIRED_SHARE = 0.99


def expect_margin(student: Student, case: Case) -> None:
    expect(student.margin(case.w, case.b, case.X, case.y), "the margin").equals(
        case.margin, atol=case.slack, picture=Boundary(case.X, case.y, case.w, case.b, marked=case.nearest)
    )


@check("margin", cases="separated")
def margin_when_separated(student: Student, case: Case) -> None:
    """The margin is the distance from the boundary to the nearest row.

    A score becomes a distance when it is divided by the length of w. The bias is no part of that length.
    """
    expect_margin(student, case)


@check("margin", cases="misclassified")
def margin_with_mistakes(student: Student, case: Case) -> None:
    """A row on the wrong side makes the margin negative, and a row on the boundary makes it 0.

    Keep the signs: the least signed distance belongs to the row that is furthest on the wrong side.
    """
    expect_margin(student, case)


def expect_support(student: Student, case: Case) -> None:
    rows = expect(student.support_vectors(case.w, case.b, case.X, case.y), "the indices").integers().tolist()
    if sorted(rows) == case.rows:
        return
    if not all(0 <= row < len(case.X) for row in rows):
        fail(f"The rows are numbered 0 to {len(case.X) - 1}.", expected=case.rows, got=rows)
    if len(set(rows)) < len(rows):
        fail("Each index should be listed only once.", expected=case.rows, got=rows)
    row = min(set(rows) ^ set(case.rows))
    fail(
        f"Row {row} {'does not belong' if row in rows else 'is missing'}: "
        f"its signed distance is {case.excess[row]:.3g} above the least one.",
        expected=case.rows,
        got=sorted(rows),
        picture=Boundary(case.X, case.y, case.w, case.b, marked=row),
    )


@check("support_vectors", cases="ties")
def finds_the_nearest_rows(student: Student, case: Case) -> None:
    """Every row at the least signed distance is listed, and no other.

    Several rows may tie, from one class or both. The least distance may be negative.
    """
    expect_support(student, case)


@check("support_vectors", cases="near_ties")
def respects_the_tolerance(student: Student, case: Case) -> None:
    """Rows within 1e-6 of the least distance count, and rows further off do not.

    Apply 1e-6 to distances, not scores. np.isclose adds a relative tolerance of its own unless rtol is 0.
    """
    expect_support(student, case)


def hinge_parts(student: Student, case: Case) -> list[object]:
    result = student.hinge_objective(case.w, case.b, case.X, case.y, case.lam)
    return expect(result, "the result").items("value", "grad_w", "grad_b")


@check("hinge", cases="objectives")
def hinge_value(student: Student, case: Case) -> None:
    """The value is the penalty on w plus the mean hinge loss.

    The mean is over all n rows, those with no loss too. The penalty is lam/2 times the squared length of w.
    """
    value, _, _ = hinge_parts(student, case)
    expect(value, "value").equals(case.value, atol=1e-9)


@check("hinge", cases="objectives")
def hinge_gradient(student: Student, case: Case) -> None:
    """grad_w and grad_b are the slopes of that value.

    Only rows with y(w·x + b) < 1 add to the sums, but divide by n. Nudge one weight by 1e-6 and see whether
    your value changes as your gradient says.
    """
    _, grad_w, grad_b = hinge_parts(student, case)
    expect(grad_w, "grad_w").equals(case.grad_w, atol=case.slack)
    expect(grad_b, "grad_b").equals(case.grad_b, atol=case.slack)


class Street:
    """The boundary that `hard_margin_svm` returned, and how far each class keeps from it."""

    def __init__(self, student: Student, case: Case) -> None:
        w, b = expect(student.hard_margin_svm(case.X, case.y), "the result").items("w", "b")
        self.w, self.b = expect(w, "w").array((case.X.shape[1],)), expect(b, "b").number()
        length = math.hypot(*self.w)
        if length == 0:
            fail("w is all zeros, so there is no boundary.", got=(self.w, self.b))
        self.offset = self.b / length
        heights = case.X @ (self.w / length)
        self.lowest_positive, self.highest_negative = heights[case.y == 1].min(), heights[case.y == -1].max()
        self.room = case.y * (heights + self.offset)
        self.nearest = int(self.room.argmin())
        self.needed = REQUIRED_SHARE * case.best * (1 - 1e-9)
        self.picture = Boundary(case.X, case.y, self.w, self.b, marked=self.nearest)

    def likely_mistake(self) -> str | None:
        """Names the slip when w is good enough and only b spoils it, or when all is back to front."""
        if -self.room.max() >= self.needed:
            return "classes-swapped"
        if min(self.lowest_positive - self.offset, self.offset - self.highest_negative) >= self.needed:
            return "bias-has-wrong-sign"
        if self.lowest_positive - self.highest_negative < 2 * self.needed:
            return None
        if math.isclose(self.room.min(), 0, abs_tol=1e-9) and self.b != 0:
            return "boundary-touches-a-class"
        return None

    def expect_separated(self) -> None:
        if not self.room.min() > 0:
            fail(
                f"Row {self.nearest} is not on its own side of your boundary: "
                f"its signed distance is {self.room.min() + 0.0:.4g}.",
                got=(self.w, self.b),
                mistake=self.likely_mistake(),
                picture=self.picture,
            )


def expect_widest(student: Student, case: Case) -> None:
    street = Street(student, case)
    street.expect_separated()
    reached = street.room.min()
    if reached < street.needed:
        good_direction = street.lowest_positive - street.highest_negative >= 2 * street.needed
        fail(
            f"Your margin is {reached:.5g}, which is {math.floor(1000 * reached / case.best) / 10}% "
            f"of the best, {case.best:.5g}. It must be at least {REQUIRED_SHARE:.0%}."
            + (" Your w is good enough, but b is not midway between the classes." if good_direction else ""),
            got=(street.w, street.b),
            mistake=street.likely_mistake(),
            picture=street.picture,
        )


@check("hard_margin", cases="easy_streets")
def separates_the_classes(student: Student, case: Case) -> None:
    """The boundary has every row strictly on its own side.

    The score is w·x + b, with w pointing towards the rows labelled 1. The data need not lie near the origin.
    """
    Street(student, case).expect_separated()


@check("hard_margin", cases="streets")
def widest_street(student: Student, case: Case) -> None:
    """The margin is at least 99% of the best possible.

    Do not stop after a fixed number of steps. Stop when the handout's test proves that you are close enough,
    and then put the boundary midway between the classes. There is time for about 0.4 s a call, on average.
    """
    expect_widest(student, case)


@check("hard_margin", cases="flowers")
def widest_between_flowers(student: Student, case: Case) -> None:
    """Two species of iris are separated with at least 99% of the best margin.

    These measurements lie far from the origin. Only w counts towards the margin, so leave b free to be large.
    """
    expect_widest(student, case)
