"""The checks of hw1 that take more than comparing with the solution's answer."""

import itertools
import math
from collections.abc import Callable
from typing import Any

from grader import Callback, Case, Curves, Function, Student, check, expect, fail, passes
from grader.checking.failing import CheckFailed
from grader.checking.outputs import TOLERANCE, labels_in, numbers_in
from grader.checking.student import ProgramRun

# neg_sin


def sine_mistake(x: float, got: float) -> str | None:
    """Recognises a Taylor series around 0, π or 2π that is cut short, at any length."""
    for centre, sign in [(0, -1), (math.pi, 1), (math.tau, -1)]:
        terms = (
            sign * (-1) ** k * (x - centre) ** (2 * k + 1) / math.factorial(2 * k + 1) for k in range(13)
        )
        if any(math.isclose(got, total, abs_tol=1e-11) for total in [*itertools.accumulate(terms)][1:]):
            return "too-few-terms"
    return "sine-rounded" if any(got == round(-math.sin(x), digits) for digits in range(2, 6)) else None


def compare_sine(student: Student, x: float, within: float, signed: bool = True) -> None:
    got, wanted = expect(student.neg_sin(x)).number(), 0 - math.sin(x)  # 0.0, not -0.0, at zero
    gap = abs(got - wanted) if signed else abs(abs(got) - abs(wanted))
    if gap > within:
        message = f"neg_sin({x}) is off by {abs(got - wanted):.3g}, and may be off by 1e-6 at most."
        fail(message, expected=wanted, got=got, mistake=sine_mistake(x, got))


@check("neg_sin", cases="small_angles")
def sine_of_small_angles(student: Student, case: Case) -> None:
    """Angles up to 1 are right to three decimals.

    x is in radians, and the target is minus the sine. For x = 1, compare your running totals with the handout's.
    """
    compare_sine(student, case.x, within=1e-3)


@check("neg_sin", cases="whole_turn")
def sine_curve(student: Student, case: Case) -> None:
    """The curve has the right shape between 0 and 2π.

    Plot your function beside minus the sine, and see where the two part.
    """
    got = curve("neg_sin", student.neg_sin, case.xs)
    wanted = [-math.sin(x) for x in case.xs]
    if (at := worst(got, wanted, within=0.05)) is not None:
        x = case.xs[at]
        student.neg_sin(x)  # so that the calls shown to the student end with this one
        fail(
            f"neg_sin({x}) is off by {abs(got[at] - wanted[at]):.3g}.",
            expected=wanted[at],
            got=got[at],
            picture=Curves(case.xs, wanted, got),
            mistake=sine_mistake(x, got[at]),
        )


@check("neg_sin", cases="inner_angles")
def sine_digits(student: Student, case: Case) -> None:
    """The size of the result is right to within 1e-6.

    Compare with math.sin at many points, outside neg_sin, and see where the error is largest.
    """
    compare_sine(student, case.x, within=1e-6, signed=False)


@check("neg_sin", cases="inner_angles")
def sine_exactly(student: Student, case: Case) -> None:
    """The result is right to within 1e-6."""
    compare_sine(student, case.x, within=1e-6)


def curve(name: str, g: Callable[[float], Any], xs: list[float]) -> list[float]:
    answers = [g(x) for x in xs]
    return [expect(answer, f"{name}({x})").number() for x, answer in zip(xs, answers, strict=True)]


def worst(got: list[float], wanted: list[float], within: float) -> int | None:
    gaps = [abs(a - b) for a, b in zip(got, wanted, strict=True)]
    return gaps.index(max(gaps)) if max(gaps) > within else None


# approximate


def approximation(student: Student, case: Case, most_calls: int) -> Callable[[float], Any]:
    """Counting calls is slow, so only a few cases do. They stop `return f` from passing."""
    f = Callback(case.f) if case.counted else Function(case.f)
    g = expect(student.approximate(f, case.budget), "the result of approximate").function()
    if not isinstance(f, Callback):
        return g
    calls = f.calls
    if calls > most_calls:
        fail(f"f was called {calls} times, and the budget is {case.budget}.", mistake="over-budget")

    def watched(x: float) -> Any:
        answer = g(x)
        if f.calls > calls:
            fail("The function that you return calls f.", mistake="f-called-late")
        return answer

    return watched


