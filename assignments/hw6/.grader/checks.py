"""The public checks. Written by `grader build`. Changing this copy changes no grade."""
import itertools
from numbers import Real
import numpy as np
from grader import check, expect, fail, passes, sliding_score, unchanged
from grader.checking.predictions import predictions_in
DRAWS = 4000
KS = (1, 3, 5, 9, 15)


def cleaned(returned, case):
    """An empty table, or one of zeros, would keep any rule. So a known number must be where it was."""
    numbers = case.frame.select_dtypes("number")
    result = expect(returned).dataframe(columns=list(numbers))
    for name in numbers:
        values = expect(result[name], f"the column {name!r}").sequence()
        if not set(numbers[name].dropna()) <= {each for each in values if isinstance(each, Real)}:
            fail(f"The column {name!r} has lost or changed some of its numbers.", got=result)
    return result


@check("clean", cases="indexed_frames")
def keeps_the_index(student, case):
    """The result has the frame's own index, in the same order.

    An index need not be 0, 1, 2 and so on. pandas lines up columns by index, not by position.
    """
    result = cleaned(student.clean(case.frame), case)
    expect(list(result.index), "the index").equals(list(case.frame.index))
    for name, column in case.frame.items():
        for label, value in column.dropna().items():
            place, wanted = (f"{name}={value}", 1) if isinstance(value, str) else (name, value)
            if place in list(result.columns):
                expect(result.at[label, place], f"row {label!r}, column {place!r}").equals(wanted)


@check("clean", cases="indexed_frames")
def leaves_the_frame(student, case):
    """The frame that is passed in is not changed.

    Assigning to a column, or `inplace=True`, changes the caller's table. Start from `frame.copy()`.
    """
    cleaned(unchanged(student.clean, case.frame), case)


def require_winners(student, case):
    model = student.KNNClassifier(case.k)
    model.fit(case.X, case.y)
    labels = expect(model.predict(case.Z), "the prediction").labels(len(case.Z))
    for row, (label, winners) in enumerate(zip(labels, case.winners, strict=True)):
        if label not in winners:
            best = " or ".join(map(repr, winners))
            right = [each[0] for each in case.winners]
            fail(f"Row {row} gets {label!r}, but its neighbours vote for {best}.", expected=right, got=labels)


@check("knn", cases="single_neighbours")
def nearest_row(student, case):
    """With k = 1, each query gets the label of the nearest training row."""
    require_winners(student, case)


@check("knn", cases="clear_votes")
def majority_vote(student, case):
    """Each query gets the most common label among its k nearest rows.

    Each of the k rows has one vote, however near it is.
    """
    require_winners(student, case)


@check("knn", cases="many_labels")
def several_labels(student, case):
    """The vote is right with more than two labels, of any length.

    The winner may have fewer than half of the votes.
    """
    require_winners(student, case)


def answers(model, method, case):
    """Labels or numbers, one or one row for each query. Whether they are right is for other checks."""
    value = expect(getattr(model, method)(case.Z), f"the result of `{method}`")
    if method == "predict_log_proba":
        return value.array((len(case.Z), None))
    return value.labels(len(case.Z)) if case.y.dtype.kind == "U" else value.array((len(case.Z),))


def fitted_answers(kind, method, case):
    """Those of a new model, which must depend on the data."""
    results = []
    for X, y in ((case.X, case.y), (case.old_X, case.old_y)):
        model = kind(*case.settings)
        model.fit(X, y)
        results.append(answers(model, method, case))
    if np.array_equal(*results):
        fail(f"`{method}` gives the same result whatever data the model was fitted to.", got=results[0])
    return results[0]


def require_itself(kind, method, case):
    fitted = expect(kind(*case.settings).fit(case.X, case.y), "the result of `fit`").model()
    expect(answers(fitted, method, case)).equals(fitted_answers(kind, method, case))


def require_forgetting(kind, method, case):
    fresh = fitted_answers(kind, method, case)
    model, other = kind(*case.settings), kind(*case.settings)
    model.fit(case.old_X, case.old_y)
    model.fit(case.X, case.y)
    other.fit(case.old_X, case.old_y)
    expect(answers(model, method, case), "compared with a new model's, the result").equals(fresh)


