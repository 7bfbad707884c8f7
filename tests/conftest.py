import json
import os
import shutil
import signal
import subprocess
import sys
import textwrap
import zipfile
from pathlib import Path
from types import SimpleNamespace

import jsonschema
import pytest
from hypothesis import settings

from grader.student.starting import lay_out, starter_files

REPO = Path(__file__).parent.parent
TINY = REPO / "tests/tiny_course"

# A background shell ignores Ctrl-C, and so would every command that a test sends it to.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def repo():
    return REPO


@pytest.fixture(scope="session")
def grader():
    """Runs the real command. With `check`, anything but exit 0 fails the test."""

    def run(*args, cwd=REPO, env=None, check=True):
        done = subprocess.run(
            [sys.executable, "-m", "grader", *map(str, args)],
            cwd=cwd,
            env={**os.environ, **(env or {})},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )
        assert not check or done.returncode == 0, done.stdout + done.stderr
        return done

    return run


@pytest.fixture
def tiny_copy(tmp_path):
    """A copy of the tiny course, free to change."""
    return shutil.copytree(TINY, tmp_path / "course", ignore=shutil.ignore_patterns("__pycache__"))


@pytest.fixture
def grade_tiny(grader, tmp_path):
    """Grades the tiny course's solution with `code` added to the end of tiny.py, and `files` in place."""

    def grade(code="", files=None, course=TINY, options=(), **how):
        folder = tmp_path / "submission"
        folder.mkdir(exist_ok=True)
        for name in ("tiny.py", "count.py", "answers.yaml"):
            shutil.copy(TINY / "reference/tiny" / name, folder)
        with (folder / "tiny.py").open("a", encoding="utf-8") as module:
            module.write(textwrap.dedent(code))
        for name, content in (files or {}).items():
            (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        output = tmp_path / "results.json"
        done = grader("grade", "tiny", folder, "-o", output, "--course", course, *options, **how)
        document = json.loads(output.read_bytes())
        entries = {test["name"]: test for test in document["tests"]}
        failed = {
            name: test["extra_data"]["verdict"]
            for name, test in entries.items()
            if test.get("status") == "failed"
        }
        return SimpleNamespace(
            document=document,
            entries=entries,
            failed=failed,
            report=done.stdout,
            code=done.returncode,
            folder=folder,
        )

    return grade


@pytest.fixture(scope="session")
def tiny(repo):
    return repo / "tests/tiny_course"


@pytest.fixture
def solved(tiny, tmp_path):
    """Makes a student's folder that holds the solution, with `code` added to the end of tiny.py."""

    def make(code=""):
        folder = tmp_path / "devoir été"
        lay_out(starter_files(tiny, "tiny"), folder)
        for name in ("tiny.py", "count.py", "answers.yaml"):
            shutil.copy(tiny / "reference/tiny" / name, folder)
        with (folder / "tiny.py").open("a", encoding="utf-8") as module:
            module.write(textwrap.dedent(code))
        return folder

    return make


@pytest.fixture(scope="session")
def run():
    """Runs any program. Unless `status` is None, another exit status fails the test."""

    def run(*command, status=0, env=None, input="", **how):
        done = subprocess.run(
            list(map(str, command)),
            env={**os.environ, **(env or {})},
            input=input,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            **how,
        )
        assert status in (None, done.returncode), done.stdout[-4000:] + done.stderr[-4000:]
        return done

    return run


@pytest.fixture(scope="session")
def unzip():
    def read(path):
        with zipfile.ZipFile(path) as archive:
            return {name: archive.read(name) for name in archive.namelist()}

    return read


@pytest.fixture(scope="session")
def valid_results(repo):
    """Parses results as strictly as Gradescope might."""
    schema = json.loads((repo / "docs/results.schema.json").read_bytes())

    def parse(text):
        document = json.loads(text, parse_constant=pytest.fail)
        jsonschema.validate(document, schema)
        assert document.get("score", 0) == pytest.approx(
            sum(test.get("score", 0) for test in document["tests"])
        )
        return document

    return parse


@pytest.fixture(scope="session")
def unavailable():
    """Skips the test, except in CI, which must have everything."""
    return pytest.fail if os.environ.get("CI") == "true" else pytest.skip
