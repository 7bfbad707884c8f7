import json

import pytest

from grader.release.lateness import lateness

DUE = "2030-02-01T20:59:00.000000-08:00"
EXTENDED = {"name": "Student 002", "assignment": {"due_date": "2030-02-04T20:59:00.000000-08:00"}}
NOT_CHARGED = "Nothing is taken off here: grace days and any penalty are applied in the gradebook."


@pytest.fixture
def lines(tmp_path):
    def lines(text):
        (tmp_path / "metadata.json").write_text(text)
        return lateness(tmp_path / "metadata.json", "America/New_York")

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
