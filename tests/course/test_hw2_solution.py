"""hw2's solution against SciPy, scikit-learn and the figures in the lecture and the handout."""

import math
import runpy
import subprocess
import sys
from collections import Counter
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
import scipy.stats
import yaml
from hypothesis import given
from sklearn.metrics import mutual_info_score
from sklearn.tree import DecisionTreeClassifier

from grader.strategies import categorical_tables

REPO = Path(__file__).parents[2]
HOMEWORK = REPO / "reference" / "hw2"
HANDOUT = (REPO / "handouts" / "hw2.md").read_text(encoding="utf-8")
splitting, trees, rounding = (
    SimpleNamespace(**runpy.run_path(str(HOMEWORK / f"{name}.py")))
    for name in ("splitting", "decision_tree", "rounding")
)
CELLS = [HOMEWORK / "data" / f"cells_{part}.tsv" for part in ("train", "test")]
TABLES = categorical_tables(values=("a", "b", "c"), labels=("x", "y", "z"))


def run(program, *arguments, cwd):
    subprocess.run([sys.executable, HOMEWORK / program, *map(str, arguments)], cwd=cwd, check=True)


def digits(text):
    return [list(map(int, row)) for row in text.split()]


@given(TABLES)
def test_splitting_agrees_with_scipy_and_scikit_learn(table):
    X, y = table
    columns = list(zip(*X, strict=True))
    gains = np.array([mutual_info_score(column, y) for column in columns]) / math.log(2)
    assert splitting.entropy(y) == pytest.approx(scipy.stats.entropy(list(Counter(y).values()), base=2))
    assert [splitting.mutual_information(column, y) for column in columns] == pytest.approx(gains, abs=1e-12)
    assert [rounding.bits(rounding.count_table(column, y)) for column in columns] == pytest.approx(
        gains, abs=1e-12
    )
    assert splitting.best_feature(X, y) == np.flatnonzero(gains > gains.max() - 1e-12)[0]


def test_the_lectures_heart_table():
    columns = [
        ["Yes", "No", "No", "Yes", "Yes"],
        ["Low", "Medium", "Low", "Medium", "High"],
        ["Normal", "Normal", "Abnormal", "Normal", "Abnormal"],
    ]
    y = ["No", "No", "Yes", "Yes", "Yes"]
    assert f"= {splitting.entropy(y):.3f}$" in HANDOUT
    for column in columns:
        assert f"| {splitting.mutual_information(column, y):.3f} |" in HANDOUT
    assert splitting.best_feature(list(zip(*columns, strict=True)), y) == 2


def test_the_lectures_quiz_has_a_majority_error_of_two_in_eight():
    rows = digits("100 100 101 101 111 111 111 111")
    assert trees.error_rate(trees.grow(rows, 0), rows) == 2 / 8


@pytest.mark.parametrize("depth", [1, 2, 3])
def test_the_tree_is_scikit_learns_on_the_cells(depth):
    rows = trees.read_table(CELLS[0])[1]
    table = np.array(rows)
    oracle = DecisionTreeClassifier(criterion="entropy", max_depth=depth, random_state=0)
    oracle = oracle.fit(table[:, :-1], table[:, -1]).tree_

    def splits(node):
        below = [split for child in node.children for split in splits(child)]
        return [(node.feature if node.children else -2, node.zeros + node.ones), *below]

    assert splits(trees.grow(rows, depth)) == list(zip(oracle.feature, oracle.n_node_samples, strict=True))


def test_xor_is_one_leaf_that_votes_1():
    tree = trees.grow(digits("000 011 101 110"), 5)
    assert (trees.printout(tree, ["a", "b"]), trees.predict(tree, [0, 0])) == ("[2 0/2 1]\n", 1)


def test_the_programs_write_what_the_handout_shows(tmp_path):
    rows = ["\t".join(map(str, row)) for row in digits("000 000 000 010 010 010 011 101 101 101 110 111 111")]
    (tmp_path / "flu.tsv").write_text("\n".join(["fever\tcough\tflu", *rows, ""]))
    run("inspection.py", "flu.tsv", "inspected", cwd=tmp_path)
    run("decision_tree.py", "flu.tsv", "flu.tsv", 2, "a", "b", "c", "tree", cwd=tmp_path)
    run("decision_tree.py", *CELLS, 2, "a", "b", "metrics", "c", cwd=tmp_path)
    for name in ("inspected", "tree", "metrics"):
        assert f"```text\n{(tmp_path / name).read_text()}```" in HANDOUT


@pytest.mark.parametrize(
    ("rows", "verdict"),
    [
        ("000 011 101 110", ([0, 1], False)),  # XOR: every share is a power of two
        ("000 000 111", ([0, 1], True)),  # copies of one column
        ("010 101", ([0, 1], True)),  # opposite columns, each worth exactly one bit
        ("000 001 001 100 101 101 100 101 101", None),  # a gain of 0, from thirds
        ("000 001 001 001 001", None),  # constant columns, but 1 - 4/5 is not 1/5
        ("010 010 011 100 101 101 101", None),  # opposite columns, added up in opposite orders
    ],
)
def test_only_decisions_that_rounding_cannot_flip_are_fair(rows, verdict):
    *columns, labels = zip(*digits(rows), strict=True)
    assert rounding.leaders(columns, labels) == verdict


@pytest.mark.parametrize(
    ("columns", "labels", "holds"),
    [
        (["aabb", "aabb"], "0011", True),
        (["aabb", "qqpp"], "0011", True),  # the same groups under other names
        (["aabb", "pqrs"], "0011", False),  # one bit each, but log(p + 1e-12) favours one of them
        (["aaaa", "pqpq"], "0011", False),  # no gain in either, likewise
    ],
)
def test_a_tie_holds_only_between_columns_with_the_same_counts(columns, labels, holds):
    assert rounding.tie_holds(columns, labels) == holds


def test_the_written_answers():
    answers = yaml.safe_load((HOMEWORK / "answers.yaml").read_text())
    assert answers["five_labels"] == pytest.approx(scipy.stats.entropy([8, 4, 2, 1, 1], base=2))
    quiz = mutual_info_score(list("00001111"), list("--++++++")) / math.log(2)
    assert answers["quiz_gain"] == pytest.approx(quiz, abs=1e-4)


def test_the_plain_tree_in_the_checks_is_the_solutions(tmp_path):
    plain = runpy.run_path(str(HOMEWORK / "checks.py"))["PLAIN_TREE"]
    (tmp_path / "train.tsv").write_text(plain.train)
    (tmp_path / "test.tsv").write_text(plain.test)
    run("decision_tree.py", *plain.arguments, cwd=tmp_path)
    train, test, _, printout = ((tmp_path / name).read_text() for name in plain.arguments[3:])
    assert [list(map(int, text.split())) for text in (train, test)] == plain.predictions
    assert printout == plain.printout
