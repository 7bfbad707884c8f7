"""What a student reads on Gradescope: lateness, the cap on feedback, and a fault of the grader's."""

import json
import shutil
import sys
from datetime import datetime, timedelta

import pytest

from grader.course.policy import Policy
from grader.release.lateness import lateness
from grader.release.metadata import read_metadata

DUE = "2030-02-01T20:59:00.000000-08:00"
EXTENDED = {"name": "Student 002", "assignment": {"due_date": "2030-02-04T20:59:00.000000-08:00"}}
NOT_CHARGED = "Nothing is taken off here: grace days and any penalty are applied in the gradebook."


@pytest.fixture
def lines(tmp_path):
    def lines(text, **policy):
        (tmp_path / "metadata.json").write_text(text)
        metadata = read_metadata(tmp_path / "metadata.json")
        return lateness(metadata, Policy("America/New_York", **policy)) if metadata else []

    return lines


@pytest.mark.parametrize(
    ("users", "expected"),
    [
        ([], ["Handed in 2 days late (due 2030-02-01 23:59 EST).", NOT_CHARGED]),
        ([EXTENDED], ["Handed in on time (due 2030-02-04 23:59 EST, with your extension)."]),
        (
            [{"name": "Student 001", "assignment": None}, EXTENDED],
            [
                "Student 001: Handed in 2 days late (due 2030-02-01 23:59 EST).",
                "Student 002: Handed in on time (due 2030-02-04 23:59 EST, with your extension).",
                NOT_CHARGED,
            ],
        ),
    ],
)
def test_each_student_is_held_to_their_own_date(lines, users, expected):
    metadata = {
        "created_at": "2030-02-02T21:00:00.000000-08:00",
        "assignment": {"due_date": DUE},
        "users": users,
    }
    assert lines(json.dumps(metadata)) == expected


@pytest.mark.parametrize("text", ["", "[]", "{}", '{"created_at": "soon"}', json.dumps({"created_at": DUE})])
def test_unusable_metadata_says_nothing(lines, text):
    assert lines(text) == []


@pytest.mark.parametrize(
    ("clock", "minutes", "how"),
    [("20:59:59.9", 0, "on time"), ("21:00:00", 0, "1 day late"), ("21:09:30", 10, "on time")],
)
def test_a_due_time_covers_its_minute_and_the_minutes_of_grace(lines, clock, minutes, how):
    metadata = {"created_at": f"2030-02-01T{clock}-08:00", "assignment": {"due_date": DUE}}
    assert how in lines(json.dumps(metadata), grace_minutes=minutes)[0]


@pytest.fixture(scope="module")
def autograde(run, grader, repo, tmp_path_factory):
    root = tmp_path_factory.mktemp("autograder")
    course = shutil.copytree(repo / "tests/tiny_course", root / "source/course")
    shutil.copytree(course / "reference/tiny", root / "submission")
    with (course / "reference/tiny/assignment.yaml").open("a") as manifest:
        manifest.write("\nsubmissions_per_day: 2\n")
    grader("build", "tiny", "--course", course)

    def autograde(*earlier):
        metadata = {"created_at": DUE, "assignment": {"due_date": DUE}, "previous_submissions": earlier}
        (root / "submission_metadata.json").write_text(json.dumps(metadata))
        run(sys.executable, "-m", "grader.release.gradescope", "grade", root, "tiny")
        return json.loads((root / "results/results.json").read_text())

    return autograde


def ago(hours, **more):
    return {"submission_time": (datetime.fromisoformat(DUE) - timedelta(hours=hours)).isoformat(), **more}


def test_past_the_cap_the_score_counts_and_the_results_wait(autograde):
    capped = autograde(ago(1), ago(5))
    assert capped["score"] == capped["extra_data"]["max_score"]
    assert {test["visibility"] for test in capped["tests"]} == {"after_published"}
    assert "Score so far" not in capped["output"] and "on time" in capped["output"]
    assert "Submit from 2030-02-03 00:00 UTC" in capped["output"]


def test_only_earlier_submissions_that_showed_results_use_up_the_cap(autograde):
    failed = {"tests": [{"extra_data": {"verdict": "grader_error"}}]}
    old, past_the_cap, later = [ago(25), ago(24)], [ago(23), ago(22)], [ago(-1)]
    faults = [ago(0.5, autograder_error=True), ago(0.2, results=failed)]
    shown = autograde(*later, *faults, ago(0.1, results=None), *past_the_cap, *old)
    assert "this is number 2" in shown["output"] and "Score so far" in shown["output"]
    assert shown["tests"][0]["visibility"] == "visible"
