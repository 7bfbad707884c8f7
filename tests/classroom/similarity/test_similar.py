import re
import shutil

import pytest

from grader.classroom.demo.code import renamed_copy
from grader.classroom.similarity import page
from grader.classroom.similarity.ranking import rank
from grader.course.course import Course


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

    output = tmp_path / "similar.html"
    said = grader("similar", "hw3", tmp_path / "now", "--earlier", tmp_path / "before", "-o", output).stdout

    assert [line.split()[1:4] for line in said.splitlines()[:2]] == [
        ["own1", "and", "old1"],
        ["own1", "and", "old2"],
    ]
    html = output.read_text("utf-8")
    assert "stub" not in said and "old1 and old2" not in said
    assert "collaborators</code>: &lt;i&gt;Student 002&lt;/i&gt;" in html
    assert html.count("<mark") > 40
    assert "Even their rarest shared passage is in 1 other submission." in html.split("<details")[1]


@pytest.mark.parametrize(
    "first, second, tag",
    [
        ("None.", "no one", None),
        ("cleo", "-", None),
        ("Ben and cleo", "", "one names the other"),
        ("[ben]", "I talked to Ann", "each names the other"),
    ],
)
def test_the_page_says_why_a_pair_is_first_what_is_usual_and_who_named_whom(
    repo, tmp_path, first, second, tag
):
    assignment = Course(repo).assignment("hw3")
    variants = [path.read_bytes() for path in sorted(repo.glob("reference/hw3/variants/*/linear.py"))]
    names = ["ann", "ben", "cleo", "dev", "eli"]
    for name, source, declared in zip(
        names, [variants[0], *variants], [first, second, "", "", ""], strict=False
    ):
        (tmp_path / name).mkdir()
        (tmp_path / name / "linear.py").write_bytes(source)
        (tmp_path / name / "answers.yaml").write_text(f"collaborators: {declared}\n")
    works = list(page.read_works(assignment, tmp_path, False, []))
    ranking = rank(works, page.starter_code(assignment), 1)

    html = page.page(assignment, ranking, len(works))
    assert re.findall(r'"tag plain">(.*?)<', html) == ([tag] if tag else [])
    shared, rarest = map(
        int, re.search(r"share (\d+) lines.\s+(\d+) of them are in passages that no", html).groups()
    )
    assert shared >= rarest > 10
    assert ranking.closest[:2] == [ranking.pairs[0].score] * 2
    assert f"closest match scores {max(ranking.closest[2:]):.2f}," in html


def test_whatever_is_not_compared_is_named_with_the_reason(grader, tmp_path):
    for number, folder in enumerate(["one", "two/a", "two/b"]):
        (tmp_path / folder).mkdir(parents=True)
        (tmp_path / folder / "linear.py").write_text(f"def sign(z): return {number}\n")
    (tmp_path / "notes.txt").write_text("")
    stray, ambiguous = grader("similar", "hw3", tmp_path).stderr.splitlines()
    assert "notes.txt" in stray
    assert "not compared for two" in ambiguous and "a/linear.py" in ambiguous