def compare_with_f(g: Callable[[float], Any], source: str, xs: list[float]) -> None:
    got, wanted = curve("g", g, xs), list(map(Function(source), xs))
    if (at := worst(got, wanted, within=0.01)) is not None:
        x = xs[at]
        nearby = curve("g", g, [x - 0.005, x + 0.005]) if 0.1 <= x <= 6.2 else []
        wrong = [x for x, a, b in zip(xs, got, wanted, strict=True) if abs(a - b) > 0.01]
        mistake = None
        if len(wrong) > 1 and wrong[0] > 1 and wrong == xs[-len(wrong) :] != xs:
            mistake = "far-end-not-sampled"
        elif got[at] in nearby and len(set(got)) > len(got) / 2:
            mistake = "staircase"
        g(x)  # so that the calls shown to the student end with this one
        fail(
            f"g({x}) is off by {abs(got[at] - wanted[at]):.3g}, and may be off by 0.01 at most.",
            expected=wanted[at],
            got=got[at],
            picture=Curves(xs, wanted, got),
            mistake=mistake,
        )


def require_some_likeness(g: Callable[[float], Any], case: Case) -> list[float]:
    """Accuracy has checks of its own, but a g that is nowhere near f earns nothing."""
    got, f = curve("g", g, case.xs), Function(case.f)
    if all(abs(value - f(x)) > 0.06 for x, value in zip(case.xs, got, strict=True)):
        compare_with_f(g, case.f, case.xs)
    return got


def follow(student: Student, case: Case) -> None:
    # A miscount is charged by `within_budget` alone. Ignoring the budget is not sampling at all.
    compare_with_f(approximation(student, case, most_calls=5 * case.budget), case.f, case.xs)


@check("approximate", cases="gentle_functions")
def follows_gentle_f(student: Student, case: Case) -> None:
    """The returned function stays within 0.01 of an f that changes slowly.

    Store samples of f from the whole interval, and answer from those that are nearest to x.
    """
    follow(student, case)


@check("approximate", cases="steep_functions")
def follows_steep_f(student: Student, case: Case) -> None:
    """The returned function stays within 0.01 of a steep f.

    Between two samples, a straight line should be followed exactly. Try f(x) = 100x halfway between two.
    """
    follow(student, case)


@check("approximate", cases="bent_functions")
def follows_bends(student: Student, case: Case) -> None:
    """The returned function stays within 0.01 of an f that bends as much as is allowed.

    A wave or a narrow bump can be anywhere. What does the handout's bound give for your widest gap?
    """
    follow(student, case)


@check("approximate", cases="counted_functions")
def within_budget(student: Student, case: Case) -> None:
    """f is called at most `budget` times, and only before approximate returns.

    Every call counts, even a second one at the same x, and n gaps have n + 1 ends.
    """
    require_some_likeness(approximation(student, case, most_calls=case.budget), case)


@check("approximate", cases="function_pairs")
def two_approximations(student: Student, case: Case) -> None:
    """An approximation still works after another has been made, and for x in any order.

    Each call of approximate needs samples of its own, in a local variable.
    """
    first, second = Case(**case.first), Case(**case.second)
    g = approximation(student, first, most_calls=5 * first.budget)
    before = require_some_likeness(g, first)
    require_some_likeness(approximation(student, second, most_calls=5 * second.budget), second)
    after = curve("g", g, first.xs[::-1])[::-1]
    if (at := worst(after, before, within=1e-9)) is not None:
        fail(f"The first g gave {before[at]:.6g} at {first.xs[at]}, and later gives {after[at]:.6g} there.")


# The classifiers


def compare_with_allowed(model: Any, case: Case) -> None:
    model.train(case.X, case.y)
    labels = expect(model.predict(case.rows), "the result of predict").labels(len(case.rows))
    for row, label, allowed in zip(case.rows, labels, case.allowed, strict=True):
        expect(label, f"the prediction for {row}").one_of(allowed)


# In the next two, the tables have no label in common. So a leak shows, however well or badly the model votes.


def predictions(model: Any, rows: list[Any]) -> list[Any]:
    """With None for whatever is not a label."""
    answers = map(expect, expect(model.predict(rows), "the result of predict").sequence())
    return [answer.text() if passes(answer.text) else None for answer in answers]


def require_no_leak(answers: list[Any], other: Case, model: str, mistake: str) -> None:
    for label in answers:
        if label in other.y:
            fail(f"{model} predicts {label!r}, which only the other table has.", mistake=mistake)


