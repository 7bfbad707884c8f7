"""The cause of a failure is found with nothing from the author but inputs and points."""

import json
import random

import pytest

from grader.course.course import Course
from grader.grading.diagnosis.conditions import find_condition
from grader.grading.diagnosis.findings import CauseFinder
from grader.grading.diagnosis.relations import WrongAnswer, find_relation
from grader.grading.diagnosis.results import diagnose
from grader.grading.judge.records import CheckRecord
from grader.grading.submission import Submission

SOLUTION = """\
def place(x, seq):
    return sum(item < x for item in seq)

def largest(items):
    return sorted(items, reverse=True)[:3]

def variance(values):
    mean = sum(values) / len(values)
    return sum((value - mean) ** 2 for value in values) / len(values)
"""
MANIFEST = """\
title: Findings
limits: {call_seconds: 0.15}
questions:
  place:
    file: s.py
    inputs: {x: "st.integers(-9, 9)", seq: "st.lists(st.integers(-9, 9), max_size=6).map(sorted)"}
    points: 2
  largest:
    inputs: {items: "st.lists(st.integers(-9, 9), min_size=1, max_size=6)"}
    forbidden: {functions: [list.sort], loops: true}
    points: 2
  variance:
    inputs: {values: "st.lists(st.integers(-9, 9), min_size=2, max_size=6)"}
    points: 2
"""
CAUSES = {
    "place": [
        (
            "for i in range(len(seq) + 1):\n        if x <= seq[i]: return i",
            "line",
            "Line 3 of s.py raises IndexError",
        ),
        (
            "i = 0\n    while i < len(seq) and seq[i] < x:\n        pass\n    return i",
            "line",
            "loop at s.py, line 3",
        ),
        ("for i, v in enumerate(seq):\n        if x <= v: return i", "line", "without meeting a `return`"),
        ("return sum(v <= x for v in seq)", "condition", "exactly when `x` is in `seq`"),
        ("return sum(v < x for v in seq) + 1", "relation", "the right one plus 1"),
    ],
    "largest": [
        ("return sorted(items)[-3:]", "relation", "the right one, reversed"),
        ("items.sort()\n    return items[::-1][:3]", "line", "Line 2 of s.py: Your code calls list.sort"),
        ("return [v for v in sorted(items)[::-1]][:3]", "line", "loop or comprehension on line 2"),
    ],
    "variance": [
        (
            "import numpy\n    return numpy.var(values, ddof=1)",
            "relation",
            "n/(n - 1), where n is the length of `values`",
        ),
        ("import numpy\n    return numpy.std(values)", "relation", "the square root of the right one"),
    ],
}
HEADS = {"place": "place(x, seq)", "largest": "largest(items)", "variance": "variance(values)"}


@pytest.fixture(scope="module")
def course(grader, tmp_path_factory):
    root = tmp_path_factory.mktemp("findings")
    (folder := root / "reference/f").mkdir(parents=True)
    (root / "course.yaml").write_text("name: Findings")
    (folder / "s.py").write_text(SOLUTION)
    (folder / "assignment.yaml").write_text(MANIFEST)
    grader("build", "--jobs", 1, cwd=root)
    return root


def findings(output, question):
    tests = [test["extra_data"] for test in json.loads(output)["tests"]]
    return [test.get("finding") for test in tests if test["question"] == question]


@pytest.mark.parametrize(
    ("question", "body", "kind", "words"), [(name, *row) for name, rows in CAUSES.items() for row in rows]
)
def test_the_cause_is_given(grader, course, tmp_path, question, body, kind, words):
    (tmp_path / "s.py").write_text(f"def {HEADS[question]}:\n    {body}\n")
    for finding in findings(grader("grade", "f", tmp_path, "--json", cwd=course).stdout, question):
        assert finding["kind"] == kind and words in finding["text"], finding


def test_a_misnamed_function_is_pointed_out_and_a_stub_has_no_finding(grader, course, tmp_path):
    (tmp_path / "s.py").write_text(
        "def varience(values): pass\ndef place(x, seq):\n    raise NotImplementedError\n"
    )
    output = grader("grade", "f", tmp_path, "--json", cwd=course).stdout
    assert "defines `varience`" in findings(output, "variance")[0]["text"]
    assert findings(output, "place") == [None, None]


def test_a_students_own_check_finds_what_grading_shows_early(grader, course):
    folder = course / "assignments/f"
    (folder / "s.py").write_text("def place(x, seq):\n    return sum(v <= x for v in seq)\n")
    checked = findings(grader("check", "--json", cwd=folder, check=False).stdout, "place")[0]
    assert (
        checked and checked == findings(grader("grade", "f", folder, "--json", cwd=course).stdout, "place")[0]
    )


@pytest.mark.parametrize("factor", [1 + 1e-7, 1 - 3e-5])
def test_a_nearly_right_answer_is_not_said_to_be_transposed_or_times_1(factor):
    rows = [[at + 1.0, at - 20.0] for at in range(12)]
    found = find_relation([WrongAnswer(row, [each * factor for each in row], {}) for row in rows])
    assert found and not found.is_exact


def test_a_fault_in_explaining_keeps_the_verdicts(course, monkeypatch):
    monkeypatch.setattr(CauseFinder, "find", lambda *_: 1 / 0)
    assignment = Course(course).assignment("f")
    record = CheckRecord(
        "place", next(iter(assignment.manifest.questions["place"].public)), False, "wrong", "No."
    )
    (result,) = diagnose(assignment, Submission({}), [record], explain=True)
    assert (result.verdict, result.failure.message) == ("wrong", "No.")
    assert "could not explain this result (ZeroDivisionError)" in result.remarks[0]


def test_failures_that_fall_by_chance_get_no_finding():
    chance, found = random.Random(0), []
    for _ in range(60):
        inputs = [
            {"`x`": chance.randint(-9, 9), "`seq`": chance.choices(range(-9, 9), k=chance.randint(2, 6))}
            for _ in range(50)
        ]
        rate = chance.random()
        found.append(find_condition(inputs, [chance.random() < rate for _ in inputs]))
        found.append(
            find_relation([WrongAnswer(chance.gauss(0, 1), chance.gauss(0, 1), each) for each in inputs])
        )
    assert found == [None] * 120
