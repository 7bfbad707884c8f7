"""Handouts as pages: their mathematics, and their layout in a real browser."""

import re
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest

from grader.course.published import published_ids
from grader.errors import UsageError
from grader.student.handout import handout_page
from grader.student.mathml import mathml
from grader.student.starting import HANDOUT, starter_files

REPO = Path(__file__).parents[2]
TOKENS = {"mi", "mn", "mo", "mtext", "mspace"}
ROWS = {"math", "mrow", "msqrt", "mstyle", "mpadded", "mphantom", "mtd"}
CHILDREN = {"msubsup": 3, "munderover": 3} | dict.fromkeys(
    ["msub", "msup", "munder", "mover", "mfrac", "mroot"], 2
)


def assert_valid(source):
    """By the content rules of MathML Core."""
    for node in ElementTree.fromstring(re.sub(' xmlns="[^"]*"', "", source)).iter():
        tags = [child.tag for child in node]
        if node.tag in TOKENS:
            assert not tags and not re.search(r"\\[a-z]|&#", node.text or ""), source
        elif node.tag in ("mtable", "mtr"):
            assert set(tags) <= {"mtr" if node.tag == "mtable" else "mtd"}, source
        else:
            assert node.tag in ROWS or len(tags) == CHILDREN[node.tag], source


@pytest.mark.parametrize("id", published_ids(REPO))
def test_every_handout_is_valid_and_needs_no_other_file(id):
    page = starter_files(REPO, id)[HANDOUT].decode()
    figures = (REPO / f"handouts/{id}.md").read_text("utf-8").count("![")
    assert page.count('<img src="data:image/png') == page.count("<img") == figures
    assert not re.search(r"\$|\\[a-z]", re.sub(r"(?s)<(code|script|style).*?</\1>", "", page))
    formulas = re.findall(r"(?s)<math.*?</math>", page)
    assert formulas
    for formula in formulas:
        assert_valid(formula)
    assert set(re.findall('href="#([^"]*)"', page)) == set(re.findall('<h[23] id="([^"]*)"', page))
    points = re.search(r"(?s)begin points.*?</table>", page)[0]
    assert points.count("<code>") == points.count('"><code>') > 0, "each question links to its section"


@pytest.mark.parametrize("display", [False, True])
@pytest.mark.parametrize(
    "formula",
    [
        *(r"-p \log_2 p", r"\sin^2 x", r"\arg\max_a Q", r"\binom{n}{k}^2", r"\text{if a<b}", r"{}_a x"),
        *(r"\begin{pmatrix}a\end{pmatrix}^T", r"\begin{aligned}a&=b\\c&<d\end{aligned}"),
    ],
)
def test_awkward_formulas_are_valid(formula, display):
    assert_valid(mathml(formula, display))


def test_a_function_stands_apart_from_its_neighbours():
    row = ElementTree.fromstring(mathml(r"p \log_2 p", display=False))[0]
    assert [node.tag.partition("}")[2] for node in row] == ["mi", "mspace", "msub", "mspace", "mi"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("![](../answers.png)", "is not a file in"),
        (r"$x^$", "check its braces"),
        (r"$\alhpa$", "alhpa` is not"),
    ],
)
def test_a_faulty_handout_is_refused(tmp_path, text, cause):
    (tmp_path / "answers.png").touch()
    (tmp_path / "handouts").mkdir()
    (tmp_path / "handouts/hw.md").write_text(text)
    with pytest.raises(UsageError, match=cause):
        handout_page(tmp_path / "handouts/hw.md", "title", {})


CUT_OFF = """() => [document.documentElement, ...document.querySelectorAll("table, pre")]
    .filter(node => node.scrollWidth > node.clientWidth + 1).map(node => node.textContent.slice(0, 80))"""


@pytest.mark.slow
def test_nothing_is_cut_off_on_a_phone_a_laptop_or_paper(tmp_path, unavailable):
    from playwright.sync_api import expect, sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium") or unavailable("no chromium")
        )
        page = browser.new_page()
        for id in published_ids(REPO):
            (tmp_path / HANDOUT).write_bytes(starter_files(REPO, id)[HANDOUT])
            for media, width in [("screen", 360), ("print", 660), ("screen", 1366)]:
                page.emulate_media(media=media)
                page.set_viewport_size({"width": width, "height": 700})
                page.goto((tmp_path / HANDOUT).as_uri())
                assert page.evaluate(CUT_OFF) == [], (id, media, width)
        page.locator("table a").first.click()
        expect(page.locator(":target")).to_be_in_viewport()
        page.get_by_role("button", name="Copy").first.click()
        expect(page.get_by_role("button", name="Copied")).to_be_visible()
