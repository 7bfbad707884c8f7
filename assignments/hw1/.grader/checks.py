"""The public checks. Written by `grader build`. Changing this copy changes no grade."""
from collections.abc import Callable
from typing import Any
from grader import Callback, Case, Curves, Function, Student, check, expect, fail
from grader.checking.outputs import TOLERANCE, labels_in, numbers_in


def compare_curves(
    name: str, g: Callable[[float], Any], xs: list[float], wanted: list[float], within: float
) -> None:
    answers = [g(x) for x in xs]
    got = [expect(answer, f"{name}({x})").number() for x, answer in zip(xs, answers, strict=True)]
    gaps = [abs(a - b) for a, b in zip(got, wanted, strict=True)]
    worst = gaps.index(max(gaps))
    if gaps[worst] > within:
        g(xs[worst])  # so that the calls shown to the student end with this one
        fail(
            f"{name}({xs[worst]}) is off by {gaps[worst]:.3g}, and may be off by {within:g} at most. "
            f"It is too far off at {sum(gap > within for gap in gaps)} of the {len(xs)} points tried.",
            expected=wanted[worst],
            got=got[worst],
            picture=Curves(xs, wanted, got),
        )


def compare_sine(student: Student, case: Case) -> None:
    expect(student.neg_sin(case.x), "the result").equals(case.expected, rel=0, atol=1e-6)


@check("neg_sin", cases="small_angles")
def sine_of_small_angles(student: Student, case: Case) -> None:
    """Angles from 0 to 1.5 are right.

    x is in radians, and the target is minus the sine. Work out your first three terms by hand for x = 1,
    and compare them with the handout's.
    """
    compare_sine(student, case)


@check("neg_sin", cases="whole_turn")
def sine_curve(student: Student, case: Case) -> None:
    """The curve is right from 0 to 2π.

    A series is worst far from its centre. Add terms, or use the symmetry of the sine to bring x nearer to 0.
    """
    compare_curves("neg_sin", student.neg_sin, case.xs, case.expected, within=1e-6)


def approximation(student: Student, f: Function, budget: int) -> Any:
    return expect(student.approximate(f, budget), "the result of approximate").function()


def compare_with_f(g: Callable[[float], Any], source: str, xs: list[float]) -> None:
    compare_curves("g", g, xs, list(map(Function(source), xs)), within=0.01)


def without_calling(f: Callback, g: Callable[[float], Any]) -> Callable[[float], Any]:
    calls_so_far = f.calls

    def watched(x: float) -> Any:
        answer = g(x)
        if f.calls > calls_so_far:
            fail("The function that you return calls f.", mistake="f-called-late")
        return answer

    return watched


@check("approximate", cases="unknown_functions")
def close_to_f(student: Student, case: Case) -> None:
    """The returned function stays within 0.01 of f.

    f may be steep, or have a narrow bump anywhere. Spread the whole budget over the interval, both ends
    included, and check what your function does between two samples, at 0 and at 2π. Do not round x.
    """
    # Counting calls is slow, so only a few cases do. They stop `return f` from passing.
    if case.counted:
        f = Callback(case.f)
        g = without_calling(f, approximation(student, f, case.budget))
    else:
        g = approximation(student, Function(case.f), case.budget)
    compare_with_f(g, case.f, case.xs)


@check("approximate", cases="counted_functions")
def within_budget(student: Student, case: Case) -> None:
    """It gets there with at most `budget` calls of f, all made before it returns.

    Every call counts, even a second one at the same x. Store the samples, and remember that n gaps have
    n + 1 ends.
    """
    f = Callback(case.f)
    g = approximation(student, f, case.budget)
    if f.calls > case.budget:
        fail(f"f was called {f.calls} times, and the budget is {case.budget}.", mistake="over-budget")
    compare_with_f(without_calling(f, g), case.f, case.xs)


