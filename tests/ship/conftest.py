import json
import os
import shutil
import subprocess
import sys
import textwrap
import zipfile
from pathlib import Path

import jsonschema
import pytest

from grader.ship.starting import lay_out, starter_files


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
        assert document["score"] == pytest.approx(sum(test["score"] for test in document["tests"]))
        return document

    return parse


@pytest.fixture(scope="session")
def unavailable():
    """Skips the test, except in CI, which must have everything."""
    return pytest.fail if os.environ.get("CI") == "true" else pytest.skip


@pytest.fixture(scope="session")
def find_python(unavailable):
    def find(version):
        pyenv = Path(os.environ.get("PYENV_ROOT", Path.home() / ".pyenv"))
        for python in filter(
            None, [shutil.which(f"python{version}"), *pyenv.glob(f"versions/{version}.*/bin/python")]
        ):
            done = subprocess.run(
                [python, "-c", "import sys; print(sys._base_executable)"], capture_output=True, text=True
            )
            if done.returncode == 0:  # a pyenv shim exists even for a version that is not selected
                return Path(done.stdout.strip()).resolve()
        unavailable(f"Python {version} is neither on PATH nor in pyenv")

    return find


@pytest.fixture(scope="session")
def packages(repo, run, tmp_path_factory):
    """The sdist, and the wheel that is built from it."""
    folder = tmp_path_factory.mktemp("packages")
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, repo)
    return next(folder.glob("*.tar.gz")), next(folder.glob("*.whl"))
