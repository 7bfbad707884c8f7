"""Reading the files that a majority-vote program writes."""

import pytest

from grader.checking.failing import CheckFailed
from grader.checking.outputs import labels_in, numbers_in
from grader.checking.student import ProgramRun

KEYS = ["error(train)", "error(test)"]


@pytest.mark.parametrize(
    "text", [b"1\n0\n", b"1\r\n0", b"1.000000000000000000e+00\n-0.0\n\n", b" 1 \r\r\n0\r\r\n"]
)
def test_labels_are_read_as_numbers(text):
    assert labels_in(ProgramRun({"out": text}), "out", 2) == [1, 0]


@pytest.mark.parametrize(
    ("text", "reason"),
    [(b"1\n", "one label for each row"), (b"1\nnan", "Line 2"), (b"0.5\n1", "Line 1"), (b"[1, 0]", "Line 1")],
)
def test_other_labels_fail_with_the_reason(text, reason):
    with pytest.raises(CheckFailed, match=reason):
        labels_in(ProgramRun({"out": text}), "out", 2)


def test_numbers_are_found_by_key():
    run = ProgramRun({"out": b"error(test):2.5e-1\r\nerror(train) : -0.0"})
    assert list(numbers_in(run, "out", KEYS).items()) == [("error(train)", 0), ("error(test)", 0.25)]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (b"error(train): 0.5", "no line `error.test.: NUMBER`"),
        (b"error(train): 0.5error(test): 0.5", "Line 1"),
        (b"error(train): 0.5\nerror(test): inf", "Line 2"),
        (b"error(train): 0.5\nerror(train): 0.5", "more than one line"),
    ],
)
def test_other_metrics_fail_with_the_reason(text, reason):
    with pytest.raises(CheckFailed, match=reason):
        numbers_in(ProgramRun({"out": text}), "out", KEYS)
