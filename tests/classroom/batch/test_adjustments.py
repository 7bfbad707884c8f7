"""adjustments.csv, an edited scores.csv and returned feedback, as a TA meets them."""

import json
import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from zipfile import ZipFile

import jsonschema
import pytest

from grader.classroom.batch import adjusting, store
from grader.classroom.batch.adjusting import AdjustmentConflict, save_adjustments
from grader.classroom.batch.adjustments import EVERYONE, TOTAL, Adjustment
from grader.classroom.batch.scores import read_scores
from grader.errors import UsageError

STORED = Path(__file__).parent / "stored"
HEADER = "student,question,points,comment\n"
WRONG_CENTRE = "\ndef centre(values): return values\n"
MANUAL = (
    "  plot:\n    file: tiny.py\n    manual: {prompt: Plot it., points: 5, rubric: {Has axes: 2}}\n  written:"
)


@pytest.fixture
def graded(tmp_path):
    """00000 and 00002 have 15. 00001 has 13, as `double` is wrong."""
    return shutil.copytree(STORED / "format-2", tmp_path / "graded")


def totals(directory):
    return [each.total for each in read_scores(directory).students]


def result(directory, student):
    return json.loads((directory / f"results/{student}.json").read_text())


def test_adjustments_reach_every_file_and_outlive_a_regrade(room, repo):
    room.edit("assignment.yaml", "  written:", MANUAL)
    for student in ("007", "cheat", "ill", "other"):
        room.hand_in(student, WRONG_CENTRE)
    assert "Pending: 4" in room.batch().stdout
    assert room.table()[0].items() >= {"total": "pending", "plot": "pending", "so far": "13"}.items()

    (room.output / "adjustments.csv").write_text(
        "Student;Question;Points;Comment\r\n7;Centre;1,5;Nearly <right>\r\n7;plot;4;\r\n"
        "cheat;total;0;Copied\r\nill;total;ex;\r\nother;double;;Neat\r\n",
        "utf-8-sig",
    )
    assert "0 graded" in room.batch().stdout
    assert room.totals() == {"007": "18.5", "cheat": "0", "ill": "EX", "other": "pending"}
    documents = {student: result(room.output, student) for student in room.totals()}
    for document in documents.values():
        jsonschema.validate(document, json.loads((repo / "docs/results.schema.json").read_text()))
    assert documents["007"]["score"] == sum(test["score"] for test in documents["007"]["tests"]) == 18.5
    assert "from 0 to 1.5" in str(documents["007"]) and "Nearly <right>" in str(documents["007"])
    assert documents["cheat"]["score"] == 0 and documents["ill"]["extra_data"]["excused"]

    room.hand_in("007")
    for _ in range(2):
        assert (
            "007, centre: the files have changed and the automatic score went from 0 to 2"
            in room.batch().stdout
        )
    assert room.totals()["007"] == "18.5"
    again = save_adjustments(room.output, [Adjustment("007", "centre", 1.5, "Nearly <right>")])
    assert list(again.students[0].flags) == ["plot"]

    with (room.output / "adjustments.csv").open("a") as stream:
        stream.write("nobody,total,3,\n")
    stopped = room.batch(check=False)
    assert (
        stopped.returncode == 2 and "adjustments.csv, line 7: 'nobody' matches no student" in stopped.stderr
    )


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("*,double.doubles,void,Unfair", [15, 15, 15]),
        ("*,doubles,,", [15, 15, 15]),
        ("*,double,1,\n00001,double,0.5,", [14, 13.5, 14]),
        ("Student 001,total,16,Extra credit\n1,double,2,", [15, 16, 15]),
        ("00001,double,1,\n00001,double,,Twice\n00000,,,Well done", [15, 14, 15]),
    ],
)
def test_what_a_row_can_say(graded, rows, expected):
    (graded / "adjustments.csv").write_text(HEADER + rows)
    assert totals(graded) == expected
    save_adjustments(graded, [])
    assert [result(graded, f"0000{n}")["score"] for n in range(3)] == expected
    (graded / "adjustments.csv").unlink()
    save_adjustments(graded, [])
    for path in (STORED / "format-2").glob("results/*"):
        assert json.loads(path.read_text())["score"] == result(graded, path.stem)["score"]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("00001,duble,1,", "line 2: tiny has no `duble`"),
        ("00001,double,20,", "worth 2"),
        ("00001,double,-1,", "not the change"),
        ("00001,double,EX,", "only the question `total`"),
        ("00001,double,nan,", "plain number"),
        ("00001,,1,", "`question` is empty"),
        ("00001,double.doubles,,", "is a check"),
        ("00001,double,1,\n1,double,2,", "line 3: line 2 gives 00001 other points"),
    ],
)
def test_a_bad_row_is_refused_with_its_line(graded, rows, cause):
    (graded / "adjustments.csv").write_text(HEADER + rows)
    with pytest.raises(UsageError, match=re.escape(cause)):
        read_scores(graded)


@pytest.mark.parametrize("version", [1, 2])
def test_an_edited_scores_file_is_kept_until_the_adjustments_agree(tmp_path, version):
    graded = shutil.copytree(STORED / f"format-{version}", tmp_path / "graded")
    save_adjustments(graded, [])
    scores = graded / "scores.csv"
    header, *rows = scores.read_text().splitlines()
    resaved = "\r\n".join([header, *(row.removeprefix("0000") for row in reversed(rows))]).replace(",", ";")
    scores.write_text(resaved, "utf-8-sig")
    assert totals(graded) == [15, 13, 15]

    scores.write_text(resaved.replace("1;13;", "1;14,5;"))
    for attempt in (lambda: read_scores(graded), lambda: save_adjustments(graded, [])):
        with pytest.raises(UsageError, match="`total` of 00001 is '14,5', was 13"):
            attempt()
    assert "14,5" in scores.read_text()
    (graded / "adjustments.csv").write_text(HEADER + "1,total,14.5,")
    save_adjustments(graded, [])
    assert "00001,14.5," in scores.read_text()


