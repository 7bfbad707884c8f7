"""The public checks. Written by `grader build`. Changing this copy changes no grade."""
from grader import Case, Student, check, expect, repeated, unchanged


def expect_draws(student: Student, case: Case) -> None:
    tokens = repeated(student.sample, case.logits, case.temperature, case.top_k, times=case.draws)
    expect(tokens, "the tokens").follows(case.chances, draws=case.draws)


@check("sample", cases="plain_draws")
def follows_the_softmax(student: Student, case: Case) -> None:
    """At temperature 1, each token comes as often as its softmax says.

    `torch.multinomial` takes probabilities, and `Categorical` takes either: apply softmax exactly once. Do not set a
    seed inside `sample`.
    """
    expect_draws(student, case)


@check("sample", cases="tempered_draws")
def uses_the_temperature(student: Student, case: Case) -> None:
    """A low temperature favours the largest logits, and a high one evens the chances out.

    Divide the logits by the temperature before the softmax.
    """
    expect_draws(student, case)


@check("sample", cases="cut_draws")
def keeps_the_top_k(student: Student, case: Case) -> None:
    """Each of the `top_k` largest logits can be drawn, and no other.

    A logit set to 0 still has a chance; one set to -inf has none.
    """
    expect_draws(student, case)


@check("sample", cases="tempered_cut_draws")
def does_both(student: Student, case: Case) -> None:
    """The temperature and `top_k` work together."""
    expect_draws(student, case)


@check("sample", cases="watched_draws")
def leaves_the_logits(student: Student, case: Case) -> None:
    """sample leaves the logits unchanged.

    `logits /= t` and `logits[i] = ...` change the caller's tensor.
    """
    unchanged(student.sample, case.logits, case.temperature, case.top_k)
    tokens = repeated(student.sample, case.logits, case.temperature, len(case.logits), times=case.draws)
    assert len({expect(token, "the token").integer() for token in tokens}) > 1, (
        "Every draw gave the same token."
    )
