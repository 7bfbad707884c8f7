"""A small synthetic class, graded once, and a real `grader review` on a copy of its results."""

import csv
import io
import re
import shutil
import subprocess
import sys
from types import SimpleNamespace

import pytest
import yaml
from msgspec.structs import replace
from PIL import Image

from grader.classroom.batch import store
from grader.classroom.review.report import write_report
from grader.grading.verdicts import Work

MARKUP = "</script></template><img src=x onerror=\"document.title='run'\"><!--<script>'{{7*7}}"
MANUAL = """
  plot:
    file: tiny.py
    manual:
      prompt: Plot the doubles, and say what you see.
      points: 5
      rubric: {"Axes, with labels": 2, A straight line: 2.5, Says why: 1/2}
"""
# Each submission's students, and what it changes in the solution.
CLASS = [
    ({"12": "Ann Lee"}, ("2 * x", "x * x")),
    ({"123": "Anna Lind"}, ("2 * x", "x * x")),
    ({"1234": MARKUP}, ("return values - np.mean(values)", f"print({MARKUP!r})\n    return values[99]")),
    ({"45": "Zoë Ng"}, ("def centre", "def center")),
    ({"46": "Omar Haddad"}, ("0.25", "about a quarter")),
    ({"50": "Bo Kim", "51": "Cy Diaz"}, ("", "")),
]


def _change_grades(results, change):
    """Stores `change(label, check)` in place of each check."""
    for row in store.read_batch(results).rows:
        record, label = store.read_record(results, row), row.students[0].label
        grade = replace(record.grade, checks=[change(label, check) for check in record.grade.checks])
        store.write_stored(store.record_path(results, row.students[0]), replace(record, grade=grade))
    write_report(results)


def _with_work(label, check):
    Image.new("RGB", (40, 30), "teal").save(figure := io.BytesIO(), "PNG")
    if check.question != "plot":
        return check
    return replace(check, work=Work(f"A line, {len(label)} wide. {MARKUP}", [figure.getvalue()]))


@pytest.fixture(scope="session")
def graded_class(grader, repo, tmp_path_factory):
    folder = tmp_path_factory.mktemp("review")
    reference = shutil.copytree(repo / "tests/tiny_course", folder / "course") / "reference/tiny"
    with (reference / "assignment.yaml").open("a") as manifest:
        manifest.write(MANUAL)
    metadata = {}
    for number, (students, edit) in enumerate(CLASS):
        (upload := folder / f"export/submission_{number}").mkdir(parents=True)
        for name in ("tiny.py", "count.py", "answers.yaml"):
            (upload / name).write_text((reference / name).read_text().replace(*edit))
        people = [
            {":name": name, ":sid": sid, ":email": f"s{sid}@example.edu"} for sid, name in students.items()
        ]
        metadata[upload.name] = {":submitters": people, ":created_at": "2027-03-01 12:00:00+00:00"}
    (folder / "export/submission_metadata.yml").write_text(yaml.safe_dump(metadata))
    grader("batch", "tiny", "export", "-o", "results", "--course", "course", "-j", 1, cwd=folder)
    _change_grades(folder / "results", _with_work)
    return folder


@pytest.fixture
def results(graded_class, tmp_path):
    return shutil.copytree(graded_class / "results", tmp_path / "results")


@pytest.fixture
def change_grades(results):
    return lambda change: _change_grades(results, change)


@pytest.fixture
def table(results):
    def read(name):
        with (results / name).open(newline="", encoding="utf-8-sig") as stream:
            return list(csv.DictReader(stream))

    return read


@pytest.fixture
def serve(results):
    started = []

    def start(*options):
        command = [sys.executable, "-m", "grader", "review", results, *options]
        started.append(process := subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        return SimpleNamespace(process=process, url=re.search(r"http\S+", process.stdout.readline())[0])

    yield start
    for process in started:
        process.kill()
        process.communicate()
