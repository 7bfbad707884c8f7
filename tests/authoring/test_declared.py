"""Simple questions and corners, from assignment.yaml to a student's score."""

import json
import shutil

import pytest

from grader.course.course import Course
from grader.course.declared import ORDINARY

SOLUTION = '''
def sign(z):
    """1 for zero and above, and -1 below."""
    return 1 if z >= 0 else -1


def winner(votes):
    """The most common vote; the largest of those that tie."""
    return max(votes, key=lambda vote: (votes.count(vote), vote))


def distinct(votes):
    """Each vote once, in any order."""
    return sorted(set(votes))


def root(x):
    """A square root, to within 0.01."""
    return x**0.5


class Tally:
    """A running total."""

    def __init__(self, start):
        self.sum = start

    def add(self, x):
        self.sum += x

    def total(self):
        return self.sum
'''
MANIFEST = """
title: Declared checks
questions:
  sign:
    file: work.py
    inputs: {z: "st.integers(-99, 99)"}
    points: [2, 4]
    corners:
      zero: {when: z == 0, points: [1, 1], title: Zero gives 1., hint: np.sign follows another rule.}
  winner:
    public: {wins: 2}
    hidden: {wins: 2}
    corners:
      tie: {when: is_tied(votes), points: 1}
  distinct:
    inputs: ballots
    points: 2
    compare: in any order
  root:
    inputs: "Cases(fixed=[{'x': 2.0}], hidden_fixed=[{'x': 7654321.0}])"
    points: 2
    compare: up to sign, within 0.01
  tally:
    defines: [Tally]
    parts:
      adds: {inputs: [{a: 1, b: 2}], call: "t = Tally(a); t.add(b); (t.total(), t.sum + 1)", points: 2}
"""
STRATEGIES = """
from statistics import multimode
from hypothesis import strategies as st
from grader.strategies import Cases

def is_tied(votes):
    return len(multimode(votes)) > 1

ballots = Cases(st.fixed_dictionaries({"votes": st.lists(st.integers(0, 3), min_size=1)}), public=8, hidden=8)
"""
CHECKS = '''
from grader import check, expect

@check("winner", cases="ballots")
def wins(student, case):
    """The most common vote wins."""
    expect(student.winner(case.votes)).equals(max((case.votes.count(v), v) for v in case.votes)[1])
'''


@pytest.fixture(scope="module")
def built(grader, tmp_path_factory):
    root = tmp_path_factory.mktemp("course")
    folder = root / "reference/a"
    folder.mkdir(parents=True)
    (root / "course.yaml").write_text("name: Declared\n")
    files = {
        "work.py": SOLUTION,
        "assignment.yaml": MANIFEST,
        "strategies.py": STRATEGIES,
        "checks.py": CHECKS,
    }
    for name, text in files.items():
        (folder / name).write_text(text)
    grader("build", cwd=root)
    return root


@pytest.fixture
def course(built, tmp_path):
    return shutil.copytree(built, tmp_path / "course")


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def test_a_mistake_in_a_corner_costs_the_corner_and_other_right_answers_cost_nothing(grader, course):
    work = course / "assignments/a/work.py"
    work.write_text(SOLUTION)
    edit(work, "z >= 0", "z > 0")
    edit(work, "count(vote), vote)", "count(vote), -vote)")
    edit(work, "sorted(set(votes))", "sorted(set(votes))[::-1]")
    edit(work, "x**0.5", "-round(x**0.5, 2)")
    grader("grade", "a", work, "-o", course / "results.json", cwd=course)
    results = json.loads((course / "results.json").read_text())
    assert (results["score"], results["extra_data"]["max_score"]) == (16, 19)
    report = grader("check", cwd=work.parent, check=False).stdout
    assert "Zero gives 1." in report and "special case: tie" in report


def test_each_case_is_in_the_corner_or_out_of_it(built):
    assignment = Course(built).assignment("a")
    assert [assignment.corner_of(name) for name in ("winner_tie", "wins")] == ["tie", None]
    for hidden in (False, True):
        assert [case.z for case in assignment.cases("sign_zero", hidden) if ORDINARY not in vars(case)] == [0]
        assert 0 not in [case.z for case in assignment.cases("sign_answers", hidden)]
    assert [assignment.count("winner_tie", hidden) for hidden in (False, True)] == [10, 30]


def test_a_constant_answer_does_not_earn_a_corner(grader, course):
    work = course / "assignments/a/work.py"
    work.write_text("def sign(z):\n    return 1\n")
    assert json.loads(grader("grade", "a", work, "--json", cwd=course).stdout)["score"] == 0


@pytest.mark.slow
def test_the_audit_shows_costs_and_a_corner_that_costs_too_much(grader, course):
    edit(course / "reference/a/assignment.yaml", "points: [1, 1]", "points: [2, 2]")
    grader("build", cwd=course)
    report = grader("audit", "--question", "sign", cwd=course, check=False).stdout
    assert "     4  work.py:4  return 1 if z > 0 else -1  (corner `zero`)" in report
    assert "Costly corner: work.py, line 4 costs 4 of the 10 points of `sign`" in report
    assert "Junk earns" not in report and "Not proved: that other correct solutions pass `sign`" in report


def test_hidden_inputs_are_not_published(built):
    assert "7654321" not in (built / "assignments/a/.grader/assignment.yaml").read_text()


@pytest.mark.slow
def test_only_changed_sets_are_drawn_again_until_the_seed_changes(grader, course):
    def stored():
        store = Course(course).assignment("a").store
        return store.recipes, store.lists

    recipes, lists = stored()
    edit(course / "reference/a/assignment.yaml", "-99, 99", "-999, 999")
    edit(course / "reference/a/strategies.py", "> 1", ">= 2")
    edit(course / "reference/a/work.py", "A running total", "A sum")
    assert "stale" in grader("grade", "a", course / "reference/a/work.py", cwd=course, check=False).stderr
    grader("build", cwd=course)
    same = {name for name, digest in stored()[0].items() if recipes[name] == digest}
    assert same == {"distinct.answers", "root.answers", "tally.adds"}
    edit(course / "course.yaml", "\n", "\nseed: next spring\n")
    grader("build", cwd=course)
    assert stored()[1]["distinct.answers/hidden"] != lists["distinct.answers/hidden"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("is_tied(votes)", "sum(votes) < 0", "corners.tie`: only 0 cases were found, and it needs 5"),
        ("is_tied(votes)", "is_tied(vote)", "name 'vote' is not defined"),
        ("inputs: ballots", "inputs: [{x: 1}]", "questions.distinct`: TypeError: the inputs have no `votes`"),
        ("in any order", "any order", "did you mean `in any order`?"),
        ("  root:", "  roots:", "work.py does not define `roots`"),
        ("    points: [2, 4]", "    points: [2, 4]\n    forbidden: {functions: [sin]}", "such as `math.sin`"),
        ("z == 0", "z = 0", "`z = 0` is not Python"),
        ("    points: [2, 4]\n", "", "needs `points` too"),
        ("points: 1}", "points: 1, of: win}", "did you mean `wins`?"),
        ("b: 2}", "b: two}", "the solution fails on {'a': 1, 'b': 'two'}"),
    ],
)
def test_a_faulty_declaration_is_named(grader, course, old, new, words):
    edit(course / "reference/a/assignment.yaml", old, new)
    done = grader("build", cwd=course, check=False)
    assert done.returncode == 2 and words in done.stderr and done.stderr.count("\n") == 1, done.stderr
