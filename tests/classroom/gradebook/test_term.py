"""Closing a term with the files that Canvas, Moodle and Gradescope really give. Every student is synthetic."""

import csv
import json
import shutil

import pytest

POLICY = {
    "weights": {"homework": 50, "exam": 50},
    "cutoff_days": 1,
    "late_multipliers": [0.75],
    "homework": {"tiny": {"due": "2020-02-01 23:59"}},
}
ROSTER = "Name,SID,Email,Canvas ID\n" + "".join(
    f"Student {name},00{n},{name}@example.edu,10{n}\n" for n, name in enumerate("ABC", 1)
)
CANVAS = """LastName,FirstName,ID,SIS User ID,SIS Login ID,Section,Tiny: Warm-up (7),Midterm (8),Current Score
,,,,,,Manual Posting,,
    Points Possible,,,,,,20.00,50.00,(read only)
A,Student,101,001,a,S,1.00,,5
B,Student,102,002,b,S,,40.00,80
C,Student,103,003,c,S,,,
Student,Test,999,,0f3a,S,,,
"""
TIMES = "student,submitted\n" + "".join(f"00{n},2020-02-01 12:00\n" for n in (1, 2, 3))


def scores(*points, time="2020-02-01 23:59:30", out_of=10):
    rows = (f"00{n},{each},{out_of},{time}\n" for n, each in enumerate(points, 1) if each is not None)
    return "SID,Score,Out of,Submitted\n" + "".join(rows)


def read(path):
    with path.open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.DictReader(stream))


@pytest.fixture
def term(grader, tmp_path):
    def term(*words, policy=None, check=True, **files):
        (tmp_path / "course.yaml").write_text(json.dumps({"name": "T", "policy": POLICY | (policy or {})}))
        for name, text in ({"roster": ROSTER} | files).items():
            (tmp_path / name).write_text(text)
        done = grader("gradebook", *words, "--roster", "roster", "-o", "out", cwd=tmp_path, check=check)
        done.column = lambda name="tiny": [row[name] for row in read(tmp_path / "out/gradebook.csv")]
        return done

    return term


@pytest.fixture(scope="module")
def batch(grader, repo, tmp_path_factory):
    """Grades full solutions under the given names. The assignment has a manual question if asked."""

    def batch(*names, manual=False):
        folder = tmp_path_factory.mktemp("batch")
        course = shutil.copytree(repo / "tests/tiny_course", folder / "course")
        reference = course / "reference/tiny"
        if manual:
            question = "questions:\n  plot: {file: tiny.py, manual: {prompt: Plot it., points: 5}}\n"
            manifest = reference / "assignment.yaml"
            manifest.write_text(manifest.read_text().replace("questions:\n", question, 1))
            grader("build", "tiny", "--course", course)
        for name in names:
            path = folder / "export" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(reference / "tiny.py", path)
        grader("batch", "tiny", folder / "export", "-o", folder / "results", "--course", course)
        return folder / "results"

    return batch


def test_canvas_gets_percentages_in_its_own_columns_and_no_empty_cell(term, tmp_path):
    policy = {"canvas_columns": {"exam": "midterm"}}
    files = {"roster": CANVAS, "hw": scores(117, 160, "EX", out_of=160)}
    done = term("tiny=hw", "exam=exam", policy=policy, exam=scores(5, "", 7), **files)
    assert done.column() == ["73.13", "100.0", "EX"] and "Test" not in done.stdout
    assert (tmp_path / "out/canvas.csv").read_text().splitlines() == [
        "Student,ID,SIS User ID,SIS Login ID,Section,Tiny: Warm-up (7),Midterm (8)",
        "Points Possible,,,,,20.00,50.00",
        "Student A,101,001,a,S,73.13%,50%",
        "Student C,103,003,c,S,EX,70%",
    ]
    assert (tmp_path / "out/canvas-tiny.csv").read_text().splitlines()[2:] == ["Student B,102,002,b,S,100%"]
    assert "Import canvas-tiny.csv too" in done.stdout
    term("tiny=hw", "exam=exam", policy=policy, exam=scores(5, 6, 7), **files)
    assert not (tmp_path / "out/canvas-tiny.csv").exists()


