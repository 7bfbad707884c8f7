"""What report.html says, for stored grades of each kind."""

import html
import re

from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from grader.classroom.batch.store import GradeRecord
from grader.classroom.review.code import listings
from grader.grading.verdicts import CheckResult, Failure, Finding, Grade
from grader.report.feedback import printable


def text_of(markup):
    return html.unescape(re.sub(r"<[^>]*>", "", markup))


def section(results, name):
    return (results / "report.html").read_text("utf-8").split(f'<h2 id="{name}">')[1].split("<h2")[0]


def groups(results, name):
    found = re.findall(r'"count">(\d+)</span>\s*<span class="grow">(.*?)<br>', section(results, name), re.S)
    return [(int(count), text_of(heading)) for count, heading in found]


def test_a_misnamed_function_and_an_unreadable_answer_need_a_human(results):
    lines = text_of(section(results, "human")).strip().splitlines()[1:]
    misnamed, unreadable = filter(None, lines)
    assert misnamed.startswith("Zoë Ng") and "centre" in misnamed
    assert unreadable.startswith("Omar Haddad") and "quarter could not be read" in unreadable


def test_the_class_is_grouped_by_a_findings_group_or_else_its_text(results, change_grades):
    def with_findings(label, check):
        finding = None
        if check.question == "tally" and label in ("12", "123", "45"):
            finding = Finding("line", f"Line {label} raises KeyError.", "Raises KeyError")
        if check.question in ("freeze", "centre") and label in ("46", "50"):
            finding = Finding("relation", "Always the right answer, negated.")
        if check.question == "quadruple" and label == "12":
            return replace(
                check, verdict="wrong", failure=Failure("Wrong."), mistake="squares", advice="Again."
            )
        if finding:
            return replace(check, verdict="wrong", failure=Failure("Wrong.", calls=["f(1)"]), finding=finding)
        return check if check.mistake else replace(check, finding=None)

    change_grades(with_findings)
    assert groups(results, "mistakes") == [
        (3, "Raises KeyError"),
        (2, "You square the number. What is twice three?"),
        (2, "Always the right answer, negated."),
        (2, "Always the right answer, negated."),
    ]
    assert "IndexError" in section(results, "unnamed")


def record_of(source, places, cells=()):
    check = CheckResult("q", "c", False, "raised", 1, "", failure=Failure("", places=places))
    return GradeRecord(
        fingerprint="", grade=Grade("hw", [check]), sources={"a.py": source}, cells=dict(cells)
    )


@given(
    st.lists(st.text("ab \t\f\u2028#\"'<>&\\(f{", max_size=8), max_size=6),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.booleans(),
)
def test_the_code_is_shown_as_written_with_the_line_that_python_names(before, ending, coloured):
    lines = [*before, "raise Boom", "after"]
    record = record_of(ending.join(lines).encode("utf-8-sig"), [("a.py", len(before) + 1)])
    [listing] = listings(record, 1000, coloured)
    items = re.findall(r"<li( class=marked)?>(.*?)</li>", listing.blocks[0][1], re.S)
    assert [text_of(line) for _, line in items] == list(map(printable, lines))
    assert [text_of(line) for marked, line in items if marked] == ["raise Boom"]


def test_a_notebook_is_shown_cell_by_cell_and_a_long_file_is_cut():
    record = record_of(b"a\nb\nc\nd\n", [("a.py", 3)], {"a.py": [(1, 2), (3, 5)]})
    [listing] = listings(record, 1000, False)
    assert listing.blocks == [
        ("Cell 2", "<li>a</li><li>b</li>"),
        ("Cell 5", "<li class=marked>c</li><li>d</li>"),
    ]
    [short] = listings(record, 4, False)
    assert short.cut and not listing.cut and len(short.blocks) == 1
