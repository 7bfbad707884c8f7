"""Checks for homework 3. Each tests one rule, on cases where breaking another rule makes no difference."""

from collections.abc import Callable
from functools import cached_property
from typing import NoReturn

import numpy as np

from grader import Boundary, Case, Student, check, expect, fail


def expect_best(student: Student, case: Case) -> None:
    index = expect(student.fewest_mistakes(case.candidates, case.X, case.y), "the index").integer()
    best = [at for at, count in enumerate(case.mistakes) if count == min(case.mistakes)]
    if index not in best:
        counts = f"The candidates make {case.mistakes} mistakes, counting them from 0"
        fail(f"{counts}, so {index} is not the index of a best one.", expected=best[0], got=index)


@check("fewest_mistakes", cases="origin_contests")
def picks_the_best(student: Student, case: Case) -> None:
    """Among candidates with b = 0, the one with the fewest mistakes is chosen.

    For each candidate count, from zero, the rows whose predicted label is not y.
    """
    expect_best(student, case)


@check("fewest_mistakes", cases="contests")
def counts_with_the_bias(student: Student, case: Case) -> None:
    """Each candidate is judged with its own bias, on all the rows."""
    expect_best(student, case)


def expect_solutions(student: Student, case: Case, near_one: bool) -> None:
    """A trial is a [*w, b] with its least y(w·x + b). Far from 1, the exact bound makes no difference."""
    A, c = expect(student.separation_constraints(case.X, case.y), "the result").items("A", "c")
    A, d = expect(A, "A").array((None, None)), case.X.shape[1]
    if A.shape[1] != d or case.trials[:, -1].any():  # a missing column for b matters only if b does
        expect(A, "A").array((None, d + 1))
    c = expect(c, "c").number() if np.isscalar(c) else expect(c, "c").array((len(A),))
    trials, least = 100 * case.trials, 100 * case.least
    if near_one:
        tight = trials[least > 0] / least[least > 0, np.newaxis]
        # Where the terms of a score are small, rounding is too, and a trial can go much nearer to 1.
        steady = tight[np.abs(tight).sum(axis=1) * max(1, np.abs(case.X).max()) < 1e4]
        edges = [(edge, tight) for edge in (1.5, 0.75, 1.00001, 0.99999)] + [
            (1 + 1e-8, steady),
            (1 - 1e-8, steady),
        ]
        trials = np.vstack([trials, *(edge * each for edge, each in edges)])
        least = np.concatenate([least, *(np.full(len(each), edge) for edge, each in edges)])
    with np.errstate(all="ignore"):
        allowed = np.all(trials[:, : A.shape[1]] @ A.T >= c, axis=1)
    for k in np.flatnonzero(allowed != (least >= 1)):
        w, b = trials[k, :-1] + 0.0, float(trials[k, -1]) + 0.0  # adding 0.0 turns -0.0 into 0.0
        fail(
            f"For w = {w.tolist()} and b = {b}, the least y(w·x + b) is {least[k]:.10g}, "
            f"but your constraints {'allow' if allowed[k] else 'rule out'} that (w, b).",
            got=(A, c),
            mistake="constraint-bound-is-not-one" if k >= len(case.trials) and b == 0 else None,
            picture=Boundary(case.X, case.y, w, b),
        )


@check("constraints", cases="origin_constraints")
def weight_columns(student: Student, case: Case) -> None:
    """With b = 0, the constraints allow a long w exactly if it separates the rows.

    Multiply out y(w·x + b) for one row. What number multiplies each weight?
    """
    expect_solutions(student, case, near_one=False)


@check("constraints", cases="shifted_constraints")
def bias_column(student: Student, case: Case) -> None:
    """The last column of A stands for b.

    Multiply out y(w·x + b) for one row. What number multiplies b?
    """
    expect_solutions(student, case, near_one=False)


@check("constraints", cases="origin_constraints")
def bound_is_one(student: Student, case: Case) -> None:
    """Every y(w·x + b) must reach 1, and need go no higher."""
    expect_solutions(student, case, near_one=True)


@check("constraints")
def same_solutions(student: Student, case: Case) -> None:
    """The constraints allow exactly the (w, b) that give every row y(w·x + b) >= 1."""
    expect_solutions(student, case, near_one=True)


def close(got: np.ndarray | float, wanted: np.ndarray | float) -> bool:
    return bool(np.all(np.abs(got - wanted) <= 1e-9 * np.abs(wanted) + 1e-12))


def factor(got: np.ndarray, wanted: np.ndarray) -> float:
    """The number that turns `wanted` into `got`, or 0 if there is none."""
    guess = float(got @ wanted / (wanted @ wanted)) if wanted.any() else 0.0
    return guess if np.isfinite(guess) and close(got, guess * wanted) else 0.0