def test_canvas_s_export_gives_ids_to_another_roster(term, tmp_path):
    done = term("tiny=hw", "exam=hw", "--canvas", "c", roster="SID\n001\n", hw=scores(5), c=CANVAS)
    assert read(tmp_path / "out/canvas.csv")[1]["ID"] == "101" and "offer to create exam" in done.stdout
    refused = term("tiny=hw", "--canvas", "c", policy={"canvas_columns": {"exam": 9}}, check=False)
    assert "`canvas_columns.exam` must name one of" in refused.stderr


def test_dropped_homework_letters_and_minutes_of_grace(term):
    policy = {
        "homework": {name: {"due": "2020-02-01 23:50"} for name in ("tiny", "hw2")},
        "drop_lowest": 1,
        "grace_minutes": 9,
        "letters": {"B": 80, "A": 90, "F": 0},
    }
    files = {"a": scores(2, 9, 9), "b": scores(9, 1, ""), "e": scores(8.999, 8.998, 9)}
    done = term("tiny=a", "hw2=b", "exam=e", "--explain", "001", policy=policy, **files)
    assert (done.column("final"), done.column("letter")) == (["90.0", "89.99", ""], ["A", "B", ""])
    assert done.column("dropped homework") == ["tiny", "hw2", ""]
    assert "tiny: 20.00%, dropped" in done.stdout and "90.00% (A)" in done.stdout


def test_an_excuse_in_one_part(term):
    words = ["tiny=code", "tiny.written=paper", "--zero-missing", "--extensions", "x"]
    files = {"code": scores(8), "paper": scores("EX", "EX"), "policy": {"parts": ["programming", "written"]}}
    assert term(*words, x="student,homework,days\n", **files).column() == ["80.0", "EX", "0.0"]
    done = term(*words, x="student,homework,days\n002,tiny.written,EX\n003,tiny,EX\n001,exam,ex\n", **files)
    assert (done.column(), done.column("final")[0]) == (["80.0", "0.0", "EX"], "80.0")


def test_students_who_left_make_no_noise(term):
    roster = "SID,Status\n001,Enrolled\n002,Dropped\n003,\n"
    done = term(
        "tiny=hw", "exam=hw", "--dropped", "d", roster=roster, hw=scores(1, 2, 3, 4, 5), d="student\n3\n004\n"
    )
    assert done.column() == ["10.0"]
    assert "Look at these (1):\n  hw, line 6 and 1 more: 005 is not on the roster" in done.stdout


def test_moodle_s_no_submission_is_none_whatever_its_time(term):
    sheet = (
        "Identifier,Full name,Status,Grade,Maximum Grade,Last modified (submission)\n"
        "Participant 1,Student A,Submitted for grading - Graded,8,10,2020-02-01 12:00\n"
        "Participant 2,Student B,No submission - Assignment is overdue by: 3 days,,10,2020-02-01 12:00\n"
        "Participant 3,Student C,No submission - Graded,5,10,-\n"
    )
    assert term("tiny=w", "--zero-missing", w=sheet).column() == ["80.0", "0.0", "50.0"]
    assert term("tiny=hw", "--times", "tiny=w", "--zero-missing", hw=scores(8)).column() == [
        "80.0",
        "0.0",
        "0.0",
    ]


def test_an_explanation_names_nobody_else(term):
    hw = "Name,SID,Score,Out of,Time\nStudent A,091,9,10,2020-02-01 12:00\nStranger,092,9,10,2020-02-01 12:00\n"
    done = term("tiny=hw", "--explain", "001", hw=hw)
    assert "may be theirs" in done.stdout and "match no student: 2" in done.stderr
    for other in ("Stranger", "091", "Student B"):
        assert other not in done.stdout + done.stderr


