import re

import pytest


@pytest.mark.slow
def test_the_guide_leads_to_an_audited_assignment(grader, repo, tmp_path):
    guide = (repo / "docs/authors.md").read_text("utf-8")
    grader("new", "knn", cwd=tmp_path)
    for name, content in re.findall(r"^`([\w/.]+)`\n\n```\w+\n(.*?)^```", guide, re.MULTILINE | re.DOTALL):
        (tmp_path / name).write_text(content, "utf-8")
    grader("build", "knn", cwd=tmp_path)
    report = grader("audit", "knn", cwd=tmp_path).stdout
    assert report.startswith("knn: k-nearest neighbours") and report.endswith("No gaps.\n")