@pytest.mark.slow
def test_a_run_stops_at_an_edited_scores_file(room):
    room.hand_in("a", WRONG_CENTRE)
    room.batch()
    scores = room.output / "scores.csv"
    scores.write_text(scores.read_text().replace("a,13", "a,15"))
    assert "was edited" in room.batch(check=False).stderr and room.totals() == {"a": "15"}


def test_saves_at_once_lose_nothing_and_a_stale_one_is_refused(graded):
    (graded / "adjustments.csv").write_text("student,question,points,comment,ticket\n*,total,,Hello,T-12\n")
    comment = '=SUM(1), "so"\nthere'
    changes = [Adjustment(f"0000{n}", name, 0.5, comment) for n in range(3) for name in ("double", "centre")]
    with ThreadPoolExecutor(6) as threads:
        list(threads.map(lambda each: save_adjustments(graded, [each], by="TA"), changes))
    scores = read_scores(graded)
    saved = scores.students[1].adjustments["double"]
    assert [each.total for each in scores.students] == [12, 12, 12]
    assert (saved.comment, saved.by) == (comment, "TA") and saved.when
    assert all(text in (graded / "adjustments.csv").read_text() for text in ("T-12", "'=SUM"))

    with pytest.raises(AdjustmentConflict):
        save_adjustments(graded, [Adjustment("00001", "double", 2)], seen={saved.key: None})
    save_adjustments(graded, [Adjustment("00001", "double")], seen={saved.key: saved})
    assert totals(graded) == [12, 11.5, 12]


@pytest.mark.parametrize("writes", range(5))
def test_a_save_that_dies_half_way_is_put_right_by_the_next(graded, monkeypatch, writes):
    done, write = [], store.write_atomically

    def dying(path, data):
        if len(done) == writes:
            raise KeyboardInterrupt
        done.append(write(path, data))

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        for module in ("adjusting", "store", "student_results"):
            patch.setattr(f"{adjusting.__package__}.{module}.write_atomically", dying)
        save_adjustments(graded, [Adjustment("00001", "double", 1)])
    assert totals(graded)[1] == (14 if writes else 13)
    save_adjustments(graded, [Adjustment("00001", "double")])
    assert result(graded, "00001")["score"] == 13 and "00001,13," in (graded / "scores.csv").read_text()


@pytest.mark.slow
def test_an_absent_upload_has_no_score_until_staff_give_one(room):
    room.hand_in("submission_1")
    listing = "".join(f"submission_{n}:\n  :submitters:\n  - :sid: s{n}\n" for n in (1, 2))
    (room.export / "submission_metadata.yml").write_text(listing)
    done = room.batch(check=False)
    assert done.returncode == 1 and "s2: the export lacks submission_2" in done.stdout
    assert room.totals() == {"s1": "15", "s2": ""} and not (room.output / "results/s2.json").exists()
    save_adjustments(room.output, [Adjustment("s2", TOTAL, 0)])
    room.batch()
    assert room.totals()["s2"] == "0" and result(room.output, "s2")["score"] == 0


def canvas_reads(name):
    """The student and the attachment, by the rule of Canvas's importer."""
    return tuple(part for part in name.split("_") if part.isdigit())[:2]


def test_feedback_goes_back_under_canvas_names_with_nothing_hidden_or_of_anyone_else(room):
    room.export.mkdir()
    hidden_fault = "\ndef double(x): return 2 * x if abs(x) < 1000 else 0\n"
    for name in ("studenta_LATE_4321_98765_tiny.py", "team_7_4322_98766_tiny.py"):
        (room.export / name).write_text(room.solution["tiny.py"] + hidden_fault)
    (room.export / "studentc_4323_text.html").write_text("Sorry")
    room.batch()
    changes = [
        Adjustment("studenta_4321", "double", 1.5, "<i>See me"),
        Adjustment(EVERYONE, TOTAL, None, "Hi all"),
    ]
    save_adjustments(room.output, changes)

    def pages(*options):
        assert "No page for studentc_4323" in room.grader("feedback", room.output, *options).stdout
        with ZipFile(room.output / "feedback.zip") as archive:
            return {canvas_reads(name): archive.read(name).decode() for name in archive.namelist()}

    found = pages()
    assert list(found) == [("4321", "98765"), ("4322", "98766")]
    own, other = found.values()
    assert "&lt;i&gt;See me" in own and "from 1 to 1.5" in own and "Hi all" in own and "Hi all" in other
    assert "See me" not in other and "studenta" not in other and "7654321" not in own + other
    assert "7654321" in pages("--hidden-inputs")["4321", "98765"]


@pytest.mark.slow
def test_feedback_goes_back_under_moodle_names(room):
    room.hand_in("Étudiant 001_11_assignsubmission_file")
    room.batch()
    room.grader("feedback", room.output, "-o", room.output / "back.zip")
    with ZipFile(room.output / "back.zip") as archive:
        assert archive.namelist() == ["Étudiant 001_11_assignsubmission_file_/feedback.html"]
