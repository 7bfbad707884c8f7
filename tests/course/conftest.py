import json
import shutil
from collections import Counter

import pytest

ONLY_FILE = {"hw3": "linear.py", "hw4": "svm.py", "hw5": "network.py"}


class Results:
    def __init__(self, results):
        self.failed = [entry for entry in results["tests"] if entry["score"] < entry["max_score"]]
        self.lost = Counter()
        for entry in self.failed:
            self.lost[entry["extra_data"]["question"]] += entry["max_score"] - entry["score"]

    def public(self, question):
        entries = [entry for entry in self.failed if entry["extra_data"]["question"] == question]
        return next(entry for entry in entries if entry["visibility"] == "visible")


@pytest.fixture
def grade(grader, repo, tmp_path):
    """Grades the solution, with one file edited. That file may come from another folder of the repository."""

    def run(id, *edits, folder=None, file=None):
        for stub in (repo / "assignments" / id).iterdir():
            if stub.is_file():
                shutil.copy(repo / "reference" / id / stub.name, tmp_path)
        file = file or ONLY_FILE[id]
        source = (repo / (folder or f"reference/{id}") / file).read_text("utf-8")
        for old, new in zip(edits[::2], edits[1::2], strict=True):
            assert source.count(old) == 1
            source = source.replace(old, new)
        (tmp_path / file).write_text(source, "utf-8")
        return Results(json.loads(grader("grade", id, tmp_path, "--json").stdout))

    return run
