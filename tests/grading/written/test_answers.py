from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.course.manifest import Ask
from grader.grading.written.answers import AnswerSheet, Unreadable

NUMBER, BOOLEAN = Ask("", "number", 1), Ask("", "boolean", 1)


@pytest.mark.parametrize(
    "line", ["a: 0.25", "a: 1/4", "a: 25%", "a: 0,25", "a:.25", "A = '1 / 4' # yes", "a:\t2.5e-1"]
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_one_number_in_many_spellings(line, encoding):
    assert AnswerSheet(f"{line}\r\nb: [broken\r\n".encode(encoding)).answer("a", NUMBER) == Fraction(1, 4)


def test_a_pasted_code_fence_is_no_part_of_the_last_answer():
    assert AnswerSheet(b"```yaml\na: 2\n```\n").answer("a", NUMBER) == 2


@pytest.mark.parametrize("word", ["No", "no", "false", "FALSE", '"no"'])
def test_no_in_many_spellings(word):
    assert AnswerSheet(f"a: {word}".encode()).answer("a", BOOLEAN) is False


@pytest.mark.parametrize("text", ["a: 1,000", "a: 1\na: 2", "a: 1/0", "a: [1, 2]", "a: one", "a: nan"])
def test_what_is_ambiguous_is_not_guessed(text):
    with pytest.raises(Unreadable):
        AnswerSheet(text.encode()).answer("a", NUMBER)


@given(st.binary() | st.text(":a1[{&*!-'\"\n ,%/.#|>").map(lambda text: b"a:" + text.encode()))
def test_any_bytes_give_an_answer_a_blank_or_a_reason(data):
    sheet = AnswerSheet(data)
    assert isinstance(sheet.collaborators(), list)
    try:
        assert isinstance(sheet.answer("a", NUMBER), Fraction | None)
    except Unreadable as reason:
        assert str(reason)


def test_only_readability_shows_before_publication(grade_tiny):
    right = grade_tiny(files={"answers.yaml": "quarter: 25%\nodd: maybe\n"})
    wrong = grade_tiny(files={"answers.yaml": "quarter: 26%\nodd: maybe\n"})
    assert (right.entries["written (hidden)"]["score"], wrong.entries["written (hidden)"]["score"]) == (1, 0)
    assert right.entries["written (hidden)"]["visibility"] == "after_published"
    assert right.document["output"] == wrong.document["output"]
    assert (
        "should be yes or no" in right.document["output"]
        and "no answer yet for: colour" in right.document["output"]
    )