def require_own_labels(answers: list[Any], own: Case) -> None:
    for label in answers or [None]:
        expect(label, "each prediction").one_of(set(own.y))


def on_other_rows(model: Any, other: Case) -> list[Any]:
    """Nothing if the model fails on rows that it has not seen, which has a check of its own."""
    try:
        return predictions(model, [*other.X, ("new", "new")])
    except CheckFailed as failure:
        if failure.verdict != "raised" or failure.fatal:
            raise
        return []


def try_retraining(model: Any, case: Case, mistake: str) -> None:
    first, second = Case(**case.first), Case(**case.second)
    model.train(first.X, first.y)
    model.predict(first.X)
    model.train(second.X, second.y)
    answers, again = predictions(model, second.X), predictions(model, second.X)
    require_no_leak(
        answers + on_other_rows(model, first), first, "After a second training, the model", mistake
    )
    require_own_labels(answers, second)
    if again != answers:
        fail("Two calls of predict on the same rows give different answers.")


def try_side_by_side(make: Callable[[int], Any], case: Case, mistake: str) -> None:
    first, second = Case(**case.first), Case(**case.second)
    one = make(first.feature)
    one.train(first.X, first.y)
    before = predictions(one, first.X)
    two = make(second.feature)
    two.train(second.X, second.y)
    from_two, after = predictions(two, second.X), predictions(one, first.X)
    require_no_leak(after, second, "The first model", mistake)
    require_no_leak(from_two, first, "The second model", mistake)
    require_own_labels(from_two, second)
    if after != before:
        fail("The first model's predictions change once a second model has been trained.")
    if strangers := on_other_rows(two, first):
        require_no_leak(strangers, first, "The second model", mistake)
        require_no_leak(on_other_rows(one, second), second, "The first model", mistake)


@check("majority_vote", cases="two_way_votes")
def vote_allowed(student: Student, case: Case) -> None:
    """Every row gets a label with the most votes."""
    compare_with_allowed(student.MajorityVote(), case)


@check("majority_vote", cases="tables_in_turn")
def vote_retrained(student: Student, case: Case) -> None:
    """Training again forgets the earlier votes.

    Start counting from nothing in train, not only in __init__.
    """
    try_retraining(student.MajorityVote(), case, "votes-carried-over")


@check("majority_vote", cases="tables_side_by_side")
def vote_two_models(student: Student, case: Case) -> None:
    """Two majority votes share nothing.

    Store what is learned on self. A global variable, or one set on the class, belongs to every model.
    """
    try_side_by_side(lambda _: student.MajorityVote(), case, "vote-shared")


@check("memorizer", cases="seen_rows")
def memorizer_allowed(student: Student, case: Case) -> None:
    """Every row gets a label that the rules allow."""
    compare_with_allowed(student.Memorizer(), case)


@check("memorizer", cases="tables_in_turn")
def memorizer_retrained(student: Student, case: Case) -> None:
    """Training again forgets the earlier rows.

    Start from an empty memory in train, not only in __init__.
    """
    try_retraining(student.Memorizer(), case, "rows-carried-over")


@check("memorizer", cases="tables_side_by_side")
def memorizer_two_models(student: Student, case: Case) -> None:
    """Two memorizers share nothing.

    A dictionary made in the class body, or as a default argument, belongs to every model.
    """
    try_side_by_side(lambda _: student.Memorizer(), case, "memory-shared")


@check("stump", cases="two_branches")
def stump_allowed(student: Student, case: Case) -> None:
    """Every row gets a label that the rules allow."""
    compare_with_allowed(student.DecisionStump(case.feature), case)


@check("stump", cases="tables_in_turn")
def stump_retrained(student: Student, case: Case) -> None:
    """Training again forgets the earlier branches.

    Start from no branches in train, not only in __init__.
    """
    try_retraining(student.DecisionStump(case.first["feature"]), case, "branches-carried-over")


@check("stump", cases="tables_side_by_side")
def stump_two_models(student: Student, case: Case) -> None:
    """Two stumps share nothing.

    Keep the feature and the branches on self. A dictionary made in the class body belongs to every model.
    """
    try_side_by_side(student.DecisionStump, case, "branches-shared")


# The program

