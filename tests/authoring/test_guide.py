"""Every file that docs/authors.md shows, written out and run as its reader would."""

import re
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

GUIDE = (Path(__file__).parents[2] / "docs/authors.md").read_text("utf-8")
FILES = dict(re.findall(r"^`([\w/.]+)`\n\n```\w+\n(.*?)^```", GUIDE, re.MULTILINE | re.DOTALL))
RECIPES = sorted({name.split("/")[1] for name in FILES if name.startswith("reference/")} - {"knn"})


def write_files(root):
    for name, content in FILES.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(content, "utf-8")


def test_the_guide_leads_to_an_audited_assignment(grader, tmp_path):
    grader("new", "knn", cwd=tmp_path)
    write_files(tmp_path)
    grader("build", "knn", cwd=tmp_path)
    report = grader("audit", "knn", cwd=tmp_path).stdout
    assert report.startswith("knn: k-nearest neighbours") and report.endswith("No gaps.\n")


@pytest.mark.parametrize("id", RECIPES)
def test_a_recipe_builds_and_passes_its_audit(grader, tmp_path, id):
    (tmp_path / "course.yaml").write_text("name: Recipes\n")
    write_files(tmp_path)
    grader("build", id, "--jobs", 1, cwd=tmp_path)
    assert grader("audit", id, "--seeds", 0, "--jobs", 1, cwd=tmp_path).stdout.endswith("No gaps.\n")
