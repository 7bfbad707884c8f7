"""The public checks. Written by `grader build`. Changing this copy changes no grade."""
import math
import numpy as np
from grader import Boundary, Case, Student, check, expect, fail
REQUIRED_SHARE = 0.99
WIDE_SHARE = 0.8
PARTS = ("value", "grad_w", "grad_b")


def hinge_parts(student: Student, case: Case, lam: float) -> dict[str, object]:
    result = student.hinge_objective(case.w, case.b, case.X, case.y, lam)
    return dict(zip(PARTS, expect(result).items(*PARTS), strict=True))


def divisor(part: object, case: Case, name: str) -> int | None:
    """What the student divides this sum over the rows by: n, or by mistake 1 or the number of rows with a loss."""
    mean, n = np.atleast_1d(getattr(case, name)), len(case.X)
    got = expect(part, name).array(mean.shape)
    guesses = (n, 1, int(np.sum(case.y * (case.X @ case.w + case.b) < 1)))
    return next((k for k in guesses if np.allclose(got * k / n, mean, rtol=1e-6, atol=case.slack)), None)


def expect_loss(student: Student, case: Case, name: str) -> None:
    """A wrong divisor is left to `takes_the_mean`."""
    part = hinge_parts(student, case, case.lam)[name]
    if not divisor(part, case, name):
        expect(part, name).equals(getattr(case, name), atol=case.slack)


@check("hinge", cases="origin_losses")
def hinge_loss(student: Student, case: Case) -> None:
    """With b = 0 and lam too small to matter, the value comes from each row's loss, max(0, 1 - y(w·x))."""
    expect_loss(student, case, "value")


@check("hinge", cases="origin_losses")
def loss_slopes(student: Student, case: Case) -> None:
    """grad_w comes from the slopes of those losses with respect to w.

    Nudge one weight by 1e-6 and see whether your value changes as grad_w says.
    """
    expect_loss(student, case, "grad_w")


@check("hinge", cases="origin_losses")
def bias_slope(student: Student, case: Case) -> None:
    """grad_b comes from the slopes of those losses with respect to b.

    Nudge b by 1e-6 and see whether your value changes as grad_b says.
    """
    expect_loss(student, case, "grad_b")


@check("hinge", cases="origin_losses")
def takes_the_mean(student: Student, case: Case) -> None:
    """The losses and their slopes are averaged over all n rows, those with no loss too."""
    parts = hinge_parts(student, case, case.lam)
    divisors = {name: divisor(part, case, name) for name, part in parts.items()}
    for name, k in divisors.items():
        if k not in (None, len(case.X)) or not any(divisors.values()):
            expect(parts[name], name).equals(getattr(case, name), atol=case.slack)


def expect_rise(student: Student, case: Case, **wanted: np.ndarray) -> None:
    """What doubling lam adds is the penalty's share, whatever the student's loss is."""
    low, high = hinge_parts(student, case, case.lam), hinge_parts(student, case, 2 * case.lam)
    for name, share in wanted.items():
        rise = expect(high[name], name).array(share.shape) - expect(low[name], name).array(share.shape)
        if not np.allclose(rise, share, rtol=1e-5, atol=4 * case.slack):
            message = f"The rise in {name} is not right, when lam goes from {case.lam} to {2 * case.lam}."
            fail(message, expected=share.squeeze().tolist(), got=rise.squeeze().tolist())


@check("hinge", cases="objectives")
def penalty(student: Student, case: Case) -> None:
    """The penalty adds lam/2 times the squared length of w to the value. It leaves out b."""
    expect_rise(student, case, value=np.array([case.lam / 2 * case.w @ case.w]))


@check("hinge", cases="objectives")
def penalty_slopes(student: Student, case: Case) -> None:
    """The penalty adds its own slope to grad_w, and nothing to grad_b."""
    expect_rise(student, case, grad_w=case.lam * case.w, grad_b=np.zeros(1))


@check("hinge", cases="shifted_losses")
def with_a_bias(student: Student, case: Case) -> None:
    """The value and both slopes are right when b is not 0."""
    for name, part in hinge_parts(student, case, case.lam).items():
        expect(part, name).equals(getattr(case, name), atol=1e-9 if name == "value" else case.slack)


