import json

import pytest


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_makes_a_course_whose_solution_gets_full_marks(grader, tmp_path):
    grader("new", "first", cwd=tmp_path)
    results = json.loads(grader("grade", "first", "reference/first", "--json", cwd=tmp_path).stdout)
    assert results["score"] == sum(test["max_score"] for test in results["tests"]) == 9
    assert "least, greatest" not in (tmp_path / "assignments/first/homework.py").read_text()


@pytest.mark.slow
def test_passes_its_audit_and_leaves_the_course_alone(grader, tiny_copy, tmp_path):
    before = contents(tiny_copy)
    grader("new", "hw-2", "--course", tiny_copy, cwd=tmp_path)
    assert before.items() <= contents(tiny_copy).items()
    grader("build", "hw-2", "--check", cwd=tiny_copy)
    assert grader("audit", "hw-2", cwd=tiny_copy).stdout.endswith("No gaps.\n")


@pytest.mark.parametrize(
    ("id", "place", "cause"),
    [
        ("Tiny", ".", "exists already"),
        ("draft", ".", "draft.md exists already"),
        ("../out", ".", "cannot name an assignment"),
        ("hw2", "reference", "inside the course"),
    ],
)
def test_refuses_and_writes_nothing(grader, tiny_copy, id, place, cause):
    (tiny_copy / "handouts").mkdir()
    (tiny_copy / "handouts/draft.md").write_text("Mine.")
    before = contents(tiny_copy.parent)
    done = grader("new", id, cwd=tiny_copy / place, check=False)
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1) and cause in done.stderr
    assert contents(tiny_copy.parent) == before