STALE = "This line is left from an earlier run.\n" * 30
PLAIN = Case(
    names=["train.tsv", "test.tsv", "train_out.txt", "test_out.txt", "metrics.txt"],
    train="sun\twind\tbike\n" + "0\t1\t1\n" * 2 + "1\t1\t0\n" * 5,
    test="sun\twind\tbike\n" + "0\t1\t0\n" + "1\t0\t1\n" * 2,
    vote=0,
    sizes=[7, 3],
    shares_of_ones=[2 / 7, 2 / 3],
)


def run_majority_vote(student: Student, case: Case, stale: bool = False) -> ProgramRun:
    train, test, *outputs = case.names
    files = {train: case.train, test: case.test} | dict.fromkeys(outputs if stale else [], STALE)
    return student.run_program(case.names, files=files, outputs=outputs)


def written_labels(run: ProgramRun, name: str) -> list[int]:
    """However many there are, but at least one."""
    return labels_in(run, name, max(1, len(list(filter(None, run.lines(name))))))


def compare_vote(run: ProgramRun, case: Case) -> None:
    for name in case.names[2:4]:
        for index, label in enumerate(written_labels(run, name)):
            if label != case.vote:
                fail(
                    f"The prediction is not right on line {index + 1} of {name}.",
                    expected=case.vote,
                    got=label,
                )


def compare_rows(run: ProgramRun, case: Case) -> None:
    for name, size in zip(case.names[2:4], case.sizes, strict=True):
        labels_in(run, name, size)


def compare_metrics(run: ProgramRun, case: Case) -> None:
    """The error of the program's own vote will do, since a wrong vote is charged elsewhere."""
    numbers = numbers_in(run, case.names[4], ["error(train)", "error(test)"])
    for (key, got), name, ones in zip(numbers.items(), case.names[2:4], case.shares_of_ones, strict=True):
        own = set(written_labels(run, name)) if passes(written_labels, run, name) else set()
        if all(abs(got - abs(vote - ones)) > TOLERANCE for vote in {case.vote} | (own & {0, 1})):
            error = abs(case.vote - ones)
            mistake = None
            if any(got == round(error, digits) for digits in (2, 3)):
                mistake = "metrics-rounded"
            elif len(set(numbers.values())) == 1 and got in (
                round(abs(case.vote - p), 6) for p in case.shares_of_ones
            ):
                mistake = "same-error-twice"
            message = f"The error rate is not right after `{key}` in {case.names[4]}."
            fail(message, expected=error, got=got, mistake=mistake)


def require_some_answer(run: ProgramRun, case: Case) -> None:
    """So that well-formed files with nothing right in them earn nothing."""
    if not passes(compare_metrics, run, case):
        compare_vote(run, case)


@check("majority_vote_program", cases="clear_files")
def program_vote(student: Student, case: Case) -> None:
    """Both label files predict the majority of the training labels.

    The label is the last column, and the test labels have no vote.
    """
    compare_vote(run_majority_vote(student, case), case)


@check("majority_vote_program", cases="clear_files")
def program_rows(student: Student, case: Case) -> None:
    """Each label file has one line for each row of its table.

    The header is not a row, and every other line is.
    """
    run = run_majority_vote(student, case)
    compare_rows(run, case)
    require_some_answer(run, case)


@check("majority_vote_program", cases="clear_files")
def program_metrics(student: Student, case: Case) -> None:
    """The metrics file holds the training and the test error.

    Each is the share of that file's labels that differ from your prediction, written with six decimals.
    """
    compare_metrics(run_majority_vote(student, case), case)


@check("majority_vote_program", cases="rerun_files")
def program_replaces(student: Student, case: Case) -> None:
    """Output files that already exist are replaced.

    Mode "w" empties a file when it is opened. Mode "a" adds to its end.
    """
    run = run_majority_vote(student, case, stale=True)
    for name in case.names[2:]:
        text = run.text(name)
        if STALE.splitlines()[0] in text:
            mistake = "outputs-appended" if text.startswith(STALE) and text != STALE else None
            fail(f"{name} existed before the run, and its old lines are still there.", mistake=mistake)
    require_some_answer(run, case)


@check("majority_vote_program", cases="clear_files")
def program_in_full(student: Student, case: Case) -> None:
    """All three files are right."""
    run = run_majority_vote(student, case)
    compare_vote(run, case)
    for compare in (compare_rows, compare_metrics):
        # What is wrong on a plain file too is charged by its own check.
        if not passes(compare, run, case) and passes(compare, run_majority_vote(student, PLAIN), PLAIN):
            compare(run_majority_vote(student, case), case)
