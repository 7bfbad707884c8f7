"""Homework 4 through the real command."""

import json
import shutil

import pytest

pytestmark = pytest.mark.slow


@pytest.fixture
def failures(grader, repo, tmp_path):
    """The mistake named on each question that loses points, after one edit to the solution."""

    def run(old, new):
        source = (repo / "reference/hw4/svm.py").read_text("utf-8")
        assert source.count(old) == 1
        (tmp_path / "svm.py").write_text(source.replace(old, new), "utf-8")
        shutil.copy(repo / "reference/hw4/answers.yaml", tmp_path)
        entries = json.loads(grader("grade", "hw4", tmp_path, "--json").stdout)["tests"]
        failed = [entry["extra_data"] for entry in entries if entry["score"] < entry["max_score"]]
        return {(each["question"], each.get("mistake")) for each in failed}

    return run


def test_the_widest_boundary_passes_at_any_scale(failures):
    assert failures("return w, float(-", "return 1e-200 * w, float(-1e-200 * ") == set()


def test_a_bias_with_the_wrong_sign_is_named_and_costs_one_question(failures):
    assert failures("float(-(w @ p", "float((w @ p") == {("hard_margin", "bias-has-wrong-sign")}