def before_each(steps: np.ndarray) -> np.ndarray:
    return steps.cumsum(axis=0) - steps


class Run:
    """One call of `perceptron`. A part of the result is read only by the checks that need it."""

    def __init__(self, student: Student, case: Case, cap: int | None = None) -> None:
        self.student, self.case, self.X, self.y = student, case, case.X, case.y
        self.cap = case.max_updates if cap is None else cap
        self.result = student.perceptron(case.X, case.y, self.cap)
        w, b, self._converged, self._updates = expect(self.result).items("w", "b", "converged", "updates")
        self.w, self.b = expect(w, "w").array((case.X.shape[1],)), expect(b, "b").number()
        with np.errstate(all="ignore"):
            self.scores = self.X @ self.w + self.b
        # What a score of exactly 0 predicts is left to `zero_is_positive`.
        self.separates = bool(np.all(self.y * self.scores >= 0) and self.scores.any())
        if case.easy and not (self.separates or factor(self.w, self.steps.sum(axis=0)) or self.moved_bias):
            self.fail_on_a_row("Your run neither separates these easy rows nor moves w or b by the rule")

    @cached_property
    def converged(self) -> bool:
        return expect(self._converged, "converged").boolean()

    @cached_property
    def listed(self) -> np.ndarray:
        return expect(self._updates, "updates").integers()

    @property
    def count(self) -> int:
        """A number in place of the list fails only the checks that replay it."""
        return self._updates if isinstance(self._updates, int) else len(self.listed)

    @property
    def lists_rows(self) -> bool:
        return not isinstance(self._updates, int) and set(self.listed.tolist()) <= set(range(len(self.X)))

    @cached_property
    def rows(self) -> np.ndarray:
        rows, n = self.listed, len(self.X)
        for row in rows[(rows < 0) | (rows >= n)]:
            mistake = "rows-counted-from-one" if rows.min() >= 1 and rows.max() == n else None
            fail(f"updates holds {row}, but the rows are numbered 0 to {n - 1}.", got=rows, mistake=mistake)
        return rows

    @property
    def steps(self) -> np.ndarray:
        return self.y[self.rows, np.newaxis] * self.X[self.rows]

    @property
    def moved_bias(self) -> bool:
        return self.b != 0 and self.b_adds_up()

    def w_adds_up(self) -> bool:
        return close(self.w, self.steps.sum(axis=0))

    def b_adds_up(self) -> bool:
        return close(self.b, self.y[self.rows].sum())

    def adds_up(self) -> bool:
        return self.w_adds_up() and self.b_adds_up()

    def shortest_without(self, holds: Callable[["Run"], bool]) -> "Run":
        """The same problem under the lowest cap at which `holds` is false."""
        shorter = (Run(self.student, self.case, cap) for cap in range(1, min(self.count, self.cap)))
        return next((run for run in shorter if not holds(run)), self)

    def fail_on_a_row(self, lead: str, mistake: str | None = None, step: int | None = None) -> NoReturn:
        wrong = (self.scores >= 0) != (self.y == 1)
        i = int(np.argmin(np.where(wrong, self.y * self.scores, np.inf)))
        fail(
            f"{lead}: row {i} has the label {self.y[i]} and the score {self.scores[i] + 0.0:g}.",
            got=self.result,
            mistake=mistake,
            picture=Boundary(self.X, self.y, self.w, self.b, marked=i),
            step=step,
        )

    def fail_as_falsely_converged(self) -> NoReturn:
        lead = f"After {self.count} update(s) you report converged, with a row still wrong"
        self.fail_on_a_row(lead, "claims-convergence" if self.count == self.cap else None, self.count + 1)

    def fail_as_too_short(self) -> NoReturn:
        lead = f"You stop after {self.count} of {self.cap} allowed updates, with a row still wrong"
        self.fail_on_a_row(lead, step=self.count + 1)


def only(fits: dict[str | None, object]) -> str | None:
    names = [name for name, fit in fits.items() if fit]
    return names[0] if len(names) == 1 else None


def wrong_step(run: Run) -> str | None:
    """The mistaken update rule that explains the whole run, if exactly one does."""
    X, y, steps, d = run.X[run.rows], run.y[run.rows], run.steps, run.X.shape[1]
    rate = factor(run.w, steps.sum(axis=0))

    def explains(w_steps: np.ndarray, b_steps: np.ndarray) -> bool:
        # Wrongly listed rows can add up like a wrong rule, but are then seldom all mistakes under it.
        scores = (before_each(w_steps) * X).sum(axis=1) + before_each(b_steps)
        return close(run.w, w_steps.sum(axis=0)) and close(run.b, b_steps.sum()) and all(y * scores <= 1e-9)

    if d == 1 or not run.w.any():
        return None
    scaled = any(explains(rate * steps, each * y) for each in (rate, 1)) and not close(rate, 1)
    return only(
        {
            None: run.w_adds_up() and close(run.b, y.sum() + 1),  # a start at b = 1 can look like these
            "bias-never-updated": explains(steps, 0 * y),
            "bias-step-reversed": explains(steps, -y),
            "bias-step-ignores-label": explains(steps, np.abs(y)),
            "bias-once-per-feature": explains(steps, d * y),
            "weight-step-ignores-label": explains(X, y),
            "only-last-weight-updated": explains(steps * (np.arange(d) == d - 1), y),
            "update-subtracts": scaled and rate < 0,
            "step-doubled": scaled and close(rate, 2),
            "learning-rate": scaled and rate > 0 and not close(rate, 2),
        }
    )