@check("knn", cases="knn_fits")
def knn_returns_itself(student, case):
    """`fit` returns the model."""
    require_itself(student.KNNClassifier, "predict", case)


@check("knn", cases="knn_fits")
def knn_forgets(student, case):
    """A model knows only the data of its own latest `fit`."""
    require_forgetting(student.KNNClassifier, "predict", case)


@check("linear_regression", cases="linear_fits")
def linear_returns_itself(student, case):
    """`fit` returns the model."""
    require_itself(student.LinearRegression, "predict", case)


@check("linear_regression", cases="linear_fits")
def linear_forgets(student, case):
    """A model knows only the data of its own latest `fit`."""
    require_forgetting(student.LinearRegression, "predict", case)


def require_parts(student, case, *wanted):
    names = ("loss", "grad_w", "grad_b")
    returned = expect(student.logistic_loss(case.w, case.b, case.X, case.y)).items(*names)
    for name, value, right in zip(names, returned, case.answer, strict=True):
        if name in wanted:
            expect(value, name).equals(right, atol=1e-5)


@check("logistic_loss", cases="ordinary_scores")
def mean_loss(student, case):
    """The loss is the mean negative log-likelihood, in natural logarithms."""
    require_parts(student, case, "loss")


@check("logistic_loss", cases="ordinary_scores")
def weight_gradient(student, case):
    """`grad_w` is the gradient of that mean with respect to w."""
    require_parts(student, case, "grad_w")


@check("logistic_loss", cases="ordinary_scores")
def bias_gradient(student, case):
    """`grad_b` is the derivative of that mean with respect to b."""
    require_parts(student, case, "grad_b")


@check("logistic_loss", cases="ordinary_scores")
def loss_and_gradients(student, case):
    require_parts(student, case, "loss", "grad_w", "grad_b")


@check("logistic_regression", cases="descents")
def probabilities(student, case):
    """`predict_proba` gives the probability of 1 under the model's own `coef_` and `intercept_`."""
    model = student.LogisticRegression(case.rate, case.epochs)
    model.fit(case.X, case.y)
    w, b = (
        expect(model.coef_, "coef_").array(case.X.shape[1:]),
        expect(model.intercept_, "intercept_").number(),
    )
    with np.errstate(over="ignore"):
        expect(model.predict_proba(case.Z)).equals(1 / (1 + np.exp(-(case.Z @ w + b))), atol=1e-5)
    if not w.any() and not b and (case.X.T @ (case.y - 0.5)).any():
        fail("The model is still at zero after `fit`.")


@check("logistic_regression", cases="logistic_fits")
def logistic_returns_itself(student, case):
    """`fit` returns the model."""
    require_itself(student.LogisticRegression, "predict_proba", case)


@check("logistic_regression", cases="logistic_fits")
def logistic_forgets(student, case):
    """A model knows only the data of its own latest `fit`.

    Each `fit` starts again at zero.
    """
    require_forgetting(student.LogisticRegression, "predict_proba", case)


@check("naive_bayes", cases="bayes_fits")
def bayes_returns_itself(student, case):
    """`fit` returns the model."""
    require_itself(student.NaiveBayes, "predict_log_proba", case)


@check("naive_bayes", cases="bayes_fits")
def bayes_forgets(student, case):
    """A model knows only the data of its own latest `fit`."""
    require_forgetting(student.NaiveBayes, "predict_log_proba", case)


def draw(model, label, features):
    rows = expect(model.sample(label, DRAWS), "the sample").array((DRAWS, features))
    if not np.isin(rows, (0, 1)).all():
        fail("The sample should hold only 0 and 1.", got=rows[:5])
    return rows.astype(int)


def logit(chance):
    return np.log(chance / (1 - chance))


