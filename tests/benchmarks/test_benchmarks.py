"""The benchmarks still run. No time is judged here."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from grader.course.course import Course

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]


def benchmark(script, *words, cwd=ROOT):
    command = [sys.executable, ROOT / "benchmarks" / script, *map(str, words)]
    return subprocess.run(command, cwd=cwd, capture_output=True, text=True)


def test_every_table_gets_a_row():
    done = benchmark("compare.py", "--quick", "--course", ROOT / "tests" / "tiny_course", "--students", 4)
    assert done.returncode == 0, done.stderr
    tables = done.stdout.split("\n### ")[1:]
    assert len(tables) == 6  # it has no torch and no notebook
    for table in tables:
        assert re.search(r"^\| tiny \|.*\d s \|", table, re.MULTILINE), table


def test_a_notebook_is_checked_from_a_cell():
    done = benchmark("compare.py", "--quick", "notebook")
    assert done.returncode == 0, done.stderr
    assert "| hw6 |" in done.stdout


@pytest.mark.parametrize("id", Course(ROOT).ids())
def test_the_solution_passes_with_no_grader_around_the_checks(id, tmp_path):
    folder = shutil.copytree(ROOT / "reference" / id, tmp_path / id)
    done = benchmark("plain.py", "isolated", ROOT, id, cwd=folder)
    assert done.returncode == 0, done.stderr
    assert float(done.stdout) > 0


def test_the_other_commands_are_timed():
    done = benchmark("commands.py", "shipping", "classes", "--students", 4)
    assert done.returncode == 0, done.stderr
    assert "| `gradebook`, 4 students of hw3 |" in done.stdout