def expect_sum(whole: Run, name: str, holds: Callable[[Run], bool]) -> None:
    if holds(whole):
        return
    run = whole.shortest_without(holds)
    steps, got = (run.steps, run.w) if name == "w" else (run.y[run.rows] * 1.0, run.b)
    wanted = steps.sum(axis=0) + 0.0
    if not len(steps):
        message = f"Your {name} is not zero, yet you list no update. It must start at zero, and each update be listed."
        fail(message, got=run.result, step=0)
    i, before = int(run.rows[-1]), wanted - steps[-1] + 0.0
    fail(
        f"Update {len(steps)} is on row {i}, {run.X[i].tolist()} with the label {run.y[i]}. It should take "
        f"{name} from {before.tolist()} to {wanted.tolist()}, but your {name} is {np.array(got).tolist()}.",
        expected=wanted,
        got=got,
        mistake=wrong_step(whole),
        picture=Boundary(run.X, run.y, run.w, run.b, marked=i),
        step=len(steps),
    )


@check("perceptron", cases="short_runs")
def moves_the_weights(student: Student, case: Case) -> None:
    """w starts at zero, and each update in your list adds the row times its label."""
    expect_sum(Run(student, case), "w", Run.w_adds_up)


@check("perceptron", cases="short_runs")
def moves_the_bias(student: Student, case: Case) -> None:
    """b starts at zero, and each update in your list adds the row's label."""
    expect_sum(Run(student, case), "b", Run.b_adds_up)


def wrong_test(run: Run, products: np.ndarray, b: np.ndarray) -> str | None:
    """The mistaken test of a row that lets all these updates through, if exactly one does."""
    n, y = len(run.X), run.y[run.rows]
    new_pass = np.diff(run.rows, prepend=n) <= 0
    began = np.flatnonzero(new_pass)[new_pass.cumsum() - 1]
    stale_scores = (before_each(run.steps)[began] * run.X[run.rows]).sum(axis=1) + b[began]
    tests = {
        "stale-mistakes": (y * stale_scores <= 0) | (y * (products + b) <= 0),
        "updates-on-every-row": run.rows == np.arange(len(y)) % n,
        "label-misses-bias": y * products + b <= 0,
        "bias-left-out-of-test": y * products <= 0,
        "bias-subtracted-in-test": y * (products - b) <= 0,
        "updates-on-small-scores": y * (products + b) <= 1,
    }
    is_evident = np.sum(y * (products + b) > 0) >= 2
    return only({name: is_evident and passed.all() for name, passed in tests.items()})


@check("perceptron", cases="capped_runs")
def updates_on_mistakes(student: Student, case: Case) -> None:
    """Each update is on a row that is misclassified at that moment.

    Work out a row's score, w·x + b, with the latest w and b.
    """
    run = Run(student, case)
    if not run.lists_rows or not run.adds_up():
        return  # the run cannot be replayed, which the two checks above report
    y, w = run.y[run.rows], before_each(run.steps) + 0.0
    products, b = (w * run.X[run.rows]).sum(axis=1), before_each(y)
    for k in np.flatnonzero(y * (products + b) > 0)[:1].tolist():
        # Wrong steps can add up to the right total by chance.
        if Run(student, case, cap=k).adds_up():
            fail(
                f"Update {k + 1} is on row {run.rows[k]}, which is already right: with w = {w[k].tolist()} "
                f"and b = {b[k]}, its score is {products[k] + b[k]:g} and its label is {y[k]}.",
                got=run.result,
                mistake=wrong_test(run, products, b),
                picture=Boundary(run.X, run.y, w[k], float(b[k]), marked=int(run.rows[k])),
                step=k + 1,
            )


def expect_within_cap(run: Run) -> None:
    if run.count > run.cap:
        message = f"max_updates is {run.cap}, but your list of updates holds {run.count}."
        fail(message, got=run.result, mistake="overshoots-the-cap", step=run.cap + 1)


