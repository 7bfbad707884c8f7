"""A synthetic class, through batch, the report and the gradebook."""

import csv
import json
import re
import shutil

import pytest
from msgspec.structs import replace

from grader.classroom.batch import store
from grader.classroom.review.report import write_report
from grader.report.feedback import VERDICT_WORDS

POLICY = """
policy:
  timezone: Europe/Berlin
  cutoff_days: 1
  late_multipliers: [0.5]
  homework: {tiny: {due: 2027-03-27 23:59}}
"""


@pytest.fixture(scope="module")
def demo(grader, repo, tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    shutil.copytree(repo / "tests/tiny_course", folder / "course")
    (folder / "course/course.yaml").write_text("name: Tiny" + POLICY)
    grader("demo-class", "tiny", "-n", 12, "-o", folder / "class", "--course", folder / "course")
    grader("batch", "tiny", "class/export", "-o", "class/results", "--course", "course", cwd=folder)
    return folder / "class"


def planted(folder):
    return json.loads((folder / "planted.json").read_text())


def section(folder, name):
    return (folder / "report.html").read_text("utf-8").split(f'<h2 id="{name}">')[1].split("<h2")[0]


def counts(folder):
    found = re.findall(r'"count">(\d+)<.*?"name">(.*?)<', section(folder, "mistakes"), re.S)
    return {name: int(count) for count, name in found if name not in VERDICT_WORDS.values()}


def altered(demo, folder, change):
    """A copy of the results in which `change(row, grade)` has been made to the first row."""
    results = shutil.copytree(demo / "results", folder / "results")
    batch = store.read_batch(results)
    record = store.read_record(results, batch.rows[0])
    row, grade = change(batch.rows[0], record.grade)
    store.write_stored(store.record_path(results, row.students[0]), replace(record, grade=grade))
    store.write_stored(results / store.INDEX, replace(batch, rows=[row, *batch.rows[1:]]))
    write_report(results)
    return results


def gradebook(grader, demo, results, folder, *more, check=True):
    words = [results, "--roster", demo / "roster.csv", "-o", folder, "--course", demo.parent / "course"]
    return grader("gradebook", *words, *more, check=check)


def rows(folder):
    with (folder / "gradebook.csv").open(newline="") as stream:
        return list(csv.DictReader(stream))


def test_the_report_recovers_what_was_planted(demo):
    assert counts(demo / "results") == planted(demo)["mistakes"] == {"squares": 3}
    [answer] = planted(demo)["wrong_answers"]
    assert f"(got {answer.split()[1]})" in section(demo / "results", "unnamed")
    assert re.findall(r">Student (\d+)<", section(demo / "results", "human")) == [
        sid[3:] for sid in planted(demo)["wrong_file"]
    ]
    assert len({path.read_bytes().split(b"\n", 1)[1] for path in demo.glob("export/*/tiny.py")}) == 11


def test_the_gradebook_recovers_the_lateness(grader, demo, tmp_path):
    gradebook(grader, demo, demo / "results", tmp_path)
    late = {row["sid"]: int(row["tiny days late"]) for row in rows(tmp_path) if row["tiny days late"] != "0"}
    assert late == planted(demo)["days_late"] and sorted(late.values()) == [1, 2]


@pytest.mark.slow
def test_a_moodle_download_needs_a_table_of_times(grader, demo, tmp_path):
    shutil.copytree(demo / "export/submission_000002", tmp_path / "in/Student 002_71_assignsubmission_file")
    grader("batch", "tiny", tmp_path / "in", "-o", tmp_path / "out", "--course", demo.parent / "course")
    assert "--times" in gradebook(grader, demo, tmp_path / "out", tmp_path, check=False).stderr
    times = tmp_path / "times.csv"
    times.write_text('Full name,Last modified (submission)\nStudent 002,"Sunday, 28 March 2027, 11:59 PM"\n')
    gradebook(grader, demo, tmp_path / "out", tmp_path, "--times", f"tiny={times}")
    assert rows(tmp_path)[1]["tiny days late"] == "1"


def batch_of(grader, demo, export, check=True):
    results = export.with_name("out")
    done = grader("batch", "tiny", export, "-o", results, "--course", demo.parent / "course", check=check)
    return results, done


@pytest.mark.slow
def test_moodles_worksheet_tells_namesakes_apart(grader, demo, tmp_path):
    shutil.copytree(demo / "export/submission_000002", tmp_path / "in/Same Name_71_assignsubmission_file")
    (tmp_path / "in/Same Name_72_assignsubmission_file").mkdir()
    results, _ = batch_of(grader, demo, tmp_path / "in")
    (roster := tmp_path / "roster.csv").write_text(
        "Name,Email\nSame Name,a@example.edu\nSame Name,b@example.edu\n"
    )
    sheet = (
        "{},Email address,Time\nParticipant 72,a@example.edu,{when}\nParticipant 71,b@example.edu,{when}\n"
    )
    options = ["--roster", roster, "--times", f"tiny={tmp_path}/times.csv", "--zero-missing"]

    (tmp_path / "times.csv").write_text(sheet.format("Note", when="2027-03-01 12:00"))
    assert "may be theirs" in gradebook(grader, demo, results, tmp_path, *options).stdout
    assert [row["tiny"] for row in rows(tmp_path)] == ["", ""]

    (tmp_path / "times.csv").write_text(sheet.format("Identifier", when="2027-03-01 12:00"))
    said = gradebook(grader, demo, results, tmp_path, *options).stdout
    assert [float(row["tiny"]) > 0 for row in rows(tmp_path)] == [False, True]
    assert "(a@example.edu) has no points for tiny.py, count.py, answers.yaml" in said


@pytest.mark.slow
def test_a_time_that_contradicts_canvas_is_named(grader, demo, tmp_path):
    (tmp_path / "in").mkdir()
    for name in ("a_LATE_101_9001_tiny.py", "b_LATE_102_9002_tiny.py", "c_103_9003_tiny.py"):
        (tmp_path / "in" / name).write_text("def double(x): return 2 * x")
    results, done = batch_of(grader, demo, tmp_path / "in")
    assert "Read as a Canvas download" in done.stdout
    (roster := tmp_path / "roster.csv").write_text("Name,Canvas ID\nA,101\nB,102\nC,103\n")
    times = tmp_path / "times.csv"
    times.write_text("student,submitted\n101,2027-03-01 12:00\n102,2027-03-28 12:00\n103,2027-03-01 12:00\n")
    said = gradebook(grader, demo, results, tmp_path, "--roster", roster, "--times", f"tiny={times}").stdout
    assert re.findall(r"\((\d+)\) is marked LATE", said) == ["101"]


@pytest.mark.slow
def test_an_upload_that_the_export_lacks_is_no_zero(grader, demo, tmp_path):
    export = shutil.copytree(demo / "export", tmp_path / "in")
    shutil.copytree(demo / "results", tmp_path / "out")
    shutil.rmtree(export / "submission_000001")
    results, done = batch_of(grader, demo, export, check=False)
    assert done.returncode == 1 and "000001: the export lacks submission_000001" in done.stdout
    assert "the export lacks" in gradebook(grader, demo, results, tmp_path, "--zero-missing").stdout
    assert rows(tmp_path)[0]["tiny"] == ""

    (export / "submission_000001").mkdir()
    batch_of(grader, demo, export)
    gradebook(grader, demo, results, tmp_path)
    assert rows(tmp_path)[0]["tiny"] == "0.0"


def test_a_fault_of_the_grader_is_no_score_anywhere(grader, demo, tmp_path):
    def fail(row, grade):
        checks = [replace(check, verdict="grader_error") for check in grade.checks]
        return replace(row, total=0, ungraded=["double"]), replace(grade, checks=checks)

    results = altered(demo, tmp_path, fail)
    assert "the grader failed" in section(results, "human")
    said = gradebook(grader, demo, results, tmp_path).stdout
    assert "(000001): tiny.programming: the grader failed" in said
    assert [row["final"] == "" for row in rows(tmp_path)] == [True] + [False] * 11


def test_the_gradebook_refuses_partial_results(grader, demo, tmp_path):
    results = altered(demo, tmp_path, lambda row, grade: (replace(row, partial=True), grade))
    refused = gradebook(grader, demo, results, tmp_path, check=False)
    assert refused.returncode == 2 and "partial results" in refused.stderr


@pytest.mark.slow
def test_a_newcomer_tries_everything_in_one_command(grader, tmp_path):
    pytest.importorskip("copydetect")
    said = grader("demo-class", "hw3", "-o", tmp_path, "--run").stdout
    assert counts(tmp_path / "results") == planted(tmp_path)["mistakes"]
    assert len(rows(tmp_path / "grades")) == 60
    [pair] = planted(tmp_path)["copied_from"].items()
    closest = said.split("$ grader similar")[1].splitlines()[1]
    assert all(sid in closest for sid in pair)
