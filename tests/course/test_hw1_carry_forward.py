import json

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


def test_a_mistake_in_a_class_costs_once(grader, tmp_path):
    (tmp_path / "classifiers.py").write_text(BUILT_ON_A_WRONG_VOTE)
    tests = {
        test["name"]: test for test in json.loads(grader("grade", "hw1", tmp_path, "--json").stdout)["tests"]
    }
    assert tests["majority_vote (hidden)"]["status"] == "failed"
    assert tests["memorizer (hidden)"]["status"] == tests["memorizer (public)"]["status"] == "passed"
    assert "only because of your `MajorityVote`" in tests["memorizer (public)"]["output"]