class Street:
    """The boundary that `hard_margin_svm` returned, and the room that its direction leaves between the classes."""

    def __init__(self, student: Student, case: Case) -> None:
        w, b = expect(student.hard_margin_svm(case.X, case.y)).items("w", "b")
        self.w, self.b = expect(w, "w").array((case.X.shape[1],)), expect(b, "b").number()
        length = math.hypot(*self.w)
        if length == 0:
            fail("w is all zeros, so there is no boundary.", got=(self.w, self.b))
        heights, self.offset = case.X @ (self.w / length), self.b / length
        self.distances = case.y * (heights + self.offset)
        # Which way w faces is left to `separates_the_classes`.
        self.facing = 1 if heights[case.y == 1].mean() >= heights[case.y == -1].mean() else -1
        self.upper, self.lower = (
            (self.facing * heights)[case.y == 1].min(),
            (self.facing * heights)[case.y == -1].max(),
        )
        self.room = (self.upper - self.lower) / 2
        self.margin = (self.facing * self.distances).min()
        self.details = {
            "got": (self.w, self.b),
            "picture": Boundary(case.X, case.y, self.w, self.b, int(self.distances.argmin())),
        }

    def wrong_bias(self, case: Case) -> str | None:
        """The mistake that spoils a good w, if b shows which."""
        midway, offset = -(self.upper + self.lower) / 2, self.facing * self.offset
        if self.room <= 0:
            return None
        if self.facing == -1:
            return "classes-swapped"
        if offset == 0:
            return "svm-without-bias"
        if abs(offset + midway) < 0.02 * self.room:
            return "bias-has-wrong-sign"
        if abs(self.margin) < 1e-9:
            return "boundary-touches-a-class"
        return "bias-not-midway" if self.room >= needed(REQUIRED_SHARE, case.best) else None


def needed(share: float, margin: float) -> float:
    return share * margin * (1 - 1e-9)


@check("hard_margin", cases="easy_streets")
def separates_the_classes(student: Student, case: Case) -> None:
    """The boundary has every row strictly on its own side.

    The score is w·x + b, with w pointing towards the rows labelled 1. The data need not lie near the origin.
    """
    street = Street(student, case)
    if not (least := street.distances.min()) > 0:
        row = street.distances.argmin()
        message = (
            f"Row {row} is not on its own side of your boundary: its signed distance is {least + 0.0:.4g}."
        )
        fail(message, mistake=street.wrong_bias(case), **street.details)


@check("hard_margin", cases="few_streets")
def centres_the_boundary(student: Student, case: Case) -> None:
    """b puts the boundary midway between the classes.

    Along your w, find the row of each class that is nearest to the other class.
    """
    street = Street(student, case)
    expect_room(street, case, 0)
    is_widest = street.room >= needed(REQUIRED_SHARE, case.best)
    if street.margin < needed(REQUIRED_SHARE, case.best if is_widest else street.room):
        message = f"Your margin is {street.margin + 0.0:.5g}. With a better b, it would be {street.room:.5g}."
        fail(message, mistake=street.wrong_bias(case), **street.details)


def expect_room(street: Street, case: Case, share: float) -> None:
    if not street.room > 0:
        fail("No b would separate the classes with your w.", **street.details)
    if street.room < needed(share, case.best):
        fail(
            f"Even with the best b, your w gives a margin of {street.room:.5g}. "
            f"That is {math.floor(1000 * street.room / case.best) / 10}% of the best, {case.best:.5g}.",
            mistake="stops-too-soon" if street.room > 0.85 * case.best else "any-separator",
            **street.details,
        )


@check("hard_margin", cases="wide_streets")
def seeks_a_wide_street(student: Student, case: Case) -> None:
    """The direction of w allows at least 80% of the best margin.

    A boundary that merely separates the classes is not enough. Keep improving w, as the handout's method does.
    """
    expect_room(Street(student, case), case, WIDE_SHARE)


@check("hard_margin", cases="streets")
def finds_the_widest_street(student: Student, case: Case) -> None:
    """The direction of w allows at least 99% of the best margin, in narrow streets and on real flowers too.

    Stop when the handout's test proves that you are close enough, not after a fixed number of steps.
    """
    expect_room(Street(student, case), case, REQUIRED_SHARE)