@check("perceptron", cases="capped_origin_runs")
def stops_at_the_cap(student: Student, case: Case) -> None:
    """A run that needs more than max_updates updates makes exactly that many.

    The cap counts updates, not passes or rows looked at. Test it before each update.
    """
    run = Run(student, case)
    expect_within_cap(run)
    if run.count < run.cap and not run.separates and not run.converged:
        run.fail_as_too_short()


@check("perceptron", cases="capped_runs")
def reports_truthfully(student: Student, case: Case) -> None:
    """converged says whether every row is right."""
    run = Run(student, case)
    if run.converged and np.any(run.y * run.scores < 0):
        run.fail_as_falsely_converged()
    if not run.converged and np.all(run.y * run.scores > 0) and run.count < run.cap - 1:
        fail("Every row is right, so converged should be True.", got=run.result)


def expect_separated(student: Student, case: Case) -> None:
    run = Run(student, case)
    if not run.separates and run.count < run.cap:
        run.fail_as_too_short()
    if not run.separates:
        lead = f"Any order of rows needs fewer than {run.cap} updates here, but a row is still wrong"
        run.fail_on_a_row(lead, wrong_step(run) if run.lists_rows and not run.adds_up() else None)


@check("perceptron", cases="origin_runs")
def separates(student: Student, case: Case) -> None:
    """Data that a line through the origin separates ends up separated.

    An update can spoil a row that was right before, so stop only when all n rows are right at the same time.
    """
    expect_separated(student, case)


@check("perceptron", cases="shifted_runs")
def separates_off_origin(student: Student, case: Case) -> None:
    """Data whose boundary misses the origin ends up separated.

    Only b can move the boundary off the origin. It takes part in every score and in every update.
    """
    expect_separated(student, case)


@check("perceptron", cases="real_runs")
def separates_real_data(student: Student, case: Case) -> None:
    """Real flowers and handwritten digits, with 4 and 64 features, end up separated."""
    expect_separated(student, case)


@check("perceptron")
def zero_is_positive(student: Student, case: Case) -> None:
    """A score of exactly 0 predicts 1."""
    run = Run(student, case)
    if np.ptp(run.y) == 0 and not run.count and (run.w.any() or run.b):
        fail("You list no update, so w and b should still be zero.", got=run.result)
    if np.all(run.y * run.scores >= 0) and not run.scores.all():
        has_stopped = run.count < run.cap - 1
        if np.any(run.y[run.scores == 0] == -1):
            if run.converged or has_stopped:
                run.fail_on_a_row(
                    "You finish with a row that is still wrong, as sign(0) is 1", step=run.count + 1
                )
        elif has_stopped and not run.converged:
            fail("Every row is right, as sign(0) is 1, so converged should be True.", got=run.result)


@check("perceptron")
def makes_no_update(student: Student, case: Case) -> None:
    """With max_updates = 0, the start is returned."""
    run = Run(student, case)
    if run.cap == 0 and (run.w.any() or run.b or run.converged or run.count):
        start = (0 * run.X[0] + 0.0, 0.0, False, [])
        fail("No update is allowed, and the start gets a row wrong.", expected=start, got=run.result)


@check("perceptron")
def never_gives_up(student: Student, case: Case) -> None:
    """Only max_updates limits a run."""
    run = Run(student, case)
    if not run.separates and run.count < run.cap - 1:
        run.fail_as_too_short()


@check("xor", cases="hopeless_runs")
def keeps_trying(student: Student, case: Case) -> None:
    """On XOR and other data that no line separates, all max_updates updates are made.

    Some row is always wrong, so only the cap can end the loop. Carry on even if w and b go round in circles.
    """
    run = Run(student, case)
    if run.count < run.cap and not case.easy:
        run.fail_as_too_short()


@check("xor", cases="hopeless_runs")
def ends_at_the_cap(student: Student, case: Case) -> None:
    """The run ends at the cap, even in the middle of a pass."""
    expect_within_cap(Run(student, case))


@check("xor", cases="hopeless_runs")
def reports_failure(student: Student, case: Case) -> None:
    """converged is False, as no line separates the data."""
    run = Run(student, case)
    if run.converged and np.any(run.y * run.scores < 0) and not case.easy:
        run.fail_as_falsely_converged()


@check("xor", cases="hopeless_runs")
def returns_the_latest(student: Student, case: Case) -> None:
    """The latest w and b are returned, even if earlier ones made fewer mistakes."""
    run = Run(student, case)
    if not run.lists_rows or run.w_adds_up() or factor(run.w, run.steps.sum(axis=0)):
        return
    for k, (w, b) in enumerate(zip(before_each(run.steps), before_each(run.y[run.rows]), strict=True)):
        if close(run.w, w) and close(run.b, b):
            fail(
                f"You return the w and b that you had after {k} of your {len(run.rows)} updates.",
                got=run.result,
            )
