import shutil

import pytest

from grader.classroom.demo.code import renamed_copy

pytest.importorskip("copydetect")


def test_a_renamed_copy_from_an_earlier_term_ranks_first_and_stubs_match_nothing(grader, repo, tmp_path):
    variants = sorted((repo / "reference/hw3/variants").glob("*/linear.py"))
    for number, variant in enumerate(variants):
        shutil.copytree(variant.parent, tmp_path / f"now/own{number}")
    for name in ("now/stub1", "now/stub2", "before/stub3"):
        shutil.copytree(repo / "assignments/hw3", tmp_path / name)
    for name in ("before/old1", "before/old2"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "linear.py").write_bytes(renamed_copy(variants[1].read_bytes()))
    assert b"value_0" in (tmp_path / "before/old1/linear.py").read_bytes()
    (tmp_path / "now/own1/answers.yaml").write_text("collaborators: <i>Student 002</i>\n")

    page = tmp_path / "similar.html"
    said = grader("similar", "hw3", tmp_path / "now", "--earlier", tmp_path / "before", "-o", page).stdout

    assert [line.split()[1:4] for line in said.splitlines()[:2]] == [
        ["own1", "and", "old1"],
        ["own1", "and", "old2"],
    ]
    html = page.read_text("utf-8")
    assert "stub" not in said and "old1 and old2" not in said
    assert "Declared collaborators: &lt;i&gt;Student 002&lt;/i&gt;" in html
    assert html.count("<mark") > 40


def test_whatever_is_not_compared_is_named_with_the_reason(grader, tmp_path):
    for number, folder in enumerate(["one", "two/a", "two/b"]):
        (tmp_path / folder).mkdir(parents=True)
        (tmp_path / folder / "linear.py").write_text(f"def sign(z): return {number}\n")
    (tmp_path / "notes.txt").write_text("")
    stray, ambiguous = grader("similar", "hw3", tmp_path).stderr.splitlines()
    assert "notes.txt" in stray
    assert "not compared for two" in ambiguous and "a/linear.py" in ambiguous
