"""A mistake costs once: not again in a class, a program or a table that builds on it."""

import json
import shutil

import pytest

BUILT_ON_A_WRONG_VOTE = """

class MajorityVote:
    def train(self, X, y):
        self.vote = y[0]

    def predict(self, X):
        return [self.vote] * len(X)


class Memorizer:
    def train(self, X, y):
        self.memory, self.fallback = dict(zip(X, y)), MajorityVote()
        self.fallback.train(X, y)

    def predict(self, X):
        return [self.memory.get(row, vote) for row, vote in zip(X, self.fallback.predict(X))]
"""


def lost_by_question(grader, assignment, folder):
    tests = json.loads(grader("grade", assignment, folder, "--json").stdout)["tests"]
    return {each["extra_data"]["question"] for each in tests if each.get("status") == "failed"}


def copy(repo, assignment, folder, *names):
    for name in (*names, "answers.yaml"):
        shutil.copy(repo / "reference" / assignment / name, folder)


def edit(file, old, new):
    assert (source := file.read_text("utf-8")).count(old) == 1
    file.write_text(source.replace(old, new), "utf-8")


@pytest.mark.parametrize(
    ("entropy", "lost"),
    [("entropy(labels)", {"entropy"}), ("1 + entropy(labels)", {"entropy", "inspection_program"})],
)
def test_a_program_that_imports_a_wrong_function(grader, repo, tmp_path, entropy, lost):
    copy(repo, "hw2", tmp_path, "splitting.py", "inspection.py", "decision_tree.py")
    edit(tmp_path / "splitting.py", "p * math.log2(p)", "p * math.log(p)")
    edit(tmp_path / "inspection.py", "import sys\n", "import sys\nimport splitting\n")
    edit(
        tmp_path / "inspection.py",
        "sum(p * math.log2(1 / p) for p in shares)",
        entropy.replace("entropy", "splitting.entropy"),
    )
    assert lost_by_question(grader, "hw2", tmp_path) == lost


@pytest.mark.slow
@pytest.mark.parametrize("has_own_mistake", [False, True])
def test_a_table_that_a_wrong_classifier_wrote(grader, repo, tmp_path, has_own_mistake):
    copy(repo, "hw6", tmp_path, "regression.py")
    edit(tmp_path / "regression.py", "np.argsort(pairwise", "np.argsort(-pairwise")
    if has_own_mistake:
        edit(
            tmp_path / "regression.py",
            '"label": labels}).to_csv("predictions.csv", index=False)\n\n',
            '"label": labels[::-1]}).to_csv("predictions.csv", index=False)\n\n',
        )
    assert lost_by_question(grader, "hw6", tmp_path) == {"knn", *["contest"] * has_own_mistake}
    board = json.loads(grader("grade", "hw6", tmp_path, "--json").stdout)["leaderboard"]
    assert all(entry["value"] < 0.7 for entry in board) and board


@pytest.mark.slow
def test_a_mistake_that_the_table_does_not_rest_on_cannot_save_it(grader, repo, tmp_path):
    copy(repo, "hw6", tmp_path, "regression.py")
    with (tmp_path / "regression.py").open("a", encoding="utf-8") as source:
        source.write("\ndef logistic_loss(*given):\n    return None\n")
    ids = [row.partition(",")[0] for row in (repo / "reference/hw6/data/test.csv").read_text().split()[1:]]
    (tmp_path / "predictions.csv").write_text("id,label\n" + "".join(f"{id},sound\n" for id in ids))
    assert lost_by_question(grader, "hw6", tmp_path) == {"logistic_loss", "contest"}


@pytest.mark.slow
def test_set_order_shows_beside_a_library(grader, repo, tmp_path):
    copy(repo, "hw6", tmp_path, "regression.py")
    with (tmp_path / "regression.py").open("a", encoding="utf-8") as source:
        source.write(
            "\nexact = pairwise_distances\n"
            "def pairwise_distances(A, B):\n"
            "    return exact(A, B) * (1 + int(max(set('01'), key=len)))\n"
        )
    tests = json.loads(grader("grade", "hw6", tmp_path, "--json").stdout)["tests"]
    own = [each["status"] for each in tests if each["extra_data"]["question"] == "distances"]
    assert sorted(own) == ["failed", "passed"]


def test_a_mistake_in_a_class_costs_once(grader, tmp_path):
    (tmp_path / "classifiers.py").write_text(BUILT_ON_A_WRONG_VOTE)
    tests = {
        test["name"]: test for test in json.loads(grader("grade", "hw1", tmp_path, "--json").stdout)["tests"]
    }
    assert tests["majority_vote (hidden)"]["status"] == "failed"
    assert tests["memorizer (hidden)"]["status"] == tests["memorizer (public)"]["status"] == "passed"
    assert "only because of your `MajorityVote`" in tests["memorizer (public)"]["output"]
