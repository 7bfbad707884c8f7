import contextlib
import csv
import shutil
import subprocess
import sys

import pytest


class Classroom:
    def __init__(self, folder, repo, grader):
        self.course = shutil.copytree(repo / "tests/tiny_course", folder / "course")
        self.reference = self.course / "reference/tiny"
        self.export, self.output, self.grader = folder / "export", folder / "graded", grader
        self.solution = {n: (self.reference / n).read_text() for n in ("tiny.py", "count.py", "answers.yaml")}
        self.arguments = ["batch", "tiny", self.export, "-o", self.output, "--course", self.course]

    def hand_in(self, student, extra=""):
        (self.export / student).mkdir(parents=True, exist_ok=True)
        for name, text in self.solution.items():
            (self.export / student / name).write_text(text + extra if name == "tiny.py" else text)
        return self.export / student

    def edit(self, name, old, new):
        text = (self.reference / name).read_text()
        assert old in text
        (self.reference / name).write_text(text.replace(old, new, 1))

    def batch(self, *options, check=True):
        return self.grader(*self.arguments, *options, check=check)

    @contextlib.contextmanager
    def running(self, *options):
        command = [sys.executable, "-m", "grader", *map(str, [*self.arguments, *options])]
        with subprocess.Popen(
            command,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        ) as process:
            try:
                yield process
            finally:
                process.kill()

    def table(self, name="scores.csv"):
        with (self.output / name).open(encoding="utf-8-sig", newline="") as stream:
            return list(csv.DictReader(stream))

    def totals(self):
        return {row["student"]: row["total"] for row in self.table()}

    def records(self):
        return {path.name: path.stat().st_mtime_ns for path in self.output.glob("records/[!.]*.json")}


@pytest.fixture
def room(tmp_path, repo, grader):
    return Classroom(tmp_path, repo, grader)