def require_own_probabilities(model, rows, y, label, chances):
    """The model learned wrong probabilities, and samples from those. Its posterior shows their odds."""
    classes, features = sorted(set(y.tolist())), len(chances)
    queries = np.vstack([np.zeros(features), np.eye(features)])
    posterior = expect(model.predict_log_proba(queries)).array((features + 1, 2))
    odds = posterior[:, classes.index(label)] - posterior[:, 1 - classes.index(label)]
    learned = odds[1:] - odds[0]
    if np.abs(learned).max() < 0.5 or np.allclose(learned, 2 * logit(chances), atol=0.05):
        fail("The model learned nothing, or the right probabilities.")
    shares = np.array(
        [rows.mean(axis=0), draw(model, classes[1 - classes.index(label)], features).mean(axis=0)]
    )
    if np.abs(shares - 0.5).max() > 0.495:
        fail("A feature hardly varies.")
    spread = np.sqrt((1 / (DRAWS * shares * (1 - shares))).sum(axis=0))
    if (np.abs(logit(shares[0]) - logit(shares[1]) - learned) > 7 * spread).any():
        fail("The rows do not follow the model.")


def sampled(student, alpha, X, y, label, chances, **_):
    """The model, its rows, and the probabilities to judge them by. A mistake in `fit` is not charged again."""
    model = student.NaiveBayes(alpha)
    model.fit(X, y)
    rows = draw(model, label, len(chances))
    is_right = passes(require_frequencies, rows, chances)
    if not is_right and passes(require_own_probabilities, model, rows, y, label, chances):
        chances = rows.mean(axis=0)
    return model, rows, chances


def require_frequencies(rows, chances):
    for feature, chance in enumerate(chances):
        expect(rows[:, feature], f"the values of feature {feature}").follows(
            [1 - chance, chance], draws=DRAWS
        )


@check("sampling", cases="large_populations")
def feature_frequencies(student, case):
    """Each feature is 1 as often as the class's probability says, whatever the row before was."""
    model, rows, chances = sampled(student, **vars(case))
    require_frequencies(rows, chances)
    expect(model.sample(case.label, 1), "a sample of one row").array((1, len(case.chances)))


@check("sampling", cases="large_populations")
def independent_features(student, case):
    """The features of a row are drawn independently of each other.

    Every entry needs a random number of its own. Copying training rows keeps their features together.
    """
    _, rows, chances = sampled(student, **vars(case))
    outcomes = itertools.product((0, 1), repeat=len(case.chances))
    joint = {row: np.prod(np.where(row, chances, 1 - chances)) for row in outcomes}
    expect(list(map(tuple, rows.tolist())), "the rows").follows(joint, draws=DRAWS)


@check("sampling", cases="small_populations")
def smoothed_draws(student, case):
    """The probabilities are the smoothed ones, so a value that a class never had is still drawn."""
    model, rows, chances = sampled(student, **vars(case))
    if passes(require_frequencies, rows, chances):
        return
    if passes(lambda: expect(model.predict_log_proba(case.X)).equals(case.posterior, atol=1e-5)):
        require_frequencies(rows, case.chances)
    # The model itself is wrong, which `naive_bayes` charges for. So try data on which smoothing does not matter.
    require_frequencies(*sampled(student, **case.large)[1:])


@check("model_selection", cases="validation_errors")
def error_rates(student, case):
    """`validation_errors` has the error rate on the validation rows for each k.

    Fit to `train` alone, with all five features as they are. An error rate is the share of rows that are wrong.
    """
    if passes(expect(student.validation_errors).equals, None):
        fail("`validation_errors` is still None.")
    errors = expect(student.validation_errors, "`validation_errors`").mapping()
    if any(k not in errors for k in KS):
        fail("`validation_errors` needs the whole numbers 1, 3, 5, 9 and 15 as its keys.", got=list(errors))
    for k, right in case.errors.items():
        # The right value is not shown, as it could simply be typed in.
        if abs((error := expect(errors[k], f"the error for k = {k}").number()) - right) > 1e-4:
            fail(f"The error rate for k = {k} is not {error:g}.", got=errors)


@check("contest", cases="test_rows")
def accuracy(student, case):
    """The predictions are right more often than the majority vote.

    Look at each feature's scale, and at which features matter.
    """
    predicted = predictions_in(student, case.ids, ["sound", "cracked"])
    right = np.mean([predicted[id] == label for id, label in case.labels.items()])
    return sliding_score("accuracy", right, zero_at=0.6, full_at=0.9, leaderboard=True)
