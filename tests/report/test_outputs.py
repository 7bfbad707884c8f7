"""Findings, sliding scores and pending points, in each form that a result takes."""

import io
import json
import re
import shutil
from fractions import Fraction
from random import Random

import jsonschema
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace
from PIL import Image

from grader.course.manifest import Manifest, Manual, Question
from grader.grading.verdicts import CheckResult, Failure, Finding, Grade, Measure, Work
from grader.report.html import entry_html, student_page
from grader.report.results import results, to_json
from grader.report.scoring import StaffChanges, entries, number, totals
from grader.report.terminal import report

MANIFEST = Manifest(
    title="Title",
    questions={
        "fit": Question(file="m.py", public={"a": 2, "b": 2}, hidden={"a": 4}),
        "plot": Question(file="m.py", manual=Manual(prompt="Plot it.", points=5)),
    },
)
PENDING = CheckResult("plot", "manual", True, "pending", 1, "Plot it.", work=Work("It <b>falls</b>."))
EMPTY = Finding("condition", "Wrong exactly when seq is empty")


def check(name="a", hidden=False, verdict="wrong", **fields):
    return CheckResult("fit", name, hidden, verdict, 3, "Fits", "General hint", **fields)


def outputs(*checks, manifest=MANIFEST):
    grade = Grade("hw", list(checks))
    return {
        "terminal": report(manifest, grade),
        "page": student_page(manifest, grade, hidden_inputs=True),
        "text": "\n".join(test["output"] for test in results(manifest, grade)["tests"]),
        "gradescope": "\n".join(test["output"] for test in results(manifest, grade, entry_html)["tests"]),
    }


@pytest.fixture
def document(repo):
    def valid(*checks, manifest=MANIFEST):
        made = json.loads(to_json(results(manifest, Grade("hw", list(checks)))))
        jsonschema.validate(made, json.loads((repo / "docs/results.schema.json").read_text()))
        return made

    return valid


def test_a_finding_is_given_once_and_in_place_of_the_hint(document):
    checks = [check(name, failure=Failure("Differs."), finding=EMPTY) for name in "ab"]
    for text in outputs(*checks).values():
        assert text.count(EMPTY.text) == 1 and "General hint" not in text
        assert text.index(EMPTY.text) < text.index("Differs.")
    assert document(*checks)["tests"][0]["extra_data"]["finding"] == {"kind": "condition", "text": EMPTY.text}
    assert all("General hint" in text for text in outputs(check()).values())


def test_a_hidden_check_that_shows_early_reveals_only_a_named_mistake(document):
    early = replace(MANIFEST, hidden_feedback="hints")
    hidden = check(hidden=True, finding=EMPTY, measure=Measure("loss", 0.4242, 0.5))
    shown = json.dumps(document(hidden, manifest=early)) + outputs(hidden, manifest=early)["gradescope"]
    assert "seq" not in shown and "4242" not in shown and "General hint" in shown and "[2/4" in shown

    named = check(
        hidden=True, finding=Finding("mistake", "Add the bias."), mistake="m", advice="Add the bias."
    )
    [test] = document(named, manifest=early)["tests"]
    assert test["extra_data"]["finding"]["kind"] == "mistake" and test["output"].count("Add the bias.") == 1


def test_a_measure_earns_its_share_and_only_a_public_one_reaches_the_leaderboard(document):
    public = check(measure=Measure("accuracy", 0.75, 0.25, "desc"))
    made = document(public, check(hidden=True, measure=Measure("accuracy", 0.8, 0.5, "desc")))
    assert made["score"] == 2.5
    assert made["leaderboard"] == [{"name": "accuracy", "value": 0.75, "order": "desc"}]
    assert all("accuracy = 0.75" in text for text in outputs(public).values())


def test_pending_points_never_read_as_lost(document):
    checks = [check("a", verdict="passed"), check("b", verdict="passed"), check("a", True, "passed"), PENDING]
    made = document(*checks)
    assert made["score"] == 8 and made["extra_data"]["pending_points"] == 5
    assert made["tests"][-1]["visibility"] == "visible" and "score" not in made["tests"][-1]
    assert "4 more points are in hidden" in made["output"] and "5 more points are pending" in made["output"]
    for text in outputs(*checks).values():
        compact = text.replace(" ", "")
        assert "pending" in text and "?/5" in compact and "0/5" not in compact
    assert "8/8" in outputs(*checks)["terminal"] and "&lt;b&gt;falls" in outputs(*checks)["page"]


def test_a_large_figure_is_shrunk_to_fit_on_gradescope():
    stream = io.BytesIO()
    Image.frombytes("RGB", (500, 400), Random(0).randbytes(600_000)).save(stream, "PNG")
    grade = Grade("hw", [replace(PENDING, work=Work(figures=[stream.getvalue()]))])
    [test] = results(MANIFEST, grade, entry_html)["tests"]
    assert test["output_format"] == "html" and "data:image/jpeg" in test["output"]


@given(st.fractions(0, 8), st.lists(st.sampled_from(["passed", "wrong"]), min_size=3, max_size=3))
def test_a_questions_entries_add_up_to_what_staff_gave_it(points, verdicts):
    checks = [check("a", False, verdicts[0]), check("b", False, verdicts[1]), check("a", True, verdicts[2])]
    scored = entries(MANIFEST, Grade("hw", checks), StaffChanges(points={"fit": points}))
    assert totals(scored)[0] == points and all(0 <= each.score <= each.maximum for each in scored)


@pytest.mark.parametrize(
    ("points", "shown"),
    [
        (73.125, "73.13"),
        (1.005, "1.01"),
        (Fraction(2, 3), "0.67"),
        (100, "100"),
        (0, "0"),
        (12345.675, "12345.68"),
    ],
)
def test_a_half_is_rounded_up(points, shown):
    assert number(points) == shown


def test_a_table_in_a_message_keeps_its_lines():
    failure = Failure("One row differs.\nrow  got\n  3  0.5")
    for text in outputs(check(failure=failure)).values():
        assert re.search(r"row  got\n *  3  0.5", text)


@pytest.mark.slow
def test_the_copy_button_copies_the_code_alone(tmp_path):
    from playwright.sync_api import expect, sync_playwright

    calls = ["from m import fit", "print(fit('<a>'))"]
    (tmp_path / "page.html").write_text(outputs(check(failure=Failure("Differs.", calls)))["page"], "utf-8")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        tab = browser.new_context(permissions=["clipboard-read", "clipboard-write"]).new_page()
        tab.goto((tmp_path / "page.html").as_uri())
        tab.get_by_role("button", name="Copy").click()
        expect(tab.get_by_role("button")).to_have_text("Copied")
        assert tab.evaluate("navigator.clipboard.readText()") == "\n".join(calls)
