"""The public checks. Written by `grader build`. Changing this copy changes no grade."""
import numpy as np
from grader import Boundary, Case, Student, check, expect, fail


@check("sign", cases="nonzero_numbers")
def sign_away_from_zero(student: Student, case: Case) -> None:
    """Positive numbers give 1 and negative numbers give -1.

    Return one of those two numbers, however large or small z is.
    """
    expect(student.sign(case.z), "the sign").equals(case.sign)


@check("sign", cases="zeros")
def sign_at_zero(student: Student, case: Case) -> None:
    """Zero gives 1, and anything below it gives -1.

    In this course sign(0) is 1, so that every point gets a class. np.sign follows another rule.
    """
    expect(student.sign(case.z), "the sign").equals(case.sign)


@check("flatten", cases="digit_images")
def flatten_a_digit(student: Student, case: Case) -> None:
    """An 8 x 8 picture of a digit becomes 64 numbers.

    Read the pixels as you read a page: left to right along the top row, then the next row.
    """
    expect(student.flatten(case.image), "the vector").equals(case.vector)


@check("flatten", cases="images")
def flatten_any_shape(student: Student, case: Case) -> None:
    """An image of any height and width is read row after row.

    The height and the width may differ. Every pixel keeps its value, fractions and negative values too.
    """
    expect(student.flatten(case.image), "the vector").equals(case.vector, rel=1e-12, atol=0)


def expect_labels(student: Student, case: Case) -> None:
    labels = student.predict(case.w, case.b, case.X)
    wrong = np.flatnonzero(expect(labels, "the labels").array((len(case.X),)) != case.labels)
    if wrong.size:
        fail(
            f"Row {wrong[0]}, {case.X[wrong[0]].tolist()}, should get the label {case.labels[wrong[0]]}.",
            expected=case.labels,
            got=labels,
            picture=Boundary(case.X, case.labels, case.w, case.b, marked=int(wrong[0])),
        )


@check("predict", cases="lecture")
def lecture_line(student: Student, case: Case) -> None:
    """The lecture's classifier, w = [1, 0.5] and b = 0, labels points on both sides.

    Work out the score w·x + b of the row by hand, and compare it with the score in your code.
    """
    expect_labels(student, case)


@check("predict", cases="off_boundary")
def labels_rows(student: Student, case: Case) -> None:
    """Each row is labelled by the side of the boundary that it lies on.

    Each row gets one score, w·x + b, and only the sign of that score matters, however small it is.
    """
    expect_labels(student, case)


@check("predict", cases="on_boundary")
def on_the_boundary(student: Student, case: Case) -> None:
    """A row exactly on the boundary is labelled 1.

    Its score is 0, and sign(0) is 1.
    """
    expect_labels(student, case)


def expect_best(student: Student, case: Case) -> None:
    index = expect(student.fewest_mistakes(case.candidates, case.X, case.y), "the index").integer()
    if not 0 <= index < len(case.candidates):
        fail(
            f"The answer should be an index into candidates, from 0 to {len(case.candidates) - 1}.", got=index
        )
    best = int(np.argmin(case.mistakes))
    if case.mistakes[index] > case.mistakes[best]:
        fail(
            f"Candidate {index} gets {case.mistakes[index]} of the rows wrong, "
            f"but candidate {best} gets {case.mistakes[best]} wrong.",
            expected=best,
            got=index,
            picture=Boundary(case.X, case.y, *case.candidates[index]),
        )


@check("fewest_mistakes", cases="contests")
def picks_the_best(student: Student, case: Case) -> None:
    """The candidate with the fewest mistakes is chosen.

    For each candidate count, from zero, the rows whose predicted label is not y. Even the best candidate may
    get most rows wrong.
    """
    expect_best(student, case)


@check("fewest_mistakes", cases="boundary_contests")
def counts_the_boundary(student: Student, case: Case) -> None:
    """A row on a candidate's boundary is predicted to be 1.

    So a score of 0 is a mistake when the label is -1, and is correct when the label is 1.
    """
    expect_best(student, case)


@check("constraints", cases="constraint_trials")
def same_solutions(student: Student, case: Case) -> None:
    """The constraints allow exactly the (w, b) that give every row y(w·x + b) >= 1.

    Multiply out y(w·x + b) for one row. What number stands in front of each weight, and in front of b?
    """
    A, c = expect(student.separation_constraints(case.X, case.y), "the result").items("A", "c")
    A = expect(A, "A").array((None, case.X.shape[1] + 1))
    c = expect(c, "c").number() if np.isscalar(c) else expect(c, "c").array((len(A),))

    # A trial is a [*w, b] with its least y(w·x + b). Those that separate are also scaled to both sides of 1.
    separating = case.least > 0
    tight = case.trials[separating] / case.least[separating, np.newaxis]
    edges = [1.5, 0.75, 1.00001, 0.99999, 1000.0]
    # Where the terms of a score are small, rounding is too, and a trial can go much nearer to 1.
    steady = tight[np.abs(tight).sum(axis=1) * max(1, np.abs(case.X).max()) < 1e4]
    fine_edges = [1 + 1e-8, 1 - 1e-8]
    trials = np.vstack([case.trials, *(e * tight for e in edges), *(e * steady for e in fine_edges)])
    least = np.concatenate([case.least, np.repeat(edges, len(tight)), np.repeat(fine_edges, len(steady))])
    with np.errstate(all="ignore"):
        allowed = np.all(trials @ A.T >= c, axis=1)
    wrong = np.flatnonzero((allowed != (least >= 1)) & (least != 1))
    if wrong.size:
        k = wrong[0]
        w, b = trials[k, :-1] + 0.0, float(trials[k, -1]) + 0.0  # adding 0.0 turns -0.0 into 0.0
        fail(
            f"For w = {w.tolist()} and b = {b}, the least y(w·x + b) is {least[k] + 0.0:.10g}, "
            f"but your constraints {'allow' if allowed[k] else 'rule out'} that (w, b).",
            got=(A, c),
            picture=Boundary(case.X, case.y, w, b),
        )