@pytest.mark.parametrize(
    ("uploads", "groups"),
    [
        (
            ["redteam_102_9001_tiny.py"],
            "name,canvas_user_id,user_id,login_id,sections,group_name\nx,101,,,S,Red Team\ny,102,,,S,Red Team\n",
        ),
        (
            ["Red Team_3_assignsubmission_file/tiny.py"],
            "Full name,Group\nStudent A,Red_Team\nStudent B,Red_Team\n",
        ),
        (["Red-Student A_3_assignsubmission_file/tiny.py"], "student,team\n001,Red\n002,red.\n003,\n"),
        (
            ["anon_aBcDe_9001_tiny.py", "anon_abcde_9002_tiny.py"],
            "student,Anonymous ID\n001,aBcDe\n002,abcde\n",
        ),
    ],
    ids=["canvas", "moodle", "older moodle", "anonymous"],
)
def test_a_list_of_members_places_team_and_anonymous_uploads(term, batch, uploads, groups):
    words = [batch(*uploads), "--times", "tiny=t", "--zero-missing"]
    times = TIMES.rpartition("003")[0]
    without = term(*words, t=times)
    assert "0.0" not in without.column() and "pass --groups" in without.stdout
    first, second, third = term(*words, "--groups", "tiny=g", g=groups, t=times).column()
    assert first == second and float(first) > 0 and third == "0.0"


def test_moodle_s_worksheet_reveals_an_anonymous_download(term, batch):
    sheet = "Identifier,Email address,Time\nParticipant 71,B@example.edu,2020-02-01 12:00\n"
    results = batch("Participant_71_assignsubmission_file/tiny.py")
    done = term(results, "--times", "tiny=w", "--zero-missing", w=sheet)
    assert [float(each) > 0 for each in done.column()] == [False, True, False]


def test_adjustments_and_manual_points(term, batch):
    results = batch("001/tiny.py", "002/tiny.py", "003/tiny.py", manual=True)
    words = [results, "--times", "tiny=t", "--zero-missing"]
    waiting = term(*words, t=TIMES)
    assert waiting.column() == ["", "", ""] and "not marked yet: plot" in waiting.stdout
    automatic = float(read(results / "scores.csv")[0]["so far"])

    (results / "adjustments.csv").write_text(
        "student,question,points,comment\n001,plot,4,\n002,total,0,\n003,total,EX,\n"
    )
    done = term(*words)
    assert float(done.column("tiny.programming points")[0]) == automatic + 4 and done.column()[1:] == [
        "0.0",
        "EX",
    ]

    (results / "adjustments.csv").write_text("student,question,points,comment\n002,total,0,\n")
    grades = "SID,Total Score,1: Autograder (9.0 pts),2: Plot (5.0 pts),3: Style (2.0 pts)\n"
    grades += "1,9,9,3,1\n2,9,9,3,1\n3,9,9,3,\n"
    done = term(*words, "--manual", "tiny=g", g=grades)
    assert done.column("tiny.programming points") == [str(automatic + 4), "0.0", ""]
    assert "not marked yet: Style" in done.stdout
    refused = term(*words, "--manual", "tiny=g", g=grades.replace("Plot", "Figure"), check=False)
    assert "no column is named after the manual question `plot`" in refused.stderr


def test_manual_points_can_be_a_part_of_their_own(term):
    grades = "SID,Status,Submission Time,1: Autograder (9.0 pts),2: Proof (10.0 pts)\n001,Graded,2020-02-01 12:00,9,4\n"
    policy = {"parts": ["programming", "written"]}
    assert "the question `written`" in term("tiny=hw", hw=scores(8), policy=policy).stdout
    assert term("tiny=hw", "--manual", "tiny.written=g", g=grades, policy=policy).column()[0] == "60.0"