def compare_number(answer: Any, what: str, case: Case) -> None:
    expect(answer, what).equals(float(case.expected), atol=1e-9)


@check("losses", cases="number_pairs")
def squared(student: Student, case: Case) -> None:
    """squared_loss is the square of the difference.

    It takes two numbers, whole or not. In Python a power is written **, not ^. Do not round or halve.
    Two large numbers that are close still differ.
    """
    compare_number(student.squared_loss(case.y, case.y_hat), "the loss", case)


@check("losses", cases="label_pairs")
def zero_one(student: Student, case: Case) -> None:
    """zero_one_loss is 1 for different labels and 0 for equal ones.

    Labels are strings or whole numbers. Compare them as they are, by value, without converting them.
    """
    expect(student.zero_one_loss(case.y, case.y_hat), "the loss").equals(case.expected)


@check("error_rate", cases="prediction_lists")
def share_of_mistakes(student: Student, case: Case) -> None:
    """The error rate is the share of predictions that are wrong.

    Compare the lists position by position, first to last, and divide by their length. Do not round.
    """
    compare_number(student.error_rate(case.y, case.y_hat), "the error rate", case)


@check("true_error", cases="known_distributions")
def chance_of_a_mistake(student: Student, case: Case) -> None:
    """The true error is the total probability of the examples that h gets wrong.

    Each entry counts by its own probability, however small, and the same x may be in several entries.
    """
    compare_number(student.true_error(Function(case.h), case.distribution), "the true error", case)
Lesson = dict[str, Any]


def compare_labels(predicted: Any, lesson: Lesson, when: str = "") -> None:
    rows = lesson["rows"]
    labels = expect(predicted, "the result of predict").labels(len(rows))
    for index, (label, allowed) in enumerate(zip(labels, lesson["allowed"], strict=True)):
        if label not in allowed:
            problem = f"The prediction{when} for row {index}, {rows[index]},"
            if len(allowed) == 1:
                fail(f"{problem} is not right.", expected=allowed[0], got=label)
            fail(f"{problem} should be one of {allowed}.", got=label)


def train_and_predict(model: Any, lesson: Lesson) -> Any:
    model.train(lesson["X"], lesson["y"])
    return model.predict(lesson["rows"])


def try_once(model: Any, case: Case) -> None:
    compare_labels(train_and_predict(model, vars(case)), vars(case))


def try_retraining(model: Any, case: Case) -> None:
    before, after = train_and_predict(model, case.first), train_and_predict(model, case.second)
    again = model.predict(case.second["rows"])
    compare_labels(before, case.first, " after the first training")
    compare_labels(after, case.second, " after the second training")
    compare_labels(again, case.second, " from the last call of predict")


def try_side_by_side(first: Any, second: Any, case: Case) -> None:
    first.train(case.first["X"], case.first["y"])
    from_second = train_and_predict(second, case.second)
    from_first = first.predict(case.first["rows"])
    compare_labels(from_second, case.second, " of the second model")
    compare_labels(from_first, case.first, " of the first model")


@check("majority_vote", cases="clear_votes")
def vote_winner(student: Student, case: Case) -> None:
    """Every row gets the most common training label.

    Labels can be any strings, however long, and there can be one, two or many. The winner needs the most
    votes, not more than half. Return one label for each row given to predict.
    """
    try_once(student.MajorityVote(), case)


@check("majority_vote", cases="votes_in_turn")
def vote_retrained(student: Student, case: Case) -> None:
    """Training again forgets the earlier votes.

    Start counting from nothing in train, not only in __init__. predict should change nothing.
    """
    try_retraining(student.MajorityVote(), case)


@check("memorizer", cases="seen_rows")
def memorizer_seen(student: Student, case: Case) -> None:
    """A row from the training data gets its own label.

    Rows match only when every value is the same, in the same place. Joining the values into one string can
    make different rows look alike; a tuple can be a dictionary key as it is.
    """
    try_once(student.Memorizer(), case)


