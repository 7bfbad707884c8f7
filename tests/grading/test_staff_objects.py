"""Support files, data and staff objects, wherever student code is run."""

import csv
import json
import os
import shutil
import sys
import threading
import zipfile

import pytest

from grader.course.course import Course
from grader.execution.sandbox.sandbox import Sandbox
from grader.grading.grade import Options, grade
from grader.grading.submission import Submission

FILES = {
    "assignment.yaml": """\
title: Staff
support: [safe.py]
limits: {call_seconds: 1}
questions:
  crack: {file: s.py, public: {opens: 4}, hidden: {opens: 4}}
  toll: {inputs: {x: 'st.integers(1, 999)'}, points: 2}
  both_ways: {uses: [toll], inputs: {x: 'st.integers(1, 999)'}, points: 2}
""",
    "safe.py": """\
FEE = 3

class Safe:
    size = 10

    def __init__(self, code):
        self.code = code

    def guess(self, number):
        if number < 0:
            raise ValueError("no negative guesses")
        return number == self.code

    def fill(self, slots):
        slots.append(self.size)

    def wait(self, rounds):
        while rounds:
            rounds -= 1

    def __repr__(self):
        return f"Safe({self.code})"
""",
    "data/rate.txt": "5\n",
    "s.py": """\
import safe

def crack(lock):
    return next(number for number in range(lock.size) if lock.guess(number))

def toll(x):
    return x * int(open("data/rate.txt").read()) + safe.FEE

def both_ways(x):
    return 2 * toll(x)
""",
    "strategies.py": "from grader.strategies import Cases\ncodes = Cases(fixed=[{'code': 2}, {'code': 7}])\n",
    "checks.py": """\
from safe import Safe
from grader import StaffObject, check, expect, sliding_score

@check("crack", cases="codes")
def opens(student, case):
    "Opens it."
    lock = StaffObject(Safe(case.code), offers=["size", "guess", "fill", "wait"])
    expect(student.crack(lock)).equals(case.code)
    guesses = lock.calls["guess"]
    return sliding_score("number of guesses", guesses, zero_at=18, full_at=8, detail=f"It took {guesses}.")
""",
}
OWN_COPIES = {"safe.py": "FEE = 0\nclass Safe: pass\n", "data/rate.txt": "1\n"}


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


@pytest.fixture(scope="module")
def course(grader, tmp_path_factory):
    root = write(tmp_path_factory.mktemp("staff"), {"course.yaml": "name: Staff"})
    write(root / "reference/s", FILES)
    grader("build", "--jobs", 1, cwd=root)
    return root


@pytest.fixture
def crack(grader, course, tmp_path):
    """The public entry for a `crack` with this body."""

    def run(*lines):
        write(tmp_path, {"s.py": "\n    ".join(["def crack(lock):", *lines])})
        done = grader("grade", "s", tmp_path, "--json", cwd=course)
        entry = next(each for each in json.loads(done.stdout)["tests"] if each["max_score"])
        return entry["score"], " ".join(entry["output"].split())

    return run


def test_only_what_is_offered_can_be_read(crack):
    score, output = crack(
        "import gc, safe",
        "assert not [each for each in gc.get_objects() if isinstance(each, safe.Safe)]",
        "assert 'code' not in vars(lock) and repr(lock) == '<Safe>' and not hasattr(lock, 'target')",
        "return lock.code",
    )
    assert score == 0
    assert "offers only size, guess, fill, wait; it has no 'code'" in output


def test_errors_and_changes_in_place_reach_the_student(crack):
    score, _ = crack(
        "slots = []",
        "lock.fill(slots)",
        "assert slots == [10]",
        "try: lock.guess(-1)",
        "except ValueError as error: assert str(error) == 'no negative guesses'",
        "else: return None",
        "return 2 if lock.guess(2) else 7",
    )
    assert score == 4


def test_calls_are_counted_for_each_case_and_the_worst_can_be_tried(crack):
    score, output = crack("return next(n for n in range(10) if lock.guess(n) | lock.guess(n))")
    assert score == pytest.approx(4 * (1 + 0.2) / 2)
    for text in "this one earns 20%. It took 16.", "from safe import Safe", "lock = Safe(7)":
        assert text in output


def test_a_helper_of_the_solutions_finds_the_data_too(grader, course, tmp_path):
    write(tmp_path, {"s.py": FILES["s.py"].replace("+ safe.FEE", "- safe.FEE")})
    assert json.loads(grader("grade", "s", tmp_path, "--json", cwd=course).stdout)["score"] == 10


@pytest.mark.slow
def test_a_method_is_held_to_the_time_limit(crack):
    score, output = crack("lock.wait(-1)")
    assert score == 0
    assert "more work than fits in the time limit" in output


@pytest.mark.slow
@pytest.mark.parametrize("copies", [{}, OWN_COPIES], ids=["none handed in", "edited"])
def test_the_staffs_files_are_used_everywhere(grader, run, course, tmp_path, copies):
    work = write(tmp_path / "class/ada", {"s.py": FILES["s.py"], **copies})
    assert json.loads(grader("grade", "s", work, "--json", cwd=course).stdout)["score"] == 12

    grader("batch", "s", work.parent, "-o", tmp_path / "out", "--jobs", 1, cwd=course)
    with (tmp_path / "out/scores.csv").open(encoding="utf-8-sig") as table:
        assert [float(row["total"]) for row in csv.DictReader(table)] == [12]

    grader("bundle", "s", "-o", tmp_path / "bundle.zip", cwd=course)
    with zipfile.ZipFile(tmp_path / "bundle.zip") as bundle:
        bundle.extractall(tmp_path / "source")
    inside = next((tmp_path / "source").rglob("course.yaml")).parent
    assert json.loads(grader("grade", "s", work, "--json", cwd=inside).stdout)["score"] == 12

    grader("start", "s", folder := tmp_path / "student", cwd=course)
    shutil.copytree(work, folder, dirs_exist_ok=True)
    done = run(sys.executable, "-m", "grader", "check", "--json", cwd=folder, status=None)
    assert json.loads(done.stdout)["score"] == 6


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux lets a process choose its cores")
def test_many_calls_leave_the_judge_its_cores_and_no_thread(course):
    talkative = "def crack(lock):\n    return [n for n in range(200) if lock.guess(n)][0]\n"
    before = os.sched_getaffinity(0), threading.active_count()
    with Sandbox(confined=False) as sandbox:
        options = Options(sandbox, ["crack"], try_solution_first=False)
        graded = grade(Course(course).assignment("s"), Submission({"s.py": talkative.encode()}), options)
    assert [check.measure.value for check in graded.checks] == [200, 200]
    assert (os.sched_getaffinity(0), threading.active_count()) == before
