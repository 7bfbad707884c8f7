"""What a mistake costs in homeworks 1 and 2, and what the student is told, through the real command."""

import pytest

slow = pytest.mark.slow
VOTE = "return 1 if node.ones >= node.zeros else 0"
CHOICE = "if max(gains) - value < ROUNDING)"
SERIES = "-sum((-1) ** k * x ** (2 * k + 1) / math.factorial(2 * k + 1) for k in range(6))"


@pytest.fixture
def tree(grade):
    return lambda *edits: grade("hw2", *edits, file="decision_tree.py")


def said(results, question):
    return " ".join(results.public(question)["output"].split())


def named(results):
    return {entry["extra_data"].get("mistake") for entry in results.failed} - {None}


def test_a_sine_that_is_wrong_only_at_zero_loses_one_point(grade):
    results = grade("hw1", "t = x - math.pi", "t = x * (1 - math.pi / x)", file="approximation.py")
    assert results.lost == {"neg_sin": 1}
    assert "neg_sin(0.0)" in said(results, "neg_sin")


def test_a_tied_leaf_that_predicts_0_loses_only_the_ties(tree):
    results = tree("node.ones >= node.zeros", "node.ones > node.zeros")
    assert results.lost == {"tree_predictions": 2}
    assert "[1 0/1 1]" in said(results, "tree_predictions")


@slow
def test_an_inspection_that_crashes_only_on_one_label_loses_one_point(grade):
    assert grade("hw2", "in set(labels)", "in '01'", file="inspection.py").lost == {"inspection_program": 1}


@slow
def test_a_crash_on_a_pure_root_is_shown_before_the_deadline(tree):
    results = tree("    tree = grow(", "    _, _ = {row[-1] for row in train}\n    tree = grow(")
    assert results.lost == {"tree_predictions": 1.5, "tree_printout": 1.5}
    assert results.public("tree_predictions")["extra_data"]["verdict"] == "raised"


@slow
def test_a_best_feature_that_skips_constant_columns_with_no_gain_is_caught(grade):
    varies = "gain < ROUNDING and (len({row[j] for row in X}) > 1 or len(set(X)) == 1)"
    assert grade("hw2", "gain < ROUNDING", varies, file="splitting.py").lost == {"best_feature": 1}


@slow
@pytest.mark.parametrize(
    "name",
    ["name.rstrip('01')", "name + '_' if name == 'file' else name", "'f0' if name == '0' else name"],
)
def test_a_mishandled_column_name_is_caught(tree, name):
    results = tree("printout(tree, names))", f"printout(tree, [{name} for name in names]))")
    assert results.lost == {"tree_printout": 0.5}


@slow
def test_a_wrong_tree_is_charged_once_and_its_first_wrong_node_is_shown(tree):
    results = tree("max_depth: int, depth: int = 0", "max_depth: int, depth: int = 1")
    assert results.lost == {"tree_predictions": 8}
    assert "at depth 0, is a leaf. It should split on" in said(results, "tree_predictions")


@slow
@pytest.mark.parametrize(
    ("old", "new"),
    [
        (CHOICE, "if value > ROUNDING)"),
        ("int(max_depth))", "min(1, int(max_depth)))"),
        ("int(max_depth))", "0)"),
    ],
)
def test_a_tree_that_misses_the_main_idea_loses_most_of_its_question(tree, old, new):
    assert tree(old, new).lost["tree_predictions"] > 33 / 2


@slow
@pytest.mark.parametrize(
    ("old", "new", "lost"),
    [
        ("for line in lines]", "for line in lines[:-1]]", {"tree_predictions": 2}),
        ("!= row[-1]", "== row[-1]", {"tree_predictions": 3}),
        ("(depth + 1) +", "depth +", {"tree_printout": 4}),
    ],
)
def test_a_mistake_in_the_files_costs_its_own_rule(tree, old, new, lost):
    assert tree(old, new).lost == lost


@slow
def test_a_leaf_that_takes_its_first_label_is_named_and_a_lookalike_is_not(tree):
    first = "self.feature = 0", "self.feature, self.first = 0, rows[0][-1]", VOTE, "return node.first"
    assert named(tree(*first)) == {"leaf-copies-one-row"}
    assert named(tree(VOTE, "return int(node.ones > 0)")) == set()


@slow
def test_an_empty_printout_is_called_empty(tree):
    results = tree("write_text(printout(tree, names))", "write_text('')")
    assert (results.lost, named(results)) == ({"tree_printout": 15}, {"printout-empty"})


@slow
def test_a_series_of_six_terms_is_named(grade):
    results = grade("hw1", "t = x - math.pi", f"return {SERIES}", file="approximation.py")
    assert named(results) == {"too-few-terms"}


@slow
def test_a_stump_that_crashes_on_an_unseen_value_loses_only_that_corner(grade):
    edit = "self.votes.get(row[self.feature], self.overall)", "self.votes[row[self.feature]]"
    results = grade("hw1", *edit, file="classifiers.py")
    assert results.lost == {"stump": 2}
