import re

import pytest

from grader.checking.pictures import Curves
from grader.grading.verdicts import CheckResult, Failure
from grader.report.html import entry_html
from grader.report.scoring import ScoredEntry

FAILURE = Failure(
    "<img src=x> `<b>`\0", ["f(7654321)"], "1", "</pre>", picture=Curves([0, 1], [0, 1], [1, 0])
)


def fragment(hidden):
    check = CheckResult("q", "c", hidden, "wrong", 1, "A title", "A hint", FAILURE, remarks=["7654321"])
    return entry_html(ScoredEntry("q", hidden, [check], {"c": 1}, visible=True))


def test_a_students_text_stays_text():
    html = fragment(hidden=False)
    assert "&lt;img src=x&gt; <code>&lt;b&gt;</code>\\x00" in html and "&lt;/pre&gt;" in html
    assert re.findall(r'<img src="(\w+:\w+)', html) == ["data:image"]


def test_a_hidden_check_that_shows_early_gives_its_hint_alone():
    html = fragment(hidden=True)
    assert "A hint" in html
    assert "7654321" not in html and "<img" not in html


@pytest.mark.slow
def test_the_page_has_a_picture_and_leaves_no_files(grader, repo, tmp_path):
    home = tmp_path / "home"
    home.mkdir()
    env = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"), str(home)) | {"MPLBACKEND": "nonsense"}
    done = grader("grade", "hw3", repo / "examples/hw3-forgets-bias", "--html", tmp_path / "p.html", env=env)
    html = (tmp_path / "p.html").read_text("utf-8")
    assert "through the origin" in html and "data:image/png" in html and ">hidden<" in html
    assert not re.search(r'(src|href)="(?!data:|#)', html)
    assert done.stderr == "" and [path.name for path in home.iterdir()] == ["ml-homework-grader"]  # its cache