@check("memorizer", cases="unseen_rows")
def memorizer_unseen(student: Student, case: Case) -> None:
    """Any other row gets the most common training label.

    A row that nearly matches is still unseen. Every training row has a vote, repeated rows included.
    """
    try_once(student.Memorizer(), case)


@check("memorizer", cases="memories_in_turn")
def memorizer_two_models(student: Student, case: Case) -> None:
    """Two memorizers share nothing.

    Make a new dictionary or list on self. One made in the class body, or as a default argument, belongs to
    every model.
    """
    try_side_by_side(student.Memorizer(), student.Memorizer(), case)


@check("stump", cases="seen_values")
def stump_branches(student: Student, case: Case) -> None:
    """Each value of the feature gets the most common label among its own rows.

    Features are counted from 0. A feature can have any number of values, each holds its own vote, and
    several of them may elect the same label.
    """
    try_once(student.DecisionStump(case.feature), case)


@check("stump", cases="unseen_values")
def stump_unseen(student: Student, case: Case) -> None:
    """A value not seen in training gets the most common training label.

    Take that vote over all the training rows, not over the branches.
    """
    try_once(student.DecisionStump(case.feature), case)


@check("stump", cases="stumps_side_by_side")
def stump_two_models(student: Student, case: Case) -> None:
    """Two stumps share nothing.

    Keep the feature and the branches on self. A dictionary made in the class body belongs to every model.
    """
    first, second = (student.DecisionStump(lesson["feature"]) for lesson in (case.first, case.second))
    try_side_by_side(first, second, case)


def run_majority_vote(student: Student, case: Case) -> Any:
    train, test, *outputs = case.names
    files = {train: case.train, test: case.test, **case.old_outputs}
    return student.run_program(case.names, files=files, outputs=outputs)


def require_replaced(run: Any, name: str, case: Case) -> None:
    if name in case.old_outputs and run.text(name).startswith(case.old_outputs[name]):
        fail(f"{name} was there before your program ran, and its old lines are still in it. Replace them.")


def compare_label_files(run: Any, case: Case) -> None:
    for name, size in zip(case.names[2:4], case.sizes, strict=True):
        require_replaced(run, name, case)
        for index, label in enumerate(labels_in(run, name, size)):
            if label != case.vote:
                fail(f"Prediction {index + 1} in {name} is not right.", expected=case.vote, got=label)


def compare_metrics(run: Any, case: Case) -> None:
    name = case.names[4]
    require_replaced(run, name, case)
    numbers = numbers_in(run, name, ["error(train)", "error(test)"])
    for (key, number), error in zip(numbers.items(), case.errors, strict=True):
        expect(number, f"{key} in {name}").equals(error, rel=0, atol=TOLERANCE)


@check("majority_vote_program", cases="clear_files")
def program_labels(student: Student, case: Case) -> None:
    """Both label files hold the training majority, once for each row.

    The header is not a row, and the label is the last column. The test labels have no vote, and a file may
    hold only zeros or only ones. Try a long file too: a count kept in 8 bits cannot pass 255. Replace an
    output file that exists already.
    """
    compare_label_files(run_majority_vote(student, case), case)


@check("majority_vote_program", cases="clear_files")
def program_metrics(student: Student, case: Case) -> None:
    """The metrics file holds the training and the test error.

    Each is the share of that file's labels that differ from the training majority. Write six decimals, in
    the two lines that the handout shows, in place of any older ones. Try a file of over a thousand rows too.
    """
    compare_metrics(run_majority_vote(student, case), case)


@check("majority_vote_program", cases="tied_files")
def program_tied(student: Student, case: Case) -> None:
    """A tie goes to 1.

    With as many ones as zeros, predict 1 whichever comes first. Python's round(0.5) is 0, and np.argmax
    picks the first of equals.
    """
    run = run_majority_vote(student, case)
    compare_label_files(run, case)
    compare_metrics(run, case)
