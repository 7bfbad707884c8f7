"""Homework 3 through the real command."""

import json
import shutil
from collections import Counter

import pytest


@pytest.fixture
def grade(grader, repo, tmp_path):
    """Grades a folder of the repository, with the right written answers and optionally one edit."""

    def run(folder, old=None, new=None):
        source = (repo / folder / "linear.py").read_text("utf-8")
        if old:
            assert source.count(old) == 1
            source = source.replace(old, new)
        (tmp_path / "linear.py").write_text(source, "utf-8")
        shutil.copy(repo / "reference/hw3/answers.yaml", tmp_path)
        return json.loads(grader("grade", "hw3", tmp_path, "--json").stdout)

    return run


def points_lost(results):
    lost = Counter()
    for entry in results["tests"]:
        lost[entry["extra_data"]["question"]] += entry["max_score"] - entry["score"]
    return dict(+lost)


def public_entry(results, question):
    return next(
        entry
        for entry in results["tests"]
        if entry["extra_data"]["question"] == question and entry["visibility"] == "visible"
    )


@pytest.mark.parametrize("order", ["cyclic", "first-found", "random-order"])
def test_any_order_of_rows_earns_full_marks(grade, order):
    assert grade(f"reference/hw3/variants/{order}")["score"] == 100


def test_a_missing_bias_update_is_named_and_costs_only_the_perceptrons_questions(grade):
    results = grade("examples/hw3-forgets-bias")
    assert points_lost(results) == {"perceptron": 27, "xor": 12}
    entry = public_entry(results, "perceptron")
    assert entry["extra_data"]["mistake"] == "bias-never-updated"
    assert "Does each update move b?" in entry["output"]


def test_sign_of_zero_as_zero_costs_once_although_predict_uses_it(grade):
    results = grade("reference/hw3/variants/cyclic", "-1 if z < 0 else 1", "np.sign(z)")
    assert points_lost(results) == {"sign": 3}
    entry = public_entry(results, "sign")
    assert entry["extra_data"]["mistake"] == "sign-zero-is-zero"
    assert "zero goes with the positives" in entry["output"]


def test_a_false_claim_of_convergence_costs_the_runs_that_hit_the_cap(grade):
    results = grade("reference/hw3/variants/cyclic", "return w, b, False", "return w, b, True")
    assert points_lost(results) == {"perceptron": 13, "xor": 12}
    entry = public_entry(results, "xor")
    assert entry["extra_data"]["mistake"] == "claims-convergence"
    assert "converged is True, but row" in entry["output"]


def test_a_chance_likeness_to_another_mistake_gives_no_hint(grade):
    sweep = "        clean_pass = True\n"
    shuffled = sweep + "        order = np.random.permutation(len(X))\n        X, y = X[order], y[order]\n"
    results = grade("reference/hw3/variants/cyclic", sweep, shuffled)
    assert set(points_lost(results)) == {"perceptron", "xor"}
    assert {entry["extra_data"].get("mistake") for entry in results["tests"]} == {None}


def test_an_endless_loop_costs_xor_and_the_cap_and_shows_its_input(grade):
    results = grade("reference/hw3/variants/cyclic", "len(updates) == max_updates", "False")
    assert points_lost(results) == {"perceptron": 13, "xor": 12}
    entry = public_entry(results, "xor")
    assert entry["extra_data"]["verdict"] == "timeout"
    assert "[-1, 1, 1, -1]" in entry["output"]
    assert "only the cap can end the loop" in entry["output"]