class Run:
    """What one call of `perceptron` returned."""

    def __init__(self, student: Student, case: Case) -> None:
        result = student.perceptron(case.X, case.y, case.max_updates)
        w, b, converged, updates = expect(result, "the result").items("w", "b", "converged", "updates")
        self.X, self.y, self.max_updates = case.X, case.y, case.max_updates
        self.w = expect(w, "w").array((case.X.shape[1],))
        self.b = expect(b, "b").number()
        self.converged = expect(converged, "converged").boolean()
        self.updates = expect(updates, "updates").integers()
        with np.errstate(all="ignore"):
            self.wrong_rows = np.flatnonzero((self.X @ self.w + self.b >= 0) != (self.y == 1))


class Replay:
    """The weights and biases met on taking the given steps from zero, one step for each of `rows`."""

    def __init__(self, rows: np.ndarray, w_steps: np.ndarray, b_steps: np.ndarray) -> None:
        self.w_after, self.b_after = w_steps.sum(axis=0), float(b_steps.sum())
        self.w_before, self.b_before = w_steps.cumsum(axis=0) - w_steps, b_steps.cumsum() - b_steps
        self.products = (self.w_before * rows).sum(axis=1)
        self.scores = self.products + self.b_before

    def ends_at(self, run: Run) -> bool:
        ours, theirs = np.append(self.w_after, self.b_after), np.append(run.w, run.b)
        return bool(np.all(np.abs(theirs - ours) <= 1e-9 * np.abs(ours) + 1e-12))


def wrong_step(run: Run) -> str | None:
    """The one mistaken update rule that explains the whole run, if there is exactly one."""
    X, y = run.X[run.updates], run.y[run.updates]
    steps, d = y[:, np.newaxis] * X, X.shape[1]
    rules = {
        None: (steps, y),
        "bias-never-updated": (steps, 0 * y),
        "bias-step-reversed": (steps, -y),
        "bias-step-ignores-label": (steps, np.abs(y)),
        "bias-once-per-feature": (steps, d * y),
        "weight-step-ignores-label": (X, y),
        "only-last-weight-updated": (steps * (np.arange(d) == d - 1), y),
        "update-subtracts": (-steps, -y),
        "step-doubled": (2 * steps, 2 * y),
        "learning-rate": (0.1 * steps, 0.1 * y),
    }
    replays = {name: Replay(X, *rule) for name, rule in rules.items()}
    fitting = [name for name, replay in replays.items() if replay.ends_at(run)]
    if len(fitting) != 1 or not run.w.any():
        return None
    # Wrongly listed rows can add up like a wrong rule, but are then seldom all mistakes under it.
    return fitting[0] if np.all(y * replays[fitting[0]].scores <= 1e-9) else None


def wrong_test(run: Run, replay: Replay) -> str | None:
    """The mistaken test of a row that would have let all these updates through, if there is exactly one."""
    n, y = len(run.X), run.y[run.updates]
    new_pass = np.diff(run.updates, prepend=n) <= 0
    began = np.flatnonzero(new_pass)[new_pass.cumsum() - 1]
    stale_scores = (replay.w_before[began] * run.X[run.updates]).sum(axis=1) + replay.b_before[began]
    tests = {
        "stale-mistakes": (y * stale_scores <= 0) | (y * replay.scores <= 0),
        "updates-on-every-row": run.updates == np.arange(len(y)) % n,
        "label-misses-bias": y * replay.products + replay.b_before <= 0,
        "bias-left-out-of-test": y * replay.products <= 0,
        "bias-subtracted-in-test": y * (replay.products - replay.b_before) <= 0,
        "updates-on-small-scores": y * replay.scores <= 1,
    }
    fitting = [name for name, passed in tests.items() if passed.all()]
    evidence = np.sum(y * replay.scores > 0)
    return fitting[0] if len(fitting) == 1 and evidence >= 3 else None


def listed(rows: np.ndarray) -> str:
    return np.array2string(rows, separator=", ", threshold=12, formatter={"int": str})


