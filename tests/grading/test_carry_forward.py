"""One mistake costs once, however the helper is called."""

import json

import pytest

SOLUTION = """\
import numpy as np

def repeat(f, x, times):
    for _ in range(times):
        x = f(x)
    return x

def eightfold(x):
    return repeat(lambda y: 2 * y, x, 3)

class Mean:
    def train(self, values):
        self.centre = sum(values) / len(values)
    def predict(self):
        return self.centre

def spread(values):
    return max(values) - sum(values) / len(values)

def signs(values):
    return np.sign(values)

def matches(values):
    return int(np.sum(signs(values) == np.array(values)))

def bump(counts, at):
    counts[at] += 1
    return counts[at]

def total(values):
    return len(values)
"""
LISTS = "{values: 'st.lists(st.integers(-3, 3), min_size=2, max_size=5)'}"
MANIFEST = f"""\
title: Helpers
questions:
  repeat: {{file: s.py, public: {{repeats: 10}}}}
  eightfold: {{uses: [repeat], inputs: {{x: 'st.integers(1, 999)'}}, points: 10}}
  mean: {{defines: [Mean], inputs: {LISTS}, call: 'm = Mean(); m.train(values); m.predict()', points: 10}}
  spread: {{uses: [mean], inputs: {LISTS}, points: 10}}
  signs: {{inputs: {LISTS}, points: [1, 9]}}
  matches: {{uses: [signs], inputs: {LISTS}, points: 10}}
  bump: {{inputs: {LISTS}, call: 'bump(values, 0)', points: 10}}
  total: {{uses: [bump], inputs: {LISTS}, points: 10}}
"""
CHECKS = """\
from grader import Function, check, expect

@check("repeat")
def repeats(student):
    "Repeats."
    expect(student.repeat(Function("lambda y: y + 1"), 0, 3)).equals(3)
"""
WRONG_REPEAT = "def repeat(g, start, n, verbose=False):\n    return g(start)\n"
WRONG_MEAN = """\
class Mean:
    def train(self, values):
        self.{} = sum(values) / (len(values) + 1)
        return self
    def predict(self):
        return self.{}
"""


@pytest.fixture(scope="module")
def course(grader, tmp_path_factory):
    root = tmp_path_factory.mktemp("helpers")
    (folder := root / "reference/h").mkdir(parents=True)
    (root / "course.yaml").write_text("name: Helpers")
    for name, text in {"s.py": SOLUTION, "assignment.yaml": MANIFEST, "checks.py": CHECKS}.items():
        (folder / name).write_text(text)
    grader("build", "--jobs", 1, cwd=root)
    return root


@pytest.fixture
def grade(grader, course, tmp_path):
    def run(code):
        (tmp_path / "s.py").write_text(SOLUTION + code)
        tests = json.loads(grader("grade", "h", tmp_path, "--json", cwd=course).stdout)["tests"]
        lost = {}
        for test in tests:
            if short := test["max_score"] - test["score"]:
                lost[test["extra_data"]["question"]] = lost.get(test["extra_data"]["question"], 0) + short
        return lost, {test["name"]: test["output"] for test in tests}

    return run


@pytest.mark.parametrize(
    "call",
    [
        "repeat(lambda y: 2 * y, x, 3)",
        "repeat(n=3, start=x, g=lambda y: 2 * y)",
        "repeat(lambda y: repeat(lambda z: 2 * z, y, 1), x, 3, False)",
    ],
)
def test_a_helper_takes_a_function_and_the_students_own_keywords(grade, call):
    assert grade(f"{WRONG_REPEAT}def eightfold(x):\n    return {call}\n")[0] == {"repeat": 10}


@pytest.mark.parametrize(
    ("attribute", "use"),
    [
        ("centre", "Mean().train(values).predict()"),
        ("centre", "Mean().train(values).centre"),
        ("average", "Mean().train(values=values).average"),
        ("average", "type('Mine', (Mean,), {'get': lambda self: self.average})().train(values).get()"),
    ],
)
def test_a_helper_class_is_chained_on_read_and_inherited_from(grade, attribute, use):
    code = WRONG_MEAN.format(attribute, attribute) + f"def spread(values):\n    return max(values) - {use}\n"
    assert grade(code)[0] == {"mean": 10}


def test_a_helper_changes_its_argument_in_place(grade):
    code = "def bump(counts, at):\n    return 0\n"
    code += (
        "def total(values):\n    counts = [0]\n    for _ in values: bump(counts, 0)\n    return counts[0]\n"
    )
    assert grade(code)[0] == {"bump": 10}


def test_a_caller_that_is_wrong_too_gains_nothing(grade):
    lost, outputs = grade(f"{WRONG_REPEAT}def eightfold(x):\n    return repeat(lambda y: 2 * y, x, 2)\n")
    assert lost == {"repeat": 10, "eightfold": 10}
    assert "also fails with our `repeat`" in outputs["eightfold (public)"]


def test_a_column_that_breaks_its_callers_costs_a_little_once(grade):
    lost, outputs = grade("def signs(values):\n    return np.sign(values)[:, None]\n")
    assert lost == {"signs": 1}
    assert (
        "column" in outputs["signs (public)"]
        and "only because of your `signs`" in outputs["matches (public)"]
    )


def test_a_column_that_breaks_nothing_is_free(grade):
    code = "def signs(values):\n    return np.sign(values)[:, None]\n"
    assert grade(code + "def matches(values):\n    return sum(abs(v) < 2 for v in values)\n")[0] == {}
