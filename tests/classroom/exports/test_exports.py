"""Synthetic exports in each platform's layout."""

import shutil
import tracemalloc
import zipfile
from datetime import datetime, timezone

import pytest

from grader.classroom.exports.reading import open_export
from grader.classroom.exports.uploads import Submitter
from grader.errors import UsageError
from grader.grading.intake.reading import read_entries

WANTED = {"linear.py": ["sign"]}
METADATA = """\
---
submission_1:
  :submitters:
  - :name: !binary |-
      w4l0dWRpYW50IDAwMQ==
    :sid: 00123
    :email: s001@example.edu
  - &partner
    :name: No
    :sid:
    :email: s002@example.edu
    section_name: A
  :created_at: &time 2030-02-02 06:15:00.123456000 Z
  :results: !ruby/hash:ActiveSupport::HashWithIndifferentAccess
    output: |+
      submission_9:
      ...

...
submission_2:
  :submitters:
  - :name: Student 003
    :sid: '007'
  :created_at: *time
  :history:
  - :submitters: []
    :created_at: 2031-01-01 00:00:00.000000000 Z
"""


def work(n):
    return f"def sign(z): return {n}\n"


@pytest.fixture(params=["folder", "zip", "wrapped zip"])
def read(request, tmp_path):
    def read(files):
        path = tmp_path / "outer" / "export"
        for name, text in files.items():
            (path / name).parent.mkdir(parents=True, exist_ok=True)
            (path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        if request.param != "folder":
            shutil.make_archive(tmp_path / "class", "zip", path if request.param == "zip" else path.parent)
            path = tmp_path / "class.zip"
        return graded_files(path)

    return read


def graded_files(path):
    with open_export(path, WANTED) as export:
        found = {}
        for upload in export.uploads:
            submission = read_entries(upload.entries(), WANTED, {})
            text = submission.problems.get("linear.py") or submission.files["linear.py"].decode()
            found |= {student.label: text for student in upload.students}
        return export, found


@pytest.mark.parametrize("saved", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n")])
def test_gradescope(read, saved):
    files = {"submission_1/linear.py": work(1), "submission_2/hw/linear.py": work(2)}
    export, found = read({"submission_metadata.yml": saved(METADATA), **files})
    assert (export.kind, export.warnings) == ("gradescope", [])
    assert found == {"00123": work(1), "s002@example.edu": work(1), "007": work(2)}
    assert export.uploads[0].students == (
        Submitter("00123", "Étudiant 001", "00123", "s001@example.edu"),
        Submitter("s002@example.edu", "No", "", "s002@example.edu"),
    )
    assert {h.submitted for h in export.uploads} == {datetime(2030, 2, 2, 6, 15, 0, 123456, timezone.utc)}


def test_gradescope_drops_nobody(read):
    metadata = METADATA.replace("'007'", "'00123'")
    files = {"submission_1/linear.py": work(1), "submission_3/linear.py": work(3)}
    export, found = read({"submission_metadata.yml": metadata, **files})
    assert list(found) == ["00123 (submission_1)", "s002@example.edu", "00123 (submission_2)", "submission_3"]
    assert [warning.split()[0] for warning in export.warnings] == ["submission_2", "submission_3", "00123"]


@pytest.mark.parametrize(
    ("metadata", "cause"),
    [
        ("a: [", "line 2"),
        ("- 1", "not a list of submissions"),
        (METADATA.replace("2030-02-02 06", "2030-02-31 06"), "time of submission_1"),
        (b"a: \xff", "cannot be read"),
    ],
)
def test_broken_metadata_names_its_cause(read, metadata, cause):
    with pytest.raises(UsageError, match=cause):
        read({"submission_metadata.yml": metadata, "submission_1/linear.py": work(1)})


def test_canvas(read):
    export, found = read(
        {
            "student001_LATE_4321_98765_linear-1.py": work(1),
            "student001_LATE_4321_98766_2030_01_notes.txt": "",
            "van_étudiant2_55_1_Linear.py": work(2),
            "student003_77_text.html": "<p>",
            "LATE_anon_a1B2c_9_linear.py": work(4),
            "team_7_88_99_linear.py": work(5),
            "stray.txt": "",
        }
    )
    assert "holds student003_77_text.html" in found.pop("student003_77")
    assert found == {
        "student001_4321": work(1),
        "van_étudiant2_55": work(2),
        "anon_a1B2c": work(4),
        "team_7_88": work(5),
    }
    marks = {upload.students[0].canvas_id: upload.late for upload in export.uploads}
    assert marks == {"4321": True, "55": False, "77": False, "": True, "88": False}
    assert export.kind == "canvas" and "stray.txt" in export.warnings[0]


def test_canvas_names_in_any_script_and_with_numbers(read):
    names = ["छात्र", "นักเรียน", "e\u0301le\u0300ve", "学生", "group_101", "section_2_team_2030"]
    files = {f"{name}_{4300 + n}_{98000 + n}_linear.py": work(n) for n, name in enumerate(names)}
    export, found = read(files | {"student_4306_98006_10601_linear.py": work(6)})
    assert {upload.students[0].canvas_id for upload in export.uploads} == {str(4300 + n) for n in range(7)}
    assert not export.warnings and found["group_101_4304"] == work(4)


def test_numbered_files_are_not_taken_for_one_canvas_student(read):
    export, found = read({f"hw3_2030_1000{n}_linear.py": work(n) for n in range(3)})
    assert export.kind == "folders" and found["hw3_2030_10002_linear"] == work(2)


@pytest.mark.parametrize(
    "name", ["2030_1{n}_31_1000{n}.py", "student{n}_2030_11_1{n}_work.py", "hw_1{n}0_31_{n}.py"]
)
def test_names_with_dates_are_not_canvas(read, name):
    export, found = read({name.format(n=n): work(n) for n in range(3)})
    assert export.kind == "folders" and sorted(found.values()) == [work(n) for n in range(3)]


def test_loose_files_with_one_prefix_are_one_students(tmp_path):
    for name in ("007_linear.py", "007_answers.yaml", "008-linear.py", "009.tar.gz"):
        (tmp_path / name).write_text(work(1))
    with open_export(tmp_path, ["linear.py", "answers.yaml"]) as export:
        files = {h.students[0].label: [str(entry.path) for entry in h.entries()] for h in export.uploads}
    assert files == {"007": ["answers.yaml", "linear.py"], "008": ["linear.py"], "009": ["009.tar.gz"]}


def test_a_student_with_several_copies_is_no_section(read):
    files = {f"a/v{n}/linear.py": work(n) for n in range(4)} | {f"{name}/linear.py": work(9) for name in "bc"}
    assert list(read(files)[1]) == ["a", "b", "c"]


def test_names_that_could_merge_a_class_are_refused(read):
    with pytest.raises(UsageError, match="5 uploads to 1 student"):
        read({f"hw3_2030_1000{n}_student{n}.py": work(n) for n in range(5)})


def test_a_folder_of_sections_is_not_a_class(read):
    with pytest.raises(UsageError, match="section_a looks like a class"):
        read({f"section_{section}/{n}/linear.py": work(n) for n, section in enumerate("aaaaab")})


def test_a_folder_that_holds_the_export_is_not_a_class(read, tmp_path):
    with zipfile.ZipFile(tmp_path / "export.zip", "w") as archive:
        archive.writestr("export/submission_metadata.yml", METADATA)
    with pytest.raises(UsageError, match="looks like a class"):
        read({"export.zip": (tmp_path / "export.zip").read_bytes()})


def test_moodle(read):
    export, found = read(
        {
            "Student 001_11_assignsubmission_file/linear.py": work(1),
            "Student 001_11_assignsubmission_onlinetext/onlinetext.html": "",
            "Student 001_12_assignsubmission_file_/hw/linear.py": work(2),
            "Participant_13_assignsubmission_file_linear.py": work(3),
        }
    )
    assert export.kind == "moodle"
    assert found == {"Student 001_11": work(1), "Student 001_12": work(2), "Participant_13": work(3)}


def test_a_folder_of_folders_files_and_zips(read, tmp_path):
    with zipfile.ZipFile(tmp_path / "one.zip", "w") as archive:
        archive.writestr("hw/linear.py", work(3))
    files = {"007/linear.py": work(1), "=1+1.py": work(2), "c.zip": (tmp_path / "one.zip").read_bytes()}
    export, found = read(files | {"__MACOSX/007/._linear.py": "", ".DS_Store": ""})
    assert (export.kind, export.warnings) == ("folders", [])
    assert found == {"007": work(1), "=1+1": work(2), "c": work(3)}


@pytest.mark.parametrize("place", ["", "hw3/"])
def test_a_class_of_one(tmp_path, place):
    folder = tmp_path / "007" / place
    for name in ("data", "figures"):
        (folder / name).mkdir(parents=True)
    (folder / "linear.py").write_text(work(1))
    assert graded_files(tmp_path)[1] == {"007": work(1)}
    with pytest.raises(UsageError, match="looks like one submission"):
        graded_files(folder)


def test_nobody_can_borrow_or_replace_a_classmates_file(tmp_path):
    with zipfile.ZipFile(tmp_path / "class.zip", "w") as archive:
        archive.writestr("a/linear.py", work(1))
        archive.writestr("b/../a/linear.py", work(2))
    found = graded_files(tmp_path / "class.zip")[1]
    assert found["a"] == work(1) and "leads outside" in found["b"]

    (tmp_path / "class/a").mkdir(parents=True)
    (tmp_path / "class/a/linear.py").write_text(work(1))
    (tmp_path / "class/b").symlink_to("a")
    found = graded_files(tmp_path / "class")[1]
    assert found["a"] == work(1) and "leads outside" in found["b"]


@pytest.mark.parametrize(
    ("name", "cause"), [("gone", "no such"), ("bad.zip", "readable zip"), ("empty", "no submissions")]
)
def test_what_is_no_export(tmp_path, name, cause):
    (tmp_path / "bad.zip").write_text("<html>")
    (tmp_path / "empty").mkdir()
    with pytest.raises(UsageError, match=cause):
        graded_files(tmp_path / name)


def test_past_results_are_not_held_in_memory(tmp_path):
    entry = (
        "submission_{0}:\n  :submitters:\n  - :sid: '{0}'\n  :results:\n    output: " + "x" * 50_000 + "\n"
    )
    (tmp_path / "submission_metadata.yml").write_text("".join(map(entry.format, range(200))))
    tracemalloc.start()
    try:
        with open_export(tmp_path) as export:
            assert len(export.uploads) == 200
        assert tracemalloc.get_traced_memory()[1] < 2_000_000
    finally:
        tracemalloc.stop()
