import csv

import pytest

COURSE = """
name: Test
policy:
  weights: {homework: 50, exam: 50}
  cutoff_days: 2
  late_multipliers: [0.75, 0.5]
  homework: {hw1: {due: 2020-02-01 23:59}}
"""
NAMES = ["=1+1", "<b>Student 002</b>", "Student 003", "Student 004", "Student 005", "Student 006"]
HOMEWORK = """SID,Total Score,Max Points,Status,Submission Time
001,8,10,Graded,2020-02-01 12:00
002,8,10,Graded,2020-02-02 12:00
003,2,10,Ungraded,2020-02-01 12:00
005,1,10,Graded,2020-02-01 12:00
005,9,10,Graded,2020-02-01 13:00
006,8,10,Graded,
999,8,10,Graded,2020-02-01 12:00
"""


@pytest.fixture
def gradebook(grader, tmp_path):
    (tmp_path / "course.yaml").write_text(COURSE)
    (tmp_path / "roster.csv").write_text(
        "Name,SID\n" + "".join(f"{n},00{i}\n" for i, n in enumerate(NAMES, 1))
    )
    (tmp_path / "hw1.csv").write_text(HOMEWORK)
    (tmp_path / "exam.csv").write_text("SID,Score,Out of\n" + "".join(f"{i},20,20\n" for i in range(1, 7)))

    def run(*more, check=True):
        words = ["hw1=hw1.csv", "exam=exam.csv", "--roster", "roster.csv", "-o", "out", *more]
        return grader("gradebook", *words, cwd=tmp_path, check=check)

    return run


def column(path, name, key="sid"):
    with path.open(encoding="utf-8-sig", newline="") as stream:
        return {row[key]: row[name] for row in csv.DictReader(stream)}


def test_nobody_is_silently_zeroed_or_dropped(gradebook, tmp_path):
    said = gradebook().stdout
    finals = column(tmp_path / "out/gradebook.csv", "final")
    assert finals == {"001": "90.0", "002": "80.0", "003": "", "004": "", "005": "", "006": ""}
    for words in (
        "(003): hw1.programming: not graded yet",
        "(004): hw1.programming: nothing handed in",
        "(005): hw1.programming: duplicated",
        "(006): hw1: the time when it was handed in is unknown",
        "line 8: 999 is not on the roster",
    ):
        assert words in said
    canvas = tmp_path / "out/canvas.csv"
    assert canvas.read_text().splitlines()[:2] == [
        "Student,ID,SIS User ID,SIS Login ID,Section,exam",
        "Points Possible,,,,,100",
    ]
    assert column(canvas, "Student", "SIS User ID")["001"] == "'=1+1"
    assert column(tmp_path / "out/canvas-hw1.csv", "hw1", "SIS User ID")["002"] == "60%"


def test_a_later_extension_removes_the_penalty(gradebook, tmp_path):
    assert "it keeps 75%" in gradebook("--explain", "002").stdout
    (tmp_path / "x.csv").write_text("student,homework,due\n002,HW 1,2020-02-02\n")
    said = gradebook("--explain", "002", "--extensions", "x.csv").stdout
    assert "extended from" in said and "Course grade: 90.00%" in said
    assert column(tmp_path / "out/gradebook.csv", "final")["002"] == "90.0"


def test_missing_work_is_zero_only_on_request_and_never_during_an_extension(gradebook, tmp_path):
    assert "(004) handed in nothing; counted as 0" in gradebook("--zero-missing").stdout
    assert list(column(tmp_path / "out/gradebook.csv", "final").values())[2:] == ["", "50.0", "", ""]
    (tmp_path / "x.csv").write_text("student,homework,due\n004,hw1,2999-01-01\n")
    gradebook("--zero-missing", "--extensions", "x.csv")
    assert column(tmp_path / "out/gradebook.csv", "final")["004"] == ""


def test_a_row_that_matches_nobody_is_shown_and_spares_its_namesake_a_zero(gradebook, tmp_path):
    (tmp_path / "hw1.csv").write_text("Name,SID,Score,Out of,Time\nStudent 004,040,9,10,2020-02-01 12:00\n")
    (tmp_path / "x.csv").write_text("student,homework,days\n00 3,hw1,2\n")
    said = gradebook("--zero-missing", "--extensions", "x.csv").stdout
    assert "x.csv, line 2: 00 3 is not on the roster" in said
    assert "(004): hw1.programming: a row that could not be matched may be theirs (hw1.csv, line 2)" in said
    assert list(column(tmp_path / "out/gradebook.csv", "hw1").values())[2:5] == ["0.0", "", "0.0"]


@pytest.mark.parametrize(
    ("option", "table", "cause"),
    [
        ("--extensions=", "Name,Email,homework,days\nStudent 004,own@example.org,hw1,5\n", "may be theirs"),
        ("--times=hw1=", "Name,SID,submitted\nStudent 004,040,2020-02-01 12:00\n", "may be theirs"),
        ("--times=hw1=", "student,submitted\n004,20-02-13 12:00\n", "on 2013-02-20 but due on 2020-02-01"),
    ],
)
def test_a_doubtful_time_or_extension_leaves_the_grade_open(gradebook, tmp_path, option, table, cause):
    (tmp_path / "hw1.csv").write_text("SID,Score,Out of,Time\n004,10,10,2020-02-05 12:00\n")
    (tmp_path / "t.csv").write_text(table)
    gradebook("--zero-missing", option + "t.csv")
    assert column(tmp_path / "out/gradebook.csv", "hw1")["004"] == ""
    assert cause in column(tmp_path / "out/gradebook.csv", "open")["004"]


def test_a_second_upload_under_a_like_name_leaves_the_grade_open(gradebook, tmp_path):
    rows = "".join(f"{name},9,10,2020-02-01 12:00\n" for name in ("001", "002", "002 (1)"))
    (tmp_path / "hw1.csv").write_text("Student,Score,Out of,Time\n" + rows)
    gradebook()
    scores = column(tmp_path / "out/gradebook.csv", "hw1")
    assert (scores["001"], scores["002"]) == ("90.0", "")


def test_work_without_times_is_not_taken_to_be_on_time(gradebook, tmp_path):
    (tmp_path / "hw1.csv").write_text("SID,Score,Out of\n001,10,10\n")
    refused = gradebook(check=False)
    assert refused.returncode == 2 and "--times hw1.programming=FILE" in refused.stderr
    (tmp_path / "t.csv").write_text("student,submitted\n001,2020-02-03 08:00\n")
    gradebook("--times", "hw1=t.csv")
    assert column(tmp_path / "out/gradebook.csv", "hw1")["001"] == "50.0"


def test_an_input_is_never_overwritten(gradebook, tmp_path):
    roster = (tmp_path / "roster.csv").rename(tmp_path / "canvas.csv")
    before = roster.read_bytes()
    assert "one of the inputs" in gradebook("--roster", roster, "-o", ".", check=False).stderr
    assert roster.read_bytes() == before
