"""The pages, in Chromium."""

import io
import re
import shutil

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect, sync_playwright
from pypdf import PdfReader

from grader.classroom.batch import store
from grader.classroom.review.report import write_report

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")]
expect.set_options(timeout=15_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def tab(browser):
    context, errors = browser.new_context(viewport={"width": 1400, "height": 900}), []

    def open_tab(address):
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(address)
        return page

    yield open_tab
    context.close()
    assert not errors


@pytest.fixture(params=["plain", "served"])
def report(request, tab, serve, results):
    return tab(serve().url if request.param == "served" else (results / "report.html").as_uri())


def listed(page):
    return page.locator("#rows tr:visible td:nth-child(2)")


def form_of(page, name, question):
    page.locator("#rows").get_by_role("link", name=name).click()
    return page.locator(f"form[data-question={question}]")


def printed(page):
    return "\n".join(sheet.extract_text() for sheet in PdfReader(io.BytesIO(page.pdf())).pages)


def saved(table):
    return {
        (row["student"], row["question"]): (row["points"], row["comment"]) for row in table("adjustments.csv")
    }


def test_search_takes_whole_words_and_back_keeps_it_with_the_sort(report):
    for query, ids in [
        ("12", ["12"]),
        ("23", []),
        ("ann", ["12"]),
        ("an", ["12", "123"]),
        ("ZOE", ["45"]),
        ("Lee, Ann", ["12"]),
        ("s51@example.edu", ["50, 51"]),
        ("squares", ["12", "123"]),
    ]:
        report.fill("#search", query)
        expect(listed(report)).to_have_text(ids)
    report.click("[data-sort=id]", click_count=2)
    report.get_by_role("link", name="Anna Lind").click()
    expect(report.locator("#panel")).to_contain_text("You square the number")
    report.keyboard.press("j")
    expect(report.locator("#student")).to_have_text("Ann Lee")
    report.goto(report.locator("#results").evaluate("link => link.href"))
    assert "max_score" in report.content()
    report.go_back()
    expect(report.locator("#student")).to_have_text("Ann Lee")
    report.go_back()
    expect(report.locator("dialog")).to_be_hidden()
    expect(listed(report)).to_have_text(["123", "12"])
    expect(report.locator("#search")).to_have_value("squares")


def test_the_failing_line_is_marked_and_a_students_markup_stays_text(tab, serve, results):
    for address in (
        serve().url,
        (results / "report.html").as_uri(),
    ):
        page = tab(address)
        page.locator("#rows").get_by_role("link", name="onerror").click()
        expect(page.locator(".files .marked.current")).to_have_text("return values[99]")
        expect(page.locator(".files .marked .py-k")).to_be_in_viewport()
        for part in ("#student", ".files", "[data-question=centre] .failure >> nth=0", ".work .written"):
            expect(page.locator(part)).to_contain_text("</script></template><img src=x")
        assert page.title() != "run"
        assert page.evaluate("[...document.images].map((image) => image.src.slice(0, 15))") == [
            "data:image/png;"
        ]


def test_printing_keeps_every_student(tab, results):
    batch = store.read_batch(results)
    row, rows = batch.rows[0], []
    for number in range(120):
        student = replace(row.students[0], label=f"id{number:03}", name=f"Student {number:03}")
        shutil.copy(store.record_path(results, row.students[0]), store.record_path(results, student))
        rows.append(replace(row, students=(student,), problems={"a.py": f"Problem {number:03}."}))
    store.write_stored(results / store.INDEX, replace(batch, rows=rows))
    (results / "scores.csv").unlink()
    write_report(results)

    page = tab((results / "report.html").as_uri())
    text = printed(page)
    assert len(set(re.findall(r"id\d{3}", text))) == len(set(re.findall(r"Problem\s+\d{3}", text))) == 120
    page.locator("#rows a").last.click()
    text = printed(page)
    assert re.findall(r"id\d{3}", text) == ["id119"] and "colour: red" in text


def test_two_tabs_lose_nothing(tab, serve, table):
    server = serve("--by", "Tess")
    one, two = (form_of(tab(server.url), "Ann Lee", "double") for _ in range(2))
    one.get_by_placeholder("Points").fill("1")
    one.page.keyboard.press("Enter")
    expect(one).to_contain_text("Saved: Tess")
    two.locator("textarea").fill("Twice, not squared")
    expect(two.get_by_placeholder("Points")).to_have_value("1")
    assert saved(table) == {("12", "double"): ("1", "Twice, not squared")}

    one.locator("textarea").fill("Come and see me")
    expect(one).to_contain_text("Twice, not squared")
    one.page.keyboard.press("Escape")
    one.get_by_role("button", name="Save mine").click()
    expect(one).to_contain_text("Saved: Tess")
    assert saved(table) == {("12", "double"): ("1", "Come and see me")}
    one.page.keyboard.press("Escape")
    expect(one.page.locator("#rows tr").first).to_contain_text("adjusted")

    server.process.kill()
    two.locator("textarea").fill("Typed too late")
    expect(two).to_contain_text("does not answer")
    expect(two.locator("textarea")).to_have_value("Typed too late")


def test_everyone_with_one_finding_is_adjusted_at_once(tab, serve, results, table):
    (results / "adjustments.csv").write_text("student,question,points,comment\n123,double,2,By hand\n")
    page = tab(serve().url)
    page.locator(".mistakes summary", has_text="You square").get_by_role("link").click()
    form = page.locator("#together")
    form.get_by_placeholder("Points").fill("+0.5")
    form.locator("textarea").fill("The handout was unclear")
    form.get_by_role("button", name="Apply to the 2 listed").click()
    expect(form).to_contain_text("Saved for 1 student. Left as it was for 1 student")
    mine = ("0.5", "The handout was unclear")
    assert saved(table) == {("12", "double"): mine, ("123", "double"): ("2", "By hand")}

    form.get_by_role("button", name="Replace theirs too").click()
    expect(form).to_contain_text("Saved for 2 students.")
    assert saved(table) == {("12", "double"): mine, ("123", "double"): mine}
    form.get_by_role("button", name="Undo").click()
    expect(form).to_contain_text("Undone for 2 students.")
    expect(page.locator("#rows tr").first).not_to_contain_text("adjusted")
    assert saved(table) == {("123", "double"): ("2", "By hand")}


def test_a_question_is_marked_down_the_class_from_the_keyboard(tab, serve, table):
    page = tab(serve().url)
    page.get_by_role("link", name="Mark", exact=True).click()
    expect(page.locator("#left")).to_have_text("6")
    assert page.locator(".work img").evaluate("image => image.naturalWidth") == 40
    page.keyboard.type("13\n" + "f\n" + "2cfine, 10 of them\n" + "j" + "p1,5\n" + "0\n")
    expect(page.locator("#author")).to_contain_text("Zoë Ng")
    expect(page.locator("#left")).to_have_text("1")
    page.keyboard.press("h")
    expect(page.locator("#author")).to_have_text(re.compile(r"^Submission \d$"))
    page.keyboard.type("p9\n")
    expect(page.locator(".status")).to_contain_text("more than the 5")
    page.keyboard.press("Escape")
    page.keyboard.type("1221\n")
    expect(page.locator("#left")).to_have_text("1")
    page.keyboard.type("123")
    expect(page.locator("#finished")).to_be_visible()
    page.keyboard.press("Enter")
    page.get_by_role("link", name="Back to the class report").click()
    expect(page.get_by_text("0 left")).to_be_visible()

    marks = {row["student"]: row["plot"] for row in table("scores.csv")}
    assert marks == {"12": "2.5", "123": "5", "1234": "2.5", "45": "5", "46": "1.5", "50": "0", "51": "0"}
    assert saved(table)["1234", "plot"] == ("2.5", "fine, 10 of them")


def test_the_similarity_page_explains_its_first_pair(grader, graded_class, tab, tmp_path):
    output = tmp_path / "similar.html"
    grader("similar", "tiny", graded_class / "export", "-o", output, "--course", graded_class / "course")
    page = tab(output.as_uri())
    expect(page.locator("#usual")).to_contain_text("closest match scores 0.")
    expect(page.locator(".why").first).to_contain_text(
        re.compile(r"They share \d+ lines.*other submission", re.S)
    )
    expect(page.locator("details[open]").get_by_text("Named no collaborator.")).to_have_count(2)
    expect(page.locator(".tag")).to_have_count(0)