def expect_legal_updates(run: Run) -> None:
    """Replay `updates` from zero: each is on a row that was wrong at the time, and they add up to (w, b)."""
    n = len(run.X)
    outside = run.updates[(run.updates < 0) | (run.updates >= n)]
    if outside.size:
        fail(
            f"updates holds {outside[0]}, but the rows are numbered 0 to {n - 1}.",
            got=run.updates,
            mistake="rows-counted-from-one" if run.updates.min() >= 1 and run.updates.max() == n else None,
        )
    X, y = run.X[run.updates], run.y[run.updates]
    replay = Replay(X, y[:, np.newaxis] * X, y)
    if not replay.ends_at(run):
        fail(
            f"Your (w, b) is not what your updates, on rows {listed(run.updates)}, add up to from zero.",
            expected=(replay.w_after, replay.b_after),
            got=(run.w, run.b),
            mistake=wrong_step(run),
            picture=Boundary(run.X, run.y, run.w, run.b),
        )
    needless = np.flatnonzero(y * replay.scores > 0)
    if needless.size:
        k = needless[0]
        w, b = replay.w_before[k], float(replay.b_before[k])
        fail(
            f"updates[{k}] is row {run.updates[k]}, which was not misclassified then: its label is {y[k]} "
            f"and its score was {replay.scores[k]:g}. Earlier updates give w = {w.tolist()} and b = {b:g}.",
            got=run.updates.tolist(),
            mistake=wrong_test(run, replay),
            picture=Boundary(run.X, run.y, w, b, marked=int(run.updates[k])),
        )


def wrong_ending(run: Run) -> str | None:
    """The mistake behind a legal run that ended badly, where a slip in counting cannot explain it."""
    n, count, cap = len(run.X), len(run.updates), run.max_updates
    if not run.wrong_rows.size:
        return "never-reports-convergence" if cap > (count + 2) * n else None
    if count == 0 and cap > n and run.wrong_rows[0] < n - 1 and np.ptp(run.y) > 0:
        return "never-updates"
    if count == cap > 0 and run.wrong_rows.size > 1:
        return "claims-convergence"
    return None


def expect_right_ending(run: Run) -> None:
    """The run stops when the data is separated or the cap is reached, and `converged` tells the truth."""
    count, cap = len(run.updates), run.max_updates
    result = run.w, run.b, run.converged, run.updates
    if count > cap:
        fail(
            f"max_updates is {cap}, but your list of updates holds {count}.",
            got=result,
            mistake="overshoots-the-cap",
        )
    if not run.wrong_rows.size:
        if count < cap and not run.converged:
            fail("Every row is right, so converged should be True.", got=result, mistake=wrong_ending(run))
    elif run.converged or count < cap:
        i = int(run.wrong_rows[0])
        ending = (
            "converged is True" if run.converged else f"You stopped after {count} of {cap} allowed updates"
        )
        fail(
            f"{ending}, but row {i} is still misclassified: "
            f"its label is {run.y[i]} and its score is {run.X[i] @ run.w + run.b:g}.",
            got=result,
            mistake=wrong_ending(run),
            picture=Boundary(run.X, run.y, run.w, run.b, marked=i),
        )


def expect_perceptron(run: Run) -> None:
    expect_legal_updates(run)
    expect_right_ending(run)


@check("perceptron", cases="planted_lines")
def lecture_experiment(student: Student, case: Case) -> None:
    """Points in the plane, labelled by a planted line, end up separated.

    Any line that gets every row right will do. Follow your first few updates by hand, as the handout does.
    """
    expect_perceptron(Run(student, case))


@check("perceptron", cases="capped")
def stops_at_the_cap(student: Student, case: Case) -> None:
    """Every update follows the rule, and there are at most max_updates of them.

    An update is one change of w and b, on one misclassified row. Test the cap before each update, not once a
    pass, and report converged only if every row is right.
    """
    expect_perceptron(Run(student, case))


@check("perceptron", cases="separable")
def converges(student: Student, case: Case) -> None:
    """Separable data ends up separated, within Novikoff's bound.

    An update can spoil a row that was right before, so stop only when all n rows are right at the same time.
    """
    expect_perceptron(Run(student, case))


@check("perceptron", cases="real")
def separates_real_data(student: Student, case: Case) -> None:
    """Real flowers and real handwritten digits end up separated.

    These sets are separable and the cap is above Novikoff's bound, so the run must end with every row right.
    """
    run = Run(student, case)
    if run.wrong_rows.size or not run.converged:  # a true separator earns these points however it was found
        expect_perceptron(run)


@check("xor", cases="xor")
def gives_up_on_xor(student: Student, case: Case) -> None:
    """On XOR the perceptron makes exactly max_updates updates and reports that it did not converge.

    No line separates XOR, so only the cap can end the loop. Carry on even if w and b go round in circles.
    """
    expect_perceptron(Run(student, case))


@check("xor", cases="inseparable")
def gives_up_when_inseparable(student: Student, case: Case) -> None:
    """On other inseparable data it also makes exactly max_updates updates and reports False.

    Some row is always wrong. Stop at the cap, even in the middle of a pass, and return the latest w and b.
    """
    expect_perceptron(Run(student, case))
